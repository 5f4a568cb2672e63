// The editor's stand-in. CodeMirror is a seventh of the download, and a verdict does not need it: until there is one,
// or the user reaches for the editor, the text is shown plain.

import type { CodeEditor as Editor, Signal } from "./editor.ts";

type Shown = Parameters<Editor["show"]>;

/** As much as fills a screen. */
const MOST_PLAIN = 8000;

export class CodeEditor {
  private readonly settings: ConstructorParameters<typeof Editor>;
  private readonly plain = document.createElement("pre");
  private editor: Editor | undefined;
  private loading: Promise<void> | undefined;
  /** What to tell the editor once it is here. */
  private waiting: { shown?: Shown; marks?: string; types?: [string, boolean]; reveal?: boolean; focus?: boolean } = {};

  constructor(...settings: ConstructorParameters<typeof Editor>) {
    this.settings = settings;
    const [host] = settings;
    host.append(this.plain);
    this.plain.addEventListener("pointerdown", () => {
      this.waiting.focus = true;
      this.load();
    });
  }

  show(...shown: Shown): void {
    if (this.editor === undefined) {
      this.waiting = { shown, focus: this.waiting.focus };
      this.plain.textContent = shown[3].slice(0, MOST_PLAIN);
    }
    this.editor?.show(...shown);
  }

  /** The first marks come with the first verdict. */
  mark(marks: string): void {
    this.waiting.marks = marks;
    this.editor?.mark(marks);
    this.load();
  }

  setTypes(json: string, showsHints: boolean): void {
    this.waiting.types = [json, showsHints];
    this.editor?.setTypes(json, showsHints);
  }

  reveal(): void {
    this.waiting.reveal = true;
    this.editor?.reveal();
  }

  destroy(): void {
    this.editor?.destroy();
  }

  private load(): void {
    this.loading ??= import("./editor.js").then(
      ({ CodeEditor }) => {
        this.handOver(new CodeEditor(...this.settings));
      },
      () => {
        const [, , onSignal] = this.settings;
        const refused = "The editor could not be loaded. Check the connection and reload.";
        onSignal(JSON.stringify({ refused } satisfies Signal));
      },
    );
  }

  private handOver(editor: Editor): void {
    const { shown, marks, types, reveal, focus } = this.waiting;
    this.plain.remove();
    this.editor = editor;
    if (shown !== undefined) {
      editor.show(...shown);
    }
    if (marks !== undefined) {
      editor.mark(marks);
    }
    if (types !== undefined) {
      editor.setTypes(...types);
    }
    if (reveal === true) {
      editor.reveal();
    }
    if (focus === true) {
      editor.focus();
    }
  }
}
