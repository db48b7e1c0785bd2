/*
 * Planning with operators whose conditions and effects can be read, and not only run. A front end gives a `Model`.
 * normal-form.ts makes its conditions conjunctions; grounding.ts finds their instances with the rule engine;
 * simplification.ts makes a `Task` of those; and solving.ts searches that. obstacles.ts says why there is no plan.
 */
import type { Goal } from "../../logic/goal.js";
import type { Structure, Term } from "../../logic/term.js";

/** An operator, as data. */
export interface Schema {
  readonly head: Structure;
  readonly variableCount: number;
  readonly condition: Goal;
  readonly effects: readonly Effect[];
  /** The cost is their sum. */
  readonly costs: readonly Term[];
}

/** It happens for each solution of its condition. A delete that is left with variables deletes all its instances. */
export interface Effect {
  readonly literal: Structure;
  readonly isAdded: boolean;
  readonly condition: Goal;
}

/** A rule that gives a predicate, or a fact with variables. */
export interface Definition {
  readonly head: Structure;
  readonly variableCount: number;
  readonly body: Goal;
  /** Whether its body finds all its answers without being given any of the head's arguments. */
  readonly isRangeRestricted: boolean;
}

export interface Model {
  readonly schemas: readonly Schema[];
  readonly goal: Goal;
  readonly goalVariableCount: number;
  /** Those for a literal's predicate. It may throw `Ungroundable`. */
  definitionsOf(literal: Structure): readonly Definition[];
  /** The ground facts of a literal's predicate that hold at the start. */
  factsOf(literal: Structure): readonly Structure[];
}

/** Some part of a model can only be run. The message says which. */
export class Ungroundable extends Error {}

/** Work that can pause. It yields how much it has done since it last did, counted in search nodes. */
export type Work<Result> = Generator<number, Result, void>;
