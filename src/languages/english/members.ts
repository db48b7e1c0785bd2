/* What a number of things tells of the things themselves: whoever has 3 dogs has a dog, and whoever has 0 has none. */
import { isWitness } from "../../explain/wording/lexicon.js";
import { amount } from "../../logic/amounts.js";
import { bound, denial, EXISTS, isAtomic, isBound, partsOf } from "../../logic/formula.js";
import { listOf } from "../../logic/list.js";
import { equal, Structure, type Term } from "../../logic/term.js";
import type { Quantity } from "./constituents.js";
import { and, conjuncts, type Discourse } from "./discourse.js";
import { implication } from "./literals.js";

const MEMBER = bound("member");

/** Whether it stands for any one of a number of things, and so is none to count, name or act on. */
export function isOneOfMany(term: Term): boolean {
  return isWitness(term) && term.functor.name.startsWith("some-member-");
}

/** Gives back `said`. What follows from it is told as a rule, so that it goes when the number is corrected. */
export function withMembers(discourse: Discourse, quantity: Quantity, said: Term): Term {
  const { comparator = "=", count, unit, nominal } = quantity;
  const isSome = !comparator.startsWith("<") && count >= (comparator === ">" ? 0 : 1);
  // "Gave 0 apples to Ann" is also stored without Ann, and does not deny that any were given.
  const isNone = count === 0 && comparator === "=" && isAtomic(said);
  const isStated = discourse.mood === "asserted" && !discourse.isNegated;
  if (!isStated || !nominal?.isPlain || !(isSome || isNone)) return said;
  const value = amount(count, unit, comparator);
  const such = discourse.apart(() => nominal.conditions(discourse, MEMBER));
  for (const fact of conjuncts(said).filter(isAtomic)) {
    const args = fact.args.map((each) => (equal(each, value) ? MEMBER : each));
    if (!args.includes(MEMBER)) continue;
    const ofOne = new Structure(fact.functor, args);
    const some = new Structure(EXISTS, [listOf([MEMBER]), and([...such, ofOne])]);
    const variables = [...new Set(partsOf(fact).filter(isBound))];
    discourse.naming.presupposed.push(implication(variables, [fact], isSome ? some : denial(some)));
  }
  return said;
}
