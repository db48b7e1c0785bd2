/* Why a ground task has no plan, where that shows even if a literal, positive or negative, holds for ever once it has held. */
import type { Grounding } from "./grounding.js";
import { atomOf, type GroundOperator, isNegative, negative, positive } from "./task.js";

const LONGEST_CHAIN = 100;

interface Achiever {
  readonly operator: GroundOperator | undefined;
  readonly condition: readonly number[];
  readonly effects: readonly number[];
}

/**
 * A chain of literals that cannot be reached, each with the operator that needs it to give the one before. The first
 * is needed for the goal. The result is undefined if the goal can be reached in this way.
 */
export function groundLacks(
  { atomCount, axioms }: Grounding,
  operators: readonly GroundOperator[],
  initial: readonly number[],
  goal: number,
): { readonly operator: GroundOperator | undefined; readonly literal: number }[] | undefined {
  const isReached = new Uint8Array(2 * atomCount).map((_, literal) => Number(isNegative(literal)));
  for (const atom of initial) [isReached[positive(atom)], isReached[negative(atom)]] = [1, 0];
  let barred: Achiever[] = [
    ...axioms.map(({ condition, literal }) => ({
      operator: undefined,
      condition,
      effects: [literal],
    })),
    ...operators.flatMap((operator) => [
      { operator, condition: operator.precondition, effects: operator.effects },
      ...operator.conditionalEffects.map(({ condition, literal }) => ({
        operator,
        condition: [...operator.precondition, ...condition],
        effects: [literal],
      })),
    ]),
  ];
  const unmet = ({ condition }: Achiever): number[] => condition.filter((each) => !isReached[each]);
  for (let count = Infinity; barred.length < count && !isReached[positive(goal)];) {
    count = barred.length;
    barred = barred.filter(({ condition, effects }) => {
      if (condition.some((each) => !isReached[each])) return true;
      for (const each of effects) isReached[each] = 1;
      return false;
    });
  }
  if (isReached[positive(goal)]) return undefined;
  const lacks = [];
  const seen = new Set([goal]);
  for (let wanted = positive(goal); lacks.length < LONGEST_CHAIN;) {
    const [nearest] = barred
      .filter(
        (each) =>
          each.effects.includes(wanted) && !unmet(each).some((one) => seen.has(atomOf(one))),
      )
      .sort((one, other) => unmet(one).length - unmet(other).length);
    if (nearest === undefined) break;
    wanted = unmet(nearest)[0]!;
    seen.add(atomOf(wanted));
    lacks.push({ operator: nearest.operator, literal: wanted });
  }
  return lacks;
}
