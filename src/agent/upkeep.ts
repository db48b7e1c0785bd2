import { ASSUMED, type Belief, PERCEIVED } from "../beliefs/belief.js";
import type { BeliefWatcher } from "../beliefs/store.js";
import { scheduleActs } from "../intentions/acts.js";
import { Event } from "../intentions/event.js";
import type { Frame } from "../intentions/frame.js";
import { ownGoal } from "../intentions/own-goals.js";
import { scheduleDue } from "../intentions/reactions.js";
import { goalWithBody } from "../intentions/task-steps.js";
import { withAnnotations } from "../logic/annotations.js";
import { isInternal } from "../logic/formula.js";
import { TermMap } from "../logic/term-map.js";
import { type Annotations, equal, type Structure } from "../logic/term.js";
import { ForwardChainer } from "../reasoning/forward-chainer.js";
import type { Implication, RuleSet } from "../reasoning/implication.js";
import { Reasoner } from "../reasoning/reasoner.js";
import { type Entrenchment, setsBehind, weakest } from "../reasoning/revision.js";
import type { Agent } from "./agent.js";

const REACTION = ownGoal("reaction");

/**
 * What an agent that has rules with supports does between steps: it draws their conclusions, raises
 * events for the net change, sets off its policies, and revises. Other agents have none of this.
 */
export class Upkeep implements BeliefWatcher {
  reasoner: Reasoner | undefined = undefined;
  private deriver: ForwardChainer | undefined = undefined;
  /** The literals that may call for events, each with whether it was believed at first. */
  private readonly touched = new TermMap<{
    readonly wasBelieved: boolean;
    /** None for a conclusion. */
    readonly source: Annotations | undefined;
  }>();
  /** Hypotheses that no policy has yet been shown. */
  private readonly news: Belief[] = [];
  private isPerceiving = false;
  private isRevising = false;
  /** What a plan, a message or perception added last. */
  private newest: Structure | undefined = undefined;

  constructor(private readonly agent: Agent) {
    agent.beliefs.watch(this);
  }

  /** Those whose conclusions raise events. */
  get rules(): RuleSet | undefined {
    return this.deriver?.rules;
  }

  makeReasoner(): Reasoner {
    const { beliefs, surroundings, name } = this.agent;
    this.reasoner ??= new Reasoner(beliefs, surroundings.limits, surroundings.trace, name);
    beliefs.deducer = this.reasoner;
    return this.reasoner;
  }

  /** Replaces the rules whose conclusions raise events. */
  derive(rules: readonly Implication[]): void {
    const { beliefs, surroundings } = this.agent;
    (this.deriver ??= new ForwardChainer(beliefs, surroundings.limits.inferences)).replace(rules);
  }

  /** Draws conclusions that are no news, and so raise no events. */
  catchUp(): void {
    this.deriver?.run();
    this.touched.clear();
  }

  /** Forgets what is believed only because it was asked about, if there is much of it and no query is under way. */
  forgetPrompted(): void {
    const { executive } = this.agent;
    const isAsking = (frame: Frame): boolean =>
      Boolean(
        frame.pause ??
        frame.loop?.solutions ??
        frame.loop?.outer ??
        frame.event.particulars?.looksFor,
      );
    if (
      !this.reasoner?.prompted.areMany ||
      executive.current ||
      executive.selecting ||
      executive.unfinished
    )
      return;
    if (executive.intentions().some((each) => each.frames().some(isAsking))) return;
    this.reasoner.prompted.forget();
  }

  /** Whatever changes beliefs in the course of this work raises events. */
  perceiving<Result>(work: () => Result): Result {
    this.isPerceiving = true;
    try {
      return work();
    } finally {
      this.isPerceiving = false;
    }
  }

  /** Returns whether no contradiction is left to be dealt with. */
  settle(): boolean {
    const { reasoner, deriver } = this;
    if (deriver && !deriver.isSettled) deriver.run();
    if (reasoner && this.news.length > 0) this.react(reasoner);
    if (this.touched.size > 0) this.announce();
    if (reasoner?.conflict) this.revise(reasoner);
    return !reasoner?.conflict;
  }

  get isSettled(): boolean {
    return (
      (this.deriver?.isSettled ?? true) &&
      this.touched.size + this.news.length === 0 &&
      !this.reasoner?.conflict
    );
  }

  added(belief: Belief): void {
    const { reasoner } = this;
    this.touch(belief, false, belief.depth > 0);
    if (reasoner && belief.depth === 0)
      this.newest = reasoner.isAssuming ? undefined : belief.literal;
    if (
      reasoner?.transformers.hasReactions &&
      !reasoner.isAssuming &&
      !belief.body &&
      !isInternal(belief.literal)
    ) {
      if (belief.depth === 0 || this.rules?.concludes(belief.literal)) this.news.push(belief);
    }
  }

  removed(belief: Belief, isUndermined: boolean): void {
    this.touch(belief, true, isUndermined);
  }

  private touch({ literal }: Belief, wasBelieved: boolean, isDerived: boolean): void {
    const isNoted =
      this.isPerceiving ||
      (isDerived ? this.rules?.concludes(literal) : this.isRational(literal, wasBelieved));
    if (!isNoted || this.touched.has(literal)) return;
    const source = isDerived ? undefined : this.isPerceiving ? PERCEIVED : ASSUMED;
    this.touched.insert(literal, { wasBelieved, source });
  }

  /** Whether an act or revision is changing this hypothesis, and a plan may care. Those post no events themselves. */
  private isRational(literal: Structure, wasBelieved: boolean): boolean {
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

  /** Losses come before gains, as with percepts. */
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
    reasoner.forward(this.news.splice(0));
    for (let next = reasoner.takeReaction(); next; next = reasoner.takeReaction()) {
      const body = scheduleDue(next, { form: next.act, span: undefined }, scheduleActs, undefined);
      executive.post(Object.assign(goalWithBody(REACTION, body, executive), { cause: next.cause }));
    }
  }
}

/**
 * What to keep of the hypotheses behind a contradiction that some news has caused. The news stays.
 * Where the order leaves a choice, a fact goes before a rule, and the latest first, being likeliest to change.
 */
function keptFor(news: Structure, reasoner: Reasoner, order: Entrenchment): Structure[] {
  const conflict = reasoner.conflict!;
  const sets = setsBehind([conflict, reasoner.opponentOf(conflict)!], order);
  const isRule = (each: Belief): number => Number(reasoner.transformers.bySource.has(each));
  const culprits = sets.map((set) => {
    const older = set.filter(({ literal }) => !equal(literal, news));
    return weakest(older, reasoner, order).sort(
      (a, b) => isRule(a) - isRule(b) || b.since - a.since,
    )[0];
  });
  return sets.flat().flatMap((each) => (culprits.includes(each) ? [] : each.literal));
}
