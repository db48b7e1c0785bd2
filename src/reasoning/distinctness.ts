/* The unique variable binding rule: different variables never stand for the same term. */
import type { Bindings } from "../logic/bindings.js";
import { equal, isGround, type Term } from "../logic/term.js";
import { anonymous } from "../logic/variables.js";
import type { Transformer } from "./transformer.js";

/** Two terms that must never become the same. */
export type Pair = readonly [Term, Term];

export const NO_PAIRS: readonly Pair[] = [];

/** A quick test, which goes by the values that are known so far. */
export function isDistinct({ distinct }: Transformer, bindings: Bindings): boolean {
  for (const group of distinct) {
    for (let i = 1; i < group.length; i++) {
      const value = bindings.valueAt(group[i]!);
      if (value === undefined) continue;
      for (let j = 0; j < i; j++) {
        const other = bindings.valueAt(group[j]!);
        if (other !== undefined && equal(value, other)) return false;
      }
    }
  }
  return true;
}

export function areApart(pairs: readonly Pair[], bindings: Bindings): boolean {
  return pairs.every(([one, other]) => !equal(bindings.resolve(one), bindings.resolve(other)));
}

/** The pairs that further values could still make the same. Undefined if one is the same already. */
export function openPairs(
  { distinct }: Transformer,
  inherited: readonly Pair[],
  bindings: Bindings,
): readonly Pair[] | undefined {
  if (inherited.length === 0 && areGround(distinct, bindings)) return NO_PAIRS;
  const own = distinct.flatMap((group) =>
    group.flatMap((slot, at) =>
      group.slice(0, at).map((other): Pair => [anonymous(slot), anonymous(other)]),
    ),
  );
  const pairs = [...inherited, ...own].map(([one, other]): Pair => [
    bindings.resolve(one),
    bindings.resolve(other),
  ]);
  if (pairs.some(([one, other]) => equal(one, other))) return undefined;
  return pairs.filter((pair) => !pair.every(isGround));
}

function areGround(groups: Transformer["distinct"], bindings: Bindings): boolean {
  for (const group of groups) {
    for (const slot of group) {
      const value = bindings.valueAt(slot);
      if (value === undefined || !isGround(value)) return false;
    }
  }
  return true;
}
