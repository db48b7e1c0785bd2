/*
 * A projected state for an agent whose rules need supports: negation, or inference on demand. When a
 * query asks for something that those rules conclude, a copy of the agent's hypotheses is brought into
 * line with the projection, and reasons as the agent would.
 */
import { ASSUMED, Belief } from "../beliefs/belief.js";
import { Projection } from "../beliefs/projection.js";
import { BeliefStore } from "../beliefs/store.js";
import { Clock } from "../kernel/clock.js";
import type { Limits } from "../kernel/limits.js";
import { Trace } from "../kernel/trace.js";
import type { Bindings } from "../logic/bindings.js";
import type { Clause } from "../logic/goal.js";
import { TermMap } from "../logic/term-map.js";
import type { Structure } from "../logic/term.js";
import { ForwardChainer } from "./forward-chainer.js";
import type { RuleSet } from "./implication.js";
import { Reasoner } from "./reasoner.js";

export class Imagination extends Projection {
  private lazyReasoner: Reasoner | undefined = undefined;
  private chainer: ForwardChainer | undefined = undefined;
  /** Where the copy differs from the agent's hypotheses: whether it holds each literal. */
  private applied = new TermMap<boolean>();
  private appliedVersion = -1;

  constructor(
    private readonly real: BeliefStore,
    private readonly rules: RuleSet | undefined,
    private readonly realReasoner: Reasoner | undefined,
    private readonly limits: Limits,
  ) {
    super(real);
  }

  /** One that reasons in the projected state. */
  get reasoner(): Reasoner {
    const reasoner = (this.lazyReasoner ??= this.copy());
    if (this.appliedVersion !== this.version) this.align(reasoner);
    return reasoner;
  }

  override candidates(pattern: Structure, bindings: Bindings, base: number): readonly Clause[] {
    if (!this.isConcluded(pattern)) return super.candidates(pattern, bindings, base);
    const { beliefs, deduce } = this.reasoner;
    deduce(pattern, bindings, base);
    return beliefs.candidates(pattern, bindings, base);
  }

  override has(literal: Structure): boolean {
    return this.isConcluded(literal) ? this.reasoner.beliefs.has(literal) : super.has(literal);
  }

  private isConcluded(literal: Structure): boolean {
    return this.rules?.concludes(literal) || this.realReasoner?.concerns(literal) || false;
  }

  private isGiven(belief: Belief | undefined): belief is Belief {
    if (!belief || this.realReasoner?.defaults.includes(belief)) return false;
    return belief.depth === 0 || !this.isConcluded(belief.literal);
  }

  private copy(): Reasoner {
    const { real, limits } = this;
    const beliefs = new BeliefStore();
    const reasoner = new Reasoner(beliefs, limits, new Trace(new Clock()), "");
    for (const original of real.all().filter((each) => this.isGiven(each))) {
      const source = new Belief(original.literal, original.variableCount, original.body);
      beliefs.insert(source, original.annotations ?? ASSUMED, original.span);
      const transformers = this.realReasoner?.transformers.bySource.get(original);
      if (transformers && !reasoner.transformers.bySource.has(source))
        reasoner.transformers.add(
          source,
          transformers.map((each) => ({ ...each, source })),
        );
    }
    beliefs.keepJustifications();
    beliefs.deduce = reasoner.deduce;
    if (this.rules)
      (this.chainer = new ForwardChainer(beliefs, limits.inferences)).extend(this.rules.rules);
    return reasoner;
  }

  private align(reasoner: Reasoner): void {
    const { applied } = this;
    const wanted = new TermMap<boolean>();
    for (const [literal, isHeld] of this.changes()) wanted.set(literal, isHeld);
    const put = (literal: Structure, isHeld: boolean): unknown =>
      isHeld ? reasoner.assume(literal) : reasoner.beliefs.retract(literal);
    for (const literal of applied.keys() as Structure[])
      if (!wanted.has(literal)) put(literal, this.isGiven(this.real.find(literal)));
    for (const literal of wanted.keys() as Structure[])
      if (applied.get(literal) !== wanted.get(literal)) put(literal, wanted.get(literal)!);
    this.applied = wanted;
    this.appliedVersion = this.version;
    this.chainer?.run();
  }
}
