/* Keeps acts that never reach the world from going on for ever. A loop that does reach it is the program's own affair. */
import { termDepth } from "../logic/formula.js";
import type { Structure } from "../logic/term.js";
import type { Executive } from "./executive.js";
import type { Intention } from "./intention.js";
import { Failure } from "./plan.js";

/** More than can be written, and less than inference allows. */
const DEEPEST_ACT = 250;

/** The plans, loop turns and reactions of each intention since its last primitive act. */
const rounds = new WeakMap<Intention, number>();

export function notePrimitive({ current }: Executive): void {
  rounds.delete(current!);
}

/** Counts a plan, a loop turn or a reaction, and fails if there have been too many. */
export function musingOn(
  act: Structure,
  { current, conduct, mind }: Executive,
): Failure | undefined {
  const count = (rounds.get(current!) ?? 0) + 1;
  rounds.set(current!, count);
  const { musings } = mind.reasoner.limits;
  if (count <= musings) return undefined;
  const most = musings.toLocaleString("en");
  return new Failure(
    "no_plan",
    `${conduct.repertoire!.print(act)} seems never to end: ${most} plans, loop turns and reactions led to no primitive act`,
  );
}

export function overgrown(act: Structure): Failure | undefined {
  if (termDepth(act) <= DEEPEST_ACT) return undefined;
  return new Failure(
    "no_plan",
    `the argument of ${act.functor.name} has grown more than ${DEEPEST_ACT} deep`,
  );
}
