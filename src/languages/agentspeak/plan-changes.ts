/* Adding and removing plans while an agent runs. Like a belief, a plan lasts as long as one of its sources. */
import type { Agent } from "../../agent/agent.js";
import type { Place } from "../../beliefs/relation.js";
import type { Plan } from "../../intentions/plan.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import {
  bare,
  difference,
  filtered,
  hasSource,
  isSource,
  SOURCE,
  sourced,
  union,
  withAnnotations,
} from "../../logic/annotations.js";
import { type Annotations, equal, hash, isGround, Structure, type Term } from "../../logic/term.js";
import { renumbered } from "../../logic/variables.js";
import { Compiler } from "./compiler.js";
import { ABSENT, isLiteral, planForm, planParts, spanOf } from "./forms.js";
import { print } from "./printer.js";
import type { AgentSpeak } from "./runtime.js";

/** Each plan's form without its label, kept because a new plan is compared with all the others. */
const codes = new WeakMap<Structure, Term>();

function codeOf(form: Structure): Term {
  if (!codes.has(form))
    codes.set(form, renumbered(planForm({ ...planParts(form), label: ABSENT })));
  return codes.get(form)!;
}

function isSameCode(
  { form: left, trigger: one }: Plan,
  { form: right, trigger: other }: Plan,
): boolean {
  if (isGround(one) && hash(one) !== hash(other)) return false;
  return left !== undefined && right !== undefined && equal(codeOf(left), codeOf(right));
}

function relabelled(plan: Plan, annotations: Annotations | undefined): Plan {
  const label = withAnnotations(plan.label, annotations);
  return { ...plan, label, form: plan.form && planForm({ ...planParts(plan.form), label }) };
}

/** Adds a plan to a list. If one with its label is there, that must be the same, and gains its sources. */
export function mergePlan(plans: Plan[], plan: Plan, place: Place): void {
  const at = plan.form ? plans.findIndex(({ label }) => label.functor === plan.label.functor) : -1;
  const known = plans[at];
  if (!known) plans.splice(place === "first" ? 0 : plans.length, 0, plan);
  else if (isSameCode(known, plan))
    plans[at] = relabelled(
      known,
      union(known.label.annotations, filtered(plan.label.annotations, isSource)),
    );
  else
    throw new ProgramError(`another plan has the label ${print(bare(plan.label))}`, {
      span: plan.span,
    }).note("it is this one", known.span);
}

export function addPlan(
  runtime: AgentSpeak,
  { executive }: Agent,
  form: Structure,
  source: Term,
  place: Place,
  span: Span | undefined,
): void {
  const own = renumbered(form);
  const plan = new Compiler(runtime, own, spanOf(form) ?? span).plan(own, [
    new Structure(SOURCE, [source]),
  ]);
  const plans = [...executive.plans.plans];
  const twin =
    planParts(form).label === ABSENT
      ? plans.find((each) => each.kind === plan.kind && isSameCode(each, plan))
      : undefined;
  mergePlan(
    plans,
    twin ? { ...plan, label: withAnnotations(twin.label, plan.label.annotations) } : plan,
    place,
  );
  executive.plans = executive.plans.withPlans(plans);
}

export function removePlan({ executive }: Agent, label: Term, source: Term): void {
  const plans = executive.plans.plans.flatMap((plan) => {
    if (!isLiteral(label) || !plan.form || plan.label.functor !== label.functor) return plan;
    const left = difference(plan.label.annotations, sourced(source));
    return hasSource(left) ? relabelled(plan, left) : [];
  });
  executive.plans = executive.plans.withPlans(plans);
}
