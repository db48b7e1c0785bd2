import type { Agent } from "../../agent/agent.js";
import { eventFor } from "../../intentions/belief-update.js";
import type { Alarm } from "../../kernel/clock.js";
import { structure } from "../../logic/term.js";
import type { Society } from "../../society/society.js";
import { stateIfAny } from "./agent-state.js";
import { Directory } from "./directory.js";
import type { Transport } from "./transport.js";

/**
 * The agent platform, in FIPA's sense. It gives agents their names and ends them, keeps the directory of
 * their services, and holds the transport to agents in other processes.
 */
export class AgentPlatform {
  directory: Directory;
  /** The way to agents in other processes, if there are any. */
  transport: Transport | undefined = undefined;
  /** What `.stopMAS` asked the process to exit with, or 1 once a missing action has been called. */
  exitCode = 0;
  /** For each name that several agents asked for, a number below which every `name_number` is in use. */
  numbersTaken = new Map<string, number>();

  constructor(readonly society: Society) {
    this.directory = new Directory(society);
  }

  /** The names of the agents of all processes. */
  names(): string[] {
    return this.transport?.names() ?? [...this.society.agents.keys()];
  }

  /** Returns the name that is wanted if no agent has it, and otherwise that name with a number after it. */
  unusedName(wanted: string): string {
    const isTaken = (name: string): boolean =>
      this.society.agents.has(name) || this.transport?.find(name) !== undefined;
    if (!isTaken(wanted)) return wanted;
    let number = this.numbersTaken.get(wanted) ?? 1;
    while (isTaken(`${wanted}_${number}`)) number++;
    this.numbersTaken.set(wanted, number);
    return `${wanted}_${number}`;
  }

  removeAgent(agent: Agent): void {
    for (const timer of stateIfAny(agent)?.timers ?? []) timer.alarm = undefined;
    this.numbersTaken.delete(agent.name.replace(/_\d+$/, ""));
    this.directory.forget(agent);
    this.society.removeAgent(agent);
    this.transport?.announce({ kind: "ended", agent: agent.name });
  }

  /** Ends an agent of this process. */
  kill(name: string, delay: number): void {
    const agent = this.society.agents.get(name)!;
    this.shutDown([agent], delay, new Shutdown(this, agent));
  }

  /** Ends the run in this process. */
  stop(delay: number, exitCode: number): void {
    this.exitCode = exitCode || this.exitCode;
    this.shutDown([...this.society.agents.values()], delay, new Shutdown(this));
  }

  /** Shuts down at once or, if there is a delay, after it, having warned the agents with an event. */
  private shutDown(agents: readonly Agent[], delay: number, shutdown: Shutdown): void {
    if (delay <= 0) return shutdown.ring();
    for (const agent of agents) {
      agent.wake();
      agent.executive.post(eventFor("+", structure("jag_shutting_down", delay)));
    }
    this.society.clock.after(delay, shutdown);
  }
}

/** The alarm that ends an agent or, if it is given no agent, the whole run. */
export class Shutdown implements Alarm {
  constructor(
    private readonly platform: AgentPlatform,
    private readonly agent?: Agent,
  ) {}

  ring(): void {
    if (this.agent) this.platform.removeAgent(this.agent);
    else this.platform.society.stop();
  }
}
