/* The part of a program that takes steps to load, such as a file's forward inference or its acts. */
import type { Event, Executive, Frame, GoalObserver, Task } from "../intentions/configuration.js";
import { ownGoal } from "../intentions/own-goals.js";
import type { StepResult } from "../intentions/step-result.js";
import { callGoal, goalWithBody, taskStep } from "../intentions/task-steps.js";
import type { Agent } from "./agent.js";

const LOAD = ownGoal("load");

/** Reads a program into an agent. It is saved with the agent, so it must be an instance of a declared class. */
export interface Loader {
  /** Reads on until something takes steps, and returns the goal for that. At the end it returns nothing. */
  nextGoal(): Event | undefined;
  /** The load has ended, whether or not all was read. */
  close?(): void;
}

/**
 * Reads at once up to the first thing that takes steps. The rest is left to an atomic intention, so that the
 * agent's own goals meet the whole program.
 */
export function load(agent: Agent, loader: Loader): void {
  const first = loader.nextGoal();
  if (!first) return;
  const { executive } = agent;
  const loading = new Loading(agent, loader, first);
  const body = taskStep(loading, { form: first.literal, span: undefined });
  agent.pendingLoads++;
  executive.post(goalWithBody(LOAD, body, executive, true).note({ observer: loading }));
  agent.wake();
}

/** In turn, one step pursues a goal of the loader's, and one reads on. A goal that fails does not end the load. */
export class Loading implements Task, GoalObserver {
  constructor(
    private readonly agent: Agent,
    private readonly loader: Loader,
    private goal: Event | undefined,
  ) {}

  advance(frame: Frame, executive: Executive): StepResult {
    const { goal } = this;
    this.goal = goal ? undefined : this.loader.nextGoal();
    if (goal) return callGoal(goal.note({ isOptional: true }), frame, executive);
    return this.goal ? "jumped" : "next";
  }

  ended(): void {
    this.agent.pendingLoads--;
    this.loader.close?.();
  }
}
