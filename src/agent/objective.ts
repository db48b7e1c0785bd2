/* What a plan is wanted for. */
import type { Projection } from "../beliefs/projection.js";
import { Bindings } from "../logic/bindings.js";
import type { Goal } from "../logic/goal.js";
import type { Term } from "../logic/term.js";
import { holds } from "../reasoning/solve.js";
import { mentionedBy } from "../search/planning/normal-form.js";
import type { MoveGenerator } from "./moves.js";

/** A goal whose variables are its own, numbered from 0. */
export interface Condition {
  readonly goal: Goal;
  readonly variableCount: number;
}

/** It is kept while the attempt lasts, so it must be an instance of a declared class. */
export interface Objective {
  /** The goal, as the trace shows it. */
  readonly goal: Term;
  /** What `isGoal` tests, where that is a query. */
  readonly condition?: Condition | undefined;
  readonly generator: MoveGenerator;
  isGoal(state: Projection): boolean;
}

export function isMet({ goal, variableCount }: Condition, view: Projection): boolean {
  return holds(goal, { view, bindings: new Bindings(variableCount), base: 0 });
}

/** Splits a conjunction into as many parts as share no variables. Each can be tested alone. */
export function partsOf({ goal, variableCount }: Condition): Condition[] {
  const owners = goal.map((_, at) => at);
  const rootOf = (at: number): number =>
    owners[at] === at ? at : (owners[at] = rootOf(owners[at]!));
  const firstMentions = new Map<number, number>();
  for (const [at, conjunct] of goal.entries())
    for (const slot of mentionedBy([conjunct])) {
      if (firstMentions.has(slot)) owners[rootOf(at)] = rootOf(firstMentions.get(slot)!);
      else firstMentions.set(slot, at);
    }
  const parts = new Map<number, Goal>();
  for (const [at, conjunct] of goal.entries())
    parts.set(rootOf(at), [...(parts.get(rootOf(at)) ?? []), conjunct]);
  return [...parts.values()].map((part) => ({ goal: part, variableCount }));
}
