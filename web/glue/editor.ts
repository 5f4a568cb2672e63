// One CodeMirror editor that shows one document at a time, and remembers the undo history of each.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, foldGutter, foldKeymap, indentOnInput } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, type Text, type Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";

import { MOST_MEGABYTES } from "./limits.ts";
import { languageOf, look } from "./look.ts";
import { firstHighlight, type FixId, highlights, type Marks, setMarks } from "./marks.ts";
import { reveal } from "./reveal.ts";
import { fieldAtCursor, setTypes, type TypedText, types } from "./types.ts";
import { wrapping } from "./wrapping.ts";

/** Handing over a text costs time in proportion to its length, so a long one waits for a pause in typing. */
const LONG_TEXT = 100_000;
const PAUSE_MS = 200;

/** As `Signal` in `web/app/src/inputs/editor.rs`. */
export type Signal = { refused: string } | "focused" | { field: [address: string, path: string] } | { fix: FixId };

const language = new Compartment();

// The Tab key is left alone, so that it moves the focus as it does elsewhere.
const behaviour: Extension = [
  lineNumbers(),
  foldGutter(),
  highlightSpecialChars(),
  history(),
  indentOnInput(),
  bracketMatching(),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...foldKeymap, ...lintKeymap]),
  // Dropped files are the page's to open; the editor would paste them at the cursor.
  EditorView.domEventHandlers({ drop: (event) => event.dataTransfer?.types.includes("Files") }),
];

function follow(name: string): Extension {
  return EditorState.transactionExtender.of(({ docChanged, newDoc, startState }) => {
    const next = docChanged ? languageOf(name, newDoc) : undefined;
    return next === undefined || next === language.get(startState) ? null : { effects: language.reconfigure(next) };
  });
}

/** Only the lines that differ are replaced, so that the cursor and the hints of the others stay where they are. */
function replaced(state: EditorState, doc: Text): EditorState {
  const [old, most] = [state.doc, Math.min(state.doc.lines, doc.lines) - 1];
  let [head, tail] = [0, 0];
  while (head < most && old.line(head + 1).text === doc.line(head + 1).text) {
    head++;
  }
  while (head + tail < most && old.line(old.lines - tail).text === doc.line(doc.lines - tail).text) {
    tail++;
  }
  const { from } = old.line(head + 1);
  const changes = { from, to: old.line(old.lines - tail).to, insert: doc.slice(from, doc.line(doc.lines - tail).to) };
  return state.update({ changes, filter: false, annotations: isolateHistory.of("full") }).state;
}

export class CodeEditor {
  private readonly view: EditorView;
  private readonly others = new Map<string, EditorState>();
  private key = "";
  private label = "";
  /** The user has moved the cursor, and the types have not said yet where to. */
  private isCursorLost = false;
  private pause: number | undefined;

  constructor(
    host: Element,
    private readonly onChange: (key: string, text: string) => void,
    private readonly onSignal: (json: string) => void,
  ) {
    // In a shadow root CodeMirror adopts its styles, which the security policy allows; it forbids a <style>.
    const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
    this.view = new EditorView({ root, parent: root });
    // A click elsewhere may act on the text, so it must not find an edit still waiting.
    host.addEventListener("focusout", () => {
      this.flush();
    });
    host.addEventListener("focusin", () => {
      this.signal("focused");
    });
    // Before the listener that keeps unsaved work.
    addEventListener("beforeunload", this.flush.bind(this), { capture: true });
  }

  /** Switches to the document that `key` stands for, and gives it `text`. */
  show(key: string, label: string, name: string, text: string, readOnly: boolean): void {
    this.flush();
    this.others.set(this.key, this.view.state);
    const doc = this.view.state.toText(text);
    // An excerpt shares no history with an editable text: undoing into it would lose the rest of the file.
    // The same text under a new name is the same document, and keeps its cursor.
    const isRenamed = label === this.label && doc.length > 0 && this.view.state.doc.eq(doc);
    const known = isRenamed ? this.view.state : this.others.get(key);
    const old = known?.readOnly === readOnly ? known : this.create(label, name, doc, readOnly);
    const state = old.doc.eq(doc) ? old : replaced(old, doc);
    if (state !== this.view.state) {
      // The place where the user was reading is kept when a fix or Undo changes the text.
      const scroll = key === this.key ? this.view.scrollDOM.scrollTop : 0;
      this.view.setState(state);
      this.view.scrollDOM.scrollTop = scroll;
      this.isCursorLost = false;
    }
    [this.key, this.label] = [key, label];
  }

  mark(marks: string): void {
    const applyFix = (fix: FixId): void => {
      this.signal({ fix });
    };
    this.view.dispatch(...setMarks(this.view.state, JSON.parse(marks) as Marks, applyFix));
  }

  setTypes(json: string, showsHints: boolean): void {
    this.view.dispatch({ effects: setTypes(this.view.state, JSON.parse(json) as TypedText[], showsHints) });
    if (this.isCursorLost) {
      this.followCursor();
      this.isCursorLost = false;
    }
  }

  /** Scrolls the editor, and never the page around it, until the highlighted text can be seen. */
  reveal(): void {
    const start = firstHighlight(this.view.state);
    if (start !== undefined) {
      reveal(this.view, start);
    }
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
      types,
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
      this.signal({ refused: `That text is ${megabytes} MB; the limit is ${MOST_MEGABYTES} MB.` });
    }
    return megabytes <= MOST_MEGABYTES;
  }

  /** Not at once, since the app may be in the middle of a call to the editor. */
  private signal(signal: Signal): void {
    queueMicrotask(() => {
      this.onSignal(JSON.stringify(signal));
    });
  }

  private followCursor(): void {
    const field = fieldAtCursor(this.view.state);
    this.isCursorLost = field === undefined;
    if (field !== undefined) {
      this.signal({ field: [field.address, field.path] });
    }
  }

  private notice({ docChanged, selectionSet, state }: ViewUpdate): void {
    if (selectionSet && !docChanged && state.selection.main.empty) {
      this.followCursor();
    }
    if (docChanged) {
      this.isCursorLost = false;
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
