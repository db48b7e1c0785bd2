import type { Bindings } from "../logic/bindings.js";
import type { Goal, View } from "../logic/goal.js";
import { predicateOf, subjectOf } from "../logic/literal.js";
import { TermMap } from "../logic/term-map.js";
import { equal, type Functor, type Structure, type Term } from "../logic/term.js";
import { Belief, type Hypothesis, type Justification } from "./belief.js";
import { depthBy, propagateDepths, refound, unfounded } from "./foundations.js";
import { Relation } from "./relation.js";

/** Hears of changes as they happen. It must not change the store from inside these calls. */
export interface BeliefWatcher {
  added(belief: Belief): void;
  removed(belief: Belief): void;
  /** A belief that was too deep to be a premise no longer is. */
  surfaced?(belief: Belief): void;
}

const NONE: readonly Belief[] = [];

/** What one mind, or one world, holds true. A belief lasts as long as a well-founded support does. */
export class BeliefStore implements View {
  /** Grows whenever a belief comes or goes. */
  version = 0;
  private readonly relations = new Map<Functor, Relation>();
  private readonly facts = new TermMap<Belief>();
  private readonly watchers: BeliefWatcher[] = [];

  /** No belief is more than `depthLimit` rule applications from the hypotheses. */
  constructor(public depthLimit: number = Number.MAX_SAFE_INTEGER) {}

  watch(watcher: BeliefWatcher): void {
    this.watchers.push(watcher);
  }

  candidates(pattern: Structure, bindings: Bindings, base: number): readonly Belief[] {
    return this.relations.get(predicateOf(pattern))?.candidates(pattern, bindings, base) ?? NONE;
  }

  has(literal: Structure): boolean {
    return this.facts.has(literal);
  }

  find(literal: Structure): Belief | undefined {
    return this.facts.get(literal);
  }

  /** Every belief, by predicate and then oldest first. */
  all(): Belief[] {
    return [...this.relations.values()].flatMap(({ beliefs }) => beliefs.filter((b) => b.believed));
  }

  literals(): Structure[] {
    return this.all().map(({ literal }) => literal);
  }

  /** The beliefs whose first argument is `subject`. */
  about(subject: Term): Belief[] {
    const found: Belief[] = [];
    for (const [predicate, relation] of this.relations) {
      if (predicate.arity === 0) continue;
      for (const belief of relation.withArgument(0, subject)) {
        if (belief.believed && equal(subjectOf(belief.literal)!, subject)) found.push(belief);
      }
    }
    return found;
  }

  /** Believes a ground literal on a hypothesis, beside whatever supports it has. */
  add(literal: Structure, hypothesis: Hypothesis): Belief {
    const belief = this.facts.get(literal) ?? new Belief(literal);
    if (!belief.hypotheses.some((held) => sameHypothesis(held, hypothesis))) {
      belief.hypotheses = [...belief.hypotheses, hypothesis];
    }
    const oldDepth = belief.depth;
    belief.depth = 0;
    belief.foundation = undefined;
    this.settle(belief, oldDepth);
    return belief;
  }

  addClause(head: Structure, variableCount: number, body: Goal, hypothesis: Hypothesis): Belief {
    const clause = new Belief(head, variableCount, body);
    clause.hypotheses = [hypothesis];
    clause.depth = 0;
    this.enter(clause);
    return clause;
  }

  /** Believes a ground literal because of `premises`, unless that is past the depth limit. */
  derive(literal: Structure, rule: Justification["rule"], premises: readonly Belief[]): void {
    if (depthBy(premises) > this.depthLimit) return;
    const conclusion = this.facts.get(literal) ?? new Belief(literal);
    const justification: Justification = { kind: "derived", rule, premises, conclusion };
    (conclusion.justifications ??= new Set()).add(justification);
    for (const premise of premises) (premise.consequences ??= new Set()).add(justification);
    const oldDepth = conclusion.depth;
    refound(justification, this.depthLimit);
    this.settle(conclusion, oldDepth);
  }

  /** Takes away a literal's hypotheses. It stays believed if it still follows from others. */
  retract(literal: Structure): void {
    const belief = this.facts.get(literal);
    if (!belief || belief.hypotheses.length === 0) return;
    belief.hypotheses = [];
    for (const lost of unfounded(belief, this.depthLimit)) this.expel(lost);
  }

  /** Forgets every derivation, as when the rules have changed. */
  retractConclusions(): void {
    for (const belief of this.all()) {
      if (belief.hypotheses.length === 0) this.expel(belief);
      belief.justifications = belief.consequences = undefined;
    }
  }

  private settle(belief: Belief, oldDepth: number): void {
    if (!belief.believed) {
      this.facts.set(belief.literal, belief);
      this.enter(belief);
    } else if (belief.depth < oldDepth) {
      this.surface(belief, oldDepth);
      propagateDepths([belief], this.depthLimit, (other, depth) => this.surface(other, depth));
    }
  }

  private surface(belief: Belief, oldDepth: number): void {
    if (oldDepth < this.depthLimit) return;
    for (const watcher of this.watchers) watcher.surfaced?.(belief);
  }

  private enter(belief: Belief): void {
    const predicate = predicateOf(belief.literal);
    let relation = this.relations.get(predicate);
    if (!relation) this.relations.set(predicate, (relation = new Relation()));
    belief.believed = true;
    relation.add(belief);
    this.version++;
    for (const watcher of this.watchers) watcher.added(belief);
  }

  /** Links to a dead belief are cut, so that beliefs which churn leave nothing behind. */
  private expel(belief: Belief): void {
    belief.believed = false;
    this.facts.delete(belief.literal);
    this.relations.get(predicateOf(belief.literal))!.remove(belief);
    belief.justifications?.forEach(unlink);
    belief.consequences?.forEach(unlink);
    this.version++;
    for (const watcher of this.watchers) watcher.removed(belief);
  }
}

function unlink(justification: Justification): void {
  justification.conclusion.justifications?.delete(justification);
  for (const premise of justification.premises) premise.consequences?.delete(justification);
}

function sameHypothesis(left: Hypothesis, right: Hypothesis): boolean {
  if (left.kind === "told" && right.kind === "told") return equal(left.by, right.by);
  return left.kind === right.kind;
}
