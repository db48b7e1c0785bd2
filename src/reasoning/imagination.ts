/*
 * A projected state for an agent whose rules need supports: negation, or inference on demand. When a
 * query asks for something that those rules conclude, a copy of the agent's hypotheses is brought into
 * line with the projection, and reasons as the agent would.
 */
import { ASSUMED, Belief } from "../beliefs/belief.js";
import { Projection, type Standing } from "../beliefs/projection.js";
import { BeliefStore } from "../beliefs/store.js";
import type { Limits } from "../kernel/limits.js";
import type { Bindings } from "../logic/bindings.js";
import type { Clause } from "../logic/goal.js";
import { TermSet } from "../logic/term-map.js";
import type { Structure } from "../logic/term.js";
import { Engine } from "./engine/engine.js";
import { UNHEARD, Warnings } from "./engine/warnings.js";
import { Implications } from "./implications.js";
import type { RuleSet } from "./implication.js";
import type { Reasoner } from "./reasoner.js";

/** A store that holds an agent's hypotheses, with a reasoner if the agent has one. */
interface Copy {
  readonly beliefs: BeliefStore;
  readonly engine: Engine;
  readonly reasoner: Reasoner | undefined;
}

export class Imagination extends Projection {
  private lazyCopy: Copy | undefined = undefined;
  /** Each literal that has been set and not undone, with the mark from before. */
  private readonly settings: (readonly [Structure, number])[] = [];
  /** The literals that have been set or undone since the copy was last brought into line. */
  private readonly stale = new TermSet();
  private isAligned = false;

  constructor(
    private readonly real: BeliefStore,
    private readonly rules: RuleSet | undefined,
    private readonly realReasoner: Reasoner | undefined,
    private readonly limits: Limits,
  ) {
    super(real);
  }

  get hasReasoner(): boolean {
    return this.realReasoner !== undefined;
  }

  /** A reasoner whose beliefs are those of the projected state. Only for an agent that has one. */
  get reasoner(): Reasoner {
    return this.aligned.reasoner!;
  }

  override set(literal: Structure, standing: Standing): void {
    this.settings.push([literal, this.mark()]);
    this.touch(literal);
    super.set(literal, standing);
  }

  override undo(mark: number): void {
    const { settings } = this;
    while (settings.length > 0 && settings.at(-1)![1] >= mark) this.touch(settings.pop()![0]);
    super.undo(mark);
  }

  override candidates(pattern: Structure, bindings: Bindings, base: number): readonly Clause[] {
    if (!this.isConcluded(pattern)) return super.candidates(pattern, bindings, base);
    const { beliefs } = this.aligned;
    while (beliefs.deducer?.deduce(pattern, bindings, base) === false);
    return beliefs.candidates(pattern, bindings, base);
  }

  override has(literal: Structure): boolean {
    if (!this.isConcluded(literal)) return super.has(literal);
    return this.aligned.beliefs.has(literal);
  }

  private get aligned(): Copy {
    const copy = (this.lazyCopy ??= this.copy());
    if (!this.isAligned) this.align(copy);
    return copy;
  }

  private isConcluded(literal: Structure): boolean {
    return isConcluded(literal, this.rules, this.realReasoner);
  }

  private copy(): Copy {
    const { real, rules, limits } = this;
    const copy = copyOf(real, rules, this.realReasoner, limits);
    if (rules) new Implications(copy.engine, "backward").adopt(rules);
    return copy;
  }

  private touch(literal: Structure): void {
    this.stale.add(literal);
    this.isAligned = false;
  }

  private align({ beliefs, engine, reasoner }: Copy): void {
    const literals = this.stale.keys() as Structure[];
    this.stale.clear();
    this.isAligned = true;
    for (const literal of literals) {
      const standing = this.standing(literal);
      const stored = this.real.find(literal);
      const isWanted =
        standing === "asserted" ||
        (standing === "held" && (!stored || isGiven(stored, this.rules, this.realReasoner)));
      if (!isWanted) beliefs.retract(literal);
      else if (beliefs.stored(literal)?.isDerived === false) continue;
      else if (reasoner) reasoner.assume(literal);
      else beliefs.add(literal, ASSUMED);
    }
    if (this.rules) engine.settle();
  }
}

/** A projected state that later changes to the store do not reach. */
export function detached(
  real: BeliefStore,
  rules: RuleSet | undefined,
  reasoner: Reasoner | undefined,
  limits: Limits,
): Projection {
  const copy = copyOf(real, rules, reasoner, limits);
  return rules || reasoner
    ? new Imagination(copy.beliefs, rules, copy.reasoner, limits)
    : new Projection(copy.beliefs);
}

function isConcluded(literal: Structure, rules?: RuleSet, reasoner?: Reasoner): boolean {
  return rules?.concludes(literal) || reasoner?.concerns(literal) || false;
}

function isGiven(belief: Belief | undefined, rules?: RuleSet, reasoner?: Reasoner): boolean {
  if (!belief || belief.isDefault) return false;
  return !belief.isDerived || !isConcluded(belief.literal, rules, reasoner);
}

/** The new store holds all that these rules would not conclude again. */
function copyOf(
  real: BeliefStore,
  rules: RuleSet | undefined,
  realReasoner: Reasoner | undefined,
  limits: Limits,
): Copy {
  const beliefs = new BeliefStore();
  for (const original of real.allStored().filter((each) => isGiven(each, rules, realReasoner))) {
    const copy = new Belief(original.literal, original.variableCount, original.body);
    beliefs.insert(copy, original.annotations ?? ASSUMED, original.span);
  }
  const engine = new Engine(beliefs, limits, new Warnings(UNHEARD, undefined));
  engine.maintenance.keepsDormant = !rules;
  return { beliefs, engine, reasoner: realReasoner?.copyFor(engine) };
}
