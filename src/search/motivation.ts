/* What a search is told of an agent, and what it says in return. */
import type { Projection } from "../beliefs/projection.js";
import type { Structure } from "../logic/term.js";
import type { Change } from "../reasoning/projected-inference.js";
import type { Action, Operator } from "./operator.js";

export const SEARCHES = ["beam", "deep"] as const;
export type Search = (typeof SEARCHES)[number];

/** One level of lookahead: what to consider, and how many of the best to look beyond. */
export interface BeamLevel {
  readonly width: number;
  readonly operators: readonly Operator[];
}

/** Gives states their levels. A level is a reward that is earned again at every step spent in the state. */
export interface Valuation {
  /** The level of the state that a change leads to, from a state of the given level. */
  stateValue(change: Change, level: number): number;
  /** A count that grows whenever operators or values draw a random number, change something or read the state. */
  sideEffects(): number;
}

/** A number that is read from a whole state. */
export interface StateMeasure {
  measure(state: Projection): number;
}

/** Says which changes would make something unknown known. */
export interface Novelty {
  wouldLearn(change: Change): boolean;
}

/** Finds the beliefs that stand in the way of actions, and may have stopped being true unseen. */
export interface Doubts {
  doubtfulBeliefs(): readonly Structure[];
}

/** What an agent can do and what it cares for. A search under way keeps it, so each part must be a declared record. */
export interface Motivation {
  /** Deep search takes every operator in it, and ignores the widths. */
  readonly beam: readonly BeamLevel[];
  readonly valuation: Valuation;
  /** What being in a state is worth besides its level. */
  readonly appraisal?: StateMeasure | undefined;
  /** The worth of whatever lies beyond the search: a constant, or an estimate from the state. */
  readonly hope: number | StateMeasure;
  /** Whether the beam takes, of futures worth the same, the one whose rewards come sooner. */
  readonly isImpatient?: boolean;
  readonly novelty?: Novelty | undefined;
  readonly doubts?: Doubts | undefined;
  /** If given: while this and the memory stay the same, what applies in a state depends only on its facts. */
  readonly epoch?: number | undefined;
}

/** An action, and the best future foreseen after it. */
export interface Prospect {
  readonly action: Action;
  readonly level: number;
  /** What its own step earns: the action's value, and what the state after it is worth. */
  readonly reward: number;
  worth: number;
  /** If the beam is impatient, ties go to the larger of this: the sum of each reward times the steps left after it. */
  haste?: number | undefined;
  next: Prospect | undefined;
  /** All that was weighed after it, where the search has kept that. */
  options?: readonly Prospect[] | undefined;
}

/** Why deep search chose: for a reward, to go on with a plan, to find something out, or for want of any of those. */
export type Motive = "reward" | "plan" | "curiosity" | "wandering";

export interface Decision {
  /** Undefined where no action applies. */
  readonly best: Prospect | undefined;
  /** The others, best first. */
  readonly alternatives: readonly Prospect[];
  /** How many actions were weighed. */
  readonly nodes: number;
  readonly motive?: Motive | undefined;
}

export function operatorsOf({ beam }: Motivation): Operator[] {
  return [...new Set(beam.flatMap(({ operators }) => operators))];
}
