import type { Agent } from "../agent/agent.js";
import type { Effect, Wait } from "../intentions/configuration.js";
import type { FailedPicture, Picture } from "../kernel/picture.js";
import type { Structure } from "../logic/term.js";

/** The world that agents act in. It decides what their actions really do, and what they perceive. */
export interface Environment {
  /** Whether the action is its own. */
  claims?(agent: Agent, action: Structure): boolean;
  /** Whether it is offered the actions that no environment claims. */
  readonly takesAnyAction?: boolean;
  act(agent: Agent, action: Structure, wait: Wait): Effect;
  /** Called in an agent's cycle, if the environment has marked it as having new percepts. */
  perceive?(agent: Agent): void;
  /** What is there to be perceived, by anyone. */
  offered?(): Structure[];
  /** What it looks like now, with whatever no agent perceives. */
  pictures?(): (Picture | FailedPicture)[];
  /** Called when an agent has been created, before it is given its beliefs and goals. */
  join?(agent: Agent): void;
  /** Called when an agent has been removed in the course of the run. */
  leave?(agent: Agent): void;
  /** Drops what it keeps for an agent that is gone, for whatever reason. It calls no user's code. */
  forget?(agent: Agent): void;
  /** Called when the run ends. */
  stop?(): void;
}

/** How the front end that owns a society's agents starts and ends them, for an environment. */
export interface Population {
  /** The name is numbered if it is taken. With no file, the agent has no program. */
  create(name: string, file: string | undefined): Agent;
  remove(agent: Agent): void;
}
