import { Agent, type Surroundings } from "../agent/agent.js";
import type { Activity } from "../intentions/executive.js";
import { Clock } from "../kernel/clock.js";
import { DEFAULT_LIMITS, type Limits } from "../kernel/limits.js";
import { Random } from "../kernel/random.js";
import { Trace } from "../kernel/trace.js";
import type { Structure } from "../logic/term.js";
import type { Environment } from "./environment.js";

export interface SocietyOptions {
  /** The same files, seed and inputs give the same run. The default is 1. */
  readonly seed?: number | undefined;
  readonly limits?: Partial<Limits> | undefined;
}

const IMPOSSIBLE: Activity = { advance: () => "failed" };

/** Agents together. It owns time, chance and the trace, and gives each busy agent a step in turn. */
export class Society implements Surroundings {
  readonly clock = new Clock();
  readonly trace = new Trace(this.clock);
  readonly random: Random;
  readonly limits: Limits;
  environment: Environment | undefined = undefined;
  /** Only agents with something to do are here, so idle ones cost nothing. */
  private readonly ready = new Set<Agent>();

  constructor({ seed = 1, limits }: SocietyOptions = {}) {
    this.random = new Random(seed);
    this.limits = { ...DEFAULT_LIMITS, ...limits };
  }

  createAgent(name: string): Agent {
    return new Agent(name, this);
  }

  begin(agent: Agent, action: Structure): Activity {
    return this.environment?.begin(agent, action) ?? IMPOSSIBLE;
  }

  wake(agent: Agent): void {
    this.ready.add(agent);
  }

  /** Runs until no agent has anything to do. */
  run(): void {
    for (const agent of this.ready) {
      this.ready.delete(agent);
      try {
        agent.step();
      } finally {
        if (!agent.isIdle) this.ready.add(agent);
      }
    }
  }
}
