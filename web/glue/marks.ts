// What the analysis draws in the editor: the current field's or step's text, and underlined problems and findings.

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { type EditorState, StateEffect, StateField, type Text, type TransactionSpec } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

import { type Place, type Range, range } from "./places.ts";
import { prose } from "./prose.ts";

/** A finding's index, and that of one of its fixes. */
export type FixId = [number, number];

interface Underline {
  place: Place;
  severity: "error" | "warning";
  message: string;
  fixes: [title: string, FixId][];
}

/** As `Marks` in `web/app/src/inputs/marks.rs`. */
export interface Marks {
  highlights: Place[];
  underlines: Underline[];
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

/** An empty range cannot be underlined, so it grows to a neighbouring character. A long one keeps to its first line. */
function visible(text: Text, { from, to }: Range): Range {
  const line = text.lineAt(from);
  if (from < Math.min(to, line.to)) {
    return { from, to: Math.min(to, line.to) };
  }
  return from < line.to ? { from, to: from + 1 } : { from: Math.max(line.from, from - 1), to: from };
}

export function setMarks(state: EditorState, marks: Marks, applyFix: (fix: FixId) => void): TransactionSpec[] {
  const diagnostics = marks.underlines.map(({ place, severity, message, fixes }): Diagnostic => {
    const actions = fixes.map(([title, fix]) => ({
      name: title.replaceAll("`", ""),
      apply: (): void => {
        applyFix(fix);
      },
    }));
    const renderMessage = (): Node => prose(message);
    return { ...visible(state.doc, range(state.doc, place)), severity, message, renderMessage, actions };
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
