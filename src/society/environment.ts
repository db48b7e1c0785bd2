import type { Agent } from "../agent/agent.js";
import type { Effect, Wait } from "../intentions/configuration.js";
import type { Picture } from "../kernel/picture.js";
import type { Structure } from "../logic/term.js";

/** The world that agents act in. It decides what their actions really do, and what they perceive. */
export interface Environment {
  act(agent: Agent, action: Structure, wait: Wait): Effect;
  /** Called in an agent's cycle, if the environment has marked it as having new percepts. */
  perceive?(agent: Agent): void;
  /** What is there to be perceived, by anyone. */
  offered?(): Structure[];
  /** What it looks like now, with whatever no agent perceives. */
  pictures?(): Picture[];
  /** Called when an agent has left the society. */
  forget?(agent: Agent): void;
  /** Called when the run ends. */
  stop?(): void;
}
