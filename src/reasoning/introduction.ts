/* The ways to prove a compound goal from its parts. There is none for a disjunction or a universal. */
import { boundsOf, denial, EXISTS, NONDERIVABLE } from "../logic/formula.js";
import { NEGATION } from "../logic/literal.js";
import { hasFunctor, type Structure } from "../logic/term.js";
import { slotCount } from "../logic/variables.js";
import { conditionsFor, Slots, withLocalsClosed } from "./conditions.js";
import { type Condition, onDemand, premise, type Transformer } from "./transformer.js";

/** The goal's variables must be numbered from 0. */
export function introductions(goal: Structure): Transformer[] {
  const slots = new Slots(slotCount(goal));
  return alternatives(goal, slots).map((each) =>
    onDemand(goal, withLocalsClosed(each, [goal]), slots.count),
  );
}

function alternatives(goal: Structure, slots: Slots): Condition[][] {
  if (goal.functor === EXISTS) return [conditionsFor(goal, slots)];
  if (goal.functor === NEGATION && hasFunctor(goal.args[0], NONDERIVABLE))
    return [[premise(goal.args[0].args[0]!)]];
  const [least, most, operands] = boundsOf(goal) ?? [];
  if (!operands) return [];
  if (least === operands.length || most === 0) return [conditionsFor(goal, slots)];
  const isNand = least === 0 && most === operands.length - 1;
  return isNand ? operands.map((each) => conditionsFor(denial(each), slots)) : [];
}
