// Each field's type in the editor: a hint beside its value, the reason on hover, and the field under the cursor.

import { type EditorState, type Extension, RangeSet, RangeValue, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, hoverTooltip, WidgetType } from "@codemirror/view";

import { offset, type Place, type Position, range } from "./places.ts";
import { prose } from "./prose.ts";

/** As `TypedText` in `web/protocol/src/field.rs`. */
export interface TypedText extends Place {
  address: string;
  path: string;
  hint: Position | null;
  ty: string | null;
  reason: string;
}

class FieldRange extends RangeValue {
  constructor(readonly field: TypedText) {
    super();
  }
}

/** The type is an attribute that the theme draws, so that it is in no selection, search or copy. */
class Hint extends WidgetType {
  constructor(readonly ty: string) {
    super();
  }

  override eq(other: Hint): boolean {
    return other.ty === this.ty;
  }

  override toDOM(): HTMLElement {
    const hint = Object.assign(document.createElement("span"), { className: "cm-type-hint" });
    hint.dataset.type = this.ty;
    return hint;
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

interface Types {
  fields: RangeSet<FieldRange>;
  hints: DecorationSet;
}

const replaceTypes = StateEffect.define<Types>();

const known = StateField.define<Types>({
  create: () => ({ fields: RangeSet.of<FieldRange>([]), hints: Decoration.none }),
  update: ({ fields, hints }, { effects, changes }) =>
    effects.find((effect) => effect.is(replaceTypes))?.value ?? { fields: fields.map(changes), hints: hints.map(changes) },
  provide: (field) => EditorView.decorations.from(field, ({ hints }) => hints),
});

export function setTypes({ doc }: EditorState, all: TypedText[], showsHints: boolean): StateEffect<Types> {
  const fields = all.map((field) => {
    const { from, to } = range(doc, field);
    return new FieldRange(field).range(from, to);
  });
  const hints = all.flatMap(({ hint, ty }) => {
    const isShown = showsHints && hint !== null && ty !== null;
    return isShown ? [Decoration.widget({ widget: new Hint(ty), side: 1 }).range(offset(doc, hint))] : [];
  });
  return replaceTypes.of({ fields: RangeSet.of(fields, true), hints: Decoration.set(hints, true) });
}

function innermostAt(state: EditorState, position: number): TypedText | undefined {
  let best: { field: TypedText; length: number } | undefined;
  state.field(known).fields.between(position, position, (from, to, { field }) => {
    if (best === undefined || to - from < best.length) {
      best = { field, length: to - from };
    }
  });
  return best?.field;
}

/** In a line's indentation, or after its last comma, the cursor stands for the field on that line. */
export function fieldAtCursor(state: EditorState): TypedText | undefined {
  const { head } = state.selection.main;
  const { from, to } = state.doc.lineAt(head);
  const isBefore = head - from < 200 && state.sliceDoc(from, head).trim() === "";
  const indentation = /^[\s-]*/.exec(state.sliceDoc(head, Math.min(to, head + 200)))?.[0].length ?? 0;
  const ending = /[\s,]*$/.exec(state.sliceDoc(Math.max(from, head - 200), head))?.[0].length ?? 0;
  return innermostAt(state, isBefore ? head + indentation : head === to ? head - ending : head);
}

const reasonOnHover = hoverTooltip(({ state }, position) => {
  const field = innermostAt(state, position);
  if (field === undefined) {
    return null;
  }
  const dom = Object.assign(document.createElement("div"), { className: "cm-type-reason" });
  const title = document.createElement("strong");
  title.textContent = `${field.path}: ${field.ty ?? "no type"}`;
  dom.append(title, prose(field.reason));
  return { pos: position, create: () => ({ dom }) };
}, { hideOnChange: true });

export const types: Extension = [known, reasonOnHover];
