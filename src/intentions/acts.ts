/*
 * SNeRE's act cycle (Kumar and Shapiro 1994, sections 2 and 3.3). To perform an act, the agent
 *
 *   1. deduces the act's preconditions, and tests them;
 *   2. achieves those that do not hold, and starts again, since that may undo others or bring new ones;
 *   3. deduces the act's effects;
 *   4. does the act if it is primitive, and otherwise deduces a plan for it and performs that;
 *   5. believes the effects, and reacts to them.
 *
 * Each act is a goal, whose frame has an `ActCycle` for its task. A control act only arranges other acts, so it
 * has no cycle of its own. Every deduction here may stop for a look, which is itself an act.
 */
import type { Span } from "../kernel/source.js";
import { listOf } from "../logic/list.js";
import { sortedSet } from "../logic/order.js";
import { TermSet } from "../logic/term-map.js";
import { isStructure, type Structure, type Term } from "../logic/term.js";
import type { Answer } from "../reasoning/question.js";
import { ACT_PLAN, EFFECT, PRECONDITION } from "../reasoning/transformers.js";
import { achieveGoal } from "./achieve.js";
import { reportAct } from "./act-events.js";
import { checkDepth, countExpansion } from "./act-limits.js";
import {
  type Event,
  type Executive,
  type Frame,
  type Perform,
  Step,
  type Task,
} from "./configuration.js";
import { controlActFor } from "./control-acts.js";
import { believing, MENTAL_ACTS } from "./mental-acts.js";
import { doPrimitive, withoutPlan } from "./physical-acts.js";
import { allAnswers, answersTo, anyAnswer, relatedTo } from "./questions.js";
import { Reactions } from "./reactions.js";
import { Failure, type StepResult } from "./step-result.js";
import {
  type ActScheduler,
  callGoal,
  failureAbout,
  goalWithBody,
  jumpTo,
  type Origin,
  taskStep,
} from "./task-steps.js";

export const scheduleActs: ActScheduler = (acts, span, next) =>
  acts.reduceRight((after: Step | undefined, act) => new Step(beginAct, act, span, after), next);

/** A step that performs the acts that policies have called for. */
export function reacting(origin: Origin, next?: Step): Step {
  return taskStep(new Reactions(scheduleActs), origin, next);
}

/** The goal of performing an act. */
export function actGoal(act: Structure, span: Span | undefined, executive: Executive): Event {
  if (controlActFor(act, executive))
    return goalWithBody(act, scheduleActs([act], span, undefined), executive);
  reportAct(executive, act, "intended");
  return goalWithBody(act, taskStep(new ActCycle(act), { form: act, span }), executive);
}

/** The first step of any act. A control act is replaced by the steps that it stands for. */
export const beginAct: Perform = (frame, executive) => {
  const { form: act, span, next } = frame.step!;
  if (!isStructure(act)) return failureAbout(act, executive, (name) => `${name} is not an act`);
  if (!act.ground)
    return failureAbout(
      act,
      executive,
      () => "only withsome and withall give values to variables in an act",
    );
  const control = controlActFor(act, executive);
  return (
    checkDepth(act) ??
    jumpTo(
      control
        ? control(frame.step!, scheduleActs, executive)
        : new Step(intendAct, act, span, next),
      frame,
    )
  );
};

export const intendAct: Perform = (frame, executive) =>
  callGoal(actGoal(frame.step!.form as Structure, frame.step!.span, executive), frame, executive);

/** One act's way through the cycle. Each stage takes one step of the intention, and names the next stage. */
export class ActCycle implements Task {
  private stage:
    | "deducePreconditions"
    | "testPreconditions"
    | "achieve"
    | "deduceEffects"
    | "deducePlan" = "deducePreconditions";
  private preconditions: Term[] = [];
  /** The preconditions that did not hold, and whose turn to be achieved has not yet come. */
  private unmet: Term[] = [];
  /** Each set of preconditions that has been unmet. If one comes up again, the act is going round in a circle. */
  private readonly unmetBefore = new TermSet();
  private effects: Structure[] = [];

