// Scrolling the editor to its highlight.

import { foldedRanges, unfoldEffect } from "@codemirror/language";
import type { StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

function isWellInView(view: EditorView, position: number): boolean {
  const isDrawn = view.visibleRanges.some(({ from, to }) => from <= position && position <= to);
  const [text, frame] = [isDrawn ? view.coordsAtPos(position) : null, view.scrollDOM.getBoundingClientRect()];
  return text !== null && text.top >= frame.top && text.bottom <= frame.top + frame.height * 0.8;
}

/** Only CodeMirror can find text that it has not drawn yet. It scrolls the page too, which is put back unseen. */
export function reveal(view: EditorView, position: number): void {
  if (isWellInView(view, position)) {
    return;
  }
  const effects: StateEffect<unknown>[] = [EditorView.scrollIntoView(position, { y: "center" })];
  foldedRanges(view.state).between(position, position, (from, to) => void effects.push(unfoldEffect.of({ from, to })));
  view.dispatch({ effects });
  view.requestMeasure({
    read: () => [scrollX, scrollY] as const,
    write: ([left, top]) => {
      queueMicrotask(() => {
        scrollTo(left, top);
      });
    },
  });
}
