import type { Place } from "../beliefs/relation.js";
import { inOrder, type KeyOf, type Ranked, RankedIndex } from "../kernel/ranked-index.js";
import { QUALIFIED } from "../logic/annotations.js";
import { atomOf, NEGATION, predicateOf } from "../logic/literal.js";
import {
  DEFAULT_NAMESPACE,
  functor,
  type Functor,
  hasFunctor,
  hash,
  isGround,
  isStructure,
  isVariable,
  type Structure,
  type Term,
} from "../logic/term.js";

/** A belief or goal (`!` to achieve, `?` to test) came or went; or, with `^`, a goal changed state. */
export type TriggerKind = "+" | "-" | "+!" | "-!" | "+?" | "-?" | "^!" | "^?";

/** What a library needs to know of a plan. */
interface Triggered {
  readonly kind: TriggerKind;
  readonly trigger: Term;
  readonly isLook: boolean;
}

/** The goal that a message becomes: its sender, performative, content and id. */
export const KQML_RECEIVED = functor("kqml_received", 4);

const SLEEPING = functor("jag_sleeping", 0);
const AWAKING = functor("jag_awaking", 0);

/** What plans are wanted for: an event of some kind or, with `?`, to look. */
type Use = TriggerKind | "?";

/** Among more plans than this for one predicate, an event's arguments pick out those to try. */
const FEW = 8;

/** The plans for one predicate and kind of trigger, and a link to those for its other kinds. */
interface Candidates<Plan> {
  readonly predicate: Functor;
  readonly kind: Use;
  readonly areMany: boolean;
  plans: readonly Plan[] | undefined;
  readonly other: Candidates<Plan> | undefined;
}

/** Plans in the order in which they are tried. It never changes, so agents can share one. */
export class Library<Plan extends Triggered, Commitment> {
  /** Whether any plan follows the states of goals. */
  readonly watchesGoals: boolean;
  /** Whether any plan is for falling idle, or for waking. */
  readonly mindsIdleness: boolean;
  /** Whether any plan takes over the handling of messages. */
  readonly handlesMessages: boolean;
  readonly hasLooks: boolean;
  readonly size: number;
  private lazyPlans: readonly Plan[] | undefined;
  private lazyIndex: RankedIndex<Plan> | undefined = undefined;
  private readonly byPredicate = new WeakMap<Functor, Candidates<Plan>>();
  private latest: Candidates<Plan> | undefined = undefined;

  constructor(
    plans: readonly Plan[] = [],
    readonly commitments: readonly Commitment[] = [],
    /** The goals that the agent keeps true. */
    readonly maintained: readonly Structure[] = [],
  ) {
    this.lazyPlans = plans;
    this.size = plans.length;
    this.handlesMessages = plans.some(({ trigger }) => hasFunctor(trigger, KQML_RECEIVED));
    this.hasLooks = plans.some(({ isLook }) => isLook);
    this.watchesGoals = plans.some(({ kind }) => kind === "^!" || kind === "^?");
    this.mindsIdleness = plans.some(
      ({ trigger }) => hasFunctor(trigger, SLEEPING) || hasFunctor(trigger, AWAKING),
    );
  }

  get plans(): readonly Plan[] {
    return (this.lazyPlans ??= this.lazyIndex!.earliest(this.size));
  }

  /** The plans that serve to know. */
  get looks(): readonly Plan[] {
    return this.hasLooks ? this.index.under(isLookKey, true).map(({ item }) => item) : [];
  }

  withPlans(plans: readonly Plan[]): Library<Plan, Commitment> {
    return new Library(plans, this.commitments, this.maintained);
  }

  /** A library with one more plan. It takes over this one's index, so a series of additions copies nothing. */
  with(plan: Plan, place: Place): Library<Plan, Commitment> {
    const { index } = this;
    const library = this.withPlans([plan]);
    index.add(plan, place);
    return Object.assign(library, {
      lazyPlans: undefined,
      lazyIndex: index,
      size: index.size,
      handlesMessages: library.handlesMessages || this.handlesMessages,
      hasLooks: library.hasLooks || this.hasLooks,
      watchesGoals: library.watchesGoals || this.watchesGoals,
      mindsIdleness: library.mindsIdleness || this.mindsIdleness,
    });
  }

