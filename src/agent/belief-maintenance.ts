import { ASSUMED, type Belief, PERCEIVED } from "../beliefs/belief.js";
import type { BeliefWatcher } from "../beliefs/store.js";
import { Event, type Executive, type Frame, type Mind } from "../intentions/configuration.js";
import { ownGoal } from "../intentions/own-goals.js";
import { goalWithBody } from "../intentions/task-steps.js";
import { withAnnotations } from "../logic/annotations.js";
import { isInternal } from "../logic/formula.js";
import { TermMap } from "../logic/term-map.js";
import { type Annotations, equal, type Structure } from "../logic/term.js";
import type { Engine } from "../reasoning/engine/engine.js";
import { type Implication, RuleSet } from "../reasoning/implication.js";
import { Implications } from "../reasoning/implications.js";
import { SLICE_TIME } from "../intentions/reasoning-cycle.js";
import type { Reasoner } from "../reasoning/reasoner.js";
import { type Entrenchment, setsBehind, weakest } from "../reasoning/revision.js";

const REACTION = ownGoal("reaction");

/** The parts of an agent that belief maintenance works on. */
type MaintainedAgent = Pick<Mind, "name" | "beliefs" | "surroundings"> & {
  readonly executive: Executive;
  readonly engine: Engine;
};

/**
 * Keeps an agent's beliefs up to date between the steps of its plans: it draws the conclusions of forward
 * rules, raises events for the net change, sets off policies, and resolves contradictions. An agent has
 * one only if it has `derive` rules or a reasoner, so other agents pay nothing for it.
 */
export class BeliefMaintenance implements BeliefWatcher {
  reasoner: Reasoner | undefined = undefined;
  private deriver: Implications | undefined = undefined;
  /** What the agent listened with when the heeded predicates were last worked out. */
  private listeners: readonly unknown[] = [];
  /** The literals that may call for events, each with whether it was believed at first. */
  private readonly touched = new TermMap<{
    readonly wasBelieved: boolean;
    /** The source that the event will name, or undefined if a rule concluded the literal. */
    readonly source: Annotations | undefined;
  }>();
  /** The beliefs that have been added since the policies were last matched against new ones. */
  private readonly newBeliefs: Structure[] = [];
  private isPerceiving = false;
  private isRevising = false;
  /** The literal that a plan, a message or perception added last. Revision keeps it. */
  private newest: Structure | undefined = undefined;

  constructor(private readonly agent: MaintainedAgent) {
    agent.beliefs.watch(this);
  }

  /** The forward rules whose conclusions raise events. */
  get rules(): RuleSet | undefined {
    return this.deriver?.rules;
  }

  /** Only for an agent that has a repertoire. */
  makeReasoner(): Reasoner {
    const { engine, executive } = this.agent;
    this.reasoner ??= executive.conduct.repertoire!.newReasoner(engine);
    this.reasoner.reviser = this;
    return this.reasoner;
  }

  /** Revises in the middle of a plan's query. Returns whether the present contradiction has been dealt with. */
  reviseForQuery(): boolean {
    const { current, selecting } = this.agent.executive;
    if (this.isRevising || !(current ?? selecting)) return false;
    const reasoner = this.reasoner!;
    const { conflict } = reasoner;
    this.revise(reasoner);
    return reasoner.conflict !== conflict;
  }

  /** Replaces the rules whose conclusions raise events. */
  derive(rules: readonly Implication[]): void {
    (this.deriver ??= new Implications(this.agent.engine, "backward")).adopt(new RuleSet(rules));
    this.listeners = [];
  }

  /** Draws all pending conclusions without raising events, as for a clone whose original had them already. */
  catchUp(): void {
    if (this.deriver) this.derivePending(this.deriver, false);
    this.touched.clear();
  }

  /** Forgets what is believed only because it was asked about, if there is much of it and no query is under way. */
  forgetPrompted(): void {
    const { executive } = this.agent;
    const isAsking = (frame: Frame): boolean =>
      Boolean(
        frame.pause ?? frame.loop?.solutions ?? frame.loop?.outer ?? frame.event.details?.looksFor,
      );
    const engine = (this.reasoner ?? this.deriver)?.engine;
    if (!engine?.isUntidy || executive.current || executive.selecting || executive.unfinished)
      return;
    if (executive.intentions().some((each) => each.frames().some(isAsking))) return;
    (this.reasoner ?? engine).tidy();
  }

  /** Runs `work`, and treats each change of belief that it makes as a percept, which raises an event. */
  perceiving<Result>(work: () => Result): Result {
    this.isPerceiving = true;
    try {
      return work();
    } finally {
      this.isPerceiving = false;
    }
  }

  /**
   * Deals with the changes since the last call. Returns false if a contradiction is still unresolved or, where it
   * `isPaced`, if a slice of work was not enough.
   */
  settle(isPaced = false): boolean {
    const { reasoner, deriver } = this;
    if (deriver && !this.derivePending(deriver, isPaced)) return false;
    if (reasoner && this.newBeliefs.length > 0) this.react(reasoner);
    if (this.touched.size > 0) this.announce();
    if (reasoner?.conflict) this.revise(reasoner);
    return !reasoner?.conflict;
  }

