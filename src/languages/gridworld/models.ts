import { ProgramError } from "../../kernel/diagnostic.js";
import { type Span } from "../../kernel/source.js";
import { builtIn, type Goal, type Scope } from "../../logic/goal.js";
import { EMPTY_LIST, splitList } from "../../logic/list.js";
import { atomOf, isNegative } from "../../logic/literal.js";
import { isVariable, type Structure, structure, type Term } from "../../logic/term.js";
import { variablesOf } from "../../logic/variables.js";
import type { Change } from "../../reasoning/projected-inference.js";
import type { Operator } from "../../search/operator.js";
import { symbolName } from "../lisp/values.js";
import { Assignment, conjoin, type Criterion, distinct } from "./conditions.js";
import type { ModelDefinition } from "./definitions.js";
import { type Computation, type Evaluation, mentions } from "./evaluation.js";
import { FieldCompiler } from "./fields.js";
import { AG, frozen, printLiteral, printTerm } from "./vocabulary.js";

/** What the agent expects of an action, compiled. */
export class ModelOperator implements Operator {
  readonly form: Structure;
  readonly condition: Goal;
  readonly variableCount: number;
  readonly span: Span | undefined;
  readonly leastCost = 1;
  private readonly effectLiterals: readonly Computation[];
  private readonly valueFormula: Computation | undefined;
  private readonly timeRequired: Computation;

  /** Among several agents, the `actor` is the model's AG or, if it has none, its first parameter. */
  constructor(
    readonly definition: ModelDefinition,
    private readonly evaluation: Evaluation,
    criterion?: Criterion,
    actor?: Term,
  ) {
    const fields = new FieldCompiler(evaluation, actor);
    this.form = structure(definition.name.functor.name, ...fields.terms(definition.field("pars")));
    const namesActor = Object.values(definition.fields).some((field) =>
      mentions(field, (part) => part === AG),
    );
    const [first] = this.form.args;
    const acting = actor !== undefined && !namesActor && isVariable(first) ? [first] : [];
    const { goal, bound } = conjoin(
      fields.conditions(definition.field("preconds")),
      acting,
      criterion,
    );
    const casting = acting.map((each) =>
      builtIn(new Assignment(each, { kind: "term", term: actor! }, evaluation)),
    );
    this.condition =
      acting.length > 0 ? [...casting, ...goal, ...distinct(acting, bound.slice(1))] : goal;
    this.effectLiterals = fields.literals(definition.field("effects"));
    const value = definition.field("value");
    this.valueFormula = value.value === null ? undefined : fields.expression(value);
    this.timeRequired = fields.expression(definition.field("time-required"));
    this.variableCount = fields.variables.count;
    this.span = definition.span;
  }

  head({ bindings, base }: Scope): Structure {
    return frozen(bindings.instance(this.form, base));
  }

  effects(scope: Scope): Change | undefined {
    const { definition, evaluation } = this;
    const literals = evaluation.computeLiterals(this.effectLiterals, scope);
    if (!literals) return undefined;
    const adds: Structure[] = [];
    const deletes: Structure[] = [];
    for (const literal of literals) {
      if (isNegative(literal)) deletes.push(atomOf(literal));
      else if (literal.ground) adds.push(literal);
      else adds.push(groundAnyway(literal, definition.field("effects").span, evaluation));
    }
    return { adds, deletes };
  }

  value(scope: Scope): number | undefined {
    const { definition, evaluation, valueFormula } = this;
    const value = valueFormula ? evaluation.compute(valueFormula, scope) : 0;
    if (value === undefined || typeof value === "number") return value;
    const [only, extra] = splitList(value).items;
    if (typeof only === "number" && extra === undefined) return only;
    const subject = `the :value of ${symbolName(definition.name)}`;
    const { span } = definition.field("value");
    if (value === EMPTY_LIST) {
      evaluation.warn(`${subject} is NIL in some states, and there it does not apply`, { span });
      return undefined;
    }
    const [loose] = variablesOf(value);
    throw new ProgramError(`${subject} is ${printTerm(value)}, which is not a number`, {
      span,
      fix: loose
        ? `Nothing gives ${loose.name} a value. Mention it in a precondition.`
        : "Only + - * / min max abs random, and functions whose names end in ?, are evaluated here.",
    });
  }

  cost(): number {
    return 1;
  }

  /** A duration is only logged, so anything that is not a number counts as 1. */
  duration(scope: Scope): number {
    const term = this.evaluation.compute(this.timeRequired, scope) ?? 1;
    const duration = typeof term === "number" ? term : splitList(term).items[0];
    return typeof duration === "number" ? duration : 1;
  }
}

/** A variable that nothing bound stays in the fact as a symbol, as in the original framework. */
export function groundAnyway(
  literal: Structure,
  span: Span | undefined,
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
