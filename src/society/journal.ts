import type { Agent } from "../agent/agent.js";
import type { Effect, Wait } from "../intentions/configuration.js";

/** What a society that is kept in a store asks of the journal of its outside inputs. */
export interface Journal<Society = never> {
  /** Whether the run must come back to `advance` before it waits or ends. */
  readonly hasWork: boolean;
  /**
   * Whether a replay is taking up the actions that were under way at its snapshot. They were not asked for again in
   * the run that it follows, so their start must leave no mark.
   */
  readonly isRejoining: boolean;
  /** Called as the society is made. From then on, it is the journal that keeps the clock up with real time. */
  attach(society: Society): void;
  /** Starts an outside action between cycles, once it is on record. */
  admit(agent: Agent, wait: Wait, start: () => Effect): Effect;
  /** Runs a batch of cycles, with the commits that must come before and after it. */
  advance(batch: () => void, isResting: () => boolean): Promise<void>;
  /** Runs a host's code that a replay will not run, in the middle of a batch. What it changes waits for the batch to end. */
  aside<Result>(work: () => Result): Result;
  /** The effects of the world with this number, such that each use of them by a user's code is on record. */
  watch<Effects extends object>(effects: Effects, world: number): Effects;
}
