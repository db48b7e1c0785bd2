/* Acting in service of inference: a step that asks, and stops to look when the answers run out. */
import { equal, type Term } from "../logic/term.js";
import { type Answer, isKnown, Question } from "../reasoning/question.js";
import type { Look } from "../reasoning/transformer.js";
import type { Event } from "./event.js";
import type { Executive } from "./executive.js";
import type { Frame } from "./frame.js";
import { type Outcome, type Perform, Step } from "./plan.js";

/** The goal of doing a look's act. */
export type LookGoal = (look: Look, executive: Executive) => Event;

/** Asks until it has enough answers or nothing is left to try, and then goes on as `then` says. */
export function asking(
  patterns: readonly Term[],
  isEnough: (answers: readonly Answer[]) => boolean,
  goalFor: LookGoal,
  then: (answers: readonly Answer[], frame: Frame, executive: Executive) => Outcome,
): Perform {
  return (frame, executive) => {
    const { reasoner } = executive.mind;
    const question = (frame.paused ??= new Question(reasoner, patterns));
    const answers = question.answers();
    // The agent deals with a contradiction between steps, and the answers may then be others.
    if (reasoner.conflict) return "jumped";
    for (let look; !isEnough(answers) && (look = question.nextLook());) {
      if (!isCircular(look, frame, executive))
        return pauseFor(goalFor(look, executive), frame, executive);
    }
    frame.paused = undefined;
    return then(answers, frame, executive);
  };
}

/** Has the intention pursue a goal, and then take its present step again. */
export function pauseFor(goal: Event, frame: Frame, executive: Executive): Outcome {
  const step = frame.step!;
  frame.step = new Step(() => "next", step.form, step.span, step);
  goal.caller = frame;
  executive.post(goal.note({ isLook: true }), executive.current);
  return "left";
}

/** Whether the look is one that this intention is in the middle of. */
export function isCircular(
  { act, known }: Look,
  frame: Frame,
  { mind, conduct }: Executive,
): boolean {
  let holder: Frame | undefined = frame;
  while (holder && !(holder.event.particulars?.isLook && equal(holder.event.literal, act)))
    holder = holder.below;
  if (!holder || isKnown(known, mind.beliefs)) return holder !== undefined;
  const { print } = conduct.repertoire ?? conduct;
  mind.reasoner.warn(
    `${print(act)} needs to know ${print(known)}, which is what it is meant to find out`,
    { span: frame.step?.span },
  );
  return true;
}
