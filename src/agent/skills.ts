/* What an agent knows that it can do: operators for lookahead, and the goals that carry their actions out. */
import type { Activity } from "../intentions/intention.js";
import type { Event } from "../intentions/event.js";
import type { Structure } from "../logic/term.js";
import type { Motivation, Prospect } from "../lookahead/motivation.js";
import type { Action, Operator } from "../lookahead/operator.js";
import type { SearchMemory } from "../lookahead/search-memory.js";
import type { Truth } from "../reasoning/introspection.js";

/** Runs a search, with what earlier ones have worked out. */
export type Remembering = <Result>(search: (memory: SearchMemory) => Result) => Result;

export interface Skill {
  readonly operator: Operator;
  goalFor(action: Action): Event;
}

/** A world that an agent lives in, which tells it what it can do there and what that is worth. */
export interface Embodiment {
  /** The level of the present state. */
  readonly level: number;
  /** Gives the agent what it knows at the start. */
  begin(): void;
  /** Before each choice: takes in what has changed, and lets the world's events take their turn. */
  prepare(): void;
  motivation(): Motivation;
  readonly remembering: Remembering;
  /** Starts an action that was chosen among the world's operators. */
  undertake(prospect: Pick<Prospect, "action"> & Partial<Prospect>): Activity;
  /** Starts an action that a plan names, if the world has one of that name. */
  attempt(action: Structure): Activity | undefined;
  /** The agent's own judgement, for which the world says what it would know if it were so. */
  judge(literal: Structure): Truth;
  /** Lets time pass when there is nothing to do. */
  idle(): void;
}
