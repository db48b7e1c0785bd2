import { type Belief, PERCEIVED } from "../beliefs/belief.js";
import type { BeliefWatcher } from "../beliefs/store.js";
import { Script, scriptedGoal } from "../intentions/acts.js";
import { Event } from "../intentions/event.js";
import { withAnnotations } from "../logic/annotations.js";
import { elementsOf, isInternal } from "../logic/formula.js";
import { TermMap } from "../logic/term-map.js";
import { atom, type Structure } from "../logic/term.js";
import { ForwardChainer } from "../reasoning/forward-chainer.js";
import type { Implication, RuleSet } from "../reasoning/implication.js";
import { Reasoner } from "../reasoning/reasoner.js";
import type { Agent } from "./agent.js";

const REACTION = atom("reaction");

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
    readonly isDerived: boolean;
  }>();
  /** Hypotheses that no policy has yet been shown. */
  private readonly news: Belief[] = [];
  private isPerceiving = false;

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
    beliefs.deduce = this.reasoner.deduce;
    return this.reasoner;
  }

  derive(rules: readonly Implication[]): void {
    const { beliefs, surroundings } = this.agent;
    (this.deriver ??= new ForwardChainer(beliefs, surroundings.limits.inferences)).extend(rules);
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
    const { reasoner, deriver, agent } = this;
    if (deriver && !deriver.isSettled) deriver.run();
    if (reasoner && this.news.length > 0) this.react(reasoner);
    if (this.touched.size > 0) this.announce();
    if (reasoner?.conflict) agent.executive.conduct.repertoire!.revise();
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
    const isNoted = this.isPerceiving || (isDerived && this.rules?.concludes(literal));
    if (isNoted && !this.touched.has(literal))
      this.touched.insert(literal, { wasBelieved, isDerived });
  }

  /** Losses come before gains, as with percepts. */
  private announce(): void {
    const { beliefs, executive } = this.agent;
    const literals = this.touched.keys() as Structure[];
    for (const kind of ["-", "+"] as const) {
      for (const literal of literals) {
        const { wasBelieved, isDerived } = this.touched.get(literal)!;
        if (wasBelieved === (kind === "-") && beliefs.has(literal) !== wasBelieved)
          executive.post(
            new Event(kind, isDerived ? literal : withAnnotations(literal, PERCEIVED), 0),
          );
      }
    }
    this.touched.clear();
  }

  private react(reasoner: Reasoner): void {
    const { executive } = this.agent;
    reasoner.forward(this.news.splice(0));
    for (let act = reasoner.takeReaction(); act !== undefined; act = reasoner.takeReaction())
      executive.post(
        scriptedGoal(
          REACTION,
          new Script(act, undefined).perform(elementsOf(act), undefined),
          executive,
        ),
      );
  }
}
