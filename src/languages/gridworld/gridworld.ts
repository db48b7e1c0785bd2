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
import { FrameworkCopies } from "./copies/copies.js";
import {
  copiesBeside,
  hasFrameworkName,
  isCopy,
  isTool,
  standsForFramework,
} from "./copies/recognition.js";
import { hear, isSpeech } from "./dialogue.js";
import { StateNode } from "./fact-table.js";
import { definers } from "./framework/definers.js";
import { lookAhead } from "./framework/foresight.js";
import { globals } from "./framework/globals.js";
import { helpers } from "./framework/helpers.js";
import { queries } from "./framework/queries.js";
import { Simulator, type SimulatorOptions, Skip } from "./simulator.js";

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
    // The snapshots of release 0.2.0 have none.
    this.copies ??= new FrameworkCopies(this.evaluation);
    this.lisp.supplier = (name) => this.copies.supply(name);
    this.installGlobals();
  }

  /** A variable to which the world has given a value of its own is left to the world. */
  private installGlobals(): void {
    for (const [name, accessor] of Object.entries(globals(this))) {
      const binding = this.lisp.binding(atom(name));
      if (binding.value === undefined) binding.accessor = accessor;
    }
  }

  /** Evaluates a file's forms in order. If it cannot be read, none is evaluated. */
  load(source: Source): void {
    this.untilExit(() => this.evaluateFile(source));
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
      if (isCopy(source)) this.evaluateCopy(source);
      else this.evaluateOwn(source);
    } finally {
      this.loading.pop();
    }
  }

  private evaluateCopy(source: Source): void {
    if (isTool(source.name)) return;
    this.copies.load(source, (form) => this.take(form));
    this.installGlobals();
  }

  private evaluateOwn(source: Source): void {
    const { copies, society } = this;
    const forms = formsToEvaluate(source);
    // The manual has the framework loaded at the prompt, so a project may have no file that loads it.
    if (society.files && !copies.areAskedFor)
      for (const copy of copiesBeside(source, society.files)) this.evaluateFile(copy);
    for (const form of forms) {
      copies.noteRedefinition(form);
      this.take(form);
    }
  }

  private take(form: Form): void {
    if (this.isRehearsal) this.rehearse(form);
    else this.evaluate(form);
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
    if (isTool(path)) return T;
    const isFramework = hasFrameworkName(path);
    this.copies.areAskedFor ||= standsForFramework(path);
    const from = this.loading.at(-1);
    const { files } = this.society;
    // The framework is often loaded in its compiled form, which stands for the source beside it.
    const named = isFramework ? path.replace(/\.\w*fa?sl?$/i, "") : path;
    const source = files?.read(`${named}.lisp`, from) ?? files?.read(named, from);
    if (!source && isFramework) return T;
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

  /** Each action that is possible now, with its worth, and the best first. */
  private chainForward(node: Value, beam: Value): Value {
    const view = node instanceof StateNode ? node.view : undefined;
    const simulation = this.simulations.find(({ world }) => world.agent.beliefs === view);
    if (!simulation) throw new check.WrongType(node, "an agent's present state node");
    const levels = this.catalogue.levelsOf({ value: beam, span: this.lisp.span });
    const prospects = this.exclusively("CHAIN-FORWARD", () => lookAhead(simulation, levels));
    return toList(
      prospects.map(({ action, worth }) => new Cons(literalToValue(action.term), toValue(worth))),
    );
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
      "chain-forward": [
        2,
        3,
        (_, ...args) => this.chainForward(args.at(-2)!, args.at(-1)!),
        "(chain-forward *curr-state-node* *search-beam*)",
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
