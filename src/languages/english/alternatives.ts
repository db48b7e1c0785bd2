/* A rule's conditions as several sets, of which any one will do. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { andor, boundsOf, EXISTS, partsOf } from "../../logic/formula.js";
import { hasFunctor, Structure, type Term } from "../../logic/term.js";

const MOST_ALTERNATIVES = 256;

/**
 * A disjunction of literals can be a condition as it is. One that binds a variable, or shares one that is bound inside
 * the conditions, cannot, so each of its members gets a rule of its own.
 */
export function alternativesOf(conditions: readonly Term[], isInside = false): Term[][] {
  return conditions.reduce<Term[][]>(
    (sets, condition) => {
      const ways = waysToMeet(condition, isInside);
      if (sets.length * ways.length > MOST_ALTERNATIVES)
        throw new ProgramError("this rule can be met in too many ways", {
          fix: "Split it into smaller rules.",
        });
      return sets.flatMap((set) => ways.map((way) => [...set, ...way]));
    },
    [[]],
  );
}

function waysToMeet(condition: Term, isInside: boolean): Term[][] {
  if (hasFunctor(condition, EXISTS))
    return waysToMeet(condition.args[1]!, true).map((way) => [
      new Structure(EXISTS, [condition.args[0]!, andor(way.length, way.length, way)]),
    ]);
  const [least, most, operands] = boundsOf(condition) ?? [];
  if (!operands || most !== operands.length) return [[condition]];
  if (least === most) return alternativesOf(operands, isInside);
  const isOpen = isInside || partsOf(condition).some((part) => hasFunctor(part, EXISTS));
  return least === 1 && isOpen
    ? operands.flatMap((each) => waysToMeet(each, isInside))
    : [[condition]];
}
