import { QUALIFIED } from "../logic/annotations.js";
import { atomOf, NEGATION, predicateOf } from "../logic/literal.js";
import {
  DEFAULT_NAMESPACE,
  type Functor,
  isStructure,
  isVariable,
  type Structure,
  type Term,
} from "../logic/term.js";
import type { Commitment } from "./commitment.js";
import type { Plan, TriggerKind } from "./plan.js";

/** Plans in the order in which they are tried. It never changes, so agents can share one. */
export class PlanLibrary {
  /** Whether any plan follows the states of goals. */
  readonly watchesGoals: boolean;
  /** Whether any plan is for falling idle, or for waking. */
  readonly mindsIdleness: boolean;
  private readonly byKind = new Map<TriggerKind, Map<Functor, readonly Plan[]>>();

  constructor(
    readonly plans: readonly Plan[] = [],
    readonly commitments: readonly Commitment[] = [],
    /** The goals that the agent keeps true. */
    readonly maintained: readonly Structure[] = [],
  ) {
    this.watchesGoals = plans.some(({ kind }) => kind.startsWith("^"));
    this.mindsIdleness = plans.some(
      ({ trigger }) =>
        isStructure(trigger) && /^jag_(sleeping|awaking)$/.test(trigger.functor.name),
    );
  }

  withPlans(plans: readonly Plan[]): PlanLibrary {
    return new PlanLibrary(plans, this.commitments, this.maintained);
  }

  /** The plans whose triggers have this literal's predicate, or leave the predicate open. */
  candidates(kind: TriggerKind, literal: Structure): readonly Plan[] {
    let byPredicate = this.byKind.get(kind);
    if (!byPredicate) this.byKind.set(kind, (byPredicate = new Map<Functor, readonly Plan[]>()));
    const predicate = predicateOf(literal);
    let plans = byPredicate.get(predicate);
    if (!plans) {
      plans = this.plans.filter(
        (plan) => plan.kind === kind && couldTrigger(literal, plan.trigger),
      );
      byPredicate.set(predicate, plans);
    }
    return plans;
  }
}

/** Whether a trigger stands for literals of any name. */
export function isOpen(trigger: Term): boolean {
  if (!isStructure(trigger)) return true;
  if (trigger.functor === QUALIFIED) return isOpen(trigger.args[1]!);
  return (
    trigger.functor.isComputed || (trigger.functor === NEGATION && isVariable(trigger.args[0]))
  );
}

function couldTrigger(literal: Structure, trigger: Term): boolean {
  const { name, arity, namespace } = atomOf(literal).functor;
  if (!isStructure(trigger) || trigger.functor !== QUALIFIED) {
    return isOpen(trigger)
      ? namespace === DEFAULT_NAMESPACE
      : predicateOf(trigger as Structure) === predicateOf(literal);
  }
  if (isOpen(trigger)) return true;
  const wanted = atomOf(trigger.args[1] as Structure).functor;
  return wanted.name === name && wanted.arity === arity;
}
