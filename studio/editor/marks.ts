/* Breakpoints in the gutter, and the mark on what has just run. */
import {
  type EditorState,
  type Extension,
  RangeSet,
  StateEffect,
  StateField,
  type Text,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  gutter,
  GutterMarker,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Place } from "conatus";

/** A span of more lines than this is marked by its first. */
const MOST_MARKED = 12;

export const setPlace = StateEffect.define<Place | undefined>();
const toggle = StateEffect.define<number>();

const dot = new (class extends GutterMarker {
  override elementClass = "breakpoint";
})();

const breakpoints = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update: (before, { changes, effects, newDoc }) =>
    effects.reduce((set, effect) => {
      if (!effect.is(toggle)) return set;
      const { from, to } = newDoc.lineAt(effect.value);
      const others = set.update({ filter: (at) => at < from || at > to });
      return others.size < set.size ? others : set.update({ add: [dot.range(from)] });
    }, before.map(changes)),
});

const current = StateField.define<DecorationSet>({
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

function toggleAt(view: EditorView, position: number): boolean {
  view.dispatch({ effects: toggle.of(position) });
  return true;
}

const domEventHandlers = {
  mousedown: (view: EditorView, { from }: { from: number }) => toggleAt(view, from),
};

export const marks: Extension = [
  breakpoints,
  current,
  gutter({
    class: "breakpoints",
    markers: ({ state }) => state.field(breakpoints),
    renderEmptyElements: true,
    domEventHandlers,
  }),
  lineNumbers({ domEventHandlers }),
  keymap.of([{ key: "F9", run: (view) => toggleAt(view, view.state.selection.main.head) }]),
];

export function breakpointLines(state: EditorState): number[] {
  const lines: number[] = [];
  state
    .field(breakpoints)
    .between(0, state.doc.length, (from) => void lines.push(state.doc.lineAt(from).number));
  return lines;
}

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
