/* Plans and rules, compiled from their terms. */
import { Rule } from "../../beliefs/belief.js";
import { withSource } from "../../intentions/belief-update.js";
import { type Plan, plan, PlanLibrary } from "../../intentions/configuration.js";
import { locating, ProgramError } from "../../kernel/diagnostic.js";
import { annotated, annotation, bare, withAnnotations } from "../../logic/annotations.js";
import { splitList } from "../../logic/list.js";
import { atom, hasFunctor, isStructure, Structure, type Term, variable } from "../../logic/term.js";
import { hasComputation, slotCount } from "../../logic/variables.js";
import { compileBody } from "./bodies.js";
import type { Compiler } from "./compiler.js";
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
import { checkOperator } from "./operator-labels.js";
import { print } from "./printer.js";

const ATOMIC = atom("atomic");
const TO_KNOW = atom("to_know");

/**
 * Compiles a plan whose variables are numbered from 0. A plan that has no label is given one, and the
 * `annotations` are added to the label.
 */
export function compilePlan(
  compiler: Compiler,
  form: Structure,
  annotations: readonly Term[],
  variableCount = slotCount(form),
): Plan {
  const parts = planParts(form);
  const span = spanOf(form) ?? compiler.span;
  const trigger = triggerOf(parts.trigger);
  if (!trigger || typeof trigger.literal !== "object")
    throw new ProgramError(`${print(parts.trigger)} is not a trigger`, { span });
  const given = isStructure(parts.label) ? parts.label : ABSENT;
  const named =
    given.functor === ABSENT.functor || given.functor.isComputed
      ? withAnnotations(compiler.runtime.newLabel(), given.annotations)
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
  const life = annotation(label, "holds_for");
  const isLife =
    (typeof life === "number" && life >= 0) || (isStructure(life) && life.functor.isComputed);
  if (life !== undefined && !(isLife && label.annotations!.items.includes(TO_KNOW)))
    throw new ProgramError("holds_for belongs beside to_know, and takes milliseconds", {
      span,
      fix: "Write @[to_know, holds_for(60000)].",
    });
  checkOperator(label, trigger, span);
  const labelled = planForm({ ...parts, label });
  if (span) spans.set(labelled, span);
  const formula = (term: Term): Plan["context"] =>
    compiler.checking(() => locating(span, () => compileFormula(term, compiler))) ?? [];
  const subPlans = splitList(parts.subPlans).items.filter((each) => hasFunctor(each, PLAN));
  return plan({
    kind: trigger.kind,
    trigger: trigger.literal,
    context: formula(parts.context),
    goalCondition: parts.goalCondition === ABSENT ? undefined : formula(parts.goalCondition),
    body: compileBody(parts.body, undefined, compiler, span),
    subPlans:
      subPlans.length > 0
        ? new PlanLibrary(
            subPlans.map((each) => compilePlan(compiler, each, annotations, variableCount)),
          )
        : undefined,
    isAtomic: label.annotations?.items.includes(ATOMIC) ?? false,
    isLook: label.annotations?.items.includes(TO_KNOW) ?? false,
    variableCount,
    label,
    span,
    form: labelled,
  });
}

/** Compiles a rule once, and returns a function that makes copies of it, since each belief store needs its own. */
export function compileRule(compiler: Compiler, form: Structure): () => Rule {
  const [written, formula] = form.args as [Term, Term];
  if (!isLiteral(written))
    throw new ProgramError(`${print(written)} cannot be the head of a rule`, {
      span: compiler.span,
    });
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
  const goal = locating(compiler.span, () => compileFormula(body, compiler));
  const { annotations } = withSource(annotated(written, form.annotations?.items ?? []));
  return () => Object.assign(new Rule(head, variableCount, goal, bare(form)), { annotations });
}
