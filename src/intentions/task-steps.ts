/*
 * Steps that are made while the agent runs, where no plan was written. What an act comes to is known only when
 * it is reached, so its task makes the steps that follow, and has its frame jump to the first of them.
 */
import type { Structure, Term } from "../logic/term.js";
import {
  Event,
  type Executive,
  Frame,
  type Perform,
  plan,
  Step,
  type StepLinker,
  type Task,
} from "./configuration.js";
import { Failure, type StepResult } from "./step-result.js";

/** The act on whose account a step is taken, and the place in a program that asked for it. */
export type Origin = Pick<Step, "form" | "span">;

/** Makes the steps of some acts, one after another, which lead to `next`. */
export type ActScheduler = (
  acts: readonly Term[],
  span: Step["span"],
  next: Step | undefined,
) => Step | undefined;

/** A step that gives its frame a task. */
export function taskStep(task: Task, { form, span }: Origin, next?: Step): Step {
  const linker = new TaskLinker(task);
  return new Step(linker.linkStep(), form, span, next, linker);
}

export class TaskLinker implements StepLinker {
  constructor(private readonly task: Task) {}

  linkStep(): Perform {
    return (frame, executive) => (frame.task = this.task).advance(frame, executive);
  }
}

/** Ends the frame's task, and goes on with a step. With no step, the frame's plan is over. */
export function jumpTo(step: Step | undefined, frame: Frame): StepResult {
  frame.task = undefined;
  frame.step = step;
  return "jumped";
}

/** Posts a goal that the frame waits for. If the frame has a task, that is advanced again afterwards. */
export function callGoal(goal: Event, frame: Frame, executive: Executive): StepResult {
  goal.caller = frame;
  executive.post(goal, executive.current);
  return "left";
}

/** Waits for one goal. */
export class Subgoal implements Task {
  constructor(private readonly goal: Event) {}

  advance(frame: Frame, executive: Executive): StepResult {
    frame.task = undefined;
    return callGoal(this.goal, frame, executive);
  }
}

/** Fails, for a reason that was known when its step was made. */
export class Refusal implements Task {
  constructor(private readonly failure: Failure) {}

  advance(): StepResult {
    return this.failure;
  }
}

/** Does nothing. As a plan's last step, it keeps the goal before it from replacing the frame as a tail call. */
export const skip: Perform = () => "next";

/** A failure that is about a term. `say` is given the term as the agent prints it. */
export function failureAbout(
  term: Term,
  { conduct }: Executive,
  say: (printed: string) => string,
  error = "action_failed",
): Failure {
  return Object.assign(new Failure(error, say(conduct.repertoire!.print(term))), { about: term });
}

/** A goal for which no plan is selected, since it comes with these steps. Its frame has one slot. */
export function goalWithBody(
  literal: Structure,
  body: Step | undefined,
  { mind }: Executive,
  isAtomic = false,
): Event {
  const event = new Event("+!", literal, 0);
  const option = new Frame(
    plan({ trigger: literal, label: literal, body, span: body?.span, variableCount: 1, isAtomic }),
    event,
    mind.beliefs,
  );
  return event.note({ option });
}
