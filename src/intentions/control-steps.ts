/* Branches and loops. Each test of a condition takes a step, and `step.next` is what comes after the whole. */
import type { Goal } from "../logic/goal.js";
import { Query } from "../reasoning/query.js";
import { solve } from "../reasoning/solve.js";
import { type Outcome, type Perform, Step } from "./plan.js";

/** The condition's bindings stay. Both bodies must lead on to the step after. */
export function branch(
  condition: Goal,
  then: Step | undefined,
  otherwise: Step | undefined,
): Perform {
  return (frame, { mind }) => {
    frame.step = solve(condition, frame, mind.surroundings) ? then : otherwise;
    return "jumped";
  };
}

/**
 * Runs a body `while` a condition holds, or once for `each` of its solutions. No binding outlasts a
 * turn. `makeBody` is given the step that its body must lead back to.
 */
export function loop(
  kind: "while" | "each",
  condition: Goal,
  written: Omit<Step, "perform">,
  makeBody: (again: Step) => Step,
): Perform {
  const turn: Perform = (frame, { mind }): Outcome => {
    const { before, solutions, outer } = frame.loop!;
    const isNextFound = solutions?.next() === "solved";
    frame.restore(isNextFound ? solutions.bindings : before);
    if (solutions ? isNextFound : solve(condition, frame, mind.surroundings)) {
      frame.step = body;
      return "jumped";
    }
    frame.loop = outer;
    return "next";
  };
  const body = makeBody(new Step(turn, written.form, written.span, written.next));
  return (frame, executive) => {
    const solutions =
      kind === "each"
        ? new Query(condition, frame.view, frame.copy(), 0, executive.mind.surroundings)
        : undefined;
    frame.loop = { before: frame.copy(), solutions, outer: frame.loop };
    return turn(frame, executive);
  };
}
