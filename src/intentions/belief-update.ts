/* Changes of belief that raise events. An event carries only the annotations that changed. */
import { ASSUMED, Belief, PERCEIVED } from "../beliefs/belief.js";
import type { Place } from "../beliefs/relation.js";
import type { BeliefStore } from "../beliefs/store.js";
import type { Span } from "../kernel/source.js";
import {
  bare,
  difference,
  hasSource,
  includes,
  union,
  withAnnotations,
} from "../logic/annotations.js";
import type { Bindings } from "../logic/bindings.js";
import { type Annotations, equal, type Structure } from "../logic/term.js";
import { renumbered, slotCount } from "../logic/variables.js";
import { matches } from "../reasoning/query.js";
import { Event, type Executive } from "./configuration.js";

/** A literal that names no source is the agent's own. */
export function withSource(literal: Structure): Structure {
  return hasSource(literal.annotations)
    ? literal
    : withAnnotations(literal, union(literal.annotations, ASSUMED));
}

export function eventFor(kind: Event["kind"], literal: Structure): Event {
  if (literal.ground) return new Event(kind, literal, 0);
  const slots: number[] = [];
  return new Event(kind, renumbered(literal, slots), slots.length);
}

/** The literal must have a source. Returns the event, if anything is news. */
export function addBelief(
  beliefs: BeliefStore,
  literal: Structure,
  span?: Span,
  place?: Place,
): Event | undefined {
  if (literal.ground) {
    const news = beliefs.add(bare(literal), literal.annotations!, span, place);
    return news && new Event("+", withAnnotations(literal, news), 0);
  }
  const own = renumbered(literal);
  beliefs.insert(new Belief(bare(own), slotCount(own)), own.annotations!, span, place);
  return eventFor("+", own);
}

/** Takes the pattern's annotations from the first belief that matches it, and binds its variables. */
export function removeBelief(
  beliefs: BeliefStore,
  pattern: Structure,
  bindings: Bindings,
): Event | undefined {
  const candidates = beliefs.candidates(pattern, bindings, 0);
  const { size } = bindings;
  const mark = bindings.mark();
  for (let i = candidates.length - 1; i >= 0; i--) {
    const belief = candidates[i]!;
    if (!belief.believed || belief.body) continue;
    if (matches(pattern, 0, belief, bindings.allocate(belief.variableCount), bindings)) {
      const wanted = pattern.annotations!;
      const removed =
        belief.variableCount > 0
          ? belief.annotations
          : wanted.ground
            ? wanted
            : bindings.instance(pattern).annotations;
      bindings.commit(size);
      // `source(a)` matches `source(a)[source(b)]`, but does not remove it.
      const held = belief.annotations;
      if (held !== removed && difference(held, removed) === held) return undefined;
      return stripBelief(beliefs, belief, removed);
    }
    bindings.undo(mark, size);
  }
  bindings.commit(size);
  return undefined;
}

export function stripBelief(
  beliefs: BeliefStore,
  belief: Belief,
  annotations: Annotations | undefined,
): Event {
  const event = new Event("-", withAnnotations(belief.literal, annotations), belief.variableCount);
  beliefs.strip(belief, annotations);
  return event;
}

/** The belief is the very term that was perceived, so that the two are stored once and compare at once. */
export function gainPercept(beliefs: BeliefStore, percept: Structure): Event | undefined {
  if (!percept.ground || percept.annotations)
    return addBelief(beliefs, withAnnotations(percept, PERCEIVED));
  const news = beliefs.add(percept, PERCEIVED);
  return news && new Event("+", withAnnotations(percept, news), 0);
}

/** Removes a belief's `source(percept)`. If the belief is a maintenance goal, its `source(self)` goes too. */
export function losePercept(
  { mind: { beliefs }, plans }: Executive,
  percept: Structure,
): Event | undefined {
  const belief = beliefs.find(percept);
  if (!belief || !includes(belief.annotations, PERCEIVED.items[0]!)) return undefined;
  const event = stripBelief(beliefs, belief, PERCEIVED);
  if (belief.believed && plans.maintained.some((goal) => equal(goal, percept)))
    beliefs.strip(belief, ASSUMED);
  return event;
}
