/* What two runs show beside each other. */
import type { Debugger, Focus, Line, View } from "conatus";
import type { Side, Sides } from "../protocol.js";
import { figureOf } from "./figures.js";

const MOST_LINES = 100;
/** Of a larger mind, only the beliefs that come first are compared. */
const MOST_COMPARED = 20_000;
const MOST_LISTED = 50;

export async function sidesOf(own: Debugger, other: Debugger, { agent }: Focus): Promise<Sides> {
  const focus = { agent, beliefLimit: MOST_COMPARED, lineLimit: MOST_LINES };
  const [first, second] = [await own.look(focus), await other.look(focus)];
  return { own: sideOf(own, first, second), other: sideOf(other, second, first) };
}

function sideOf({ outcome }: Debugger, view: View, opposite: View): Side {
  const { step, lines, agent, world, trends } = view;
  const shared = new Set(heldIn(opposite));
  const beliefs = heldIn(view).filter((text) => !shared.has(text));
  const rewards = trends.find(({ name }) => name === "reward");
  return {
    step,
    outcome,
    reward: rewards?.values[rewards.steps.findLastIndex((each) => each <= step)],
    figures: world?.pictures.map(figureOf) ?? [],
    lines,
    partsAt: partingOf(lines, opposite.lines),
    agent,
    beliefs: beliefs.slice(0, MOST_LISTED),
    beliefCount: beliefs.length,
  };
}

function heldIn({ beliefs }: View): string[] {
  return beliefs.rows.flatMap(({ text, change }) => (change === "removed" ? [] : text));
}

/** Where the earliest lines have been left out, there is no telling. */
function partingOf(lines: readonly Line[], others: readonly Line[]): number | undefined {
  if (Math.max(lines.length, others.length) >= MOST_LINES) return undefined;
  const at = lines.findIndex(
    ({ text, speaker }, at) => text !== others[at]?.text || speaker !== others[at].speaker,
  );
  return at < 0 ? undefined : at;
}
