/* Branches and loops. Each test of a condition takes a step, and `step.next` is what comes after the whole. */
import type { Goal } from "../logic/goal.js";
import { curiousQuery, inquire } from "./asking.js";
import type { Executive, Frame, Perform, Step } from "./configuration.js";
import type { StepResult } from "./step-result.js";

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

export interface LoopCode {
  /** Starts the loop, and takes its first turn. */
  readonly begin: Perform;
  readonly turn: Perform;
}

/**
 * Runs a body `while` a condition holds, or once for `each` of its solutions. No binding outlasts a
 * turn. `makeStep` makes the step of the later turns, and `makeBody` is given that as the step that its body must lead back to.
 */
export function loop(
  kind: "while" | "each",
  condition: Goal,
  makeStep: (turn: Perform) => Step,
  makeBody: (again: Step) => Step,
): LoopCode {
  const turn: Perform = (frame, executive): StepResult => {
    const { before, solutions, outer } = frame.loop!;
    if (!solutions && !frame.query) frame.restore(before);
    const goesOn = solutions
      ? nextSolution(frame, executive)
      : inquire(condition, frame, executive);
    if (goesOn === "left") return goesOn;
    if (goesOn) frame.step = body;
    else frame.loop = outer;
    return goesOn ? "jumped" : "next";
  };
  const again = makeStep(turn);
  const body = makeBody(again);
  const begin: Perform = (frame, executive) => {
    const solutions = kind === "each" ? curiousQuery(condition, frame, executive) : undefined;
    frame.loop = { before: frame.copy(), solutions, outer: frame.loop };
    frame.step = again;
    return turn(frame, executive);
  };
  return { begin, turn };
}

function nextSolution(frame: Frame, executive: Executive): boolean | "left" {
  const { before, solutions } = frame.loop!;
  const { asked, curiosity } = solutions!;
  const progress = asked.advance();
  if (progress === "unfinished") return executive.stretchStep();
  frame.restore(progress === "solved" ? asked.bindings : before);
  return progress === "paused" ? curiosity.pauseFor(asked.look!, frame) : progress === "solved";
}
