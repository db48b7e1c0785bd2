/* Formulas as the conditions of rules. */
import { comparisonHolds, isComparison } from "../logic/amounts.js";
import {
  boundBy,
  boundsOf,
  closure,
  denial,
  EXISTS,
  NONDERIVABLE,
  substitute,
} from "../logic/formula.js";
import { hasFunctor, Structure, type Term, variable, type Variable } from "../logic/term.js";
import { type Condition, premise, type Procedure, slotsOf } from "./engine/rule.js";

/** Hands out the variables of one formula's rules. */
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

/** Has a value only if its two inputs compare so. */
export class Comparing implements Procedure {
  constructor(private readonly comparator: string) {}

  values([left, right]: readonly Term[]): readonly Term[] {
    return comparisonHolds(this.comparator, left!, right!) ? [0] : [];
  }
}

/** What it takes for a formula to hold. Conjunctions and existentials are taken apart. */
export function conditionsFor(formula: Term, slots: Slots): Condition[] {
  if (hasFunctor(formula, EXISTS))
    return conditionsFor(slots.open(formula, [formula.args[1]!]).parts[0]!, slots);
  if (isComparison(formula)) {
    const procedure = new Comparing(formula.functor.name);
    return [{ kind: "computation", procedure, inputs: formula.args, result: 0 }];
  }
  const [least, most, operands] = boundsOf(formula) ?? [];
  if (operands && least === operands.length)
    return operands.flatMap((each) => conditionsFor(each, slots));
  if (operands && most === 0) return operands.flatMap((each) => conditionsFor(denial(each), slots));
  return [premise(formula)];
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
    if (each.kind !== "premise" || !hasFunctor(each.term, NONDERIVABLE)) return each;
    return premise(
      new Structure(NONDERIVABLE, [
        closure(EXISTS, each.term.args[0]!, (slot) => !shared.has(slot)),
      ]),
    );
  });
}

export function premisesOf(conditions: readonly Condition[]): Term[] {
  return conditions.flatMap((each) => (each.kind === "computation" ? [] : [each.term]));
}
