/* Breakpoints in the gutter, beside the lines' numbers. */
import {
  type EditorState,
  type Extension,
  RangeSet,
  StateEffect,
  StateField,
} from "@codemirror/state";
import { EditorView, gutter, GutterMarker, keymap, lineNumbers } from "@codemirror/view";
import { breakpoints } from "../state/project.js";

const toggle = StateEffect.define<number>();

const dot = new (class extends GutterMarker {
  override elementClass = "breakpoint";
})();

const dots = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update: (before, { changes, effects, newDoc }) =>
    effects.reduce((set, effect) => {
      if (!effect.is(toggle)) return set;
      const { from, to } = newDoc.lineAt(effect.value);
      const others = set.update({ filter: (at) => at < from || at > to });
      return others.size < set.size ? others : set.update({ add: [dot.range(from)] });
    }, before.map(changes)),
});

function toggleAt(view: EditorView, position: number): boolean {
  view.dispatch({ effects: toggle.of(position) });
  return true;
}

const domEventHandlers = {
  mousedown: (view: EditorView, { from }: { from: number }) => toggleAt(view, from),
};

const GUTTERS: Extension = [
  dots,
  gutter({
    class: "breakpoints",
    markers: ({ state }) => state.field(dots),
    renderEmptyElements: true,
    domEventHandlers,
  }),
  lineNumbers({ domEventHandlers }),
  keymap.of([{ key: "F9", run: (view) => toggleAt(view, view.state.selection.main.head) }]),
];

function breakpointLines(state: EditorState): number[] {
  const lines: number[] = [];
  state
    .field(dots)
    .between(0, state.doc.length, (from) => void lines.push(state.doc.lineAt(from).number));
  return lines;
}

/** `file` is what a run calls the file. */
export function breakpointsIn(file: string): Extension {
  const listener = EditorView.updateListener.of(({ state }) => {
    const lines = breakpointLines(state);
    const [own, others] = [true, false].map((isOwn) =>
      breakpoints.peek().filter((each) => (each.file === file) === isOwn),
    );
    if (String(lines) !== String(own!.map(({ line }) => line)))
      breakpoints.value = [...others!, ...lines.map((line) => ({ file, line }))];
  });
  return [GUTTERS, listener];
}
