import { type Term, type Variable } from "../../logic/term.js";
import { variablesOf } from "../../logic/variables.js";
import { brief } from "../lisp/printer.js";
import { toTerm } from "../lisp/terms.js";
import { Cons, isSymbol, T, type Value } from "../lisp/values.js";
import { type Condition, readCondition } from "./conditions.js";
import { type Computation, type Evaluation, isFunctionName } from "./evaluation.js";
import { type Written, writtenItems } from "./literals.js";
import { isVariableName, Variables } from "./vocabulary.js";

/** Compiles the fields of one operator, which share their variables. */
export class FieldCompiler {
  readonly variables: Variables;

  constructor(
    private readonly evaluation: Evaluation,
    actor?: Term,
  ) {
    this.variables = new Variables(actor);
  }

  terms(field: Written): Term[] {
    return writtenItems(field.value).map(({ value }) => toTerm(value, this.variables.lookUp));
  }

  variablesIn({ value }: Written): Variable[] {
    return variablesOf(toTerm(value, this.variables.lookUp));
  }

  expression(field: Written): Computation {
    return this.evaluation.compile(field, this.variables);
  }

  conditions(field: Written): Condition[] {
    return this.items(field).map((item) => readCondition(item, this.variables, this.evaluation));
  }

  literals(field: Written): Computation[] {
    return this.items(field).map((item) => this.expression(item));
  }

  private items(field: Written): Written[] {
    if (!isLoneLiteral(field.value)) return writtenItems(field.value, field.span);
    this.evaluation.warn(
      `${brief(field.value)} is taken as one literal, where a list of them belongs`,
      {
        span: field.span,
        fix: "Put another pair of parentheses around it.",
      },
    );
    return [field];
  }
}

/** One literal may stand where a list of them belongs. */
export function isLoneLiteral(field: Value): boolean {
  const first = field instanceof Cons ? field.car : null;
  return isSymbol(first) && first !== T && !isVariableName(first) && !isFunctionName(first);
}
