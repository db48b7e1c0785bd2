import { mindMemory } from "../kernel/memory.js";
import type { Span } from "../kernel/source.js";
import { difference, filtered, hasSource, isSource, union } from "../logic/annotations.js";
import type { Bindings } from "../logic/bindings.js";
import type { View } from "../logic/goal.js";
import { predicateOf, subjectOf } from "../logic/literal.js";
import { TermMap } from "../logic/term-map.js";
import { type Annotations, equal, type Functor, type Structure, type Term } from "../logic/term.js";
import { Belief, type Justification, UNFOUNDED } from "./belief.js";
import { depthBy, propagateDepths, refound, unfounded } from "./foundations.js";
import { type Place, Relation } from "./relation.js";

/** Hears of changes as they happen. It must not change the store from inside these calls. */
export interface BeliefWatcher {
  added(belief: Belief): void;
  /** `isUndermined` if it went because something else did. */
  removed(belief: Belief, isUndermined: boolean): void;
  /** A belief that was too deep to be a premise no longer is. */
  surfaced?(belief: Belief): void;
  /** A belief that stays has gained or lost annotations. */
  reannotated?(belief: Belief): void;
}

const NO_WATCHERS: readonly BeliefWatcher[] = [];
const MANY_PREDICATES = 1000;
const NONE: readonly Belief[] = [];

/** What one mind, or one world, holds true. A belief lasts as long as a well-founded support does. */
export class BeliefStore implements View {
  /** Grows whenever a belief, or an annotation of one, comes or goes. */
  version = 0;
  /** No belief is more than this many rule applications from the hypotheses. */
  depthLimit = UNFOUNDED - 1;
  deducer: View["deducer"] = undefined;
  private readonly relations = new Map<Functor, Relation>();
  private latest: Relation | undefined = undefined;
  private relationsKept = 0;
  private watchers = NO_WATCHERS;
  /** The facts that have gone but keep their justifications, if the store is one that keeps them. */
  private dormant: TermMap<Belief> | undefined = undefined;

  /** From now on a justification outlasts its premises, so that its conclusion returns when they do. */
  keepJustifications(): void {
    this.dormant ??= new TermMap();
  }

  watch(watcher: BeliefWatcher): void {
    this.watchers = [...this.watchers, watcher];
  }

  candidates(pattern: Structure, bindings: Bindings, base: number): readonly Belief[] {
    return this.relationFor(pattern)?.candidates(pattern, bindings, base) ?? NONE;
  }

  countWith(pattern: Structure, position: number): number | undefined {
    return this.relationFor(pattern)?.countWith(position, pattern.args[position]!);
  }

  has(literal: Structure): boolean {
    return this.find(literal) !== undefined;
  }

  /** The belief in a ground literal, whatever the annotations of either. */
  find(literal: Structure): Belief | undefined {
    return this.relationFor(literal)?.find(literal);
  }

  /** False only if no rule answers for this literal's predicate. */
  hasRulesFor(literal: Structure): boolean {
    return this.relationFor(literal)?.hasRules ?? false;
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
      this.insert(this.entryFor(literal), annotations, span, place);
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
    for (const watcher of this.watchers) watcher.reannotated?.(belief);
    return news;
  }

  /** Adds a new entry. One with variables or a body is never merged with another. */
  insert(belief: Belief, annotations: Annotations, span?: Span, place: Place = "first"): void {
    mindMemory();
    belief.annotations = annotations;
    belief.span = span;
    belief.depth = 0;
    this.enter(belief, place);
    if (belief.consequences !== undefined) this.propagate(belief);
  }

  /** Believes a ground literal because of `premises`, unless that is past the depth limit. */
  derive(literal: Structure, rule: Justification["rule"], premises: readonly Belief[]): void {
    mindMemory();
    if (depthBy(premises) <= this.depthLimit)
      this.justify(this.find(literal) ?? this.entryFor(literal), rule, premises);
  }

  /** The entry that a literal which is not believed has had, or else a new one. */
  entryFor(literal: Structure): Belief {
    return this.dormant?.get(literal) ?? new Belief(literal);
  }

