/* A number that a sentence gives in place of an earlier one: "Her temperature is now 37." */
import type { Agent } from "../../agent/agent.js";
import { lexiconOf } from "../../explain/wording/lexicon.js";
import { ALL, isAtomic } from "../../logic/formula.js";
import { equal, hasFunctor, isStructure, type Structure, type Term } from "../../logic/term.js";
import type { Token } from "./tokens.js";

/** Each says that an attribute has a new value. */
export const CHANGES = "dropped fallen risen changed increased decreased"
  .split(" ")
  .concat("gone up", "gone down")
  .map((verb) => `has ${verb} to`);

const CUE =
  /^(now|actually|correction|sorry|pardon|dropped|fallen|risen|gone|changed|(in|de)creased)$/;

/** What the agent was told that differs from one of these in a number alone, if the sentence says that it has changed. */
export function superseded(
  agent: Agent,
  formulas: readonly Term[],
  tokens: readonly Token[],
): Structure[] {
  if (!tokens.some(({ word }) => CUE.test(word))) return [];
  const isState = (formula: Term): formula is Structure => {
    if (!isAtomic(formula)) return hasFunctor(formula, ALL);
    // That Ann has now paid 5 does not undo an earlier payment.
    const { isPast, isTimed } = lexiconOf(agent).phrasingOf("predicate", formula) ?? {};
    return !isPast && !isTimed && formula.args.length === 2 && !hasNumber(formula.args[0]!);
  };
  const news = formulas.filter(isState).filter(hasNumber);
  if (news.length === 0) return [];
  return agent.beliefs
    .allStored()
    .filter(({ isDerived }) => !isDerived)
    .map(({ literal }) => literal)
    .filter((old) => !formulas.some((each) => equal(each, old)))
    .filter((old) => news.some((each) => differences(each, old) === 1));
}

function hasNumber(term: Term): boolean {
  return typeof term === "number" || (isStructure(term) && term.args.some(hasNumber));
}

/** How many of their numbers differ; Infinity if anything else does. */
function differences(one: Term, other: Term): number {
  if (typeof one === "number" && typeof other === "number") return Number(one !== other);
  if (!isStructure(one) || !hasFunctor(other, one.functor)) return equal(one, other) ? 0 : Infinity;
  return one.args.reduce<number>((sum, each, at) => sum + differences(each, other.args[at]!), 0);
}
