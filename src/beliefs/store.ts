import { mindMemory } from "../kernel/memory.js";
import type { Span } from "../kernel/source.js";
import { bare, difference, filtered, hasSource, isSource, union } from "../logic/annotations.js";
import { Bindings } from "../logic/bindings.js";
import type { View } from "../logic/goal.js";
import { predicateOf, subjectOf } from "../logic/literal.js";
import { type Annotations, equal, type Functor, type Structure, type Term } from "../logic/term.js";
import { Belief, type Supports } from "./belief.js";
import { type Place, Relation } from "./relation.js";

/** Hears of changes as they happen. It must not change the store from inside these calls. */
export interface BeliefWatcher {
  added(belief: Belief): void;
  /** `isUndermined` if it went because something else did. */
  removed(belief: Belief, isUndermined: boolean): void;
  /** A belief that stays has gained or lost annotations. */
  reannotated?(belief: Belief): void;
  /** A belief that was held already has been added again. */
  repeated?(belief: Belief): void;
}

/** What draws conclusions from a store's hypotheses. It may leave some undrawn, or without a belief, until they are read. */
export interface Conclusions {
  /** Whether it has left any so. */
  readonly isPartial: boolean;
  prepareForChange(): void;
  assumed(hypothesis: Belief): void;
  /** Returns false if the hypothesis was nothing to it. Otherwise it has expelled whatever no longer holds. */
  retracted(hypothesis: Belief): boolean;
  /** Stores the conclusion that is this literal, if it has been drawn. */
  reveal(literal: Structure): Belief | undefined;
  /** Draws and stores the conclusions that may match a pattern. */
  revealLike(pattern: Structure, bindings: Bindings, base: number): void;
  /** A pattern for each predicate that the store may not have all the conclusions of. */
  patterns(): Structure[];
  supports(): Supports;
}

const NO_SUPPORTS: Supports = {
  justifications: () => [],
  foundation: () => undefined,
  consequences: () => [],
  heightOf: () => 0,
};
const NO_WATCHERS: readonly BeliefWatcher[] = [];
const MANY_PREDICATES = 1000;
const NONE: readonly Belief[] = [];

/** What one mind, or one world, holds true. A belief lasts as long as a well-founded support does. */
export class BeliefStore implements View {
  /** Grows whenever a belief, or an annotation of one, comes or goes. */
  version = 0;
  conclusions: Conclusions | undefined = undefined;
  deducer: View["deducer"] = undefined;
  private readonly relations = new Map<Functor, Relation>();
  private latest: Relation | undefined = undefined;
  private relationsKept = 0;
  private watchers = NO_WATCHERS;

  watch(watcher: BeliefWatcher): void {
    this.watchers = [...this.watchers, watcher];
  }

  unwatch(watcher: BeliefWatcher): void {
    this.watchers = this.watchers.filter((each) => each !== watcher);
  }

  candidates(pattern: Structure, bindings: Bindings, base: number): readonly Belief[] {
    // A conclusion has no annotations.
    if (this.conclusions?.isPartial === true && pattern.annotations === undefined)
      this.conclusions.revealLike(pattern, bindings, base);
    return this.relationFor(pattern)?.candidates(pattern, bindings, base) ?? NONE;
  }

  /** The candidates among the beliefs that are stored already. The pattern's variables have no values. */
  storedLike(pattern: Structure): readonly Belief[] {
    return this.relationFor(pattern)?.candidates(pattern, new Bindings(), 0) ?? NONE;
  }

  countWith(pattern: Structure, position: number): number | undefined {
    if (this.conclusions?.isPartial) return undefined;
    return this.relationFor(pattern)?.countWith(position, pattern.args[position]!);
  }

  has(literal: Structure): boolean {
    return this.find(literal) !== undefined;
  }

  /** The belief in a ground literal, whatever the annotations of either. */
  find(literal: Structure): Belief | undefined {
    const belief = this.stored(literal);
    if (belief !== undefined || this.conclusions?.isPartial !== true) return belief;
    this.conclusions.revealLike(bare(literal), new Bindings(), 0);
    return this.stored(literal);
  }

  /** The same, among the beliefs that are stored already. */
  stored(literal: Structure): Belief | undefined {
    return this.relationFor(literal)?.find(literal);
  }

  /** Whether this literal's predicate has a rule, or a fact with variables. */
  hasClausesFor(literal: Structure): boolean {
    return this.relationFor(literal)?.beliefs.some(({ isFact }) => !isFact) ?? false;
  }

  supports(): Supports {
    return this.conclusions?.supports() ?? NO_SUPPORTS;
  }

  /** False only if no rule answers for this literal's predicate. */
  hasRulesFor(literal: Structure): boolean {
    return this.relationFor(literal)?.hasRules ?? false;
  }

  /** Every belief, by predicate and then oldest first. */
  all(): Belief[] {
    for (const each of this.conclusions?.patterns() ?? []) this.reveal(each);
    return this.allStored();
  }

  /** The same, without the conclusions that are many and have not been read. */
  allStored(): Belief[] {
    return [...this.relations.values()].flatMap(({ beliefs }) => beliefs.filter((b) => b.believed));
  }

