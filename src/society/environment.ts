import type { Agent } from "../agent/agent.js";
import type { Activity } from "../intentions/executive.js";
import type { Structure } from "../logic/term.js";

/** The world that agents act in. It decides what their actions really do. */
export interface Environment {
  begin(agent: Agent, action: Structure): Activity;
}
