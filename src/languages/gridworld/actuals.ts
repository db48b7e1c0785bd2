import { ProgramError } from "../../kernel/diagnostic.js";
import { type Span } from "../../kernel/source.js";
import type { Scope } from "../../logic/goal.js";
import { isStructure, type Structure, type Term, type Variable } from "../../logic/term.js";
import type { Change } from "../../reasoning/projected-inference.js";
import { type LispSymbol, symbolName } from "../lisp/values.js";
import type { Condition } from "./conditions.js";
import type { ActualDefinition } from "./definitions.js";
import type { Computation, Evaluation } from "./evaluation.js";
import { FieldCompiler } from "./fields.js";
import { groundAnyway } from "./models.js";

/** What really happens, a tick at a time, in an action or an event. */
export interface Actual {
  readonly definition: ActualDefinition;
  readonly parameters: readonly Term[];
  readonly variableCount: number;
  readonly startConditions: readonly Condition[];
  readonly stopConditions: readonly Condition[];
  readonly eachTick: ActualEffects;
  /** Only events have these further stop conditions, and effects on stopping. */
  readonly starredStopConditions: readonly Condition[];
  readonly onStopping: ActualEffects;
  readonly addedVariables: readonly Variable[];
}

interface EffectList {
  readonly literals: readonly Computation[];
  readonly span: Span | undefined;
}

/** What an actual operator deletes and adds at one time. */
export class ActualEffects {
  constructor(
    private readonly operatorName: LispSymbol,
    private readonly deletes: EffectList,
    private readonly adds: EffectList,
    private readonly evaluation: Evaluation,
  ) {}

  /** The literals that it adds as they are written, which can be known without running Lisp. */
  get plainAdds(): Structure[] {
    return this.adds.literals.flatMap((each) =>
      each.kind === "term" && isStructure(each.term) ? each.term : [],
    );
  }

  in(scope: Scope): Change {
    const deletes = this.compute(this.deletes, scope);
    const adds = this.compute(this.adds, scope).map((literal) =>
      literal.ground ? literal : groundAnyway(literal, this.adds.span, this.evaluation),
    );
    return { deletes, adds };
  }

  private compute({ literals, span }: EffectList, scope: Scope): Structure[] {
    const computed = this.evaluation.computeLiterals(literals, scope);
    if (computed) return computed;
    const name = symbolName(this.operatorName);
    throw new ProgramError(`${name} cannot go on: it is given NIL for a number`, { span });
  }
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
  ): ActualEffects => {
    const [deletes, adds] = [deleted, added].map((name): EffectList => {
      const field = definition.field(name);
      return { literals: fields.literals(field), span: field.span };
    });
    return new ActualEffects(definition.name, deletes!, adds!, evaluation);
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
