import type { Expression } from "../../logic/goal.js";
import { EMPTY_LIST, PAIR } from "../../logic/list.js";
import { isStructure, type Structure, type Term, type Variable } from "../../logic/term.js";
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

  /** The field's literals, leaving out any that computes to NIL. Undefined if one has no value. */
  literals(field: Written): Expression<Structure[] | undefined> {
    const computations = this.items(field).map((item) => this.expression(item));
    return (scope) => {
      const literals: Structure[] = [];
      for (const compute of computations) {
        const term = compute(scope);
        if (term === undefined) return undefined;
        if (isStructure(term) && term !== EMPTY_LIST && term !== T && term.functor !== PAIR)
          literals.push(term);
      }
      return literals;
    };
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