  get isSettled(): boolean {
    return (
      (this.deriver?.engine.isSettled ?? true) &&
      this.touched.size + this.newBeliefs.length === 0 &&
      !this.reasoner?.conflict
    );
  }

  added(belief: Belief): void {
    const { reasoner } = this;
    const { isDerived, isDefault } = belief;
    if (isDefault || (isDerived && this.agent.engine.publication.isRevealing)) return;
    this.touch(belief, false, isDerived);
    if (reasoner && !isDerived) this.newest = reasoner.isAssuming ? undefined : belief.literal;
    if (
      reasoner?.hasReactions &&
      !reasoner.isAssuming &&
      !belief.body &&
      !isInternal(belief.literal)
    ) {
      if (!isDerived || this.rules?.concludes(belief.literal)) this.newBeliefs.push(belief.literal);
    }
  }

  removed(belief: Belief, isUndermined: boolean): void {
    this.touch(belief, true, isUndermined);
  }

  private derivePending(deriver: Implications, isPaced: boolean): boolean {
    const { engine, executive, surroundings } = this.agent;
    const { listeners } = executive;
    if (listeners.some((each, at) => each !== this.listeners[at])) {
      this.listeners = listeners;
      for (const each of deriver.heads) if (executive.listensTo(each.pattern)) engine.heed(each);
    }
    if (engine.isSettled || engine.settle(isPaced)) return true;
    surroundings.clock.advance(SLICE_TIME);
    return false;
  }

  private touch({ literal }: Belief, wasBelieved: boolean, isDerived: boolean): void {
    const isNoted =
      this.isPerceiving ||
      (isDerived ? this.isHeard(literal) : this.needsEvent(literal, wasBelieved));
    if (!isNoted || this.touched.has(literal)) return;
    const source = isDerived ? undefined : this.isPerceiving ? PERCEIVED : ASSUMED;
    this.touched.insert(literal, { wasBelieved, source });
  }

  /** Whether a `derive` rule concludes it, and anything could take notice of its coming or going. */
  private isHeard(literal: Structure): boolean {
    return this.rules?.concludes(literal) === true && this.agent.executive.listensTo(literal);
  }

  /**
   * Whether a SNePSLOG act or belief revision is changing this literal, and some plan may be triggered by the
   * change. Acts and revision post no events themselves, so the event must be raised here.
   */
  private needsEvent(literal: Structure, wasBelieved: boolean): boolean {
    const { reasoner } = this;
    const { executive } = this.agent;
    return (
      reasoner !== undefined &&
      (this.isRevising || reasoner.isAssuming || reasoner.isRetracting) &&
      executive.plans.size > 0 &&
      literal.ground &&
      !isInternal(literal) &&
      executive.mayHeed(wasBelieved ? "-" : "+", literal)
    );
  }

  private revise(reasoner: Reasoner): void {
    const { guarded } = reasoner;
    const repertoire = this.agent.executive.conduct.repertoire!;
    if (guarded.length === 0 && this.newest)
      reasoner.guarded = keptFor(this.newest, reasoner, repertoire.order);
    const lent = reasoner.guarded;
    this.isRevising = true;
    try {
      repertoire.revise();
    } finally {
      this.isRevising = false;
      if (reasoner.guarded === lent) reasoner.guarded = guarded;
    }
  }

  /** Posts an event for each net change. Removals come before additions, as they do for percepts. */
  private announce(): void {
    const { beliefs, executive } = this.agent;
    const literals = this.touched.keys() as Structure[];
    for (const kind of ["-", "+"] as const) {
      for (const literal of literals) {
        const { wasBelieved, source } = this.touched.get(literal)!;
        if (wasBelieved === (kind === "-") && beliefs.has(literal) !== wasBelieved)
          executive.post(new Event(kind, withAnnotations(literal, source), 0));
      }
    }
    this.touched.clear();
  }

  private react(reasoner: Reasoner): void {
    const { executive } = this.agent;
    reasoner.forward(this.newBeliefs.splice(0));
    for (let next = reasoner.takeReaction(); next; next = reasoner.takeReaction()) {
      const body = executive.conduct.repertoire!.stepsForReaction(next);
      executive.post(Object.assign(goalWithBody(REACTION, body, executive), { cause: next.cause }));
    }
  }
}

/**
 * Chooses which hypotheses to keep when the `newest` belief has caused a contradiction. That belief always
 * stays. Where entrenchment leaves a choice, a fact is given up before a rule, and a recent fact before an
 * older one, since it is the likelier to change.
 */
function keptFor(newest: Structure, reasoner: Reasoner, order: Entrenchment): Structure[] {
  const conflict = reasoner.conflict!;
  const sets = setsBehind([conflict, reasoner.opponentOf(conflict)!], reasoner, order);
  const isRule = (each: Belief): number => Number(reasoner.hasLearnt(each.literal));
  const culprits = sets.map((set) => {
    const older = set.filter(({ literal }) => !equal(literal, newest));
    return weakest(older, reasoner, order).sort(
      (a, b) => isRule(a) - isRule(b) || b.since - a.since,
    )[0];
  });
  return sets.flat().flatMap((each) => (culprits.includes(each) ? [] : each.literal));
}
