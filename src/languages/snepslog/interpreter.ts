/* Runs sources a command at a time, and gives the menus their answers. */
import type { Agent } from "../../agent/agent.js";
import { load, type Loader } from "../../agent/loading.js";
import type { Event, Step } from "../../intentions/configuration.js";
import { dropIntention } from "../../intentions/goal-control.js";
import { ownGoal } from "../../intentions/own-goals.js";
import { goalWithBody, type Origin } from "../../intentions/task-steps.js";
import { inBulk } from "../../kernel/bulk.js";
import { locating, ProgramError } from "../../kernel/diagnostic.js";
import { type Source, type Span, spanText } from "../../kernel/source.js";
import { denial } from "../../logic/formula.js";
import type { Structure, Term } from "../../logic/term.js";
import type { Entrenchment } from "../../reasoning/revision.js";
import { CommandObserver } from "./command-tasks.js";
import { type Dialogue, Revision } from "./menus.js";
import { ScriptReader } from "./script.js";
import type { TopLevel } from "./top-level.js";

declare module "../../kernel/trace.js" {
  interface EventKinds {
    /** A command that was read from a file is about to run. */
    command: { readonly text: string; readonly prompt: string };
  }
}

export type Manner = "echoed" | "typed" | "silent";

/** A source that is being run. */
interface Input {
  readonly reader: ScriptReader;
  readonly source: Source;
  readonly manner: Manner;
}

/** What an interpreter needs besides what its commands do. */
export interface Interpreted extends TopLevel {
  /** Whether the present command comes from Lisp or TypeScript. */
  readonly isTold: boolean;
  readonly order: Entrenchment;
  attendTo(span: Span): void;
  assert(formula: Term): Structure;
}

const MOST_NESTED_FILES = 50;
const COMMAND = ownGoal("command");

export class Interpreter implements Loader {
  /** Where the present command was written. */
  span: Span | undefined = undefined;
  /** What the present command has asserted. */
  asserted: Structure | undefined = undefined;
  /** The newer belief of each contradiction that has been kept. */
  tolerated: Structure[] = [];
  /** The society is stopped if a command needs more cycles than this in all. */
  mostCycles = Infinity;
  /** Whether that has happened. It then keeps its place in its sources, so that a snapshot can go on from there. */
  isCutShort = false;
  /** Gets the answer to a menu that a file does not answer. */
  askUser: (() => string | undefined) | undefined = undefined;
  private readonly inputs: Input[] = [];
  /** The files that a debugger takes a command at a time, the present one last. */
  private staged: Input[] = [];
  private isInLisp = false;
  private menu: { dialogue: Dialogue<boolean>; accepted: readonly string[] } | undefined =
    undefined;
  /** What the present command has left for the agent to do. */
  private goal: Event | undefined = undefined;

  constructor(private readonly snepslog: Interpreted) {}

  get isAtMenu(): boolean {
    return this.menu !== undefined;
  }

  get prompt(): string {
    return this.menu ? "=><= " : this.isInLisp ? "--> " : this.isContradictory ? "*: " : ": ";
  }

  /** Whether a contradiction that was kept still stands. */
  get isContradictory(): boolean {
    const { beliefs } = this.agent;
    this.tolerated = this.tolerated.filter(
      (each) => beliefs.has(each) && beliefs.has(denial(each) as Structure),
    );
    return this.tolerated.length > 0;
  }

  /** The origin of the present command's steps. */
  get origin(): Origin {
    return { form: COMMAND, span: this.span };
  }

  get source(): Source | undefined {
    return this.inputs.at(-1)?.source;
  }

  get isSilent(): boolean {
    const manner = this.inputs.at(-1)?.manner;
    return manner ? manner === "silent" : this.snepslog.isHosted;
  }

  private get agent(): Agent {
    return this.snepslog.base.agent;
  }

  isUnfinished(source: Source): boolean {
    return !this.menu && ScriptReader.isUnfinished(source, this.isInLisp);
  }

  /** Runs a file. If it has a syntax error, none of it runs. */
  async load(source: Source): Promise<void> {
    if (!this.isCutShort) return this.run(source, "echoed");
    this.inputs.unshift({ reader: new ScriptReader(source), source, manner: "echoed" });
  }

  /** Goes on with the command that was cut short, and with the rest of its sources. */
  async resume(): Promise<void> {
    await this.runInputs(this.finishCommand());
  }

  stage(source: Source): void {
    ScriptReader.check(source);
    this.staged.unshift({ reader: new ScriptReader(source), source, manner: "echoed" });
  }

