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
import {
  type Annotations,
  equal,
  type Functor,
  hash,
  Structure,
  type Term,
} from "../../logic/term.js";
import { renumbered } from "../../logic/variables.js";
import { Compiler } from "./compiler.js";
import { ABSENT, isLiteral, planForm, planParts, spanOf } from "./forms.js";
import { print } from "./printer.js";
import type { AgentSpeak } from "./runtime.js";

/** Each plan's form without its label, by which a plan that is added again is recognised. */
const codes = new WeakMap<Structure, Term>();

function codeOf(form: Structure): Term {
  if (!codes.has(form))
    codes.set(form, renumbered(planForm({ ...planParts(form), label: ABSENT })));
  return codes.get(form)!;
}

function isSameCode({ form: left }: Plan, { form: right }: Plan): boolean {
  return left !== undefined && right !== undefined && equal(codeOf(left), codeOf(right));
}

const codeKey = ({ form }: Plan): number | undefined => form && hash(codeOf(form));
const labelKey = ({ label }: Plan): Functor => label.functor;

function relabelled(plan: Plan, annotations: Annotations | undefined): Plan {
  const label = withAnnotations(plan.label, annotations);
  return { ...plan, label, form: plan.form && planForm({ ...planParts(plan.form), label }) };
}

/** Adds a plan to a list. If one with its label is there, that must be the same, and gains its sources. */
export function mergePlan(plans: Plan[], plan: Plan): void {
  const at = plan.form ? plans.findIndex(({ label }) => label.functor === plan.label.functor) : -1;
  const known = plans[at];
  if (!known) plans.push(plan);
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
  const library = executive.plans;
  const alike = planParts(form).label === ABSENT ? library.withKey(codeKey, codeKey(plan)) : [];
  const known =
    alike.find((each) => isSameCode(each, plan)) ?? library.withKey(labelKey, labelKey(plan))[0];
  if (!known) return void (executive.plans = library.with(plan, place));
  const sources = filtered(plan.label.annotations, isSource);
  if (isSameCode(known, plan) && !difference(sources, known.label.annotations)) return;
  const plans = [...library.plans];
  mergePlan(plans, { ...plan, label: withAnnotations(known.label, sources) });
  executive.plans = library.withPlans(plans);
}

export function removePlan({ executive }: Agent, label: Term, source: Term): void {
  const plans = executive.plans.plans.flatMap((plan) => {
    if (!isLiteral(label) || !plan.form || plan.label.functor !== label.functor) return plan;
    const left = difference(plan.label.annotations, sourced(source));
    return hasSource(left) ? relabelled(plan, left) : [];
  });
  executive.plans = executive.plans.withPlans(plans);
}
