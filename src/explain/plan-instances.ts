/* The instances of a plan in which it would do what a question is about. */
import type { Plan, Step } from "../intentions/configuration.js";
import { addIfNew } from "../kernel/sets.js";
import { bare } from "../logic/annotations.js";
import { Bindings } from "../logic/bindings.js";
import { conditionsOf } from "../logic/goal.js";
import { equal, isStructure, type Structure, type Term } from "../logic/term.js";
import { renumbered, variablesOf } from "../logic/variables.js";
import type { Deeds } from "./why-act.js";

/** Deeds that can also be narrowed down before all their arguments have values. */
export interface Omission extends Deeds {
  /** The most particular patterns that a plan's or an operator's head could be, if it is one of them. */
  within(head: Structure): Structure[];
  /** A clause that says so, if nothing fits the description of one of their objects. */
  absence?(): string | undefined;
}

export interface Instance {
  /** The plan's variables, as the event and the question fix them. */
  readonly bindings: Bindings;
  /** The conditions of its context, with those values. */
  readonly conditions: readonly Term[];
  /** Whether the question fixes a variable of the context that the event leaves open. */
  readonly isNarrowed: boolean;
}

/** Whether any step of a plan could be one of the deeds. */
export function mentions(plan: Plan, deeds: Omission): boolean {
  return deedsIn(plan).some((each) => deeds.within(each).length > 0);
}

/** Undefined if the plan, when taken up for this event, is not known to concern the deeds. */
export function instanceFor(plan: Plan, event: Structure, deeds: Omission): Instance | undefined {
  const triggered = new Bindings(plan.variableCount);
  const trigger = isStructure(plan.trigger) ? bare(plan.trigger) : plan.trigger;
  if (!triggered.unify(trigger, 0, triggered.adopt(renumbered(bare(event))), 0)) return undefined;
  const written = conditionsOf(plan.context);
  const shown = (term: Term, bindings: Bindings): Term =>
    renumbered(bindings.resolve(term, 0, true));
  const inHead = new Set([plan.trigger, ...written].flatMap(variablesOf).map(({ slot }) => slot));
  for (const step of deedsIn(plan)) {
    for (const pattern of deeds.within(shown(step, triggered) as Structure)) {
      const bindings = triggered.copy();
      if (!bindings.unify(step, 0, bindings.adopt(renumbered(pattern)), 0)) continue;
      const isFixed = (term: Term): boolean =>
        !equal(shown(term, bindings), shown(term, triggered));
      // What only the body works out may be another thing for each event.
      const isGuess = variablesOf(step).some((each) => !inHead.has(each.slot) && isFixed(each));
      if (isGuess && event.args.length > 0) continue;
      const conditions = written.map((each) => shown(each, bindings));
      return { bindings, conditions, isNarrowed: written.some(isFixed) };
    }
  }
  return undefined;
}

/** The literals in a plan's steps, including those under a prefix or in a branch. To change or test a belief is no deed. */
export function deedsIn({ body }: Plan): Structure[] {
  const within = (form: Term): Structure[] =>
    !isStructure(form)
      ? []
      : /^[-+]/.test(form.functor.name) || form.functor.name === "?"
        ? []
        : [bare(form), ...(/^\p{L}/u.test(form.functor.name) ? [] : form.args.flatMap(within))];
  const seen = new Set<Step>();
  for (let step = body; step && addIfNew(seen, step); step = step.next);
  return [...seen].flatMap(({ form }) => within(form));
}
