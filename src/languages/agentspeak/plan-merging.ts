/* When two plans are the same, and how one gains the sources of the other. */
import type { Plan } from "../../intentions/configuration.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { bare, filtered, isSource, union, withAnnotations } from "../../logic/annotations.js";
import {
  type Annotations,
  equal,
  functor,
  type Functor,
  hash,
  Structure,
  type Term,
} from "../../logic/term.js";
import { renumbered } from "../../logic/variables.js";
import { ABSENT, planForm, planParts } from "./forms.js";
import { print } from "./printer.js";

/** The annotation of a label that names the plan's file. */
export const URL = functor("url", 1);

export function isAutomatic(label: Structure): boolean {
  return /^p__\d+$/.test(label.functor.name);
}

/** Each plan's form without its label, by which a plan that is added again is recognised. */
const codes = new WeakMap<Structure, Term>();

function codeOf(form: Structure): Term {
  if (!codes.has(form))
    codes.set(form, renumbered(planForm({ ...planParts(form), label: ABSENT })));
  return codes.get(form)!;
}

export function isSameCode({ form: left }: Plan, { form: right }: Plan): boolean {
  return left !== undefined && right !== undefined && equal(codeOf(left), codeOf(right));
}

export const codeKey = ({ form }: Plan): number | undefined => form && hash(codeOf(form));
export const labelKey = ({ label }: Plan): Functor => label.functor;

export function relabelled(plan: Plan, annotations: Annotations | undefined): Plan {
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
