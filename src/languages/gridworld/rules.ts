import { ProgramError } from "../../kernel/diagnostic.js";
import { test } from "../../logic/goal.js";
import { isVariable } from "../../logic/term.js";
import { variablesOf } from "../../logic/variables.js";
import { type Implication, RuleSet } from "../../reasoning/implication.js";
import * as check from "../lisp/checks.js";
import { brief } from "../lisp/printer.js";
import { toTerm } from "../lisp/terms.js";
import { Cons, isNamed, spanOf, type Value } from "../lisp/values.js";
import { distinct, passes, readCondition } from "./conditions.js";
import type { Evaluation } from "./evaluation.js";
import { toLiteral, type Written, writtenItems } from "./literals.js";
import { isVariableName, Variables } from "./vocabulary.js";

/** Compiles `*general-knowledge*`, a list of `(antecedent => consequent)`. */
export function compileRules(knowledge: Value, evaluation: Evaluation): RuleSet {
  return new RuleSet(
    writtenItems(knowledge).flatMap((rule) => compileRule(rule, evaluation) ?? []),
  );
}

function compileRule(rule: Written, evaluation: Evaluation): Implication | undefined {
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
  const conditions = conjuncts(antecedent, span).map((item) =>
    readCondition(item, variables, evaluation),
  );
  const antecedents = conditions
    .filter(({ isTest }) => !isTest)
    .map(({ written }) => toLiteral(written, variables));
  const bound = [...new Set(antecedents.flatMap(variablesOf))];
  const conclusion = isVariableName(consequent)
    ? toTerm(consequent, variables.lookUp)
    : toLiteral({ value: consequent, span }, variables);
  const loose = variablesOf(conclusion).find((each) => !bound.includes(each));
  if (loose || antecedents.length === 0) {
    const cause = isVariable(loose)
      ? `nothing before its => gives ${loose.name} a value`
      : "it rests on no fact";
    evaluation.warn(`the rule ${brief(rule.value)} is ignored: ${cause}`, { span });
    return undefined;
  }
  const tests = conditions
    .filter(({ isTest }) => isTest)
    .map((condition) => test((scope) => passes(condition, scope)));
  const constraints = [...distinct([], bound), ...tests];
  return { antecedents, constraints, consequent: conclusion, variableCount: variables.count, span };
}

function conjuncts(antecedent: Cons, span: Written["span"]): Written[] {
  if (isNamed(antecedent.car, "and")) return writtenItems(antecedent.cdr, span);
  return antecedent.car instanceof Cons
    ? writtenItems(antecedent, span)
    : [{ value: antecedent, span }];
}
