/* Adding and removing plans while an agent runs. Like a belief, a plan lasts as long as one of its sources. */
import type { Agent } from "../../agent/agent.js";
import { SELF } from "../../beliefs/belief.js";
import type { Place } from "../../beliefs/relation.js";
import type { Plan } from "../../intentions/configuration.js";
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
import { Dependencies } from "./dependencies.js";
import { ABSENT, isLiteral, planParts, spanOf } from "./forms.js";
import { mergePlan, codeKey, isSameCode, labelKey, relabelled } from "./plan-merging.js";
import { print } from "./printer.js";

export function addPlan(
  runtime: CompilerRuntime,
  agent: Agent,
  form: Structure,
  source: Term,
  place: Place,
  span: Span | undefined,
): void {
  const { executive } = agent;
  const own = renumbered(form);
  const plan = compilePlan(new Compiler(runtime, own, spanOf(form) ?? span), own, [
    new Structure(SOURCE, [source]),
  ]);
  const library = executive.plans;
  const alike = planParts(form).label === ABSENT ? library.withKey(codeKey, codeKey(plan)) : [];
  const known =
    alike.find((each) => isSameCode(each, plan)) ?? library.withKey(labelKey, labelKey(plan))[0];
  if (source !== SELF && [plan, known].some((each) => each && servesProhibition(each, agent)))
    return runtime.warn(
      `${agent.name} takes no plan from ${print(source)} that changes how it looks for what a prohibition reads`,
      {},
    );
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

function servesProhibition({ isLook, trigger }: Plan, agent: Agent): boolean {
  return isLook && isLiteral(trigger) && new Dependencies(agent).include(trigger);
}
