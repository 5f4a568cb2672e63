// Long lines wrap, so that highlighted text is never out of sight, and go on below their own indentation.

import { type Extension, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** In characters. Deeper indentation would leave a phone no room for the text. */
const MOST_INDENT = 16;
const HANG = 2;

function hangingIndents({ state, viewport }: EditorView): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  for (let number = state.doc.lineAt(viewport.from).number; number <= state.doc.lineAt(viewport.to).number; number++) {
    const line = state.doc.line(number);
    const indent = Math.min(line.text.search(/[^ ]|$/), MOST_INDENT) + HANG;
    // CodeMirror sets this through the CSS object model, which the security policy allows.
    const style = `padding-left: calc(${indent}ch + 8px); text-indent: -${indent}ch`;
    builder.add(line.from, line.from, Decoration.line({ attributes: { style } }));
  }
  return builder.finish();
}

export const wrapping: Extension = [EditorView.lineWrapping, EditorView.decorations.of(hangingIndents)];
