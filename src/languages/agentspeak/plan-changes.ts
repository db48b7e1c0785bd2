/* Adding and removing plans while an agent runs. Like a belief, a plan lasts as long as one of its sources. */
import type { Agent } from "../../agent/agent.js";
import type { Place } from "../../beliefs/relation.js";
import type { Span } from "../../kernel/source.js";
import {
  difference,
  filtered,
  hasSource,
  isSource,
  SOURCE,
  sourced,
  withAnnotations,
} from "../../logic/annotations.js";
import { Structure, type Term } from "../../logic/term.js";
import { renumbered } from "../../logic/variables.js";
import { compilePlan } from "./clauses.js";
import { Compiler, type CompilerRuntime } from "./compiler.js";
import { ABSENT, isLiteral, planParts, spanOf } from "./forms.js";
import { mergePlan, codeKey, isSameCode, labelKey, relabelled } from "./plan-merging.js";

export function addPlan(
  runtime: CompilerRuntime,
  { executive }: Agent,
  form: Structure,
  source: Term,
  place: Place,
  span: Span | undefined,
): void {
  const own = renumbered(form);
  const plan = compilePlan(new Compiler(runtime, own, spanOf(form) ?? span), own, [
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
