/* Acting in service of inference: steps that ask, and stop to look when the answers run out. */
import type { Span } from "../kernel/source.js";
import type { Goal } from "../logic/goal.js";
import type { Term } from "../logic/term.js";
import { Query } from "../reasoning/query.js";
import { beginSolving, goOnSolving } from "../reasoning/solve.js";
import {
  type Executive,
  type Frame,
  type Pause,
  type Perform,
  type Plan,
  Step,
  type StepLinker,
} from "./configuration.js";
import { Curiosity } from "./curiosity.js";
import { Failure } from "./step-result.js";

/** A query on a copy of a frame's bindings, which pauses if the agent has any way to look. */
export function curiousQuery(goal: Goal, frame: Frame, executive: Executive): Pause<Query> {
  const curiosity = new Curiosity(executive, frame);
  const options = {
    limits: executive.mind.surroundings.limits,
    inquirer: executive.isCurious ? curiosity : undefined,
  };
  return { asked: new Query(goal, frame.view, frame.copy(), 0, options), curiosity };
}

/** Solves a step's condition in its frame. After `left`, the step is to be taken again. */
export function inquire(goal: Goal, frame: Frame, executive: Executive): boolean | "left" {
  if (frame.query !== undefined || (frame.pause === undefined && !executive.isCurious))
    return solveInSlices(goal, frame, executive);
  const { asked, curiosity } = (frame.pause ??= curiousQuery(
    goal,
    frame,
    executive,
  )) as Pause<Query>;
  const progress = asked.advance();
  if (progress === "unfinished") return executive.stretchStep();
  if (progress === "paused") return curiosity.pauseFor(asked.look!, frame);
  frame.pause = undefined;
  if (progress === "solved") frame.restore(asked.bindings);
  return progress === "solved";
}

/** The same with no looks. If the frame has a query that is unfinished, that goes on in place of `goal`. */
export function solveInSlices(goal: Goal, frame: Frame, executive: Executive): boolean | "left" {
  const { query } = frame;
  if (query !== undefined) frame.query = undefined;
  const verdict =
    query === undefined
      ? beginSolving(goal, frame, executive.mind.surroundings)
      : goOnSolving(query);
  if (typeof verdict === "boolean") return verdict;
  frame.query = verdict;
  return executive.stretchStep();
}

/** A plan that was chosen by lookahead, which never looks, with a first step that does the looks for its context. */
export function afterLooking(plan: Plan): Plan {
  if (plan.context.length === 0) return plan;
  const check = new ContextCheck(plan.context);
  const perform = check.linkStep(plan.trigger, plan.span, plan.body);
  return { ...plan, body: new Step(perform, plan.trigger, plan.span, plan.body, check) };
}

export class ContextCheck implements StepLinker {
  constructor(private readonly context: Goal) {}

  linkStep(_: Term, __: Span | undefined, body: Step | undefined): Perform {
    return (frame, executive) => {
      const holds = inquire(this.context, frame, executive);
      if (holds !== true)
        return holds || new Failure("no_applicable", "its precondition turned out not to hold");
      // The check takes no cycle of its own, so a run that has nothing to look for keeps its pace.
      frame.step = body;
      if (body && executive.trace.breaksAt?.(body.span)) return executive.interruptStep();
      return body?.perform(frame, executive) ?? "jumped";
    };
  }
}
