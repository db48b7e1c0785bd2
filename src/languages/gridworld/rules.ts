import { ProgramError } from "../../kernel/diagnostic.js";
import { builtIn } from "../../logic/goal.js";
import { isNegative } from "../../logic/literal.js";
import { isVariable, type Structure } from "../../logic/term.js";
import { variablesOf } from "../../logic/variables.js";
import { type Implication, ruleOf, RuleSet } from "../../reasoning/implication.js";
import * as check from "../lisp/checks.js";
import { brief } from "../lisp/printer.js";
import { toTerm } from "../lisp/terms.js";
import { Cons, isNamed, spanOf, type Value } from "../lisp/values.js";
import { ConditionTest, distinct, readCondition } from "./conditions.js";
import type { Evaluation } from "./evaluation.js";
import { toLiteral, type Written, writtenItems } from "./literals.js";
import { isVariableName, printLiteral, Variables } from "./vocabulary.js";

/** Compiles `*general-knowledge*`, a list of `(antecedent => consequent)`. */
export function compileRules(knowledge: Value, evaluation: Evaluation): RuleSet {
  return new RuleSet(writtenItems(knowledge).flatMap((rule) => compileRule(rule, evaluation)));
}

/** Warns of the negative antecedents that can never match, since only a stored negation does. */
export function checkNegations(
  { rules }: RuleSet,
  isSatisfiable: (pattern: Structure) => boolean,
  evaluation: Evaluation,
): void {
  for (const { antecedents, span } of rules) {
    for (const literal of antecedents.filter((each) => isNegative(each) && !isSatisfiable(each))) {
      evaluation.warn(
        `in a rule, ${printLiteral(literal)} matches only a stored negation, and nothing in this world stores one`,
        {
          span,
          fix: "State the negation in place-object or in :adds, or use a positive predicate.",
        },
      );
    }
  }
}

/** One implication for each conjunct of the consequent. */
function compileRule(rule: Written, evaluation: Evaluation): Implication[] {
  const [antecedent = null, arrow, consequent, extra] =
    rule.value instanceof Cons ? check.items(rule.value) : [];
  const span = rule.span ?? spanOf(antecedent);
  if (
    !(antecedent instanceof Cons) ||
    !isNamed(arrow, "=>") ||
    consequent === undefined ||
    extra !== undefined
  ) {
    throw new ProgramError(`${brief(rule.value)} in *general-knowledge* is not a rule`, {
      span,
      fix: "Write a rule as ((p ?x) => (q ?x)), or as ((and (p ?x) (q ?x)) => (r ?x)).",
    });
  }
  const variables = new Variables();
  const conditions = conjuncts({ value: antecedent, span }).map((item) =>
    readCondition(item, variables, evaluation),
  );
  const antecedents = conditions
    .filter(({ isTest }) => !isTest)
    .map(({ written }) => toLiteral(written, variables));
  const bound = [...new Set(antecedents.flatMap(variablesOf))];
  const conclusions = conjuncts({ value: consequent, span }).map((item) =>
    isVariableName(item.value) ? toTerm(item.value, variables.lookUp) : toLiteral(item, variables),
  );
  const loose = conclusions.flatMap(variablesOf).find((each) => !bound.includes(each));
  if (loose || antecedents.length === 0) {
    const cause = isVariable(loose)
      ? `nothing before its => gives ${loose.name} a value`
      : "it rests on no fact";
    evaluation.warn(`the rule ${brief(rule.value)} is ignored: ${cause}`, { span });
    return [];
  }
  const tests = conditions
    .filter(({ isTest }) => isTest)
    .map((condition) => builtIn(new ConditionTest(condition, undefined)));
  const constraints = [...distinct([], bound), ...tests];
  const variableCount = variables.count;
  return conclusions.map((each) => {
    const implication = { antecedents, constraints, consequent: each, variableCount, span };
    // A test runs the world's Lisp, so it must not be run again merely to find a support.
    return tests.length > 0 ? implication : { ...implication, rules: [ruleOf(implication)] };
  });
}

/** A conjunction is `(and ...)`, or a plain list of literals. */
function conjuncts(formula: Written): Written[] {
  const { value, span } = formula;
  if (!(value instanceof Cons)) return [formula];
  if (isNamed(value.car, "and")) return writtenItems(value.cdr, span).flatMap(conjuncts);
  return value.car instanceof Cons ? writtenItems(value, span).flatMap(conjuncts) : [formula];
}
