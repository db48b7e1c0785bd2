/* The act `achieve`: it does nothing if its goal holds, and otherwise one of the goal's plans, after which that must hold. */
import { equal, Structure, type Term } from "../logic/term.js";
import { anonymous } from "../logic/variables.js";
import { ACHIEVE, GOAL_PLAN } from "../reasoning/transformers.js";
import { reportAct } from "./act-events.js";
import { countExpansion } from "./act-limits.js";
import type { Event, Executive, Frame, Task } from "./configuration.js";
import { answersTo, anyAnswer, relatedTo } from "./questions.js";
import type { Failure, StepResult } from "./step-result.js";
import {
  type ActScheduler,
  failureAbout,
  goalWithBody,
  jumpTo,
  type Origin,
  taskStep,
} from "./task-steps.js";

/** `preconditionOf` is the act that needs the goal to hold, if there is one. */
export function achieveGoal(
  goal: Term,
  preconditionOf: Structure | undefined,
  origin: Origin,
  schedule: ActScheduler,
  executive: Executive,
): Event {
  const body = taskStep(new Achieve(goal, preconditionOf, schedule), origin);
  return goalWithBody(new Structure(ACHIEVE, [goal]), body, executive);
}

export class Achieve implements Task {
  private stage: "test" | "checkCircularity" | "deducePlan" | "verify" = "test";
  /** The plan that a `GoalPlan` has given. With none, the planner has had to find a way. */
  private plan: Term | undefined = undefined;

  constructor(
    private readonly goal: Term,
    private readonly preconditionOf: Structure | undefined,
    private readonly schedule: ActScheduler,
  ) {}

  advance(frame: Frame, executive: Executive): StepResult {
    return this[this.stage](frame, executive);
  }

  private test(frame: Frame, executive: Executive): StepResult {
    const answers = answersTo([this.goal], anyAnswer, frame, executive);
    if (!Array.isArray(answers)) return answers;
    if (answers.length > 0) return "next";
    this.stage = "checkCircularity";
    return "jumped";
  }

  private checkCircularity(frame: Frame, executive: Executive): StepResult {
    if (isCircular(frame, executive))
      return this.impossible("its plan needs it to hold already", executive);
    this.stage = "deducePlan";
    return "jumped";
  }

  private deducePlan(frame: Frame, executive: Executive): StepResult {
    const plans = relatedTo(this.goal, GOAL_PLAN, anyAnswer, frame, executive);
    if (!Array.isArray(plans)) return plans;
    const { span } = frame.step!;
    const verification = taskStep(this, frame.step!);
    this.stage = "verify";
    if (plans.length === 0)
      return jumpTo(executive.conduct.repertoire!.planning(this.goal, span, verification), frame);
    const act = frame.event.literal;
    this.plan = executive.mind.surroundings.random.pick(plans);
    reportAct(executive, act, "plan", [this.plan]);
    return (
      countExpansion(act, executive) ??
      jumpTo(this.schedule([this.plan], span, verification), frame)
    );
  }

  private verify(frame: Frame, executive: Executive): StepResult {
    const answers = answersTo([this.goal], anyAnswer, frame, executive);
    if (!Array.isArray(answers)) return answers;
    if (answers.length > 0) return "next";
    return this.impossible(
      this.plan === undefined
        ? "there is no GoalPlan for it, and no acts lead to it"
        : `it does not hold after ${executive.conduct.repertoire!.print(this.plan)}`,
      executive,
    );
  }

  private impossible(why: string, executive: Executive): Failure {
    const { goal, preconditionOf: act } = this;
    const role = act ? `, a precondition of ${executive.conduct.repertoire!.print(act)},` : "";
    const say = (name: string): string => `${name}${role} cannot be achieved: ${why}`;
    return failureAbout(goal, executive, say, "no_plan");
  }
}

/**
 * Whether the same goal is under way further down the intention, with no act done since. Each frame for
 * `achieve` keeps in its slot how many acts had been done when it got this far.
 */
function isCircular(frame: Frame, { actCount }: Executive): boolean {
  frame.unify(anonymous(0), 0, actCount, 0);
  for (
    let other = frame.below;
    other && (other.valueAt(0) ?? actCount) === actCount;
    other = other.below
  ) {
    if (equal(other.event.literal, frame.event.literal)) return true;
  }
  return false;
}
