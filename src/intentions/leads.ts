/* The looks that one query has been offered, and what came of them. */
import { MILLISECOND } from "../kernel/clock.js";
import { annotation, bare } from "../logic/annotations.js";
import { listOf } from "../logic/list.js";
import type { Structure, Term } from "../logic/term.js";
import { renumbered } from "../logic/variables.js";
import type { Evaluation, Opening } from "../reasoning/engine/shape.js";
import type { Progress, Query } from "../reasoning/query.js";
import type { Question } from "../reasoning/question.js";
import type { Frame } from "./configuration.js";
import { FailedLook } from "./failed-look.js";
import type { Outset } from "./findings.js";
import type { Failure } from "./step-result.js";

/** A look, and if a plan is to do it, the instance of that plan. */
export interface Lead extends Opening {
  readonly option?: Frame;
  /** Set if it has been tried, and has failed. */
  failed?: FailedLook;
  /** Whether it had given some of its answers by then, so that the rest may be missing. */
  isPartial?: boolean;
  /** Set while it is being tried. */
  outset?: Outset | undefined;
}

/** A plan that could look, with the query for its context. */
export interface Survey {
  readonly instance: Frame;
  readonly query: Query;
}

/** The leads that one goal, or one evaluation, has given so far. */
export interface Leads {
  readonly question: Question | undefined;
  evaluation: Evaluation | undefined;
  list: (Lead | Survey)[];
  taken: number;
  openings: number;
  goals: number;
  /** Those that have been tried, for this goal or for an earlier one of the query. */
  tried: Lead[];
  /** A failed look that kept the context of one of the plans from being solved. */
  failed: FailedLook | undefined;
}

export function keyOf({ option, act }: Lead): Term {
  return option ? listOf([bare(option.plan.label), act]) : act;
}

/** For how many microseconds its plan's label says that what it finds holds. */
export function lifeOf({ option }: Lead): number | undefined {
  const written = option && annotation(option.plan.label, "holds_for");
  const life = written === undefined ? undefined : option!.resolve(written);
  return typeof life === "number" ? life * MILLISECOND : undefined;
}

/** Seeks the next solution of a plan's context. If a look for that fails, other plans may still serve. */
export function advance({ query }: Survey, leads: Leads): Progress {
  try {
    return query.next();
  } catch (error) {
    if (!(error instanceof FailedLook)) throw error;
    leads.failed ??= error;
    return "exhausted";
  }
}

export function leadFrom(instance: Frame): Lead {
  const known = renumbered(instance.instance(bare(instance.plan.trigger as Structure)));
  return { act: known, known, premises: [], option: instance.clone() };
}

export function newLeads(question: Question | undefined, list: Leads["list"]): Leads {
  return {
    question,
    evaluation: undefined,
    list,
    taken: 0,
    openings: 0,
    goals: 0,
    tried: [],
    failed: undefined,
  };
}

/** Whatever is believed, the query cannot then be answered. */
export function markUndecided(lead: Lead, cause: Failure): void {
  lead.failed = new FailedLook(lead.known, cause, "");
  lead.isPartial = true;
}
