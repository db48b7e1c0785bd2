/* What an agent knows that it can do: operators for lookahead, and the goals that carry their actions out. */
import type { BeliefStore } from "../beliefs/store.js";
import type { Activity, Event } from "../intentions/configuration.js";
import type { Diagnostic } from "../kernel/diagnostic.js";
import type { Structure, Term } from "../logic/term.js";
import type { Motivation, Prospect } from "../search/motivation.js";
import type { Action, Operator } from "../search/operator.js";
import type { MemoryKeeper } from "../search/search-memory.js";
import type { Outlook, Truth } from "../reasoning/introspection.js";

declare module "../kernel/trace.js" {
  interface EventKinds {
    /** An action in a world. */
    "action-started": { readonly action: Structure; readonly clock: number };
    "action-failed": { readonly action: Structure; readonly unmet: readonly Structure[] };
  }
}

/** An action to carry out. It has the rest of a prospect only if lookahead chose it. */
export type ChosenAction = Pick<Prospect, "action"> & Partial<Prospect>;

/** An operator, and the way in which the agent carries out its actions. */
export interface Skill {
  readonly operator: Operator;
  goalFor(action: Action): Event;
}

/** A world that an agent lives in, which tells it what it can do there and what that is worth. */
export interface Embodiment extends MemoryKeeper {
  /** The level of the present state. */
  readonly level: number;
  /** Gives the agent what it knows at the start. */
  begin(): void;
  /** Before each choice: takes in what has changed, and lets the world's events take their turn. */
  prepare(): void;
  motivation(): Motivation;
  /** Starts an action that was chosen among the world's operators. */
  undertake(chosen: ChosenAction): Activity;
  /** Starts an action that a plan names, if the world has one of that name. */
  attempt(action: Structure): Activity | undefined;
  /** The agent's own judgement, for which the world says what it would know if it were so. */
  judge(literal: Structure): Truth;
  /** Lets time pass when there is nothing to do. */
  idle(): void;
}

/** What is really so in a world, for those who watch it. */
export interface Scene {
  readonly facts: BeliefStore;
  /** The exogenous events that are under way. */
  readonly events: readonly Structure[];
  /** Those that the agent believes to be, since it believes what they bring about. */
  believedEvents(): Structure[];
  /** How the world would look if these were its facts. It changes nothing, and what it returns is unchecked. */
  picture(literals: readonly Structure[], warn: (mistake: Diagnostic) => void): unknown;
}

/** What a world lets others ask of an agent that lives in it, whether or not that has plans of its own. */
export interface Situation {
  readonly outlook: Outlook;
  scene(): Scene;
  operators(): readonly Operator[];
  /** A literal for each type of entity. */
  kinds(): readonly Structure[];
  /** The literals that its actions and events can make true. */
  outcomes(): readonly Structure[];
  /** The words for a name that the world has made up. `say` gives those for the names that it is made of. */
  phraseFor(name: Structure, say: (part: Term) => string): string | undefined;
  /** Tells the agent a fact, if it is true in the world. Returns whether it is. */
  tell(literal: Structure): boolean;
  /** Has an agent with no plans take this action as its next step. */
  take(action: Action): void;
}
