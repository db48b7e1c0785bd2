/* The ways to prove a compound goal from its parts, or a proposition about sets from one about larger sets. */
import { OutOfBudget } from "../kernel/limits.js";
import { Bindings } from "../logic/bindings.js";
import {
  boundsOf,
  denial,
  elementsOf,
  EXISTS,
  isPlural,
  isSet,
  NONDERIVABLE,
} from "../logic/formula.js";
import { NEGATION } from "../logic/literal.js";
import { reductions } from "../logic/matching.js";
import { hasFunctor, Structure, type Term } from "../logic/term.js";
import { slotCount } from "../logic/variables.js";
import { conditionsFor, Slots, withLocalsClosed } from "./conditions.js";
import { type Condition, premise, type Procedure, type Rule, rule } from "./engine/rule.js";

const MOST_PARTS = 2_000_000;

/** There is none for a disjunction or a universal. */
export function introductions(goal: Structure): Rule[] {
  const slots = new Slots(slotCount(goal));
  return alternatives(goal, slots).map((each) =>
    rule({ head: goal, conditions: withLocalsClosed(each, [goal]), use: "backward" }),
  );
}

/** Gives the instances of a pattern that say part of what a proposition about sets says. */
export class Reduction implements Procedure {
  constructor(private readonly pattern: Structure) {}

  values([whole]: readonly Term[]): readonly Term[] {
    const { pattern } = this;
    const parts = reductions(
      pattern,
      whole as Structure,
      new Bindings(slotCount(pattern)),
      MOST_PARTS + 1,
    );
    if (parts.length <= MOST_PARTS) return parts;
    throw tooManyParts();
  }
}

/** Refuses to run a proposition about sets forward if it says too many things. */
export function checkParts({ args }: Structure): void {
  if (args.reduce((count: number, each) => count * elementsOf(each).length, 1) > MOST_PARTS)
    throw tooManyParts();
}

function tooManyParts(): OutOfBudget {
  const fix = "Ask about particular members, or use smaller sets.";
  return new OutOfBudget("the number of parts of one proposition about sets", MOST_PARTS, fix);
}

function alternatives(goal: Structure, slots: Slots): Condition[][] {
  if (isPlural(goal) && goal.args.some(isSet)) {
    const whole = new Structure(
      goal.functor,
      goal.args.map(() => slots.fresh("_")),
    );
    const procedure = new Reduction(goal);
    return [
      [
        { kind: "premise", term: whole, bindsSets: true },
        { kind: "computation", procedure, inputs: [whole], result: goal },
      ],
    ];
  }
  if (goal.functor === EXISTS) return [conditionsFor(goal, slots)];
  if (goal.functor === NEGATION && hasFunctor(goal.args[0], NONDERIVABLE))
    return [[premise(goal.args[0].args[0]!)]];
  const [least, most, operands] = boundsOf(goal) ?? [];
  if (!operands) return [];
  if (least === operands.length || most === 0) return [conditionsFor(goal, slots)];
  const isNand = least === 0 && most === operands.length - 1;
  return isNand ? operands.map((each) => conditionsFor(denial(each), slots)) : [];
}
