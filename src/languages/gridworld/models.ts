import { ProgramError } from "../../kernel/diagnostic.js";
import { type Expression, test } from "../../logic/goal.js";
import { EMPTY_LIST, splitList } from "../../logic/list.js";
import { atomOf, isNegative } from "../../logic/literal.js";
import { isVariable, type Structure, structure, type Term } from "../../logic/term.js";
import { variablesOf } from "../../logic/variables.js";
import type { Operator } from "../../search/operator.js";
import type { Change } from "../../reasoning/projected-inference.js";
import { symbolName } from "../lisp/values.js";
import { conjoin, distinct, type Holds } from "./conditions.js";
import type { ModelDefinition } from "./definitions.js";
import { type Evaluation, mentions } from "./evaluation.js";
import { FieldCompiler } from "./fields.js";
import { AG, frozen, printLiteral, printTerm } from "./vocabulary.js";

/** Compiles what the agent expects of an action. An `actor` is its AG or, if it has none, its first parameter. */
export function compileModel(
  definition: ModelDefinition,
  evaluation: Evaluation,
  holds: Holds,
  actor: Term | undefined,
): Operator {
  const fields = new FieldCompiler(evaluation, actor);
  const head = structure(definition.name.functor.name, ...fields.terms(definition.field("pars")));
  const namesActor = Object.values(definition.fields).some((field) =>
    mentions(field, (part) => part === AG),
  );
  const [first] = head.args;
  const acting = actor !== undefined && !namesActor && isVariable(first) ? [first] : [];
  const { goal: conditions, bound } = conjoin(
    fields.conditions(definition.field("preconds")),
    acting,
    holds,
  );
  const casting = acting.map((each) =>
    test(({ bindings, base }) => bindings.unify(each, base, actor!, 0)),
  );
  const goal =
    acting.length > 0
      ? [...casting, ...conditions, ...distinct(acting, bound.slice(1))]
      : conditions;
  const effects = compileEffects(definition, fields, evaluation);
  const value = compileValue(definition, fields, evaluation);
  const timeRequired = fields.expression(definition.field("time-required"));
  return {
    form: head,
    head: ({ bindings, base }) => frozen(bindings.instance(head, base)),
    variableCount: fields.variables.count,
    condition: goal,
    effects,
    value,
    // A duration is only logged, so worlds get away with anything here.
    duration: (scope) => {
      const term = timeRequired(scope) ?? 1;
      const duration = typeof term === "number" ? term : splitList(term).items[0];
      return typeof duration === "number" ? duration : 1;
    },
    span: definition.span,
  };
}

function compileEffects(
  definition: ModelDefinition,
  fields: FieldCompiler,
  evaluation: Evaluation,
): Expression<Change | undefined> {
  const field = definition.field("effects");
  const effects = fields.literals(field);
  return (scope) => {
    const literals = effects(scope);
    if (!literals) return undefined;
    const adds: Structure[] = [];
    const deletes: Structure[] = [];
    for (const literal of literals) {
      if (isNegative(literal)) deletes.push(atomOf(literal));
      else adds.push(literal.ground ? literal : groundAnyway(literal, field.span, evaluation));
    }
    return { adds, deletes };
  };
}

/** A variable that nothing bound stays in the fact as a symbol, as in the original framework. */
export function groundAnyway(
  literal: Structure,
  span: ModelDefinition["span"],
  evaluation: Evaluation,
): Structure {
  evaluation.warn(
    `nothing gives ${variablesOf(literal)[0]!.name} a value, so it is added as a symbol`,
    {
      span,
      fix: `Mention it in a condition. The fact added is ${printLiteral(literal)}.`,
    },
  );
  return frozen(literal);
}

function compileValue(
  definition: ModelDefinition,
  fields: FieldCompiler,
  evaluation: Evaluation,
): Expression<number | undefined> {
  const field = definition.field("value");
  if (field.value === null) return () => 0;
  const compute = fields.expression(field);
  const subject = `the :value of ${symbolName(definition.name)}`;
  return (scope) => {
    const value = compute(scope);
    if (value === undefined || typeof value === "number") return value;
    if (value === EMPTY_LIST) {
      evaluation.warn(`${subject} is NIL in some states, and there it does not apply`, {
        span: field.span,
      });
      return undefined;
    }
    const [only, extra] = splitList(value).items;
    if (typeof only === "number" && extra === undefined) return only;
    const [loose] = variablesOf(value);
    throw new ProgramError(`${subject} is ${printTerm(value)}, which is not a number`, {
      span: field.span,
      fix: loose
        ? `Nothing gives ${loose.name} a value. Mention it in a precondition.`
        : "Only + - * / min max abs random, and functions whose names end in ?, are evaluated here.",
    });
  };
}
