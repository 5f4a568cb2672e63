// Places from the analysis, as offsets in the editor's text.

import type { Text } from "@codemirror/state";

/** Lines count from 1, columns from 0. */
export interface Position {
  line: number;
  column: number;
}

export interface Place {
  from: Position;
  to: Position;
}

export interface Range {
  from: number;
  to: number;
}

export function offset(text: Text, { line, column }: Position): number {
  const { from, to } = text.line(Math.min(line, text.lines));
  return Math.min(from + column, to);
}

export function range(text: Text, place: Place): Range {
  return { from: offset(text, place.from), to: offset(text, place.to) };
}
