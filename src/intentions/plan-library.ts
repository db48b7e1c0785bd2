import { QUALIFIED } from "../logic/annotations.js";
import { atomOf, NEGATION, predicateOf } from "../logic/literal.js";
import {
  DEFAULT_NAMESPACE,
  functor,
  type Functor,
  hasFunctor,
  isStructure,
  isVariable,
  type Structure,
  type Term,
} from "../logic/term.js";
import type { Commitment } from "./commitment.js";
import type { Plan, TriggerKind } from "./plan.js";

/** The goal that a message becomes: its sender, performative, content and id. */
export const KQML_RECEIVED = functor("kqml_received", 4);

const SLEEPING = functor("jag_sleeping", 0);
const AWAKING = functor("jag_awaking", 0);

/** What plans are wanted for: an event of some kind or, with `?`, to look. */
type Use = TriggerKind | "?";

/** The plans for one predicate and kind of trigger, and a link to those for its other kinds. */
interface Candidates {
  readonly predicate: Functor;
  readonly kind: Use;
  readonly plans: readonly Plan[];
  readonly other: Candidates | undefined;
}

/** Plans in the order in which they are tried. It never changes, so agents can share one. */
export class PlanLibrary {
  /** Whether any plan follows the states of goals. */
  readonly watchesGoals: boolean;
  /** Whether any plan is for falling idle, or for waking. */
  readonly mindsIdleness: boolean;
  /** Whether any plan takes over the handling of messages. */
  readonly handlesMessages: boolean;
  readonly hasLooks: boolean;
  private readonly byPredicate = new WeakMap<Functor, Candidates>();
  private latest: Candidates | undefined = undefined;

  constructor(
    readonly plans: readonly Plan[] = [],
    readonly commitments: readonly Commitment[] = [],
    /** The goals that the agent keeps true. */
    readonly maintained: readonly Structure[] = [],
  ) {
    this.handlesMessages = plans.some(({ trigger }) => hasFunctor(trigger, KQML_RECEIVED));
    this.hasLooks = plans.some(({ isLook }) => isLook);
    this.watchesGoals = plans.some(({ kind }) => kind === "^!" || kind === "^?");
    this.mindsIdleness = plans.some(
      ({ trigger }) => hasFunctor(trigger, SLEEPING) || hasFunctor(trigger, AWAKING),
    );
  }

  withPlans(plans: readonly Plan[]): PlanLibrary {
    return new PlanLibrary(plans, this.commitments, this.maintained);
  }

  /** The plans whose triggers have this literal's predicate, or leave the predicate open. */
  candidates(kind: Use, literal: Structure): readonly Plan[] {
    const { latest } = this;
    return latest?.predicate === literal.functor && latest.kind === kind
      ? latest.plans
      : (this.latest = this.lookUp(kind, literal)).plans;
  }

  private lookUp(kind: Use, literal: Structure): Candidates {
    const predicate = predicateOf(literal);
    const other = this.byPredicate.get(predicate);
    for (let known = other; known; known = known.other) if (known.kind === kind) return known;
    const plans = plansFor(this.plans, kind, literal);
    const found = { predicate, kind, plans, other };
    this.byPredicate.set(predicate, found);
    return found;
  }
}

function plansFor(plans: readonly Plan[], kind: Use, literal: Structure): Plan[] {
  return plans.filter(
    (plan) => (plan.isLook ? "?" : plan.kind) === kind && couldTrigger(literal, plan.trigger),
  );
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