  /** The premises must be believed. */
  justify(
    conclusion: Belief,
    rule: Justification["rule"],
    premises: readonly Belief[],
  ): Justification {
    const justification: Justification = {
      kind: "derived",
      rule,
      premises,
      conclusion,
      isCut: false,
    };
    conclusion.justifications = appended(conclusion.justifications, justification);
    for (const premise of premises)
      premise.consequences = appended(premise.consequences, justification);
    const oldDepth = conclusion.depth;
    refound(justification, this.depthLimit);
    this.settle(conclusion, oldDepth);
    return justification;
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
    if (belief.depth === 0 && !hasSource(left)) {
      if (!belief.justifications && !belief.consequences) return this.expel(belief, false);
      for (const lost of unfounded(belief, this.depthLimit)) this.expel(lost, lost !== belief);
    }
    if (belief.believed) for (const watcher of this.watchers) watcher.reannotated?.(belief);
  }

  /** Takes back a justification whose premises still hold, and whatever rested on it alone. */
  withdraw(justification: Justification): void {
    const { conclusion } = justification;
    cut(justification);
    if (conclusion.believed && conclusion.foundation === justification)
      for (const lost of unfounded(conclusion, this.depthLimit)) this.expel(lost, true);
  }

  /** Forgets every derivation, as when the rules have changed. */
  retractConclusions(): void {
    for (const belief of this.all()) {
      if (belief.depth > 0) this.expel(belief, true);
      belief.justifications = belief.consequences = undefined;
      belief.cutCount = 0;
    }
  }

  private relationFor(literal: Structure): Relation | undefined {
    if (this.latest?.predicate !== literal.functor)
      this.latest = this.relations.get(predicateOf(literal));
    return this.latest;
  }

  private settle(belief: Belief, oldDepth: number): void {
    if (belief.depth >= oldDepth) return;
    this.surface(belief, oldDepth);
    if (belief.consequences !== undefined) this.propagate(belief);
  }

  private propagate(shallower: Belief): void {
    propagateDepths([shallower], this.depthLimit, (other, depth) => this.surface(other, depth));
  }

  private surface(belief: Belief, oldDepth: number): void {
    if (!belief.believed) this.enter(belief, "first");
    else if (oldDepth >= this.depthLimit)
      for (const watcher of this.watchers) watcher.surfaced?.(belief);
  }

  private enter(belief: Belief, place: Place): void {
    let relation = this.relationFor(belief.literal);
    if (relation === undefined) {
      this.dropEmptyRelations();
      relation = new Relation(predicateOf(belief.literal));
      this.relations.set(relation.predicate, relation);
    }
    belief.believed = true;
    belief.since = ++this.version;
    relation.add(belief, place);
    if (this.dormant?.size) this.dormant.delete(belief.literal);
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

  /** Unless they are to be kept, links to a dead belief are cut, so that churn leaves nothing behind. */
  private expel(belief: Belief, isUndermined: boolean): void {
    const { justifications, consequences } = belief;
    const isKept = this.dormant !== undefined && belief.variableCount === 0 && !belief.body;
    belief.believed = false;
    belief.depth = UNFOUNDED;
    this.relationFor(belief.literal)!.remove(belief, isKept);
    if (isKept) {
      this.dormant!.insert(belief.literal, belief);
    } else {
      justifications?.forEach(cut);
      consequences?.forEach(cut);
    }
    this.version++;
    for (const watcher of this.watchers) watcher.removed(belief, isUndermined);
  }
}

/** A first item gets an array of its own size, since most lists stay that short. */
function appended(list: Justification[] | undefined, item: Justification): Justification[] {
  if (list === undefined) return [item];
  list.push(item);
  return list;
}

function cut(justification: Justification): void {
  if (justification.isCut) return;
  justification.isCut = true;
  for (const holder of [justification.conclusion, ...justification.premises]) {
    const { justifications, consequences } = holder;
    if (++holder.cutCount * 2 < (justifications?.length ?? 0) + (consequences?.length ?? 0))
      continue;
    holder.justifications = justifications?.filter(({ isCut }) => !isCut);
    holder.consequences = consequences?.filter(({ isCut }) => !isCut);
    holder.cutCount = 0;
  }
}
