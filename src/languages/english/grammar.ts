/* Ties the grammar together, by giving each category that `constituents.ts` declares its rule. */
import { INNER_CLAUSE } from "./clauses.js";
import { INNER_RULE, LOCATION, RELATIVE, THAT_CLAUSE } from "./constituents.js";
import type { Grammar, Rule } from "./parsing.js";
import { located, predicate } from "./predicates.js";
import { RULE } from "./statements.js";

export const GRAMMAR: Grammar = new Map<Rule<unknown>, Rule<unknown>>([
  [THAT_CLAUSE, INNER_CLAUSE],
  [INNER_RULE, RULE],
  [RELATIVE.singular, predicate("singular")],
  [RELATIVE.plural, predicate("plural")],
  [LOCATION, located],
]);
