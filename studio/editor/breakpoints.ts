/* Breakpoints in the gutter, beside the lines' numbers. The gutter shows those of the `breakpoints` signal, and edits move them there. */
import { invertedEffects } from "@codemirror/commands";
import {
  type ChangeDesc,
  type EditorState,
  type Extension,
  RangeSet,
  StateEffect,
  StateField,
  type Text,
  Transaction,
} from "@codemirror/state";
import {
  EditorView,
  gutter,
  GutterMarker,
  keymap,
  lineNumbers,
  ViewPlugin,
} from "@codemirror/view";
import { effect } from "@preact/signals";
import { breakpoints, isStore } from "../state/project.js";

const setLines = StateEffect.define<readonly number[]>();
/** Undoing the deletion of a line gives it its breakpoint again. The value is a position in the line. */
const restore = StateEffect.define<number>({ map: (at, changes) => changes.mapPos(at, 1) });

const dot = new (class extends GutterMarker {
  override elementClass = "breakpoint";
})();

/** The numbers of the lines that have one, in order. */
const lines = StateField.define<readonly number[]>({
  create: () => [],
  update(before, { changes, effects, startState, newDoc, docChanged }) {
    const given = effects.find((each) => each.is(setLines));
    if (given) return given.value;
    if (!docChanged) return before;
    return inOrder([
      ...before.flatMap((line) => lineAfter(line, startState.doc, changes, newDoc) ?? []),
      ...effects.flatMap((each) => (each.is(restore) ? newDoc.lineAt(each.value).number : [])),
    ]);
  },
});

const restoring = invertedEffects.of(({ startState, changes, newDoc }) =>
  startState
    .field(lines)
    .filter((line) => lineAfter(line, startState.doc, changes, newDoc) === undefined)
    .map((line) => restore.of(startState.doc.line(line).from)),
);

/** A line is where its first word goes. It is gone if it has been deleted whole. */
function lineAfter(
  number: number,
  before: Text,
  changes: ChangeDesc,
  after: Text,
): number | undefined {
  const { from, to, text } = before.line(number);
  const start = from + Math.max(0, text.search(/\S/));
  let [position, isGone] = [changes.mapPos(start, 1), false];
  changes.iterChangedRanges((first, last, replaced) => {
    if (first > start || last <= start) return;
    position = replaced;
    isGone = last > to || (last === to && first < from);
  });
  return isGone ? undefined : after.lineAt(position).number;
}

function inOrder(numbers: readonly number[]): number[] {
  return [...new Set(numbers)].sort((one, other) => one - other);
}

function markers(state: EditorState): RangeSet<GutterMarker> {
  return RangeSet.of(state.field(lines).map((line) => dot.range(state.doc.line(line).from)));
}

/** `file` is what a run calls the file. */
export function breakpointsIn(file: string): Extension {
  const wanted = (): number[] =>
    inOrder(breakpoints.value.flatMap((each) => (each.file === file ? each.line : [])));
  const want = (numbers: readonly number[]): void => {
    const others = breakpoints.peek().filter((each) => each.file !== file);
    breakpoints.value = [...others, ...numbers.map((line) => ({ file, line }))];
  };
  const toggleAt = ({ state }: EditorView, position: number): boolean => {
    if (isStore.peek()) return false;
    const [{ number }, own] = [state.doc.lineAt(position), wanted()];
    want(own.includes(number) ? own.filter((each) => each !== number) : [...own, number]);
    return true;
  };
  const follower = ViewPlugin.define((view) => {
    let isShown = true;
    const show = (): void => {
      const numbers = wanted().filter((line) => line >= 1 && line <= view.state.doc.lines);
      if (isShown && String(numbers) !== String(view.state.field(lines)))
        view.dispatch({ effects: setLines.of(numbers) });
    };
    // The view may be in the middle of an update, and can then take no other.
    const end = effect(() => (void breakpoints.value, queueMicrotask(show)));
    return {
      update: ({ docChanged }) => void (docChanged && queueMicrotask(show)),
      destroy: () => ((isShown = false), end()),
    };
  });
  const listener = EditorView.updateListener.of(
    ({ docChanged, startState, state, transactions }) => {
      // Whatever has replaced the text from outside has moved them already.
      if (transactions.some((each) => each.annotation(Transaction.remote))) return;
      const moved = state.field(lines);
      if (docChanged && String(moved) !== String(startState.field(lines))) want(moved);
    },
  );
  const domEventHandlers = {
    mousedown: (view: EditorView, { from }: { from: number }) => toggleAt(view, from),
  };
  return [
    lines,
    restoring,
    follower,
    listener,
    gutter({
      class: "breakpoints",
      markers: ({ state }) => markers(state),
      renderEmptyElements: true,
      domEventHandlers,
    }),
    lineNumbers({ domEventHandlers }),
    keymap.of([{ key: "F9", run: (view) => toggleAt(view, view.state.selection.main.head) }]),
  ];
}
