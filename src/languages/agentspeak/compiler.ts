import { Rule } from "../../beliefs/belief.js";
import { withSource } from "../../intentions/belief-update.js";
import { type Plan, plan, PlanLibrary } from "../../intentions/configuration.js";
import { type Diagnostic, locating, ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import { annotated, bare, withAnnotations } from "../../logic/annotations.js";
import type { Holds, Test, TestLinker } from "../../logic/goal.js";
import { splitList } from "../../logic/list.js";
import { atom, hasFunctor, isStructure, Structure, type Term, variable } from "../../logic/term.js";
import { slotCount } from "../../logic/variables.js";
import type { ActionTable } from "./action-table.js";
import { compileBody } from "./bodies.js";
import { hasComputation } from "./expressions.js";
import {
  ABSENT,
  AND,
  isLiteral,
  PLAN,
  planForm,
  planParts,
  RELATIONS,
  spanOf,
  spans,
  triggerOf,
} from "./forms.js";
import { compileFormula } from "./formulas.js";
import { checkOperator } from "./operators.js";
import { print } from "./printer.js";
import type { AgentSpeak } from "./runtime.js";

const ATOMIC = atom("atomic");
const TO_KNOW = atom("to_know");

/** Compiles one clause. With a list for them, mistakes in its steps are gathered and not thrown. */
export class Compiler implements TestLinker {
  constructor(
    readonly runtime: AgentSpeak,
    readonly clause: Term,
    readonly span: Span | undefined,
    private errors?: Diagnostic[],
  ) {}

  get actions(): ActionTable {
    return this.runtime.actions;
  }

  /** The form's variables must be numbered from 0. The plan is labelled, with these annotations. */
  plan(form: Structure, annotations: readonly Term[], variableCount = slotCount(form)): Plan {
    const parts = planParts(form);
    const span = spanOf(form) ?? this.span;
    const trigger = triggerOf(parts.trigger);
    if (!trigger || typeof trigger.literal !== "object")
      throw new ProgramError(`${print(parts.trigger)} is not a trigger`, { span });
    const given = isStructure(parts.label) ? parts.label : ABSENT;
    const named =
      given.functor === ABSENT.functor || given.functor.isComputed
        ? withAnnotations(this.runtime.newLabel(), given.annotations)
        : given;
    const label = annotated(named, annotations);
    if (
      label.annotations?.items.includes(TO_KNOW) &&
      (trigger.kind !== "+?" || !isLiteral(trigger.literal))
    )
      throw new ProgramError("to_know belongs on a plan for a test goal", {
        span,
        fix: "Write its trigger as +?colour(Block, _).",
      });
    checkOperator(label, trigger, span);
    const labelled = planForm({ ...parts, label });
    if (span) spans.set(labelled, span);
    const formula = (term: Term): Plan["context"] =>
      this.checking(() => locating(span, () => compileFormula(term, this))) ?? [];
    const subPlans = splitList(parts.subPlans).items.filter((each) => hasFunctor(each, PLAN));
    return plan({
      kind: trigger.kind,
      trigger: trigger.literal,
      context: formula(parts.context),
      goalCondition: parts.goalCondition === ABSENT ? undefined : formula(parts.goalCondition),
      body: compileBody(parts.body, undefined, this, span),
      subPlans:
        subPlans.length > 0
          ? new PlanLibrary(subPlans.map((each) => this.plan(each, annotations, variableCount)))
          : undefined,
      isAtomic: label.annotations?.items.includes(ATOMIC) ?? false,
      isLook: label.annotations?.items.includes(TO_KNOW) ?? false,
      variableCount,
      label,
      span,
      form: labelled,
    });
  }

  /** Returns a maker of the rule, since each belief store needs its own. */
  rule(form: Structure): () => Rule {
    const [written, formula] = form.args as [Term, Term];
    if (!isLiteral(written))
      throw new ProgramError(`${print(written)} cannot be the head of a rule`, { span: this.span });
    // Arithmetic in the head is worked out after the body, which gives it its values.
    let variableCount = slotCount(form);
    let body = formula;
    const args = written.args.map((argument) => {
      if (!hasComputation(argument) || written.functor.name === "~") return argument;
      const result = variable("_", variableCount++);
      body = new Structure(AND, [body, new Structure(RELATIONS.get("=")!, [result, argument])]);
      return result;
    });
    const head =
      variableCount > slotCount(form) ? new Structure(written.functor, args) : bare(written);
    const goal = locating(this.span, () => compileFormula(body, this));
    const { annotations } = withSource(annotated(written, form.annotations?.items ?? []));
    return () => Object.assign(new Rule(head, variableCount, goal, bare(form)), { annotations });
  }

  linkTest(form: Term): Holds {
    return (compileFormula(form, this)[0] as Test).holds;
  }

  checking<Result>(compile: () => Result): Result | undefined {
    try {
      return compile();
    } catch (error) {
      if (!this.errors || !(error instanceof ProgramError)) throw error;
      this.errors.push(error.diagnostic);
      return undefined;
    }
  }

  /** For code that a variable holds, a mistake shows only now: it gets a warning, and fails. */
  atRunTime<Result, Otherwise>(compile: () => Result, otherwise: Otherwise): Result | Otherwise {
    this.errors = undefined;
    try {
      return compile();
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      this.runtime.warn(error.message, error.locate(this.span).diagnostic);
      return otherwise;
    }
  }
}
