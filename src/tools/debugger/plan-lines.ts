/* The lines of an AgentSpeak source at which a run can halt. */
import type { Source, Span } from "../../kernel/source.js";
import { PLAN, planParts, SEQUENCE, spanOf } from "../../languages/agentspeak/forms.js";
import { readFile } from "../../languages/agentspeak/syntax/program-reader.js";
import { hasFunctor, isStructure, type Structure, type Term } from "../../logic/term.js";
import { oncePerSource, refuseErrors } from "../../program/parsing.js";

/** Something before which a run can halt. A breakpoint on any of its lines belongs on `line`. */
export interface HaltingPoint {
  /** The offset in its source at which it begins. */
  readonly start: number;
  readonly line: number;
  readonly firstLine: number;
  readonly lastLine: number;
}

/** The steps whose arguments are bodies that they run. */
const CONTROL = new Set([".if_then_else", ".foreach", ".loop", ".fork"]);

/** Each plan's head, and the first of its steps to begin on each other line. Throws if the source has a syntax error. */
export const pointsOfPlans = oncePerSource((source: Source): HaltingPoint[] =>
  refuseErrors(readFile(source)).items.flatMap(({ kind, form, span }) =>
    kind === "plan" ? pointsOfPlan(form, span) : pointsWithin(form),
  ),
);

export function pointOf({ source, start, end }: Span): HaltingPoint {
  const [{ line }, last] = [source.position(start), source.position(Math.max(start, end - 1))];
  return { start, line, firstLine: line, lastLine: last.line };
}

function pointsOfPlan(plan: Structure, span: Span): HaltingPoint[] {
  const steps = stepsOf(planParts(plan).body).map(pointOf);
  const head = headOf(span, steps[0]);
  const firsts = steps.filter(({ line }, at) => line > (steps[at - 1] ?? head).line);
  // A step may hold others, and the lines between those are no part of it.
  const own = firsts.map((each, at) =>
    each.lastLine >= (firsts[at + 1]?.line ?? Infinity) ? { ...each, lastLine: each.line } : each,
  );
  return [head, ...own, ...plan.args.flatMap(pointsWithin)];
}

/** A head is its label, trigger and context, and its line is the trigger's. */
function headOf(span: Span, firstStep: HaltingPoint | undefined): HaltingPoint {
  const whole = pointOf(span);
  const { firstLine } = whole;
  const last = firstStep?.line ?? whole.lastLine;
  const lines = Array.from({ length: last - firstLine + 1 }, (_, at) => firstLine + at);
  const isLabelled = span.source.text[span.start] === "@";
  const trigger = isLabelled ? lines.find((each) => /^\s*[-+^]/.test(span.source.line(each))) : 0;
  const line =
    trigger && (trigger < last || !isAtMargin(span.source, firstStep)) ? trigger : firstLine;
  return { ...whole, line, lastLine: firstStep ? Math.max(line, last - 1) : last };
}

/** Whether a step is the first thing on its line, where `+belief` looks like a trigger. */
function isAtMargin(source: Source, step: HaltingPoint | undefined): boolean {
  return (
    step !== undefined &&
    source.position(step.start).column - 1 === source.line(step.line).search(/\S/)
  );
}

/** In written order, with those of its branches and loops. */
function stepsOf(body: Term): Span[] {
  const spans: Span[] = [];
  for (; hasFunctor(body, SEQUENCE); body = body.args[1]!) {
    const [step, span] = [body.args[0]!, spanOf(body)];
    if (hasFunctor(step, SEQUENCE)) spans.push(...stepsOf(step));
    else if (span) spans.push(span);
    if (isStructure(step) && CONTROL.has(step.functor.name))
      spans.push(...step.args.flatMap(stepsOf));
  }
  return spans;
}

/** Those of the plans within a term: sub-plans, and plans that are quoted in order to be added or sent. */
function pointsWithin(term: Term): HaltingPoint[] {
  const points: HaltingPoint[] = [];
  for (const waiting = [term]; waiting.length > 0;) {
    const next = waiting.pop();
    if (!isStructure(next)) continue;
    const span = next.functor === PLAN && spanOf(next);
    if (span) points.push(...pointsOfPlan(next, span));
    else waiting.push(...next.args);
  }
  return points;
}
