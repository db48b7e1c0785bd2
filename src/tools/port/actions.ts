/* The actions that agents ask of their environment. */
import {
  isInternalAction,
  isLiteral,
  PLAN,
  planParts,
  RELATIONS,
  SEQUENCE,
} from "../../languages/agentspeak/forms.js";
import { BLOCKS } from "../../languages/agentspeak/survey.js";
import { charactersOf } from "../../logic/names.js";
import { isStructure, isVariable, type Term } from "../../logic/term.js";
import type { Item } from "../../program/program.js";
import type { Inventory } from "./inventory.js";
import { grouped, partsOf, type Use } from "./skeleton.js";

/**
 * Their calls, by name. Where a step is a variable, they include what its plan sets that to, and any literal
 * that is passed about under one of the names that the Java tests for.
 */
export function actionsOf(inventory: Inventory, inJava: readonly string[]): Map<string, Use[]> {
  const items = [...new Set(inventory.programs.flatMap((each) => each.items))];
  const open = items.filter((each) => variableStepsOf(each).size > 0);
  const isMeant = (as: string, term: Term): boolean =>
    as === "action" ||
    (as === "data" && open.length > 0 && isStructure(term) && inJava.includes(term.functor.name));
  const calls = [
    ...inventory.mentions.filter(({ as, term }) => isMeant(as, term)),
    ...open.flatMap((item) => valuesOfSteps(item).map((term) => ({ term, span: item.span }))),
  ].flatMap(({ term, span }) => (isLiteral(term) && !isInternalAction(term) ? { term, span } : []));
  const byName = grouped(calls, ({ term }) => charactersOf(term.functor.name));
  for (const name of ["true", "false", "~"]) byName.delete(name);
  return byName;
}

/** Their slots. A variable at the end of a body stands for all the rest of it, or for the whole. */
function variableStepsOf({ kind, form }: Item): Set<number> {
  const steps = (kind === "plan" ? partsOf(form) : []).flatMap((each) => {
    if (each.functor === PLAN) return planParts(each).body;
    if (BLOCKS.test(each.functor.name)) return each.args.slice(1);
    return each.functor === SEQUENCE ? each.args : [];
  });
  return new Set(steps.filter(isVariable).map(({ slot }) => slot));
}

function valuesOfSteps(item: Item): Term[] {
  const slots = variableStepsOf(item);
  return partsOf(item.form).flatMap(({ functor, args: [left, right] }) =>
    functor === RELATIONS.get("=") && isVariable(left) && slots.has(left.slot) ? right! : [],
  );
}
