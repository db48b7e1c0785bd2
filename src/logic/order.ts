/*
 * The standard order of terms: numbers, strings, lists, literals, variables. Literals go by
 * namespace, name, sign, arguments, arity and annotations.
 */
import { isList } from "./list.js";
import { atomOf, isNegative } from "./literal.js";
import type { Structure, Term } from "./term.js";

export function compare(left: Term, right: Term): number {
  // Looping on the last argument keeps long lists off the call stack.
  while (left !== right) {
    const byKind = rank(left) - rank(right);
    if (byKind !== 0) return byKind;
    if (typeof left !== "object" || typeof right !== "object") return ascending(left, right);
    if (left.kind === "variable" || right.kind === "variable") {
      return (left as { slot: number }).slot - (right as { slot: number }).slot;
    }
    const last = left.args.length - 1;
    const isPlain =
      left.functor === right.functor && last >= 0 && left.annotations === right.annotations;
    if (!isPlain) return compareLiterals(left, right);
    for (let i = 0; i < last; i++) {
      const byArgument = compare(left.args[i]!, right.args[i]!);
      if (byArgument !== 0) return byArgument;
    }
    left = left.args[last]!;
    right = right.args[last]!;
  }
  return 0;
}

/** The terms in order, each once. */
export function sortedSet(terms: readonly Term[]): Term[] {
  return terms
    .toSorted(compare)
    .filter((term, i, sorted) => i === 0 || compare(sorted[i - 1]!, term) !== 0);
}

function rank(term: Term): number {
  if (typeof term !== "object") return typeof term === "number" ? 0 : 1;
  return term.kind === "variable" ? 4 : isList(term) ? 2 : 3;
}

function compareLiterals(left: Structure, right: Structure): number {
  const [one, other] = [atomOf(left), atomOf(right)];
  return (
    ascending(one.functor.namespace, other.functor.namespace) ||
    ascending(
      one.functor.spelling ?? one.functor.name,
      other.functor.spelling ?? other.functor.name,
    ) ||
    ascending(one.functor.name, other.functor.name) ||
    Number(isNegative(left)) - Number(isNegative(right)) ||
    compareSequences(one.args, other.args) ||
    compareSequences(left.annotations?.items ?? [], right.annotations?.items ?? [])
  );
}

function compareSequences(left: readonly Term[], right: readonly Term[]): number {
  for (let i = 0; i < left.length && i < right.length; i++) {
    const order = compare(left[i]!, right[i]!);
    if (order !== 0) return order;
  }
  return left.length - right.length;
}

/** NaN comes after all other numbers. */
function ascending(left: Term, right: Term): number {
  if (left < right) return -1;
  return left > right ? 1 : Number(Number.isNaN(left)) - Number(Number.isNaN(right));
}
