/*
 * The Gridworld front end. A world's files are Lisp programs that fill a `Setting` and define
 * operators. `(initialize-state-node)` makes a `Simulation` of those, and `(go!)` steps it.
 */
import type { Agent } from "../../agent/agent.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Files, Source } from "../../kernel/source.js";
import { atom, type Structure } from "../../logic/term.js";
import { Society, type SocietyOptions } from "../../society/society.js";
import * as check from "../lisp/checks.js";
import type { Library } from "../lisp/instructions.js";
import { Machine } from "../lisp/machine.js";
import { written } from "../lisp/printer.js";
import { type Form, readAll } from "../lisp/reader.js";
import { literalToValue } from "../lisp/terms.js";
import { Cons, isNamed, T, type Value } from "../lisp/values.js";
import { Catalogue } from "./catalogue.js";
import { hear, isSpeech } from "./dialogue.js";
import { Evaluation } from "./evaluation.js";
import { definers } from "./framework/definers.js";
import { globals } from "./framework/globals.js";
import { helpers } from "./framework/helpers.js";
import { queries } from "./framework/queries.js";
import { presetParameters } from "./parameters.js";
import { Setting } from "./setting.js";
import { Simulation, type Stage } from "./simulation.js";
import type { World } from "./world.js";

export interface GridworldOptions extends SocietyOptions {
  /** Whether exogenous events happen. They do by default. */
  readonly events?: boolean | undefined;
  /** Where `(load ...)` finds files. Without it, there are none. */
  readonly files?: Files | undefined;
  /** An agent of another society that is to live in the world. It takes its own steps. */
  readonly host?: { readonly agent: Agent; readonly society: Society } | undefined;
}

/** The files of the original framework. Conatus takes their place, so loading one does nothing. */
const FRAMEWORK_FILE =
  /(^|[\\/])(gridworld-definitions|gridworld-planning|simulation-and-function-evaluation|implement-effects|go|compile-all|monitoring-package)(\.\w+)?$/i;

/** What `(go!)` costs the Lisp that calls it, so that an endless loop of steps also ends. */
const STEP_COST = 50;

/** Unwinds the Lisp that called `(exit)`. */
class Exit extends Error {}

/** A Lisp that has the framework loaded, and the world that has been defined in it. */
export class Gridworld implements Stage {
  readonly society: Society;
  readonly lisp: Machine;
  readonly evaluation: Evaluation;
  readonly setting: Setting;
  readonly catalogue: Catalogue;
  readonly hasEvents: boolean;
  readonly host: Agent | undefined;
  simulation: Simulation | undefined = undefined;
  /** How many steps have been taken, in all runs. */
  steps = 0;
  /** After `(listen!)`: the next form may be questions. */
  isListening = false;
  hasExited = false;
  private readonly files: Files | undefined;
  private readonly loading: Source[] = [];
  private isBusy = false;

  constructor(options: GridworldOptions = {}) {
    this.society = options.host?.society ?? new Society(options);
    this.host = options.host?.agent;
    this.lisp = new Machine(this.society);
    this.evaluation = new Evaluation(this.lisp, this.society.trace);
    this.setting = new Setting(this.lisp);
    this.catalogue = new Catalogue(this.evaluation);
    this.hasEvents = options.events ?? true;
    this.files = options.files;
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
    return this.simulation?.totalValue ?? 0;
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
    const former = this.simulation;
    // A new roadmap or agent can change what functions return.
    this.lisp.changes++;
    try {
      this.simulation = new Simulation(this);
      this.simulation.refresh();
      return this.simulation;
    } catch (error) {
      this.simulation = former;
      if (!this.host) this.society.environment = former;
      throw error;
    }
  }

  /** `(go!)`: one step. Returns the action taken, if any applied. */
  go(): Structure | undefined {
    let action: Structure | undefined;
    this.untilExit(() => (action = this.step()));
    return action;
  }

  private step(): Structure | undefined {
    if (this.host) return undefined;
    return this.exclusively("GO!", () => {
      const action = (this.simulation ?? this.initialize()).step();
      this.steps++;
      return action;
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
      for (const form of readAll(source)) this.evaluate(form);
    } finally {
      this.loading.pop();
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
      "initialize-state-node": [
        0,
        0,
        () => {
          if (!this.host) this.exclusively("INITIALIZE-STATE-NODE", () => this.initialize());
          return T;
        },
      ],
      "go!": [
        0,
        0,
        (lisp) => {
          lisp.spend(STEP_COST);
          const action = this.step();
          return action ? literalToValue(action) : null;
        },
      ],
      "listen!": [
        0,
        1,
        (lisp, speech?: Value) => {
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
