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
  predication,
} from "./formula.js";
import { NEGATION } from "./literal.js";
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

/** Calls `visit` under each unifier of two terms of base 0. It leaves no binding. */
export function forEachMatch(left: Term, right: Term, bindings: Bindings, visit: () => void): void {
  if (isVariable(left)) left = bindings.valueAt(left.slot) ?? left;
  if (isVariable(right)) right = bindings.valueAt(right.slot) ?? right;
  if (isStructure(left) && isStructure(right) && !(left.ground && right.ground))
    return matchStructures(left, right, bindings, visit);
  const mark = bindings.mark();
  if (bindings.unify(left, 0, right, 0)) visit();
  bindings.undo(mark);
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

function matchInOrder(
  left: readonly Term[],
  right: readonly Term[],
  at: number,
  bindings: Bindings,
  visit: () => void,
): void {
  if (at === left.length) return visit();
  // A variable stands for a member of a set, never for the set.
  if (isSet(left[at]) !== isSet(right[at])) return;
  forEachMatch(left[at]!, right[at]!, bindings, () =>
    matchInOrder(left, right, at + 1, bindings, visit),
  );
}

/** Each of the wanted takes a different one of the given. */
function matchSome(
  wanted: readonly Term[],
  given: readonly Term[],
  bindings: Bindings,
  visit: () => void,
): void {
  const [first, ...rest] = wanted;
  if (first === undefined) return visit();
  const same = isGround(first) ? given.findIndex((each) => equal(each, first)) : -1;
  for (const at of same >= 0 ? [same] : given.keys())
    forEachMatch(first, given[at]!, bindings, () =>
      matchSome(rest, rest.length > 0 ? given.toSpliced(at, 1) : [], bindings, visit),
    );
}

/** The instances of a pattern that say part of what a proposition about sets says. */
export function reductions(pattern: Structure, whole: Structure, bindings: Bindings): Structure[] {
  const found: Structure[] = [];
  const reduceFrom = (at: number): void => {
    if (at === pattern.args.length) found.push(normalised(bindings.instance(pattern)) as Structure);
    else
      matchSome(elementsOf(pattern.args[at]!), elementsOf(whole.args[at]!), bindings, () =>
        reduceFrom(at + 1),
      );
  };
  if (
    isPlural(whole) &&
    pattern.functor.name === whole.functor.name &&
    pattern.args.length === whole.args.length
  )
    reduceFrom(0);
  return found;
}

/** What a proposition about sets says of each choice of their members. */
export function singulars({ functor, args }: Structure): Structure[] {
  const choices = args.reduce(
    (rows: Term[][], each) =>
      rows.flatMap((row) => elementsOf(each).map((member) => [...row, member])),
    [[]],
  );
  return choices.map((row) => predication(atom(functor.name), row));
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
