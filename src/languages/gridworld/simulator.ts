import type { Agent } from "../../agent/agent.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { rounded } from "../../logic/arithmetic.js";
import { atom, type Structure, type Term } from "../../logic/term.js";
import type { Action } from "../../search/operator.js";
import { Society, type SocietyOptions } from "../../society/society.js";
import { Machine } from "../lisp/machine.js";
import { written } from "../lisp/printer.js";
import { type Value } from "../lisp/values.js";
import { castOf } from "./cast.js";
import { Catalogue } from "./catalogue.js";
import { FrameworkCopies } from "./copies/copies.js";
import { Evaluation } from "./evaluation.js";
import { presetParameters } from "./parameters.js";
import { Reality } from "./reality.js";
import { Setting } from "./setting.js";
import { type SharedRun, Simulation, type SimulationContext } from "./simulation.js";
import type { World } from "./world.js";

declare module "../../kernel/trace.js" {
  interface EventKinds {
    arrived: { readonly place: Term };
  }
}

export interface SimulatorOptions extends SocietyOptions {
  /** Whether exogenous events happen. They do by default. */
  readonly events?: boolean | undefined;
  /** Without one, the world makes a society of its own. */
  readonly society?: Society | undefined;
  /** An agent of that society that is to live in the world. It takes its own steps. */
  readonly host?: Agent | undefined;
  /** The checker sets this: a form that would take a step is left at that point, and the next is evaluated. */
  readonly isRehearsal?: boolean | undefined;
}

/** Unwinds the form that would have taken a step in a rehearsal. */
export class Skip extends Error {}

/** The world that a Lisp has defined, and its run, in which the agents take turns. */
export class Simulator implements SimulationContext {
  readonly society: Society;
  readonly lisp: Machine;
  readonly evaluation: Evaluation;
  readonly setting: Setting;
  readonly catalogue: Catalogue;
  readonly hasEvents: boolean;
  readonly host: Agent | undefined;
  copies: FrameworkCopies;
  /** There is a simulation for each agent, once a run has started. */
  simulations: Simulation[] = [];
  /** The simulation of the agent whose turn it is, or was last. */
  simulation: Simulation | undefined = undefined;
  /** How many steps have been taken, in all runs. */
  steps = 0;
  /** The agents that have reached their goals, and take no more turns. */
  protected readonly arrived = new Set<Simulation>();
  protected isBusy = false;
  protected readonly isRehearsal: boolean;

  constructor(options: SimulatorOptions) {
    this.society = options.society ?? new Society(options);
    this.host = options.host;
    this.lisp = new Machine(this.society);
    this.evaluation = new Evaluation(this.lisp, this.society.trace);
    this.setting = new Setting(this.lisp);
    this.catalogue = new Catalogue(this.evaluation);
    this.copies = new FrameworkCopies(this.evaluation);
    this.hasEvents = options.events ?? true;
    this.isRehearsal = options.isRehearsal ?? false;
    presetParameters(this.lisp);
  }

  /** The world under way. If there is none yet, asking for it starts one. */
  get world(): World {
    return (this.simulation ?? this.initialize()).world;
  }

  get totalValue(): number {
    return rounded(this.simulations.reduce((sum, { totalValue }) => sum + totalValue, 0));
  }

  get haveAllArrived(): boolean {
    return this.arrived.size > 0 && this.arrived.size === this.simulations.length;
  }

  /** `(initialize-state-node)`: starts a run from the world as it was defined. */
  initialize(): Simulation {
    const { simulations, simulation, host } = this;
    // A new roadmap or agent can change what functions return.
    this.lisp.changes++;
    try {
      const reality = new Reality(
        this.setting,
        castOf(this.setting, this.catalogue, this.evaluation, this.copies.agent),
        this.society,
      );
      const run: SharedRun = { reality, worlds: [], events: new Map() };
      const { agents } = reality.cast;
      const hosted = Math.max(0, agents.indexOf(atom(host?.name ?? "")));
      this.simulations = agents.map(
        (self, at) => new Simulation(this, run, self, at === hosted ? host : undefined),
      );
      for (const each of this.simulations) (this.simulation = each).refresh();
      this.arrived.clear();
      return (this.simulation = this.simulations[hosted]!);
    } catch (error) {
      Object.assign(this, { simulations, simulation });
      throw error;
    }
  }

  /** A host's fellow agents take a turn after each of its own. */
  stepOthers(): void {
    const own = this.simulation;
    for (const each of this.simulations) if (each !== own) this.takeTurn(each);
    this.simulation = own;
  }

  protected round(): Structure | undefined {
    if (this.host) return undefined;
    let action: Structure | undefined;
    if (!this.simulation) this.exclusively("GO!", () => this.initialize());
    for (const each of this.simulations) action = this.takeTurn(each) ?? action;
    return action;
  }

  private takeTurn(simulation: Simulation): Structure | undefined {
    if (this.arrived.has(simulation)) return undefined;
    const action = this.step(simulation);
    const { perception, reality, agent } = simulation.world;
    const goal = reality.cast.goals[this.simulations.indexOf(simulation)];
    if (goal === undefined || !perception.places().includes(goal)) return action;
    this.arrived.add(simulation);
    this.society.trace.emit("arrived", { place: goal, agent: agent.name, cause: agent.cause });
    return action;
  }

  step(simulation: Simulation, given?: Action): Structure | undefined {
    return this.exclusively("GO!", () => {
      const action = (this.simulation = simulation).step(given);
      this.steps++;
      return action;
    });
  }

  /** The simulation of an agent that is given by its place in `*agent-array*` or its name. */
  simulationOf(agent: Value): Simulation {
    if (!this.simulation) this.exclusively("INITIALIZE-STATE-NODE", () => this.initialize());
    const { simulations } = this;
    const found = simulations.find(({ world }, at) => at === agent || world.self === agent);
    if (found) return found;
    throw new ProgramError(`there is no agent ${written(agent)}`, {
      fix: `Give its name, or a number from 0 to ${simulations.length - 1}.`,
    });
  }

  /** A step calls the world's Lisp, which must not start another inside it. */
  protected exclusively<Result>(command: string, work: () => Result): Result {
    if (this.isBusy) throw new ProgramError(`${command} cannot be called in the middle of a step`);
    if (this.isRehearsal && command !== "INITIALIZE-STATE-NODE") throw new Skip();
    this.isBusy = true;
    try {
      return this.lisp.separately(work);
    } finally {
      this.isBusy = false;
    }
  }
}