  /** The beliefs that have bodies. */
  rules(): Belief[] {
    const relations = [...this.relations.values()].filter(({ hasRules }) => hasRules);
    return relations.flatMap(({ beliefs }) =>
      beliefs.filter(({ believed, body }) => believed && body),
    );
  }

  /** Every predicate that has had a belief, or that is kept complete by rules. */
  predicates(): Functor[] {
    const concluded = this.conclusions?.patterns().map(predicateOf) ?? [];
    return [...new Set([...this.relations.keys(), ...concluded])];
  }

  /** A literal of each predicate that has one. */
  samples(): Structure[] {
    return [...this.relations.values()].flatMap(({ beliefs }) => beliefs[0]?.literal ?? []);
  }

  literals(): Structure[] {
    return this.all().map(({ literal }) => literal);
  }

  /** The beliefs whose first argument is `subject`. */
  about(subject: Term): Belief[] {
    for (const each of this.conclusions?.isPartial ? this.conclusions.patterns() : [])
      if (subjectOf(each) !== undefined) this.reveal(each, subject);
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
    this.conclusions?.prepareForChange();
    const belief = this.stored(literal) ?? this.conclusions?.reveal(literal);
    if (!belief) {
      this.insert(new Belief(literal), annotations, span, place);
      return annotations;
    }
    for (const watcher of this.watchers) watcher.repeated?.(belief);
    const held = belief.isDefault ? undefined : belief.annotations;
    const news = difference(annotations, held);
    if (!news) return undefined;
    const wasHypothesis = !belief.isDerived && !belief.isDefault;
    belief.annotations = union(held, news);
    belief.span ??= span;
    belief.isDerived = false;
    this.version++;
    for (const watcher of this.watchers) watcher.reannotated?.(belief);
    if (!wasHypothesis) this.conclusions?.assumed(belief);
    return news;
  }

  /** Adds a new entry. One with variables or a body is never merged with another. */
  insert(belief: Belief, annotations: Annotations, span?: Span, place: Place = "first"): void {
    const { conclusions } = this;
    conclusions?.prepareForChange();
    belief.annotations = annotations;
    belief.span = span;
    this.enter(belief, place);
    conclusions?.assumed(belief);
  }

  /** For the store's `conclusions` alone: gives one of them a belief. A default has annotations. */
  conclude(literal: Structure, annotations: Annotations | undefined): Belief {
    const belief = new Belief(literal);
    belief.annotations = annotations;
    belief.isDerived = annotations === undefined;
    this.enter(belief, "first");
    return belief;
  }

  /** For the store's `conclusions` alone: takes a belief out. */
  expel(belief: Belief, isUndermined: boolean): void {
    belief.believed = false;
    this.relationFor(belief.literal)!.remove(belief);
    this.version++;
    for (const watcher of this.watchers) watcher.removed(belief, isUndermined);
  }

  /** Takes away a literal's hypotheses. It stays believed if it still follows from others. */
  retract(literal: Structure): void {
    const belief = this.stored(literal);
    if (belief) this.strip(belief, filtered(belief.annotations, isSource));
  }

  /** Takes away some of a belief's annotations. With its last source, it is no longer a hypothesis. */
  strip(belief: Belief, annotations: Annotations | undefined): void {
    const { conclusions } = this;
    conclusions?.prepareForChange();
    const left = difference(belief.annotations, annotations);
    if (left === belief.annotations) return;
    belief.annotations = left;
    this.version++;
    if (belief.believed && !belief.isDerived && !hasSource(left)) {
      belief.isDerived = true;
      if (!conclusions?.retracted(belief)) return this.expel(belief, false);
    }
    if (belief.believed) for (const watcher of this.watchers) watcher.reannotated?.(belief);
  }

  /** Has the conclusions of a predicate stored: all of them, or those with this first argument. */
  private reveal(pattern: Structure, subject?: Term): void {
    const bindings = new Bindings(predicateOf(pattern).arity);
    if (subject !== undefined) bindings.unify(subjectOf(pattern)!, 0, subject, 0);
    this.conclusions!.revealLike(pattern, bindings, 0);
  }

  private relationFor(literal: Structure): Relation | undefined {
    if (this.latest?.predicate !== literal.functor)
      this.latest = this.relations.get(predicateOf(literal));
    return this.latest;
  }

  private enter(belief: Belief, place: Place): void {
    mindMemory();
    let relation = this.relationFor(belief.literal);
    if (relation === undefined) {
      this.dropEmptyRelations();
      relation = new Relation(predicateOf(belief.literal));
      this.relations.set(relation.predicate, relation);
    }
    belief.believed = true;
    belief.since = ++this.version;
    relation.add(belief, place);
    for (const watcher of this.watchers) watcher.added(belief);
  }

  /** Predicates can come as data, so there may be no end to them. This looks each time their number has doubled. */
  private dropEmptyRelations(): void {
    const { relations } = this;
    if (relations.size < MANY_PREDICATES || relations.size < 2 * this.relationsKept) return;
    for (const [predicate, relation] of relations)
      if (relation.isEmpty) relations.delete(predicate);
    this.relationsKept = relations.size;
  }
}
