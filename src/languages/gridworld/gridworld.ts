/*
 * The Gridworld front end. A world's files are Lisp programs that fill a `Setting` and define
 * operators. `(initialize-state-node)` makes a `Simulation` of those, and `(go!)` steps it.
 */
import type { Agent } from "../../agent/agent.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Files, Source } from "../../kernel/source.js";
import { rounded } from "../../logic/arithmetic.js";
import { atom, type Structure, type Term } from "../../logic/term.js";
import type { Action } from "../../search/operator.js";
import { Society, type SocietyOptions } from "../../society/society.js";
import * as check from "../lisp/checks.js";
import type { Library } from "../lisp/instructions.js";
import { Machine } from "../lisp/machine.js";
import { written } from "../lisp/printer.js";
import { type Form, readAll } from "../lisp/reader.js";
import { literalToValue, toValue } from "../lisp/terms.js";
import { Cons, isNamed, T, toList, type Value } from "../lisp/values.js";
import { castOf } from "./cast.js";
import { Catalogue } from "./catalogue.js";
import { hear, isSpeech } from "./dialogue.js";
import { Evaluation } from "./evaluation.js";
import { definers } from "./framework/definers.js";
import { globals } from "./framework/globals.js";
import { helpers } from "./framework/helpers.js";
import { queries } from "./framework/queries.js";
import { presetParameters } from "./parameters.js";
import { Reality } from "./reality.js";
import { Setting } from "./setting.js";
import { Simulation, type Stage } from "./simulation.js";
import type { World } from "./world.js";

declare module "../../kernel/trace.js" {
  interface EventKinds {
    arrived: { readonly place: Term };
  }
}

export interface GridworldOptions extends SocietyOptions {
  /** Whether exogenous events happen. They do by default. */
  readonly events?: boolean | undefined;
  /** Where `(load ...)` finds files. Without it, there are none. */
  readonly files?: Files | undefined;
  /** By default, one of its own. */
  readonly society?: Society | undefined;
  /** An agent of that society that is to live in the world. It takes its own steps. */
  readonly host?: Agent | undefined;
  /** For a check: a form that would take a step is left at that point, and the next is evaluated. */
  readonly isRehearsal?: boolean | undefined;
}

/** The files of the original framework. Conatus takes their place, so loading one does nothing. */
const FRAMEWORK_FILE =
  /(^|[\\/])(gridworld-definitions|gridworld-planning|simulation-and-function-evaluation|implement-effects|go|compile-all|monitoring-package|run-agents)(\.\w+)?$/i;

/** What `(go!)` costs the Lisp that calls it, so that an endless loop of steps also ends. */
const STEP_COST = 50;

/** Unwinds the Lisp that called `(exit)`. */
class Exit extends Error {}
/** Unwinds the form that would have taken a step in a rehearsal. */
class Skip extends Error {}

/** A Lisp that has the framework loaded, and the world that has been defined in it. */
export class Gridworld implements Stage {
  readonly society: Society;
  readonly lisp: Machine;
  readonly evaluation: Evaluation;
  readonly setting: Setting;
  readonly catalogue: Catalogue;
  readonly hasEvents: boolean;
  readonly host: Agent | undefined;
  /** One for each agent, once a run has started. */
  simulations: Simulation[] = [];
  /** That of the agent whose turn it is, or was last. */
  simulation: Simulation | undefined = undefined;
  /** How many steps have been taken, in all runs. */
  steps = 0;
  /** After `(listen!)`: the next form may be questions. */
  isListening = false;
  hasExited = false;
  /** Asked before each step that the world's own Lisp takes. If it says no, the Lisp exits. */
  mayStep: (() => boolean) | undefined = undefined;
  private readonly files: Files | undefined;
  private readonly loading: Source[] = [];
  /** The agents that have reached their goals, and take no more turns. */
  private readonly arrived = new Set<Simulation>();
  private isBusy = false;
  private readonly isRehearsal: boolean;
  private hasSkipped = false;

