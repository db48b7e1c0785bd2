/* Ties the grammar together, by giving each category that `constituents.ts` declares its rule. */
import { INNER_CLAUSE } from "./clauses.js";
import { INNER_RULE, OBJECT, POSTMODIFIER, RELATIVE, THAT_CLAUSE } from "./constituents.js";
import type { Grammar, Rule } from "./parsing.js";
import { AFTER_NOUN } from "./postmodifiers.js";
import { predicate } from "./predicates.js";
import { RULE } from "./statements.js";
import { SIMPLE_THING } from "./things.js";

export const GRAMMAR: Grammar = new Map<Rule<unknown>, Rule<unknown>>([
  [THAT_CLAUSE, INNER_CLAUSE],
  [INNER_RULE, RULE],
  [RELATIVE.singular, predicate("singular")],
  [RELATIVE.plural, predicate("plural")],
  [OBJECT, SIMPLE_THING],
  [POSTMODIFIER, AFTER_NOUN],
]);
