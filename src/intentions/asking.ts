/* Acting in service of inference: steps that ask, and stop to look when the answers run out. */
import type { Goal } from "../logic/goal.js";
import type { Term } from "../logic/term.js";
import { Query } from "../reasoning/query.js";
import { type Answer, Question } from "../reasoning/question.js";
import { solve } from "../reasoning/solve.js";
import { Curiosity } from "./curiosity.js";
import type { Executive } from "./executive.js";
import type { FailedLook } from "./failed-look.js";
import type { Frame } from "./frame.js";
import { Failure, type Outcome, type Perform, type Plan, Step } from "./plan.js";

/** What a step had asked when it stopped to look. */
export interface Pause<Asked = Question | Query> {
  readonly asked: Asked;
  readonly curiosity: Curiosity;
}

/**
 * Asks until it has enough answers or nothing is left to try, and then goes on as `then` says. If answers
 * may be missing because a look has failed, the step fails, unless `ifIncomplete` takes those that are certain.
 */
export function asking(
  patterns: readonly Term[],
  isEnough: (answers: readonly Answer[]) => boolean,
  then: (answers: readonly Answer[], frame: Frame, executive: Executive) => Outcome,
  ifIncomplete?: (certain: readonly Answer[], failed: FailedLook) => void,
): Perform {
  return (frame, executive) => {
    const { reasoner } = executive.mind;
    frame.pause ??= {
      asked: new Question(reasoner, patterns),
      curiosity: new Curiosity(executive, frame),
    };
    const { asked, curiosity } = frame.pause as Pause<Question>;
    const answers = asked.answers();
    // The agent deals with a contradiction between steps, and the answers may then be others.
    if (reasoner.conflict) return "jumped";
    // What rests on a default is no answer while a look could refute that.
    const isSettled =
      isEnough(answers) && !answers.some(({ belief }) => reasoner.defaults.supports(belief));
    const look = isSettled ? undefined : curiosity.nextLookFor(asked);
    if (look) return curiosity.pauseFor(look, frame);
    frame.pause = undefined;
    const failed = isSettled ? undefined : curiosity.failedLookForQuestion;
    if (!failed) return then(answers, frame, executive);
    const certain = answers.filter(({ belief }) => !reasoner.defaults.supports(belief));
    if (isEnough(certain)) return then(certain, frame, executive);
    if (!ifIncomplete) return failed.failure;
    ifIncomplete(certain, failed);
    return "next";
  };
}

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
  if (frame.pause === undefined && !executive.isCurious)
    return solve(goal, frame, executive.mind.surroundings);
  const { asked, curiosity } = (frame.pause ??= curiousQuery(
    goal,
    frame,
    executive,
  )) as Pause<Query>;
  const progress = asked.next();
  if (progress === "paused") return curiosity.pauseFor(asked.look!, frame);
  frame.pause = undefined;
  if (progress === "solved") frame.restore(asked.bindings);
  return progress === "solved";
}

/** A plan that was chosen by lookahead, which never looks, with a first step that does the looks for its context. */
export function afterLooking(plan: Plan): Plan {
  if (plan.context.length === 0) return plan;
  const check: Perform = (frame, executive) => {
    const holds = inquire(plan.context, frame, executive);
    if (holds !== true)
      return holds || new Failure("no_applicable", "its precondition turned out not to hold");
    // The check takes no cycle of its own, so a run that has nothing to look for keeps its pace.
    frame.step = plan.body;
    return plan.body?.perform(frame, executive) ?? "jumped";
  };
  return { ...plan, body: new Step(check, plan.trigger, plan.span, plan.body) };
}
