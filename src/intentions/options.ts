/* The options for an event: the plans that are relevant to it (RelPl), and of those the ones that apply (ApplPl). */
import { isStructure, type Structure } from "../logic/term.js";
import { Probe } from "../reasoning/probe.js";
import { Query } from "../reasoning/query.js";
import { attempt, beginSolving, goOnSolving } from "../reasoning/solve.js";
import { Event, type Executive, Frame, type Plan } from "./configuration.js";
import { reportRejection } from "./goal-states.js";
import type { TriggerKind } from "./plan-library.js";

/** A choice among plans, stopped in the middle of the context of one of them. */
export class UnfinishedChoice {
  constructor(
    readonly frame: Frame,
    readonly query: Query,
    readonly probe: Probe | undefined,
    /** Those that come after the frame's. */
    readonly plans: readonly Plan[],
  ) {}

  get event(): Event {
    return this.frame.event;
  }
}

export type Option = Frame | UnfinishedChoice | undefined;

/** The plans that could deal with a literal, as seen from a frame: the innermost sub-plans first. */
export function candidatesFrom(
  executive: Executive,
  frame: Frame | undefined,
  kind: TriggerKind,
  literal: Structure,
): readonly Plan[] {
  for (let scope = frame?.scope; scope; scope = scope.enclosing) {
    const plans = scope.plan.subPlans!.candidates(kind, literal);
    if (plans.length > 0) return plans;
  }
  const own = executive.plans.candidates(kind, literal);
  return own.length > 0
    ? own
    : (executive.conduct.defaults?.(literal)?.candidates(kind, literal) ?? own);
}

/** For an event that none of the agent's own plans applies to. */
export function lastResort(executive: Executive, event: Event): Frame | undefined {
  const { kind, literal, details } = event;
  const plans =
    details?.pursuit?.fallback(executive) ??
    executive.conduct.defaults?.(literal)?.candidates(kind, literal);
  return plans && firstOption(executive, event, plans);
}

/** The instance of the first plan that applies, however long it takes to tell. */
export function firstOption(
  executive: Executive,
  event: Event,
  plans: readonly Plan[],
  enclosing?: Frame,
): Frame | undefined {
  let option = beginChoosing(executive, event, plans, enclosing);
  while (option instanceof UnfinishedChoice) option = goOnChoosing(executive, option, enclosing);
  return option;
}

export function beginChoosing(
  executive: Executive,
  event: Event,
  plans: readonly Plan[],
  enclosing?: Frame,
): Option {
  const { beliefs, surroundings } = executive.mind;
  const isTraced = executive.trace.wants["plan-rejected"] === true;
  let frame: Frame | undefined;
  for (let i = 0; i < plans.length; i++) {
    const plan = plans[i]!;
    if (frame !== undefined) frame.reset((frame.plan = plan).variableCount + event.variableCount);
    else frame = new Frame(plan, event, beliefs);
    if (!isRelevant(frame, enclosing)) continue;
    const probe = isTraced ? new Probe(plan.context) : undefined;
    const verdict = probe
      ? beginSolving(probe.goal, frame, surroundings)
      : attempt(plan.context, frame, surroundings);
    if (verdict === true) return frame;
    if (verdict !== false) return new UnfinishedChoice(frame, verdict, probe, plans.slice(i + 1));
    if (probe) reportRejection(executive, frame, probe);
  }
  return undefined;
}

export function goOnChoosing(
  executive: Executive,
  choice: UnfinishedChoice,
  enclosing?: Frame,
): Option {
  const { frame, query, probe, plans, event } = choice;
  const verdict = goOnSolving(query);
  if (verdict !== false) return verdict === true ? frame : choice;
  if (probe) reportRejection(executive, frame, probe);
  return beginChoosing(executive, event, plans, enclosing);
}

export function isRelevant(frame: Frame, enclosing: Frame | undefined): boolean {
  if (enclosing !== undefined) frame.inherit(enclosing);
  const { trigger, variableCount } = frame.plan;
  const { literal } = frame.event;
  if (!isStructure(trigger) || trigger.functor !== literal.functor)
    return frame.unify(trigger, 0, literal, variableCount);
  return (
    (enclosing === undefined
      ? frame.takeArguments(trigger.args, literal.args)
      : frame.unifyEach(trigger.args, 0, literal.args, variableCount)) &&
    (trigger.annotations === undefined ||
      frame.unifyAnnotations(trigger.annotations, 0, literal.annotations, variableCount))
  );
}
