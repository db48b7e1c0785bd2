/*
 * The Gridworld front end. A world's files are Lisp programs that fill a `Setting` and define
 * operators. `(initialize-state-node)` makes a `Simulation` of those, and `(go!)` steps it.
 */
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Source } from "../../kernel/source.js";
import { atom } from "../../logic/term.js";
import * as check from "../lisp/checks.js";
import type { Library } from "../lisp/instructions.js";
import { written } from "../lisp/printer.js";
import { formsToEvaluate } from "../lisp/program.js";
import { type Form, readAll } from "../lisp/reader.js";
import { literalToValue, toValue } from "../lisp/terms.js";
import { Cons, isNamed, T, toList, type Value } from "../lisp/values.js";
import { hear, isSpeech } from "./dialogue.js";
import { definers } from "./framework/definers.js";
import { globals } from "./framework/globals.js";
import { helpers } from "./framework/helpers.js";
import { queries } from "./framework/queries.js";
import { Simulator, type SimulatorOptions, Skip } from "./simulator.js";

/** The files of the original framework. Conatus takes their place, so loading one does nothing. */
const FRAMEWORK_FILE =
  /(^|[\\/])(gridworld-definitions|gridworld-planning|simulation-and-function-evaluation|implement-effects|go|compile-all|monitoring-package|run-agents)(\.\w+)?$/i;

/** What `(go!)` costs the Lisp that calls it, so that an endless loop of steps also ends. */
const STEP_COST = 50;

/** Unwinds the Lisp that called `(exit)`. */
class Exit extends Error {}

/** A simulator with the framework in its Lisp, which loads files and takes forms from a prompt. */
export class Gridworld extends Simulator {
  /** Set by `(listen!)`, after which the next form may be questions for the agent. */
  isListening = false;
  hasExited = false;
  /** Asked before each step that the world's own Lisp takes. If it says no, the Lisp exits. */
  mayStep: (() => boolean) | undefined = undefined;
  private readonly loading: Source[] = [];
  private hasSkipped = false;

  constructor(options: SimulatorOptions = {}) {
    super(options);
    this.installFramework();
  }

  /** Gives the Lisp the framework's functions and variables, which are not saved with it. */
  installFramework(): void {
    this.lisp.install({
      ...definers(this),
      ...queries(this),
      ...helpers(this),
      ...this.commands(),
    });
    for (const [name, accessor] of Object.entries(globals(this)))
      this.lisp.binding(atom(name)).accessor = accessor;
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

  /** Takes one step for each agent that has not reached its goal. */
  go(): void {
    this.untilExit(() => this.round());
  }

  private beforeStep(): void {
    this.lisp.spend(STEP_COST);
    if (!this.mayStep || this.isBusy) return;
    void this.world;
    if (!this.mayStep()) throw new Exit();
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
      for (const form of formsToEvaluate(source))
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
    const { files } = this.society;
    const source = files?.read(`${path}.lisp`, from) ?? files?.read(path, from);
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

  private untilExit(work: () => unknown): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Exit)) throw error;
      this.hasExited = true;
    }
  }
}
