/* Amounts in English. */
import { AMOUNT, BOUNDS, GROUP } from "../../logic/amounts.js";
import { hasFunctor, isStructure, type Term } from "../../logic/term.js";
import { singularOf } from "./morphology.js";

/** The unit that each sign stands for. */
export const CURRENCIES = new Map([
  ["$", "dollars"],
  ["£", "pounds"],
  ["€", "euros"],
  ["¥", "yen"],
]);

/** "3 eggs", "at most 5". Undefined unless the term is an amount, a bound or a group. */
export function amountInWords(term: Term): string | undefined {
  if (!isStructure(term)) return undefined;
  const [count, unit] = term.args;
  if (term.functor === GROUP && typeof count === "string") return count;
  if (BOUNDS.has(term.functor) && typeof count === "number")
    return `${term.functor.name.replace("_", " ")} ${count}`;
  if (!hasFunctor(term, AMOUNT) || typeof unit !== "string") return undefined;
  const number = typeof count === "number" ? String(count) : (amountInWords(count!) ?? "some");
  return `${number} ${count === 1 ? (singularOf(unit) ?? unit) : unit}`;
}

/** Whether it takes a plural verb. */
export function isSeveral(term: Term): boolean {
  return hasFunctor(term, GROUP) || (hasFunctor(term, AMOUNT) && term.args[0] !== 1);
}