  /** The plans that have this key, in order. `keyOf` must be a constant, since an index is kept for each. */
  withKey<Key>(keyOf: KeyOf<Plan, Key>, key: Key): Plan[] {
    return inOrder([this.index.under(keyOf, key)]);
  }

  /** The plans whose triggers have this literal's predicate, or leave the predicate open. */
  candidates(kind: Use, literal: Structure): readonly Plan[] {
    const found = this.lookUp(kind, literal);
    return (found.plans ??= this.among(kind, literal, [
      this.index.under(predicateKey, found.predicate),
    ]));
  }

  /** The candidates, less some of those whose triggers cannot unify with the literal. */
  dispatch(kind: Use, literal: Structure): readonly Plan[] {
    const { areMany, plans } = this.lookUp(kind, literal);
    return areMany ? this.byArguments(kind, literal) : (plans ?? this.candidates(kind, literal));
  }

  private byArguments(kind: Use, literal: Structure): readonly Plan[] {
    const { index } = this;
    const predicate = predicateOf(literal);
    let best: (readonly Ranked<Plan>[])[] | undefined;
    // Gathering plans costs more than passing over them, so an argument must rule out most.
    let fewest = index.under(predicateKey, predicate).length / 4;
    for (const [at, argument] of atomOf(literal).args.entries()) {
      if (!isGround(argument)) continue;
      const open = index.under(argumentKey(at), predicate.hash);
      const closed = index.under(argumentKey(at), predicate.hash + 1 + hash(argument));
      if (open.length + closed.length < fewest)
        [best, fewest] = [[open, closed], open.length + closed.length];
    }
    return best ? this.among(kind, literal, best) : this.candidates(kind, literal);
  }

  /** If a later library has taken the index over, this one makes another. */
  private get index(): RankedIndex<Plan> {
    if (this.lazyIndex?.size !== this.size) this.lazyIndex = new RankedIndex(this.plans);
    return this.lazyIndex;
  }

  private lookUp(kind: Use, literal: Structure): Candidates<Plan> {
    const { latest } = this;
    return latest?.predicate === literal.functor && latest.kind === kind
      ? latest
      : (this.latest = this.entryFor(kind, literal));
  }

  private entryFor(kind: Use, literal: Structure): Candidates<Plan> {
    const predicate = predicateOf(literal);
    const other = this.byPredicate.get(predicate);
    for (let known = other; known; known = known.other) if (known.kind === kind) return known;
    const areMany = this.index.under(predicateKey, predicate).length > FEW;
    const found = { predicate, kind, areMany, plans: undefined, other };
    this.byPredicate.set(predicate, found);
    return found;
  }

  /** The candidates among some plans, and among those whose triggers leave the predicate open. */
  private among(kind: Use, literal: Structure, lists: (readonly Ranked<Plan>[])[]): Plan[] {
    return inOrder([...lists, this.index.under(predicateKey, undefined)]).filter(
      (plan) => (plan.isLook ? "?" : plan.kind) === kind && couldTrigger(literal, plan.trigger),
    );
  }
}

/** Undefined if the trigger leaves the name or the namespace open. */
function predicateKey({ trigger }: Triggered): Functor | undefined {
  return isStructure(trigger) && trigger.functor !== QUALIFIED && !isOpen(trigger)
    ? predicateOf(trigger)
    : undefined;
}

function isLookKey({ isLook }: Triggered): boolean {
  return isLook;
}

const argumentKeys: KeyOf<Triggered, number | undefined>[] = [];

/** The key is a hash of the trigger's predicate and, if that is ground, of its argument at a position. */
function argumentKey(at: number): KeyOf<Triggered, number | undefined> {
  return (argumentKeys[at] ??= (plan) => {
    const predicate = predicateKey(plan);
    if (!predicate || at >= predicate.arity) return undefined;
    const argument = atomOf(plan.trigger as Structure).args[at]!;
    return predicate.hash + (isGround(argument) ? 1 + hash(argument) : 0);
  });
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
