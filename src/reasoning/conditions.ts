/* Formulas as the conditions of transformers. */
import { ProgramError } from "../kernel/diagnostic.js";
import {
  boundBy,
  boundsOf,
  closure,
  denial,
  EXISTS,
  NONDERIVABLE,
  substitute,
} from "../logic/formula.js";
import { listOf } from "../logic/list.js";
import { hasFunctor, Structure, type Term, variable, type Variable } from "../logic/term.js";
import { variablesOf } from "../logic/variables.js";
import { type Condition, premise } from "./transformer.js";

const MOST_SUBSETS = 10_000;

/** Hands out the variables of one formula's transformers. */
export class Slots {
  constructor(public count = 0) {}

  fresh(name: string): Variable {
    return variable(name, this.count++);
  }

  /** Parts of a quantified formula, with new variables in place of those that it binds. */
  open(quantified: Structure, parts: readonly Term[]): { variables: Variable[]; parts: Term[] } {
    const values = new Map(
      boundBy(quantified).map((each) => [each, this.fresh((each as Structure).functor.name)]),
    );
    return {
      variables: [...values.values()],
      parts: parts.map((each) => substitute(each, values)),
    };
  }
}

/** What it takes for a formula to hold. Conjunctions and existentials are taken apart. */
export function conditionsFor(formula: Term, slots: Slots): Condition[] {
  if (hasFunctor(formula, EXISTS))
    return conditionsFor(slots.open(formula, [formula.args[1]!]).parts[0]!, slots);
  const [least, most, operands] = boundsOf(formula) ?? [];
  if (operands && least === operands.length)
    return operands.flatMap((each) => conditionsFor(each, slots));
  if (operands && most === 0) return operands.flatMap((each) => conditionsFor(denial(each), slots));
  return [premise(formula)];
}

/** The alternative ways in which at least so many of some formulas can hold. */
export function atLeast(needed: number, formulas: readonly Term[], slots: Slots): Condition[][] {
  if (needed <= 0) return [[]];
  const shared = slotsOf(formulas[0] ?? 0).join();
  if (needed >= formulas.length || formulas.some((each) => slotsOf(each).join() !== shared)) {
    const found = subsets(formulas, needed, MOST_SUBSETS);
    if (!found)
      throw new ProgramError("this rule counts too many formulas that have different variables");
    return found.map((subset) => subset.flatMap((each) => conditionsFor(each, slots)));
  }
  const branches = formulas.map((each, member) => ({
    conditions: conditionsFor(each, slots),
    member,
  }));
  return [
    [{ kind: "quorum", needed, branches, group: listOf(variablesOf(formulas[0]!)), except: -1 }],
  ];
}

/** A variable that only `nonderivable` mentions asks whether there is any instance at all. */
export function withLocalsClosed(
  conditions: readonly Condition[],
  elsewhere: readonly Term[],
): Condition[] {
  const shared = new Set(
    [
      ...elsewhere,
      ...premisesOf(conditions).filter((each) => !hasFunctor(each, NONDERIVABLE)),
    ].flatMap(slotsOf),
  );
  return conditions.map((each) => {
    if (each.kind !== "premise" || !hasFunctor(each.pattern.term, NONDERIVABLE)) return each;
    return premise(
      new Structure(NONDERIVABLE, [
        closure(EXISTS, each.pattern.term.args[0]!, (slot) => !shared.has(slot)),
      ]),
    );
  });
}

export function premisesOf(conditions: readonly Condition[]): Term[] {
  return conditions.flatMap((each) => {
    if (each.kind === "quorum")
      return each.branches.flatMap((branch) => premisesOf(branch.conditions));
    return each.kind === "premise" ? [each.pattern.term] : [];
  });
}

export function slotsOf(term: Term): number[] {
  return [...new Set(variablesOf(term).map(({ slot }) => slot))].sort((a, b) => a - b);
}

/** Undefined if there are more than `most`. */
export function subsets<Item>(
  items: readonly Item[],
  size: number,
  most: number,
): Item[][] | undefined {
  if (size === items.length) return [[...items]];
  const found: Item[][] = [];
  const chosen = Array.from({ length: size }, (_, at) => at);
  while (size < items.length) {
    if (found.push(chosen.map((at) => items[at]!)) > most) return undefined;
    const last = chosen.findLastIndex((at, place) => at < items.length - size + place);
    if (last < 0) break;
    const start = chosen[last]! + 1;
    for (let place = last; place < size; place++) chosen[place] = start + place - last;
  }
  return found;
}