  constructor(private readonly act: Structure) {}

  advance(frame: Frame, executive: Executive): StepResult {
    return this[this.stage](frame, executive);
  }

  private deducePreconditions(frame: Frame, executive: Executive): StepResult {
    const found = relatedTo(this.act, PRECONDITION, allAnswers, frame, executive);
    if (!Array.isArray(found)) return found;
    this.preconditions = found;
    if (found.length === 0) return this.goOnTo("deduceEffects");
    reportAct(executive, this.act, "preconditions", found);
    return this.goOnTo("testPreconditions");
  }

  private testPreconditions(frame: Frame, executive: Executive): StepResult {
    const { act, preconditions } = this;
    const unmetBy = (answers: readonly Answer[]): Term[] =>
      preconditions.filter((_, at) => !answers.some(({ pattern }) => pattern === at));
    const answers = answersTo(preconditions, (all) => unmetBy(all).length === 0, frame, executive);
    if (!Array.isArray(answers)) return answers;
    const unmet = unmetBy(answers);
    if (unmet.length === 0) {
      reportAct(executive, act, "satisfied", preconditions);
      return this.goOnTo("deduceEffects");
    }
    reportAct(executive, act, "unsatisfied", unmet);
    this.unmet = [...unmet];
    if (this.unmetBefore.add(listOf(sortedSet(unmet)))) return this.goOnTo("achieve");
    const { print } = executive.conduct.repertoire!;
    const lost = unmet.map((each) => print(each)).join(" and ");
    const say = (name: string): string =>
      `the preconditions of ${name} undo one another: ${lost} no longer holds`;
    return failureAbout(act, executive, say, "no_plan");
  }

  private achieve(frame: Frame, executive: Executive): StepResult {
    const precondition = this.unmet.shift()!;
    if (this.unmet.length === 0) this.stage = "deducePreconditions";
    const goal = achieveGoal(precondition, this.act, frame.step!, scheduleActs, executive);
    return callGoal(goal, frame, executive);
  }

  private deduceEffects(frame: Frame, executive: Executive): StepResult {
    const { act } = this;
    const found = relatedTo(act, EFFECT, allAnswers, frame, executive);
    if (!Array.isArray(found)) return found;
    this.effects = found.filter(isStructure);
    const isPrimitive = executive.conduct.repertoire!.primitiveFor(act) !== undefined;
    const mental = MENTAL_ACTS.get(act.functor.name);
    if (!isPrimitive && !mental) return this.goOnTo("deducePlan");
    reportAct(executive, act, "doing");
    const origin = frame.step!;
    const after = this.aftermath(origin);
    return jumpTo(
      isPrimitive
        ? new Step(doPrimitive, act, origin.span, after)
        : mental!(origin, reacting, after),
      frame,
    );
  }

  private deducePlan(frame: Frame, executive: Executive): StepResult {
    const { act } = this;
    const plans = relatedTo(act, ACT_PLAN, anyAnswer, frame, executive);
    if (!Array.isArray(plans)) return plans;
    const { span } = frame.step!;
    const after = this.aftermath(frame.step!);
    if (plans.length === 0) {
      const step = withoutPlan(act, span, after, executive);
      return step instanceof Failure ? step : jumpTo(step, frame);
    }
    const { name, surroundings } = executive.mind;
    const plan = surroundings.random.pick(plans);
    surroundings.calls?.addGoal(name, act);
    reportAct(executive, act, "plan", [plan]);
    return countExpansion(act, executive) ?? jumpTo(scheduleActs([plan], span, after), frame);
  }

  /** The steps that follow the act itself: it reacts to what has been sensed, and then believes the effects. */
  private aftermath(origin: Origin): Step {
    return reacting(origin, believing(this.effects, origin, reacting, undefined));
  }

  private goOnTo(stage: ActCycle["stage"]): StepResult {
    this.stage = stage;
    return "jumped";
  }
}
