/*
 * SNeRE's acts, as the steps of intentions. An act that is neither a control act nor a mental one is
 * a goal whose plan is the act cycle: see to its preconditions, work out its effects, do it or a plan
 * for it, and believe the effects. What an act comes to is known only when it is reached, so each
 * step makes the steps that follow it.
 */
import type { Span } from "../kernel/source.js";
import { Bindings } from "../logic/bindings.js";
import { TermSet } from "../logic/term-map.js";
import {
  equal,
  functor,
  isGround,
  isStructure,
  Structure,
  type Term,
  variable,
} from "../logic/term.js";
import { listOf } from "../logic/list.js";
import { sortedSet } from "../logic/order.js";
import type { Answer } from "../reasoning/question.js";
import { asking } from "./asking.js";
import { withSource } from "./belief-update.js";
import { CONTROL_ACTS } from "./control-acts.js";
import { Event } from "./event.js";
import type { Executive } from "./executive.js";
import { Frame } from "./frame.js";
import { believing, MENTAL_ACTS, reacting } from "./mental-acts.js";
import type { Effect } from "./mind.js";
import { musingOn, notePrimitive, overgrown } from "./musing.js";
import { Failure, type Outcome, type Perform, plan, Step } from "./plan.js";
import { advance, goalEvent, startAction } from "./steps.js";
import { Wait } from "./waiting.js";

export type ActStage =
  "intended" | "preconditions" | "satisfied" | "unsatisfied" | "plan" | "doing";

declare module "../kernel/trace.js" {
  interface EventKinds {
    act: {
      readonly act: Structure;
      readonly stage: ActStage;
      /** The preconditions, or the plan. */
      readonly terms: readonly Term[];
    };
  }
}

export const PRECONDITION = functor("precondition", 2);
export const EFFECT = functor("effect", 2);
export const ACT_PLAN = functor("actplan", 2);
export const GOAL_PLAN = functor("goalplan", 2);
export const ACHIEVE = functor("achieve", 1);
/** Of a name: where nothing else does the acts of that name, they are done by saying so. */
export const PRIMITIVE_ACTION = functor("primitive_action", 1);

const WHAT = variable("?what", 0);

/** Makes steps that are all on account of one act, and were asked for in one place. */
export class Script {
  constructor(
    readonly act: Term,
    readonly span: Span | undefined,
  ) {}

  step(perform: Perform, next?: Step): Step {
    return new Step(perform, this.act, this.span, next);
  }

  /** A step that goes on to whichever step `choose` then makes. */
  choice(choose: (executive: Executive, frame: Frame) => Step | Failure | undefined): Step {
    return this.step((frame, executive) => goTo(choose(executive, frame), frame));
  }

  /** The same, given the answers to a question. It looks for them until it has as many as it wants. */
  question(
    patterns: readonly Term[],
    isEnough: (answers: readonly Answer[]) => boolean,
    choose: (answers: readonly Answer[], executive: Executive) => Step | Failure | undefined,
  ): Step {
    return this.step(
      asking(patterns, isEnough, (answers, frame, executive) =>
        goTo(choose(answers, executive), frame),
      ),
    );
  }

  /** What a transformer relates to a term, such as an act's effects. */
  related(
    relation: Structure["functor"],
    term: Term,
    choose: (found: Term[], executive: Executive) => Step | Failure | undefined,
  ): Step {
    return this.question(
      [new Structure(relation, [term, WHAT])],
      ({ length }) => length > 0 && relation !== PRECONDITION && relation !== EFFECT,
      (answers, executive) =>
        choose(answers.map(({ values }) => values[0]!).filter(isGround), executive),
    );
  }

  /** The steps of some acts, one after another. */
  perform(acts: readonly Term[], next: Step | undefined): Step | undefined {
    return acts.reduceRight(
      (after: Step | undefined, act) => new Script(act, this.span).own(after),
      next,
    );
  }

