/* Keeps acts that never reach the world from going on for ever. A loop that does reach it is the program's own affair. */
import { termDepth } from "../logic/formula.js";
import type { Structure } from "../logic/term.js";
import type { Executive } from "./configuration.js";
import { Failure } from "./step-result.js";

/** This is deeper than an act can be written, and less deep than inference allows. */
const DEEPEST_ACT = 250;

/**
 * Counts one expansion of an act: the choice of a plan, a turn of a loop or a reaction. Returns a failure if
 * the current intention has had too many since its last primitive act.
 */
export function countExpansion(
  act: Structure,
  { current, conduct, mind }: Executive,
): Failure | undefined {
  const most = mind.surroundings.limits.musings;
  if (++current!.expansions <= most) return undefined;
  return new Failure(
    "no_plan",
    `${conduct.repertoire!.print(act)} seems never to end: ${most.toLocaleString("en")} plans, loop turns and reactions led to no primitive act`,
  );
}

/** Returns a failure if plans have kept wrapping the act's arguments in further terms. */
export function checkDepth(act: Structure): Failure | undefined {
  if (termDepth(act) <= DEEPEST_ACT) return undefined;
  return new Failure(
    "no_plan",
    `the argument of ${act.functor.name} has grown more than ${DEEPEST_ACT} deep`,
  );
}
