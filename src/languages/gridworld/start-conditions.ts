import { Bindings } from "../../logic/bindings.js";
import type { Goal, Scope } from "../../logic/goal.js";
import { complement } from "../../logic/literal.js";
import { isStructure, isVariable, type Structure, type Term } from "../../logic/term.js";
import { variablesOf } from "../../logic/variables.js";
import { Query } from "../../reasoning/query.js";
import { brief } from "../lisp/printer.js";
import type { Actual } from "./actuals.js";
import { type Condition, conjoin, outcomeOf, passes } from "./conditions.js";
import type { Evaluation } from "./evaluation.js";
import type { World } from "./world.js";

/** The check, against the true world, that an action can begin. */
export class StartConditions {
  private readonly conditions: readonly Condition[];
  private readonly goal: Goal;
  /** For each parameter of the actual operator, which argument of the action it takes. */
  private readonly sources: readonly number[];

  constructor(
    private readonly actual: Actual,
    modelParameters: readonly Term[],
    private readonly world: World,
    isSatisfiable: (pattern: Structure) => boolean,
    evaluation: Evaluation,
  ) {
    const nameOf = (term: Term): string | undefined => (isVariable(term) ? term.name : undefined);
    const byName = actual.parameters.map((own) =>
      modelParameters.findIndex((other) => nameOf(other) === nameOf(own)),
    );
    this.sources = byName.includes(-1)
      ? actual.parameters.slice(0, modelParameters.length).map((_, at) => at)
      : byName;
    const given = actual.parameters.slice(0, this.sources.length).flatMap(variablesOf);
    const possible = actual.startConditions.filter(({ pattern, isNegated, written }) => {
      if (isNegated || !pattern || isSatisfiable(pattern)) return true;
      evaluation.warn(
        `no state can satisfy the start condition ${brief(written.value)}, so it is skipped`,
        {
          span: written.span,
          fix: "Check its spelling, and that each variable has its ?.",
        },
      );
      return false;
    });
    const { bound } = conjoin(possible, given, world.inFact);
    this.conditions = possible.filter(({ isTest, variables, written }) => {
      const loose = isTest && variables.find((each) => !bound.includes(each));
      if (!loose) return true;
      const message = `nothing gives ${loose.name} a value, so the start condition ${brief(written.value)} is skipped`;
      evaluation.warn(message, { span: written.span });
      return false;
    });
    this.goal = conjoin(this.conditions, given, world.inFact).goal;
  }

  /** The values of the actual operator's variables, if the action can begin. */
  satisfy(action: Structure): Bindings | undefined {
    const query = new Query(this.goal, this.world.facts, this.bind(action));
    return query.next() === "solved" ? query.bindings : undefined;
  }

  /** The literals among the conditions that are untrue of the world, each taken alone. */
  unmet(action: Structure): Structure[] {
    const scope: Scope = { bindings: this.bind(action), base: 0, view: this.world.facts };
    return this.conditions.flatMap((condition) => {
      if (condition.isTest || passes(condition, scope, this.world.inFact)) return [];
      const literal = outcomeOf(condition, scope);
      if (!isStructure(literal)) return [];
      return condition.isNegated ? complement(literal) : literal;
    });
  }

  private bind(action: Structure): Bindings {
    const bindings = new Bindings(this.actual.variableCount);
    this.sources.forEach((source, at) =>
      bindings.unify(this.actual.parameters[at]!, 0, action.args[source]!, 0),
    );
    return bindings;
  }
}