  /** A step that waits for a goal. */
  subgoal(makeGoal: (executive: Executive) => Event, next: Step | undefined): Step {
    return this.step((frame, executive) => {
      executive.post(Object.assign(makeGoal(executive), { caller: frame }), executive.current);
      return "left";
    }, next);
  }

  private own(next: Step | undefined): Step {
    const { act, span } = this;
    return this.choice((executive) => {
      if (!isStructure(act)) return refusal(executive, act, (name) => `${name} is not an act`);
      if (!act.ground)
        return refusal(
          executive,
          act,
          () => "only withsome and withall give values to variables in an act",
        );
      const failure = overgrown(act);
      if (failure) return failure;
      const { name } = act.functor;
      const builtIn = executive.conduct.repertoire!.primitiveFor(act)
        ? undefined
        : CONTROL_ACTS.get(name);
      if (builtIn) return builtIn(this, act.args, next);
      return this.subgoal(() => actGoal(act, span, executive), next);
    });
  }
}

export function goTo(outcome: Step | Failure | undefined, frame: Frame): Outcome {
  if (outcome instanceof Failure) return outcome;
  frame.step = outcome;
  return "jumped";
}

export function refusal(
  { conduct }: Executive,
  term: Term,
  say: (printed: string) => string,
  error = "action_failed",
): Failure {
  return Object.assign(new Failure(error, say(conduct.repertoire!.print(term))), { about: term });
}