  get nextStaged(): Span | undefined {
    return this.staged.findLast(({ reader }) => reader.nextSpan)?.reader.nextSpan;
  }

  /** Runs the next command of the staged files. Returns whether there was one. */
  async runStaged(): Promise<boolean> {
    const { inputs } = this;
    const { span } = this;
    inputs.push(...this.staged);
    try {
      while (inputs.length > 0 && this.span === span && !this.snepslog.society.isStopped)
        await this.runNext();
      return this.span !== span;
    } finally {
      this.staged = inputs.splice(0);
    }
  }

  /** Runs what was typed. While a menu waits, anything but an answer to it takes the default. */
  async enter(source: Source): Promise<void> {
    const answer = source.text.replace(/;.*/, "").trim().toLowerCase();
    const isAnswer = this.menu?.accepted.includes(answer);
    if (this.menu && !isAnswer && /^(\d+|[a-z])$/.test(answer))
      return this.snepslog.say(`Answer with one of ${this.menu.accepted.join(", ")}.`);
    if (this.menu && (isAnswer || answer !== "")) {
      this.proceed(isAnswer ? answer : undefined, isAnswer);
      await this.finishCommand(isAnswer);
    }
    if (!isAnswer && !this.menu) await this.run(source, "typed");
  }

  /**
   * Runs a file for an agent whose society someone else runs. From the first command that takes steps,
   * the rest is an atomic intention, so that the agent's own goals meet the whole file's beliefs.
   */
  absorb(source: Source, manner: Manner): void {
    const isUnderWay = this.inputs.length > 0;
    ScriptReader.check(source);
    this.inputs.unshift({ reader: new ScriptReader(source), source, manner });
    if (!isUnderWay) load(this.agent, this);
  }

