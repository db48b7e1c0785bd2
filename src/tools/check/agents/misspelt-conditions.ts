/* The conditions of prohibitions that can never hold, because a predicate in them is misspelt. */
import { addIfNew } from "../../../kernel/sets.js";
import type { Span } from "../../../kernel/source.js";
import { FORMULA_PLACES } from "../../../languages/agentspeak/dependencies.js";
import {
  AND,
  FALSE,
  isInternalAction,
  isLiteral,
  NOT,
  OR,
  TRUE,
} from "../../../languages/agentspeak/forms.js";
import { partsOf } from "../../../logic/formula.js";
import { atomOf } from "../../../logic/literal.js";
import {
  type Functor,
  hasFunctor,
  isStructure,
  type Structure,
  type Term,
} from "../../../logic/term.js";
import { narrowed } from "../finding.js";
import { suggestion } from "../near-miss.js";

/** A prohibition or a rule, as it was written. */
export interface Clause {
  readonly form: Structure;
  readonly span: Span | undefined;
}

export interface Vocabulary {
  /** The predicates that the program states, concludes or adds. */
  readonly stated: readonly Pick<Functor, "name" | "arity">[];
  /** Whether a literal could come to hold in some other way. */
  readonly mayHold: (literal: Structure) => boolean;
}

export interface Misspelling {
  readonly predicate: Functor;
  readonly span: Span | undefined;
  readonly message: string;
  readonly fix: string;
}

/** Under one `not`, a slip forbids too much and soon shows. Those that forbid too little are found, also in the rules that are called. */
export function misspeltConditions(
  prohibitions: readonly Clause[],
  rules: readonly Clause[],
  { stated, mayHold }: Vocabulary,
): Misspelling[] {
  const found: Misspelling[] = [];
  const met = { positive: new Set<Functor>(), negative: new Set<Functor>() };
  const open = prohibitions.map((clause) => ({ clause, isPositive: true }));
  for (const { clause, isPositive: sign } of open)
    for (const [literal, isPositive] of literalsOf(clause.form.args[1]!, sign)) {
      const predicate = atomOf(literal).functor;
      const { name, arity } = predicate;
      if (addIfNew(isPositive ? met.positive : met.negative, predicate))
        for (const rule of rules) {
          const [head] = rule.form.args;
          if (isLiteral(head) && atomOf(head).functor === predicate)
            open.push({ clause: rule, isPositive });
        }
      if (!isPositive || stated.some((each) => each.name === name && each.arity === arity))
        continue;
      const fix = mayHold(literal) ? undefined : suggestion(name, arity, stated);
      const message = `nothing makes ${name}/${arity} true, so a prohibition that rests on it protects nothing`;
      if (fix)
        found.push({ predicate, span: clause.span && narrowed(clause.span, name), message, fix });
    }
  return found;
}

/** The literals that a formula asks of the beliefs, each with whether it stands under an even number of `not`. */
function literalsOf(formula: Term, isPositive: boolean): (readonly [Structure, boolean])[] {
  if (hasFunctor(formula, NOT)) return literalsOf(formula.args[0]!, !isPositive);
  if (hasFunctor(formula, AND) || hasFunctor(formula, OR))
    return formula.args.flatMap((each) => literalsOf(each, isPositive));
  if (formula === TRUE || formula === FALSE) return [];
  if (isLiteral(formula) && !isInternalAction(formula)) return [[formula, isPositive]];
  return partsOf(formula)
    .filter(isStructure)
    .flatMap(({ functor, args }) => {
      const inner = args[FORMULA_PLACES.get(functor.name) ?? -1];
      return inner === undefined ? [] : literalsOf(inner, isPositive);
    });
}