  constructor(options: GridworldOptions = {}) {
    this.society = options.society ?? new Society(options);
    this.host = options.host;
    this.lisp = new Machine(this.society);
    this.evaluation = new Evaluation(this.lisp, this.society.trace);
    this.setting = new Setting(this.lisp);
    this.catalogue = new Catalogue(this.evaluation);
    this.hasEvents = options.events ?? true;
    this.files = options.files;
    this.isRehearsal = options.isRehearsal ?? false;
    presetParameters(this.lisp);
    this.lisp.install({
      ...definers(this),
      ...queries(this),
      ...helpers(this),
      ...this.commands(),
    });
    for (const [name, accessor] of Object.entries(globals(this)))
      this.lisp.binding(atom(name)).accessor = accessor;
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

  /** Evaluates a file's forms in order. If it cannot be read, none is evaluated. */
  load(source: Source): void {
    if (!FRAMEWORK_FILE.test(source.name)) this.untilExit(() => this.evaluateFile(source));
  }

  /** Evaluates forms as at a prompt, and passes each value, as printed, to `show`. */
  enter(source: Source, show: (printed: string) => void): void {
    this.untilExit(() => {
      for (const form of readAll(source)) {
        const value = this.evaluate(form);
        if (value !== undefined) show(written(value));
      }
    });
  }

  /** `(initialize-state-node)`: starts a run from the world as it was defined. */
  initialize(): Simulation {
    const { simulations, simulation, host } = this;
    // A new roadmap or agent can change what functions return.
    this.lisp.changes++;
    try {
      const reality = new Reality(
        this.setting,
        castOf(this.setting, this.catalogue, this.evaluation),
        this.society.limits,
      );
      const { agents } = reality.cast;
      const hosted = Math.max(0, agents.indexOf(atom(host?.name ?? "")));
      this.simulations = agents.map(
        (self, at) => new Simulation(this, reality, self, at === hosted ? host : undefined),
      );
      for (const each of this.simulations) (this.simulation = each).refresh();
      this.arrived.clear();
      return (this.simulation = this.simulations[hosted]!);
    } catch (error) {
      Object.assign(this, { simulations, simulation });
      throw error;
    }
  }

  /** One step; among several agents, one for each that has not reached its goal. */
  go(): void {
    this.untilExit(() => this.round());
  }

  /** A host's fellow agents take a turn after each of its own. */
  stepOthers(): void {
    const own = this.simulation;
    for (const each of this.simulations) if (each !== own) this.takeTurn(each);
    this.simulation = own;
  }

  private beforeStep(): void {
    this.lisp.spend(STEP_COST);
    if (!this.mayStep || this.isBusy) return;
    void this.world;
    if (!this.mayStep()) throw new Exit();
  }

  private round(): Structure | undefined {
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

  /** An agent's, by its place in `*agent-array*` or its name. */
  simulationOf(agent: Value): Simulation {
    if (!this.simulation) this.exclusively("INITIALIZE-STATE-NODE", () => this.initialize());
    const { simulations } = this;
    const found = simulations.find(({ world }, at) => at === agent || world.self === agent);
    if (found) return found;
    throw new ProgramError(`there is no agent ${written(agent)}`, {
      fix: `Give its name, or a number from 0 to ${simulations.length - 1}.`,
    });
  }

  /** The value is undefined for a command, which has said all that there is to say. */
  private evaluate({ value, span }: Form): Value | undefined {
    const wasListening = this.isListening;
    if (wasListening && isSpeech(value)) {
      this.listen(value, span);
      return undefined;
    }
    this.isListening = false;
    this.catalogue.refresh();
    const result = this.lisp.evaluate(value, span);
    const isCommand =
      value instanceof Cons &&
      ["go!", "listen!", "initialize-state-node"].some((name) => isNamed(value.car, name));
    return isCommand ? undefined : result;
  }

  private evaluateFile(source: Source): void {
    const cycle = this.loading.findIndex(({ name }) => name === source.name);
    if (cycle >= 0) {
      const names = [...this.loading.slice(cycle), source].map(({ name }) => name);
      throw new ProgramError(`a file loads itself: ${names.join(" loads ")}`);
    }
    this.loading.push(source);
    try {
      for (const form of readAll(source))
        if (this.isRehearsal) this.rehearse(form);
        else this.evaluate(form);
    } finally {
      this.loading.pop();
    }
  }

  /** What follows a step may rest on it, so its mistakes do not count. */
  private rehearse(form: Form): void {
    try {
      this.evaluate(form);
    } catch (error) {
      this.hasSkipped ||= error instanceof Skip;
      if (!(error instanceof Skip || (this.hasSkipped && error instanceof ProgramError)))
        throw error;
    }
  }

  private loadPath(path: string): Value {
    if (FRAMEWORK_FILE.test(path)) return T;
    const from = this.loading.at(-1);
    const source = this.files?.read(`${path}.lisp`, from) ?? this.files?.read(path, from);
    if (!source) throw new ProgramError(`there is no file ${path} to load`);
    this.lisp.separately(() => this.evaluateFile(source));
    return T;
  }

  private listen(speech: Value, span = this.lisp.span): void {
    this.exclusively("LISTEN!", () => {
      const simulation = this.simulation ?? this.initialize();
      simulation.refresh();
      hear({ value: speech, span }, simulation.world, this.lisp);
    });
    this.isListening = false;
  }

  private commands(): Library {
    const exit = (): never => {
      throw new Exit();
    };
    return {
      // The first agent's starts them all.
      "initialize-state-node": [
        0,
        1,
        (_, agent?: Value) => {
          if (!this.host && (!agent || !this.simulation))
            this.exclusively("INITIALIZE-STATE-NODE", () => this.initialize());
          return T;
        },
      ],
      "go!": [
        0,
        1,
        (_, agent?: Value) => {
          this.beforeStep();
          const action =
            agent === undefined || this.host ? this.round() : this.step(this.simulationOf(agent));
          return action ? literalToValue(action) : null;
        },
      ],
      "run-multiple-agents": [
        1,
        1,
        (_, rounds) => {
          if (this.host) return null;
          this.exclusively("RUN-MULTIPLE-AGENTS", () => this.initialize());
          for (let left = check.index(rounds); left > 0 && !this.haveAllArrived; left--) {
            this.beforeStep();
            this.round();
          }
          return toList([...this.arrived].map(({ world }) => toValue(world.self)));
        },
      ],
      // Every agent looks about it before its turn.
      "notice-new-local-facts": [1, 2, () => null],
      "listen!": [
        0,
        2,
        (lisp, ...args) => {
          if (args.length > 0 && !isSpeech(args[0]!) && !this.isBusy)
            this.simulation = this.simulationOf(args.shift()!);
          const [speech] = args;
          if (speech !== undefined) this.listen(speech);
          else lisp.write(`Ask ${this.world.agent.name} a question, or tell it a fact.\n`);
          this.isListening = speech === undefined;
          return T;
        },
      ],
      load: [1, Infinity, (_, path) => this.loadPath(check.string(path))],
      "compile-file": [1, Infinity, (_, path) => path],
      exit: [0, Infinity, exit],
      quit: [0, Infinity, exit],
    };
  }

  /** A step calls the world's Lisp, which must not start another inside it. */
  private exclusively<Result>(command: string, work: () => Result): Result {
    if (this.isBusy) throw new ProgramError(`${command} cannot be called in the middle of a step`);
    if (this.isRehearsal && command !== "INITIALIZE-STATE-NODE") throw new Skip();
    this.isBusy = true;
    try {
      return this.lisp.separately(work);
    } finally {
      this.isBusy = false;
    }
  }

  private untilExit(work: () => unknown): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Exit)) throw error;
      this.hasExited = true;
    }
  }
}