  /** Runs commands until one leaves a goal for the agent. */
  nextGoal(): Event | undefined {
    try {
      while (this.inputs.length > 0) {
        const goal = this.runCommand();
        if (this.agent.reasoner.conflict) this.revise();
        if (goal) return goal;
      }
      return (this.asserted = this.span = undefined);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Gives up whatever is left of the sources that are being run. */
  close(): void {
    this.inputs.length = 0;
  }

  /** Checks a source's syntax, and puts its commands before the rest of the present source's. */
  open(source: Source, manner: Manner): void {
    if (this.inputs.length > MOST_NESTED_FILES)
      throw new ProgramError(`${this.source!.name} loads itself`);
    const isInLisp = manner === "typed" && this.isInLisp;
    ScriptReader.check(source, isInLisp);
    this.inputs.push({ reader: new ScriptReader(source, isInLisp), source, manner });
  }

  /** Gives the agent the steps that begin with `first`, which the next command waits for. A warning names `act` if they fail. */
  intend(first: Step, act: Term = COMMAND): void {
    const { agent, span, snepslog } = this;
    const observer = new CommandObserver(agent, act, span);
    const goal = goalWithBody(COMMAND, first, agent.executive).note({ observer });
    if (this.goal === undefined && !snepslog.isTold) this.goal = goal;
    else agent.executive.post(goal);
    agent.wake();
  }

  revise(): void {
    const { snepslog } = this;
    const { reasoner } = this.agent;
    const conflict = reasoner.conflict!;
    if (this.menu) return;
    const opponent = reasoner.opponentOf(conflict)!;
    const revision = new Revision(snepslog.base, snepslog.policy, snepslog.order, (line) =>
      snepslog.say(line),
    );
    this.menu = { dialogue: revision.resolve(conflict, opponent, this.asserted), accepted: [] };
    this.proceed(
      undefined,
      !snepslog.isHosted && (this.inputs.at(-1)?.manner ?? "typed") === "typed",
    );
    if (snepslog.isHosted && this.isSilent && this.tolerated.at(-1) === conflict.literal) {
      const { print } = this.agent.executive.conduct;
      snepslog.warn(
        `it believes both ${print(conflict.literal)} and ${print(opponent.literal)}`,
        "To have one given up, put br-mode auto in the SNePSLOG file.",
      );
    }
  }

  /** Gives the menu an answer, and more from the file, until it is done or must wait for the prompt. */
  private proceed(answer: string | undefined, mayWait = false): void {
    const menu = this.menu!;
    const { reasoner } = this.agent;
    const conflict = reasoner.conflict!;
    let step = menu.dialogue.next(answer);
    for (; !step.done; step = menu.dialogue.next(answer)) {
      menu.accepted = step.value;
      if (mayWait) return;
      answer = this.inputs.at(-1)?.reader.answer(step.value);
      if (answer !== undefined) this.snepslog.say(`=><= ${answer}`);
      else
        do answer = this.askUser?.()?.toLowerCase();
        while (answer !== undefined && !step.value.includes(answer));
    }
    this.menu = undefined;
    if (!step.value) return;
    this.tolerated.push(conflict.literal);
    reasoner.tolerate();
  }

  private run(source: Source, manner: Manner): Promise<void> {
    this.open(source, manner);
    return this.runInputs();
  }

  private async runInputs(commandUnderWay?: Promise<void>): Promise<void> {
    try {
      if (commandUnderWay) await commandUnderWay;
      while (this.inputs.length > 0 && !this.snepslog.society.isStopped && !this.menu) {
        const running = this.runNext();
        if (running) await running;
      }
    } finally {
      if (!this.isCutShort) this.close();
    }
  }

  /** Runs one command. Most are over at once; for any other it returns the promise of its end. */
  private runNext(): Promise<void> | undefined {
    const goal = this.runCommand();
    if (goal) this.agent.executive.post(goal);
    return this.agent.isIdle ? undefined : this.finishCommand();
  }

  /** Returns the goal that the command has left for the agent, if any. */
  private runCommand(): Event | undefined {
    const { snepslog } = this;
    const { reader, manner } = this.inputs.at(-1)!;
    // An assertion leaves nothing to forget, so a file of facts is not held up.
    if (!this.asserted) snepslog.base.tidy(snepslog.frames.keys());
    const { vocabulary } = snepslog.base;
    const { size } = vocabulary;
    const entry = reader.next(snepslog.base);
    if (manner === "typed") this.isInLisp = reader.isInLisp;
    if (!entry) return void this.inputs.pop();
    const { command, span } = entry;
    this.span = span;
    this.asserted = this.goal = undefined;
    snepslog.attendTo(span);
    snepslog.society.trace.onStep?.(span);
    if (manner === "echoed") {
      const prompt = this.isContradictory ? "*: " : ": ";
      snepslog.society.trace.emit("command", { text: onOneLine(spanText(span)), prompt, span });
    }
    locating(span, () => command(snepslog));
    if (!this.asserted) return this.goal;
    if (manner === "silent" && !this.goal && !snepslog.society.trace.onStep)
      this.assertFacts(reader);
    vocabulary.allow(vocabulary.size - size);
    return this.goal;
  }

  /** Where nobody watches each command: asserts the plain facts that come next, until one needs more than that. */
  private assertFacts(reader: ScriptReader): void {
    const { agent, snepslog } = this;
    // A host does nothing else until its file has been read.
    const mayGoOn = (): boolean => !agent.reasoner.conflict && (snepslog.isHosted || agent.isIdle);
    if (!mayGoOn()) return;
    try {
      inBulk(reader.isAtLongRun, () =>
        reader.takeFacts(snepslog.base, (fact, span) => {
          snepslog.attendTo((this.span = span));
          snepslog.assert(fact);
          return mayGoOn();
        }),
      );
    } catch (error) {
      throw error instanceof ProgramError ? error.locate(this.span) : error;
    }
  }

  /** Runs the agent until it is done, or a menu waits. After an error, it has nothing left over to do. */
  private async finishCommand(mayWait = true): Promise<void> {
    const { agent } = this;
    const { society } = this.snepslog;
    const { outside } = society;
    const mustPause = (): boolean => this.menu !== undefined || society.cycles >= this.mostCycles;
    agent.wake();
    try {
      do {
        while (this.menu && !mayWait) this.proceed(undefined);
        while (!mustPause() && !outside.needsTurn && society.step())
          if (outside.hold && !outside.needsTurn && outside.hasBeenBusyLong())
            await outside.takeTurn();
        if (!mustPause() && (outside.isPending || outside.needsTurn))
          await society.run({ until: mustPause });
      } while (this.menu && !mayWait);
      this.isCutShort = society.cycles >= this.mostCycles && (!agent.isIdle || outside.isPending);
      if (this.isCutShort) society.stop();
    } catch (error) {
      for (const intention of agent.executive.intentions())
        dropIntention(agent.executive, intention);
      this.menu = undefined;
      agent.reasoner.guarded = [];
      agent.reasoner.isBelieving = false;
      throw error instanceof ProgramError ? error.locate(this.span) : error;
    }
  }
}

function onOneLine(command: string): string {
  if (!command.includes("\n")) return command;
  return command.replace(
    /("(?:[^"\\]|\\[^])*")|(?:[^\S\n]*\\?[^\S\n]*(?:;.*)?\n\s*)+/g,
    (_, quoted?: string) => quoted ?? " ",
  );
}