/** A goal whose plan has been chosen already, and has these steps. */
export function scriptedGoal(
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

export function actGoal(act: Structure, span: Span | undefined, executive: Executive): Event {
  const script = new Script(act, span);
  const isBuiltIn =
    CONTROL_ACTS.has(act.functor.name) && !executive.conduct.repertoire!.primitiveFor(act);
  if (!isBuiltIn) narrate(executive, act, "intended");
  return scriptedGoal(
    act,
    isBuiltIn ? script.perform([act], undefined) : preparing(script, act, new TermSet()),
    executive,
  );
}

function narrate(
  { trace, mind }: Executive,
  act: Structure,
  stage: ActStage,
  terms: readonly Term[] = [],
): void {
  if (trace.wants.act)
    mind.cause = trace.emit("act", { act, stage, terms, agent: mind.name, cause: mind.cause });
}

/** Achieving some preconditions may undo others, or bring new ones, so it starts again each time. */
function preparing(script: Script, act: Structure, setbacks: TermSet): Step {
  return script.related(PRECONDITION, act, (preconditions, executive) => {
    if (preconditions.length === 0) return carryingOut(script, act);
    narrate(executive, act, "preconditions", preconditions);
    const isEnough = (answers: readonly Answer[]): boolean =>
      new Set(answers.map(({ pattern }) => pattern)).size === preconditions.length;
    return script.question(preconditions, isEnough, (answers) => {
      const unmet = preconditions.filter((_, at) => !answers.some(({ pattern }) => pattern === at));
      narrate(
        executive,
        act,
        unmet.length > 0 ? "unsatisfied" : "satisfied",
        unmet.length > 0 ? unmet : preconditions,
      );
      if (unmet.length === 0) return carryingOut(script, act);
      const { print } = executive.conduct.repertoire!;
      if (!setbacks.add(listOf(sortedSet(unmet))))
        return refusal(
          executive,
          act,
          (name) =>
            `the preconditions of ${name} undo one another: ${unmet.map(print).join(" and ")} no longer holds`,
          "no_plan",
        );
      return unmet.reduceRight(
        (next: Step, each) =>
          achieving(script, each, next, `${print(each)}, a precondition of ${print(act)},`),
        preparing(script, act, setbacks),
      );
    });
  });
}

function carryingOut(script: Script, act: Structure): Step {
  return script.related(EFFECT, act, (effects, executive) => {
    const after = reacting(script, believing(script, effects.filter(isStructure), undefined));
    const primitive = executive.conduct.repertoire!.primitiveFor(act);
    const mental = primitive ? undefined : MENTAL_ACTS.get(act.functor.name);
    if (primitive || mental) narrate(executive, act, "doing");
    if (mental) return mental(script, act.args, after);
    if (primitive) return doing(script, act, primitive, after);
    return script.related(ACT_PLAN, act, (plans) => {
      if (plans.length === 0) return byOtherMeans(script, act, executive, after);
      const chosen = executive.mind.surroundings.random.pick(plans);
      narrate(executive, act, "plan", [chosen]);
      return musingOn(act, executive) ?? script.perform([chosen], after);
    });
  });
}

function doing(script: Script, act: Structure, start: (wait: Wait) => Effect, next: Step): Step {
  return script.step((_, executive) => {
    if (executive.current!.activity) return advance(executive);
    executive.actCount++;
    notePrimitive(executive);
    const wait = new Wait(executive, executive.current!, act, true);
    return startAction(executive, wait, { start });
  }, next);
}

/** An act that is neither primitive nor has an `ActPlan` may be the goal of a plan, or the environment's to do. */
function byOtherMeans(
  script: Script,
  act: Structure,
  executive: Executive,
  next: Step,
): Step | Failure {
  if (executive.plans.candidates("+!", act).length > 0)
    return script.subgoal(() => goalEvent("+!", withSource(act)), next);
  if (executive.conduct.repertoire!.isForEnvironment(act)) {
    narrate(executive, act, "doing");
    return doing(script, act, (wait) => executive.mind.act(act, wait), next);
  }
  const names = executive.mind.beliefs.candidates(
    new Structure(PRIMITIVE_ACTION, [WHAT]),
    new Bindings(1),
    0,
  );
  if (
    names.some(
      ({ believed, literal: { args } }) =>
        believed &&
        isStructure(args[0]) &&
        `${act.functor.name}_`.startsWith(`${args[0].functor.name}_`),
    )
  ) {
    narrate(executive, act, "doing");
    return doing(script, act, () => true, next);
  }
  return refusal(
    executive,
    act,
    (name) => `${name} is not a primitive act, and there is no ActPlan for it`,
    "no_relevant",
  );
}

/** Does nothing if the goal holds, and otherwise one of its plans, after which it must. */
export function achieving(
  script: Script,
  goal: Term,
  next: Step | undefined,
  subject?: string,
): Step {
  const literal = new Structure(ACHIEVE, [goal]);
  const holds = (otherwise: (executive: Executive) => Step | Failure): Step =>
    script.question(
      [goal],
      ({ length }) => length > 0,
      ({ length }, executive) => (length > 0 ? undefined : otherwise(executive)),
    );
  const impossible = (executive: Executive, why: string): Failure =>
    refusal(executive, goal, (name) => `${subject ?? name} cannot be achieved: ${why}`, "no_plan");
  const body = holds(() =>
    script.choice((executive, frame) => {
      if (isGoingRound(frame, executive))
        return impossible(executive, "its plan needs it to hold already");
      return script.related(GOAL_PLAN, goal, (plans) => {
        if (plans.length === 0)
          return executive.conduct.repertoire!.planning(
            goal,
            script.span,
            holds(() =>
              impossible(executive, "there is no GoalPlan for it, and no acts lead to it"),
            ),
          );
        const chosen = executive.mind.surroundings.random.pick(plans);
        narrate(executive, literal, "plan", [chosen]);
        const endless = musingOn(literal, executive);
        if (endless) return endless;
        return script.perform(
          [chosen],
          holds(() =>
            impossible(
              executive,
              `it does not hold after ${executive.conduct.repertoire!.print(chosen)}`,
            ),
          ),
        );
      });
    }),
  );
  return script.subgoal((executive) => scriptedGoal(literal, body, executive), next);
}

/** Whether the same goal is under way further down, with nothing done since. The frame's slot keeps the count. */
function isGoingRound(frame: Frame, { actCount }: Executive): boolean {
  frame.unify(WHAT, 0, actCount, 0);
  for (
    let other = frame.below;
    other && (other.valueAt(0) ?? actCount) === actCount;
    other = other.below
  ) {
    if (equal(other.event.literal, frame.event.literal)) return true;
  }
  return false;
}
