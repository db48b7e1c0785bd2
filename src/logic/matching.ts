/* Unification where there may be several ways: sets have no order, and a predicate may be a variable. */
import type { Bindings } from "./bindings.js";
import {
  elementsOf,
  isApplication,
  isAtomic,
  isPlural,
  isSet,
  isUnordered,
  normalised,
} from "./formula.js";
import { NEGATION } from "./literal.js";
import { TermMap } from "./term-map.js";
import {
  atom,
  equal,
  hasFunctor,
  isGround,
  isStructure,
  isVariable,
  Structure,
  type Term,
} from "./term.js";

/** Up to this many members of a set are sought one by one. */
const FEW = 8;

/** Calls `visit` under each unifier of two terms of base 0. It leaves no binding. */
export function forEachMatch(left: Term, right: Term, bindings: Bindings, visit: () => void): void {
  left = valueOf(left, bindings);
  right = valueOf(right, bindings);
  if (mayBranch(left, right))
    return matchStructures(left as Structure, right as Structure, bindings, visit);
  const mark = bindings.mark();
  if (bindings.unify(left, 0, right, 0)) visit();
  bindings.undo(mark);
}

function valueOf(term: Term, bindings: Bindings): Term {
  return isVariable(term) ? (bindings.valueAt(term.slot) ?? term) : term;
}

function mayBranch(left: Term, right: Term): boolean {
  return isStructure(left) && isStructure(right) && !(left.ground && right.ground);
}

function matchStructures(
  left: Structure,
  right: Structure,
  bindings: Bindings,
  visit: () => void,
): void {
  if (left.functor !== right.functor) {
    const [one, other] = isOpenForm(left) ? [left, right] : [right, left];
    if (isApplication(one) && isAtomic(other) && one.args.length === other.args.length + 1)
      matchInOrder(one.args, [atom(other.functor.name), ...other.args], 0, bindings, visit);
    else if (isOpenForm(one) && !isApplication(one))
      forEachMatch(one.args[0]!, new Structure(NEGATION, [other]), bindings, visit);
  } else if (isUnordered(left.functor)) {
    matchSome(left.args, right.args, bindings, visit);
  } else {
    matchInOrder(left.args, right.args, 0, bindings, visit);
  }
}

function isOpenForm(term: Structure): boolean {
  return isApplication(term) || (hasFunctor(term, NEGATION) && isVariable(term.args[0]));
}

/** Only an argument that may match in several ways takes a level of the call stack. */
function matchInOrder(
  left: readonly Term[],
  right: readonly Term[],
  from: number,
  bindings: Bindings,
  visit: () => void,
): void {
  const mark = bindings.mark();
  let at = from;
  for (; at < left.length; at++) {
    const [one, other] = [valueOf(left[at]!, bindings), valueOf(right[at]!, bindings)];
    // A variable stands for a member of a set, never for the set.
    if (isSet(one) !== isSet(other)) break;
    if (mayBranch(one, other)) {
      matchStructures(one as Structure, other as Structure, bindings, () =>
        matchInOrder(left, right, at + 1, bindings, visit),
      );
      break;
    }
    if (!bindings.unify(one, 0, other, 0)) break;
  }
  if (at === left.length) visit();
  bindings.undo(mark);
}

/** Each of the wanted takes a different one of the given. */
function matchSome(
  wanted: readonly Term[],
  given: readonly Term[],
  bindings: Bindings,
  visit: () => void,
  isDone: () => boolean = () => false,
): void {
  const taken = new Set<number>();
  // A member that stands on both sides takes itself, so only the rest are searched for.
  const placeOf =
    wanted.length > FEW
      ? placesIn(given)
      : (term: Term): number => given.findIndex((each, at) => !taken.has(at) && equal(each, term));
  const open = wanted.filter((each) => {
    const at = isGround(each) ? placeOf(each) : -1;
    if (at >= 0) taken.add(at);
    return at < 0;
  });
  const matchFrom = (next: number): void => {
    if (next === open.length) return visit();
    for (let at = 0; at < given.length && !isDone(); at++) {
      if (taken.has(at)) continue;
      taken.add(at);
      forEachMatch(open[next]!, given[at]!, bindings, () => matchFrom(next + 1));
      taken.delete(at);
    }
  };
  matchFrom(0);
}

/** Gives a place of a term that it has not given before, or -1. */
function placesIn(terms: readonly Term[]): (term: Term) => number {
  const places = new TermMap<number[]>();
  for (const [at, each] of terms.entries()) places.set(each, [...(places.get(each) ?? []), at]);
  return (term) => places.get(term)?.pop() ?? -1;
}

/** The first so many instances of a pattern that say part of what a proposition about sets says. */
export function reductions(
  pattern: Structure,
  whole: Structure,
  bindings: Bindings,
  most: number,
): Structure[] {
  const found: Structure[] = [];
  if (
    !isPlural(whole) ||
    pattern.functor.name !== whole.functor.name ||
    pattern.args.length !== whole.args.length
  )
    return found;
  const places = [...whole.args.keys()].filter((at) => !equal(pattern.args[at]!, whole.args[at]!));
  const reduceFrom = (next: number): void => {
    const at = places[next];
    if (at === undefined) found.push(normalised(bindings.instance(pattern)) as Structure);
    else
      matchSome(
        elementsOf(pattern.args[at]!),
        elementsOf(whole.args[at]!),
        bindings,
        () => reduceFrom(next + 1),
        () => found.length >= most,
      );
  };
  reduceFrom(0);
  return found;
}

/** Whether every instance of `specific` is one of `general`, going by their written order. */
export function subsumes(
  general: Term,
  specific: Term,
  values: (Term | undefined)[] = [],
): boolean {
  if (isVariable(general))
    return !isSet(specific) && equal((values[general.slot] ??= specific), specific);
  if (!isStructure(general) || general.ground) return equal(general, specific);
  return (
    hasFunctor(specific, general.functor) &&
    general.args.every((each, at) => subsumes(each, specific.args[at]!, values))
  );
}
