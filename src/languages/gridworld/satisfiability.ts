import { USER } from "../../explain/wording/lexicon.js";
import { unifiable } from "../../logic/bindings.js";
import type { View } from "../../logic/goal.js";
import { atomOf, complement } from "../../logic/literal.js";
import { isStructure, type Structure, structure, type Term, variable } from "../../logic/term.js";
import type { RuleSet } from "../../reasoning/implication.js";
import { attitudeOf, KNOWS, THAT } from "../../reasoning/introspection.js";
import { instances } from "../../reasoning/solve.js";
import * as check from "../lisp/checks.js";
import { fromItems, toTerm } from "../lisp/terms.js";
import { Cons, type Value } from "../lisp/values.js";
import type { ActualDefinition } from "./definitions.js";
import { isEvaluable, unquoted } from "./evaluation.js";
import { isVariableName, request } from "./vocabulary.js";

/**
 * Makes a test of whether a literal could ever be true: it is so in one of the given states, or an
 * actual operator, a rule or the user could make it so. When in doubt, it could.
 */
export function satisfiability(
  states: readonly View[],
  actuals: readonly ActualDefinition[],
  { rules }: RuleSet,
): (pattern: Structure) => boolean {
  let slots = 0;
  const anything = (): Term => variable("_", slots++);
  const loosened = (value: Value): Term => {
    if (isEvaluable(value) || isVariableName(value)) return anything();
    if (unquoted(value) !== value) return loosened(unquoted(value));
    return value instanceof Cons ? fromItems(check.items(value).map(loosened)) : toTerm(value);
  };
  const added = actuals.flatMap(({ fields }) =>
    [fields.adds, fields.starredadds].flatMap((adds) => check.items(adds ?? null)),
  );
  const products = [
    ...added.map(loosened).flatMap(withEmbedded),
    ...added.map(loosened).flatMap(taughtNegation),
    ...rules
      .map(({ consequent }) => consequent)
      .filter(isStructure)
      .flatMap(withEmbedded),
    request(anything(), anything()),
    structure("tells", USER, anything()),
  ];
  return (pattern) =>
    pattern.functor === KNOWS ||
    states.some((state) => instances(pattern, state).length > 0) ||
    products.some((product) => unifiable(pattern, product));
}

/** A literal, and those that it says are known or told, which then follow. */
function withEmbedded(literal: Term): Term[] {
  const content = isStructure(literal) && literal.args.length === 2 ? literal.args[1] : undefined;
  const isReported =
    isStructure(content) && content.functor === THAT && isStructure(content.args[0]);
  return isReported ? [literal, ...withEmbedded(content.args[0]!)] : [literal];
}

/** Coming to know whether p may store its negation. */
function taughtNegation(literal: Term): Term[] {
  const attitude = isStructure(literal) ? attitudeOf(literal) : undefined;
  return attitude?.kind === "whether" ? [complement(atomOf(attitude.proposition))] : [];
}
