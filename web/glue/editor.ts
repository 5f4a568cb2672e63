// One CodeMirror editor that shows one document at a time, and remembers the undo history of each.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, foldGutter, foldKeymap, indentOnInput } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, type Text, type Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";

import { MOST_MEGABYTES } from "./limits.ts";
import { languageOf, look } from "./look.ts";
import { firstHighlight, highlights, type Marks, setMarks } from "./marks.ts";
import { wrapping } from "./wrapping.ts";

/** Handing over a text costs time in proportion to its length, so a long one waits for a pause in typing. */
const LONG_TEXT = 100_000;
const PAUSE_MS = 200;

const language = new Compartment();

// The Tab key is left alone, so that it moves the focus as it does elsewhere.
const behaviour: Extension = [
  lineNumbers(),
  foldGutter(),
  highlightSpecialChars(),
  history(),
  indentOnInput(),
  bracketMatching(),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...foldKeymap]),
  // Dropped files are the page's to open; the editor would paste them at the cursor.
  EditorView.domEventHandlers({ drop: (event) => event.dataTransfer?.types.includes("Files") }),
];

function follow(name: string): Extension {
  return EditorState.transactionExtender.of(({ docChanged, newDoc, startState }) => {
    const next = docChanged ? languageOf(name, newDoc) : undefined;
    return next === undefined || next === language.get(startState) ? null : { effects: language.reconfigure(next) };
  });
}

export class CodeEditor {
  private readonly view: EditorView;
  private readonly others = new Map<string, EditorState>();
  private key = "";
  private pause: number | undefined;

  constructor(
    host: Element,
    private readonly onChange: (key: string, text: string) => void,
    private readonly onRefusal: (reason: string) => void,
  ) {
    // In a shadow root CodeMirror adopts its styles, which the security policy allows; it forbids a <style>.
    const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
    this.view = new EditorView({ root, parent: root });
    // A click elsewhere may act on the text, so it must not find an edit still waiting.
    host.addEventListener("focusout", () => {
      this.flush();
    });
  }

  /** Switches to the document that `key` stands for, and gives it `text`. */
  show(key: string, label: string, name: string, text: string, readOnly: boolean): void {
    this.flush();
    this.others.set(this.key, this.view.state);
    const doc = this.view.state.toText(text);
    // An excerpt shares no history with an editable text: undoing into it would lose the rest of the file.
    const known = this.others.get(key);
    const old = known?.readOnly === readOnly ? known : this.create(label, name, doc, readOnly);
    const replacement = { changes: { from: 0, to: old.doc.length, insert: doc }, filter: false };
    const state = old.doc.eq(doc) ? old : old.update(replacement, { annotations: isolateHistory.of("full") }).state;
    if (state !== this.view.state) {
      this.view.setState(state);
    }
    this.key = key;
  }

  mark(marks: string): void {
    this.view.dispatch(...setMarks(this.view.state, JSON.parse(marks) as Marks));
  }

  /** Scrolls the editor, and never the page around it, until the highlighted text can be seen. */
  reveal(): void {
    const start = firstHighlight(this.view.state);
    if (start === undefined) {
      return;
    }
    const { scrollDOM } = this.view;
    this.view.requestMeasure({
      read: (view) => view.lineBlockAt(Math.min(start, view.state.doc.length)),
      write: (line) => {
        // A wrapped line is one tall block.
        const top = line.top + (line.length > 500 ? (line.height * (start - line.from)) / line.length : 0);
        if (top < scrollDOM.scrollTop || top > scrollDOM.scrollTop + scrollDOM.clientHeight * 0.75) {
          scrollDOM.scrollTop = top - scrollDOM.clientHeight / 3;
        }
      },
    });
  }

  focus(): void {
    this.view.focus();
  }

  destroy(): void {
    clearTimeout(this.pause);
    this.view.destroy();
  }

  private create(label: string, name: string, doc: Text, readOnly: boolean): EditorState {
    const extensions = [
      behaviour,
      look,
      highlights,
      wrapping,
      language.of(languageOf(name, doc)),
      follow(name),
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorState.changeFilter.of((transaction) => this.fits(transaction)),
      EditorView.updateListener.of((update) => {
        this.notice(update);
      }),
    ];
    return EditorState.create({ doc, extensions });
  }

  private fits({ newDoc }: Transaction): boolean {
    const megabytes = Math.ceil(newDoc.length / 2 ** 20);
    if (megabytes > MOST_MEGABYTES) {
      this.onRefusal(`That text is ${megabytes} MB; the limit is ${MOST_MEGABYTES} MB.`);
    }
    return megabytes <= MOST_MEGABYTES;
  }

  private notice({ docChanged, state }: ViewUpdate): void {
    if (docChanged) {
      clearTimeout(this.pause);
      // Even a short text waits until CodeMirror has finished its update, during which it takes no other.
      this.pause = window.setTimeout(this.flush.bind(this), state.doc.length > LONG_TEXT ? PAUSE_MS : 0);
    }
  }

  private flush(): void {
    if (this.pause !== undefined) {
      clearTimeout(this.pause);
      this.pause = undefined;
      this.onChange(this.key, this.view.state.doc.toString());
    }
  }
}
