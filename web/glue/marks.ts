// What the analysis draws in the editor: the current step's text, and underlined problems.

import { setDiagnostics } from "@codemirror/lint";
import { type EditorState, StateEffect, StateField, type Text, type TransactionSpec } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** Lines count from 1, columns from 0. */
interface Position {
  line: number;
  column: number;
}

interface Place {
  from: Position;
  to: Position;
}

/** As `Marks` in `web/app/src/inputs/editor.rs`. */
export interface Marks {
  highlights: Place[];
  problems: [Place, message: string][];
}

interface Range {
  from: number;
  to: number;
}

/** A whole CRD can be one step's text, and nobody reads that far. */
const MOST_LINES = 400;

const litLine = Decoration.line({ class: "cm-lit-line" });
const litText = Decoration.mark({ class: "cm-lit-text" });
const setHighlights = StateEffect.define<DecorationSet>();

export const highlights = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, transaction) =>
    transaction.effects.find((effect) => effect.is(setHighlights))?.value ?? old.map(transaction.changes),
  provide: (field) => EditorView.decorations.from(field),
});

function offset(text: Text, { line, column }: Position): number {
  const { from, to } = text.line(Math.min(line, text.lines));
  return Math.min(from + column, to);
}

function range(text: Text, place: Place): Range {
  return { from: offset(text, place.from), to: offset(text, place.to) };
}

function decorate(text: Text, places: Place[]): DecorationSet {
  const decorations = places.flatMap((place) => {
    const { from, to } = range(text, place);
    const first = text.lineAt(from).number;
    // A block of YAML ends at the start of the line after it.
    const last = Math.min(text.lineAt(Math.max(from, to - 1)).number, first + MOST_LINES);
    const lines = Array.from({ length: last - first + 1 }, (_, index) => litLine.range(text.line(first + index).from));
    return first === last && from < to ? [...lines, litText.range(from, to)] : lines;
  });
  return Decoration.set(decorations, true);
}

/** An empty range cannot be underlined, so it grows to a neighbouring character. */
function visible(text: Text, { from, to }: Range): Range {
  const line = text.lineAt(from);
  if (from < to) {
    return { from, to };
  }
  return from < line.to ? { from, to: from + 1 } : { from: Math.max(line.from, from - 1), to };
}

export function setMarks(state: EditorState, marks: Marks): TransactionSpec[] {
  const diagnostics = marks.problems.map(([place, message]) => {
    return { ...visible(state.doc, range(state.doc, place)), message, severity: "error" as const };
  });
  return [{ effects: setHighlights.of(decorate(state.doc, marks.highlights)) }, setDiagnostics(state, diagnostics)];
}

/** Where the highlighted text starts. */
export function firstHighlight(state: EditorState): number | undefined {
  const starts: number[] = [];
  state.field(highlights).between(0, state.doc.length, (from, _, decoration) => {
    if (starts.length === 0 || decoration === litText) {
      starts.unshift(from);
    }
  });
  return starts[0];
}
