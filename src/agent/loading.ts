/* The part of a program that takes steps to load, such as a file's forward inference or its acts. */
import { scriptedGoal } from "../intentions/acts.js";
import { ownGoal } from "../intentions/own-goals.js";
import type { Step } from "../intentions/plan.js";
import type { Agent } from "./agent.js";

const LOAD = ownGoal("load");

/** Has the agent take these steps as an atomic intention, so that its own goals meet the whole program. */
export function loadBy(agent: Agent, first: Step, whenOver?: () => void): void {
  const ended = (): void => {
    agent.pendingLoads--;
    whenOver?.();
  };
  agent.pendingLoads++;
  agent.executive.post(
    scriptedGoal(LOAD, first, agent.executive, true).note({ observer: { ended } }),
  );
  agent.wake();
}
