/* Numbers with units, bounds on them, and comparisons between them. */
import {
  functor,
  type Functor,
  hasFunctor,
  isGround,
  isStructure,
  Structure,
  type Term,
  equal,
} from "./term.js";

/** A number or a bound, and its unit as a string in the plural: `amount(3, "eggs")`. */
export const AMOUNT = functor("amount", 2);
/** Things that are spoken of together, and not one by one: `group("cats")`. */
export const GROUP = functor("group", 1);
/** That there is this amount of something. */
export const THERE_ARE = functor("there_are", 1);

export type Comparator = "<" | "<=" | "=" | ">=" | ">";

const COMPARISON = "#comparison";
const OPPOSITES: Readonly<Record<string, string>> = {
  "<": ">=",
  "<=": ">",
  ">=": "<",
  ">": "<=",
  "=": "\\==",
  "\\==": "=",
};

/** Each stands for a number that is known only to be so: `at_most(5)`. */
export const BOUNDS = new Map<Functor, Comparator>([
  [functor("less_than", 1), "<"],
  [functor("at_most", 1), "<="],
  [functor("at_least", 1), ">="],
  [functor("more_than", 1), ">"],
]);

export function amount(count: Term, unit: string | undefined, comparator: Comparator = "="): Term {
  const [bound] = [...BOUNDS].find(([, each]) => each === comparator) ?? [];
  const value = bound ? new Structure(bound, [count]) : count;
  return unit === undefined ? value : new Structure(AMOUNT, [value, unit]);
}

/** A formula that is worked out, and never believed. */
export function comparison(comparator: Comparator | "\\==", left: Term, right: Term): Structure {
  return new Structure(functor(comparator, 2, COMPARISON), [left, right]);
}

export function isComparison(term: Term): term is Structure & { readonly comparison: true } {
  return isStructure(term) && term.functor.namespace === COMPARISON;
}

export function oppositeOf(comparator: Comparator): Comparator {
  return OPPOSITES[comparator] as Comparator;
}

export function opposite({ functor: { name }, args }: Structure): Structure {
  return comparison(oppositeOf(name as Comparator), args[0]!, args[1]!);
}

/**
 * Whether a comparison holds for every value that its amounts allow. An amount with no unit is compared with
 * any other. Two that have different units are not, so neither that comparison nor its opposite holds.
 */
export function comparisonHolds(comparator: string, left: Term, right: Term): boolean {
  const [one, other] = [intervalOf(left), intervalOf(right)];
  if (!one || !other)
    return comparator === "\\==" && isGround(left) && isGround(right) && !equal(left, right);
  if (one.unit !== undefined && other.unit !== undefined && one.unit !== other.unit) return false;
  const isAtMost = (a: Interval, b: Interval): boolean => a.high <= b.low;
  const isBelow = (a: Interval, b: Interval): boolean =>
    a.high < b.low || (a.high === b.low && (a.isOpen || b.isOpen));
  if (comparator === "<") return isBelow(one, other);
  if (comparator === ">") return isBelow(other, one);
  if (comparator === "<=") return isAtMost(one, other);
  if (comparator === ">=") return isAtMost(other, one);
  if (comparator === "=") return isAtMost(one, other) && isAtMost(other, one);
  return isBelow(one, other) || isBelow(other, one);
}

interface Interval {
  readonly low: number;
  readonly high: number;
  /** Whether its finite end is left out. */
  readonly isOpen: boolean;
  readonly unit: Term | undefined;
}

function intervalOf(term: Term, unit?: Term): Interval | undefined {
  if (typeof term === "number") return { low: term, high: term, isOpen: false, unit };
  if (!isStructure(term)) return undefined;
  if (hasFunctor(term, AMOUNT)) return intervalOf(term.args[0]!, term.args[1]);
  const [comparator, limit] = [BOUNDS.get(term.functor), term.args[0]];
  if (!comparator || typeof limit !== "number") return undefined;
  const [low, high] = comparator.startsWith("<") ? [-Infinity, limit] : [limit, Infinity];
  return { low, high, isOpen: comparator.length === 1, unit };
}
