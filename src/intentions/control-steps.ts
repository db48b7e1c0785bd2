/* Branches and loops. Each test of a condition takes a step, and `step.next` is what comes after the whole. */
import type { Goal } from "../logic/goal.js";
import { curiousQuery, inquire } from "./asking.js";
import type { Frame } from "./frame.js";
import { type Outcome, type Perform, Step } from "./plan.js";

/** The condition's bindings stay. Both bodies must lead on to the step after. */
export function branch(
  condition: Goal,
  then: Step | undefined,
  otherwise: Step | undefined,
): Perform {
  return (frame, executive) => {
    const holds = inquire(condition, frame, executive);
    if (holds === "left") return holds;
    frame.step = holds ? then : otherwise;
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
  const turn: Perform = (frame, executive): Outcome => {
    const { before, solutions, outer } = frame.loop!;
    if (!solutions) frame.restore(before);
    const goesOn = solutions ? nextSolution(frame) : inquire(condition, frame, executive);
    if (goesOn === "left") return goesOn;
    if (goesOn) frame.step = body;
    else frame.loop = outer;
    return goesOn ? "jumped" : "next";
  };
  const again = new Step(turn, written.form, written.span, written.next);
  const body = makeBody(again);
  return (frame, executive) => {
    const solutions = kind === "each" ? curiousQuery(condition, frame, executive) : undefined;
    frame.loop = { before: frame.copy(), solutions, outer: frame.loop };
    frame.step = again;
    return turn(frame, executive);
  };
}

function nextSolution(frame: Frame): boolean | "left" {
  const { before, solutions } = frame.loop!;
  const { asked, curiosity } = solutions!;
  const progress = asked.next();
  frame.restore(progress === "solved" ? asked.bindings : before);
  return progress === "paused" ? curiosity.pauseFor(asked.look!, frame) : progress === "solved";
}
