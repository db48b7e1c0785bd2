/*
 * An agent's plans when its program is edited. It is a three-way merge: the old program is the base, and both
 * what the edit changed and what the agent has changed since it started are kept.
 */
import { type Plan, PlanLibrary } from "../../intentions/configuration.js";
import {
  difference,
  filtered,
  hasSource,
  isSource,
  union,
  withAnnotations,
} from "../../logic/annotations.js";
import { equal, type Functor, hasFunctor, type Structure } from "../../logic/term.js";
import { ABSENT } from "./forms.js";
import { codeKey, isAutomatic, isSameCode, labelKey, relabelled, URL } from "./plan-merging.js";

/**
 * The edited program's plans. One that has not changed has the label and the very form that it had, by which
 * beliefs, commitments and searches know it. Its code is the new one, so messages give its present line.
 */
export function withFormerIdentities(edited: PlanLibrary, base: PlanLibrary): PlanLibrary {
  const labels = new Set(edited.plans.map(labelKey));
  const unclaimed = new Set(
    base.plans.filter(({ label }) => isAutomatic(label) && !labels.has(label.functor)),
  );
  return edited.withPlans(
    edited.plans.map((plan) => {
      const [namesake] = base.withKey(labelKey, labelKey(plan));
      const candidates = namesake
        ? [namesake]
        : base
            .withKey(codeKey, codeKey(plan))
            .filter((each) => isAutomatic(plan.label) && unclaimed.has(each));
      const former = candidates.find(
        (each) =>
          isSameCode(each, plan) && equal(writtenAnnotations(each), writtenAnnotations(plan)),
      );
      if (!former) return plan;
      unclaimed.delete(former);
      return { ...plan, label: former.label, form: former.form };
    }),
  );
}

function writtenAnnotations({ label }: Plan): Structure {
  return withAnnotations(
    ABSENT,
    filtered(label.annotations, (each) => !hasFunctor(each, URL)),
  );
}

/** `own` is what the agent has made of `base`. Plans that it has removed stay out, and those that it has added keep their places. */
export function mergedPlans(edited: PlanLibrary, base: PlanLibrary, own: PlanLibrary): PlanLibrary {
  if (own === base) return edited;
  const inBase = byLabel(base.plans);
  // A plan that was added under the label of one that was removed is another plan.
  const isInherited = (plan: Plan): boolean => {
    const former = inBase.get(labelKey(plan));
    return former !== undefined && former.span === plan.span && former.body === plan.body;
  };
  const inherited = byLabel(own.plans.filter(isInherited));
  const written = edited.plans.flatMap((plan) => {
    const [former, held] = [inBase.get(labelKey(plan)), inherited.get(labelKey(plan))];
    if (!former) return plan;
    if (!held) return [];
    if (plan.form === former.form) return { ...plan, label: held.label, form: held.form };
    const sources = difference(held.label.annotations, former.label.annotations);
    return sources ? relabelled(plan, union(plan.label.annotations, sources)) : plan;
  });
  const taken = byLabel(written);
  // A plan that the edit deletes lasts as long as a source that it has gained.
  const gained = (plans: readonly Plan[]): Plan[] =>
    plans.flatMap((plan) => {
      if (taken.has(labelKey(plan))) return [];
      if (!isInherited(plan)) return plan;
      const left = difference(
        plan.label.annotations,
        filtered(inBase.get(labelKey(plan))!.label.annotations, isSource),
      );
      return hasSource(left) ? relabelled(plan, left) : [];
    });
  const start = Math.max(0, own.plans.findIndex(isInherited));
  return new PlanLibrary(
    [...gained(own.plans.slice(0, start)), ...written, ...gained(own.plans.slice(start))],
    [...edited.commitments, ...without(own.commitments, base.commitments)],
    [...edited.maintained, ...without(own.maintained, base.maintained)],
  );
}

function byLabel(plans: readonly Plan[]): Map<Functor, Plan> {
  return new Map(plans.map((plan) => [labelKey(plan), plan]));
}

export function without<Item>(items: readonly Item[], others: readonly Item[]): Item[] {
  return items.filter((each) => !others.includes(each));
}
