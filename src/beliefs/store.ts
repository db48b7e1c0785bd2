import type { Span } from "../kernel/source.js";
import { difference, filtered, hasSource, isSource, union } from "../logic/annotations.js";
import type { Bindings } from "../logic/bindings.js";
import type { View } from "../logic/goal.js";
import { predicateOf, subjectOf } from "../logic/literal.js";
import { type Annotations, equal, type Functor, type Structure, type Term } from "../logic/term.js";
import { Belief, type Justification, UNFOUNDED } from "./belief.js";
import { depthBy, propagateDepths, refound, unfounded } from "./foundations.js";
import { type Place, Relation } from "./relation.js";

/** Hears of changes as they happen. It must not change the store from inside these calls. */
export interface BeliefWatcher {
  added(belief: Belief): void;
  removed(belief: Belief): void;
  /** A belief that was too deep to be a premise no longer is. */
  surfaced?(belief: Belief): void;
}

const NO_WATCHERS: readonly BeliefWatcher[] = [];
const NONE: readonly Belief[] = [];

/** What one mind, or one world, holds true. A belief lasts as long as a well-founded support does. */
export class BeliefStore implements View {
  /** Grows whenever a belief, or an annotation of one, comes or goes. */
  version = 0;
  private readonly relations = new Map<Functor, Relation>();
  private latest: Relation | undefined = undefined;
  private watchers = NO_WATCHERS;

  /** No belief is more than `depthLimit` rule applications from the hypotheses. */
  constructor(public depthLimit: number = UNFOUNDED - 1) {}

  watch(watcher: BeliefWatcher): void {
    this.watchers = [...this.watchers, watcher];
  }

  candidates(pattern: Structure, bindings: Bindings, base: number): readonly Belief[] {
    return this.relationFor(pattern)?.candidates(pattern, bindings, base) ?? NONE;
  }

  has(literal: Structure): boolean {
    return this.find(literal) !== undefined;
  }

  /** The belief in a ground literal, whatever the annotations of either. */
  find(literal: Structure): Belief | undefined {
    return this.relationFor(literal)?.find(literal);
  }

  /** Every belief, by predicate and then oldest first. */
  all(): Belief[] {
    return [...this.relations.values()].flatMap(({ beliefs }) => beliefs.filter((b) => b.believed));
  }

  /** Every predicate that has had a belief. */
  predicates(): Functor[] {
    return [...this.relations.keys()];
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

  /**
   * Believes a ground literal, which has no annotations of its own, on these; among them is a source.
   * Returns those that are news.
   */
  add(
    literal: Structure,
    annotations: Annotations,
    span?: Span,
    place: Place = "first",
  ): Annotations | undefined {
    const belief = this.find(literal);
    if (!belief) {
      this.insert(new Belief(literal), annotations, span, place);
      return annotations;
    }
    const news = difference(annotations, belief.annotations);
    if (!news) return undefined;
    const oldDepth = belief.depth;
    belief.annotations = union(belief.annotations, news);
    belief.span ??= span;
    belief.depth = 0;
    belief.foundation = undefined;
    this.version++;
    this.settle(belief, oldDepth);
    return news;
  }

  /** Adds a new entry. One with variables or a body is never merged with another. */
  insert(belief: Belief, annotations: Annotations, span?: Span, place: Place = "first"): void {
    belief.annotations = annotations;
    belief.span = span;
    belief.depth = 0;
    this.enter(belief, place);
  }

  /** Believes a ground literal because of `premises`, unless that is past the depth limit. */
  derive(literal: Structure, rule: Justification["rule"], premises: readonly Belief[]): void {
    if (depthBy(premises) > this.depthLimit) return;
    const conclusion = this.find(literal) ?? new Belief(literal);
    const justification: Justification = { kind: "derived", rule, premises, conclusion };
    (conclusion.justifications ??= new Set()).add(justification);
    for (const premise of premises) (premise.consequences ??= new Set()).add(justification);
    const oldDepth = conclusion.depth;
    refound(justification, this.depthLimit);
    this.settle(conclusion, oldDepth);
  }

  /** Takes away a literal's hypotheses. It stays believed if it still follows from others. */
  retract(literal: Structure): void {
    const belief = this.find(literal);
    if (belief) this.strip(belief, filtered(belief.annotations, isSource));
  }

  /** Takes away some of a belief's annotations. With its last source, it is no longer a hypothesis. */
  strip(belief: Belief, annotations: Annotations | undefined): void {
    const left = difference(belief.annotations, annotations);
    if (left === belief.annotations) return;
    belief.annotations = left;
    this.version++;
    if (belief.depth > 0 || hasSource(left)) return;
    if (!belief.justifications && !belief.consequences) this.expel(belief);
    else for (const lost of unfounded(belief, this.depthLimit)) this.expel(lost);
  }

  /** Forgets every derivation, as when the rules have changed. */
  retractConclusions(): void {
    for (const belief of this.all()) {
      if (belief.depth > 0) this.expel(belief);
      belief.justifications = belief.consequences = undefined;
    }
  }

  private relationFor(literal: Structure): Relation | undefined {
    if (this.latest?.predicate !== literal.functor)
      this.latest = this.relations.get(predicateOf(literal));
    return this.latest;
  }

  private settle(belief: Belief, oldDepth: number): void {
    if (!belief.believed) {
      this.enter(belief, "first");
    } else if (belief.depth < oldDepth) {
      this.surface(belief, oldDepth);
      propagateDepths([belief], this.depthLimit, (other, depth) => this.surface(other, depth));
    }
  }

  private surface(belief: Belief, oldDepth: number): void {
    if (oldDepth < this.depthLimit) return;
    for (const watcher of this.watchers) watcher.surfaced?.(belief);
  }

  private enter(belief: Belief, place: Place): void {
    let relation = this.relationFor(belief.literal);
    if (relation === undefined) {
      relation = new Relation(predicateOf(belief.literal));
      this.relations.set(relation.predicate, relation);
    }
    belief.believed = true;
    relation.add(belief, place);
    this.version++;
    for (const watcher of this.watchers) watcher.added(belief);
  }

  /** Links to a dead belief are cut, so that beliefs which churn leave nothing behind. */
  private expel(belief: Belief): void {
    belief.believed = false;
    this.relationFor(belief.literal)!.remove(belief);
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
