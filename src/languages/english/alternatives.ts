/* A rule's conditions as several sets, of which any one will do. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { andor, boundsOf, EXISTS, NONDERIVABLE } from "../../logic/formula.js";
import { hasFunctor, Structure, type Term } from "../../logic/term.js";

const MOST_ALTERNATIVES = 256;

/** A disjunction is believed only if it was told, and not because one of its members is, so each member gets a rule. */
export function alternativesOf(conditions: readonly Term[]): Term[][] {
  return conditions.reduce<Term[][]>(
    (sets, condition) => {
      const ways = waysToMeet(condition);
      if (sets.length * ways.length > MOST_ALTERNATIVES)
        throw new ProgramError("this rule can be met in too many ways", {
          fix: "Split it into smaller rules.",
        });
      return sets.flatMap((set) => ways.map((way) => [...set, ...way]));
    },
    [[]],
  );
}

/** Formulas of which the condition holds if any one does. */
export function disjunctsOf(condition: Term): Term[] {
  return alternativesOf([condition]).map((way) => andor(way.length, way.length, way));
}

function waysToMeet(condition: Term): Term[][] {
  if (hasFunctor(condition, NONDERIVABLE))
    return [disjunctsOf(condition.args[0]!).map((each) => new Structure(NONDERIVABLE, [each]))];
  if (hasFunctor(condition, EXISTS))
    return waysToMeet(condition.args[1]!).map((way) => [
      new Structure(EXISTS, [condition.args[0]!, andor(way.length, way.length, way)]),
    ]);
  const [least, most, operands] = boundsOf(condition) ?? [];
  if (!operands || most !== operands.length) return [[condition]];
  if (least === most) return alternativesOf(operands);
  return least === 1 ? operands.flatMap((each) => waysToMeet(each)) : [[condition]];
}
