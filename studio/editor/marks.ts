/* The mark on what has just run or, at a breakpoint, on what is about to. */
import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Place } from "conatus";

/** A span of more lines than this is marked by its first. */
const MOST_MARKED = 12;

export const setPlace = StateEffect.define<Place | undefined>();

export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(before, { effects, docChanged, newDoc }) {
    const effect = effects.find((each) => each.is(setPlace));
    if (!effect?.value) return effect || docChanged ? Decoration.none : before;
    const { from, to } = rangeOf(newDoc, effect.value);
    const { line, endLine } = effect.value;
    const count = endLine - line < MOST_MARKED ? endLine - line + 1 : 1;
    const lines = Array.from({ length: count }, (_, at) =>
      Decoration.line({ class: "current-line" }).range(
        newDoc.line(Math.min(line + at, newDoc.lines)).from,
      ),
    );
    return Decoration.set(
      line === endLine && to > from
        ? [...lines, Decoration.mark({ class: "current-step" }).range(from, to)]
        : lines,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function rangeOf(
  text: Text,
  { line, column, endLine, endColumn }: Place,
): { from: number; to: number } {
  const offset = (number: number, within: number): number => {
    const { from, to } = text.line(Math.min(number, text.lines));
    return Math.min(from + within - 1, to);
  };
  return {
    from: offset(line, column),
    to: Math.max(offset(line, column), offset(endLine, endColumn)),
  };
}
