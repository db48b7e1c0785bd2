import { ProgramError } from "../../kernel/diagnostic.js";
import type { Expression } from "../../logic/goal.js";
import type { Term, Variable } from "../../logic/term.js";
import type { Change } from "../../reasoning/projected-inference.js";
import { symbolName } from "../lisp/values.js";
import type { Condition } from "./conditions.js";
import type { ActualDefinition } from "./definitions.js";
import type { Evaluation } from "./evaluation.js";
import { FieldCompiler } from "./fields.js";
import { groundAnyway } from "./models.js";

/** What really happens, a tick at a time, in an action or an event. */
export interface Actual {
  readonly definition: ActualDefinition;
  readonly parameters: readonly Term[];
  readonly variableCount: number;
  readonly startConditions: readonly Condition[];
  readonly stopConditions: readonly Condition[];
  readonly eachTick: Expression<Change>;
  /** For events: further stop conditions, and what happens on stopping. */
  readonly starredStopConditions: readonly Condition[];
  readonly onStopping: Expression<Change>;
  readonly addedVariables: readonly Variable[];
}

export function compileActual(
  definition: ActualDefinition,
  evaluation: Evaluation,
  actor?: Term,
): Actual {
  const fields = new FieldCompiler(evaluation, actor);
  const change = (
    deleted: "deletes" | "starreddeletes",
    added: "adds" | "starredadds",
  ): Expression<Change> => {
    const { span } = definition.field(added);
    const computeDeletes = fields.literals(definition.field(deleted));
    const computeAdds = fields.literals(definition.field(added));
    return (scope) => {
      const deletes = computeDeletes(scope);
      const adds = deletes && computeAdds(scope);
      if (!deletes || !adds) {
        throw new ProgramError(
          `${symbolName(definition.name)} cannot go on: it is given NIL for a number`,
          {
            span: deletes ? span : definition.field(deleted).span,
          },
        );
      }
      return {
        deletes,
        adds: adds.map((literal) =>
          literal.ground ? literal : groundAnyway(literal, span, evaluation),
        ),
      };
    };
  };
  return {
    definition,
    parameters: fields.terms(definition.field("pars")),
    startConditions: fields.conditions(definition.field("startconds")),
    stopConditions: fields.conditions(definition.field("stopconds")),
    eachTick: change("deletes", "adds"),
    starredStopConditions: fields.conditions(definition.field("starredstopconds")),
    onStopping: change("starreddeletes", "starredadds"),
    addedVariables: (["adds", "starredadds"] as const).flatMap((name) =>
      fields.variablesIn(definition.field(name)),
    ),
    // Last, since compiling the fields above is what numbers the variables.
    variableCount: fields.variables.count,
  };
}
