/* Performing the acts that the policies `whendo` and `wheneverdo` call for, once inference has triggered them. */
import { elementsOf } from "../logic/formula.js";
import { functor, isStructure, Structure } from "../logic/term.js";
import type { DueAct } from "../reasoning/reasoner.js";
import { countExpansion } from "./act-limits.js";
import { type Event, type Executive, type Frame, Step, type Task } from "./configuration.js";
import { answersTo, type Sufficiency } from "./questions.js";
import type { StepResult } from "./step-result.js";
import {
  type ActScheduler,
  callGoal,
  goalWithBody,
  jumpTo,
  type Origin,
  skip,
  taskStep,
} from "./task-steps.js";

const DO_ALL = functor("do-all", 1);

/** Performs the acts that are due, one at a time. Like a look, one that fails gives a warning, and fails nothing else. */
export class Reactions implements Task {
  /** The goal for the act that has been taken, which is posted in the next step. */
  private goal: Event | undefined = undefined;

  constructor(private readonly schedule: ActScheduler) {}

  advance(frame: Frame, executive: Executive): StepResult {
    const { goal } = this;
    this.goal = undefined;
    if (goal) return callGoal(goal, frame, executive);
    const due = executive.mind.reasoner.takeReaction();
    if (due === undefined) return "next";
    const literal = isStructure(due.act) ? due.act : new Structure(DO_ALL, [due.act]);
    const body = taskStep(new Reaction(due, this.schedule), frame.step!);
    this.goal = goalWithBody(literal, body, executive).note({ isOptional: true });
    this.goal.cause = due.cause;
    return "jumped";
  }
}

/** Begins one act that is due. */
export class Reaction implements Task {
  constructor(
    private readonly due: DueAct,
    private readonly schedule: ActScheduler,
  ) {}

  advance(frame: Frame, executive: Executive): StepResult {
    const { form, span } = frame.step!;
    // A tail call would take away this frame's goal, which is what keeps the act's failure from going further.
    const end = new Step(skip, form, span, undefined);
    return (
      countExpansion(frame.event.literal, executive) ??
      jumpTo(scheduleDue(this.due, frame.step!, this.schedule, end), frame)
    );
  }
}

/** The steps of a policy's act. They pass over it if a look refutes one of the defaults that called for it. */
export function scheduleDue(
  { act, defaults }: DueAct,
  origin: Origin,
  schedule: ActScheduler,
  next: Step | undefined,
): Step | undefined {
  const first = schedule(elementsOf(act), origin.span, next);
  return defaults.length === 0 ? first : taskStep(new DefaultsTest(defaults, first), origin, next);
}

/** Goes on to a step if some defaults all still hold, and otherwise to the step after its own. */
export class DefaultsTest implements Task {
  constructor(
    private readonly defaults: readonly Structure[],
    private readonly ifTheyHold: Step | undefined,
  ) {}

  advance(frame: Frame, executive: Executive): StepResult {
    const allHold: Sufficiency = ({ length }) => length >= this.defaults.length;
    const answers = answersTo(this.defaults, allHold, frame, executive);
    if (!Array.isArray(answers)) return answers;
    return allHold(answers) ? jumpTo(this.ifTheyHold, frame) : "next";
  }
}
