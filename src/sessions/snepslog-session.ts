import type { Agent } from "../agent/agent.js";
import { ProgramError } from "../kernel/diagnostic.js";
import { Source } from "../kernel/source.js";
import { readAll } from "../languages/lisp/reader.js";
import { SNePSLOG } from "../languages/snepslog/snepslog.js";
import { Defaults } from "../society/defaults.js";
import { type Participant, type Society } from "../society/society.js";
import {
  checkParameters,
  type Ending,
  type Output,
  type Session,
  type SessionOptions,
  show,
  societyFor,
  type Stop,
} from "./session.js";

export class KnowledgeSession implements Session, Participant<SNePSLOG> {
  readonly society: Society;
  readonly exitCode = 0;
  readonly greeting = "End a formula with . to assert it or ? to ask. lisp leaves.";
  private snepslog: SNePSLOG;
  /** Whether it has been restored in the middle of a file, which `run` is to go on with. */
  private isResuming = false;

  constructor(
    private readonly options: SessionOptions,
    private readonly output: Output,
  ) {
    const { trace } = (this.society = societyFor(options));
    this.society.defaults = new Defaults(options.parameters);
    this.society.participants.set("knowledge base", this);
    this.snepslog = new SNePSLOG(this.society);
    this.configure();
    if (!show(this.society, options, output, (term) => this.snepslog.print(term))) return;
    trace.subscribe(({ text }) => output.line(text), ["reply"]);
    trace.subscribe(({ prompt, text }) => output.line(prompt + text, "step"), ["command"]);
  }

  /** A run that has used up its steps still takes files, since a snapshot of it may go on with them. */
  get hasExited(): boolean {
    return this.society.isStopped && !this.snepslog.interpreter.isCutShort;
  }

  get agent(): Agent {
    return this.snepslog.base.agent;
  }

  get prompt(): string {
    return this.snepslog.interpreter.prompt;
  }

  load(source: Source): Promise<void> {
    return this.snepslog.interpreter.load(source);
  }

  isUnfinished(source: Source): boolean {
    return this.snepslog.interpreter.isUnfinished(source);
  }

  enter(source: Source): Promise<void> {
    return this.snepslog.interpreter.enter(source);
  }

  end(): Promise<void> {
    return this.enter(new Source("input", "clear-infer"));
  }

  save(): SNePSLOG {
    if (this.snepslog.interpreter.isAtMenu)
      throw new ProgramError("the run cannot be saved while a menu waits for its answer");
    return this.snepslog;
  }

  restore(snepslog: SNePSLOG): void {
    const { interpreter } = snepslog;
    this.snepslog = snepslog;
    this.configure();
    this.isResuming = interpreter.isCutShort;
    // Only the limit on steps had stopped the society, and the new run has a limit of its own.
    if (this.isResuming) this.society.isStopped = interpreter.isCutShort = false;
  }

  /** A file has run by the time that it is loaded, so the condition is asked once. */
  async run({ until }: Stop): Promise<Ending> {
    if (this.isResuming) {
      this.isResuming = false;
      await this.snepslog.interpreter.resume();
    }
    if (this.snepslog.interpreter.isCutShort) return "paused";
    const { unused, met } = this.society.defaults!;
    checkParameters(unused, met, (name) => `${name}(1).`);
    return until && this.ask("ask", until).length > 0 ? "met" : "quiet";
  }

  stage(source: Source): void {
    this.snepslog.interpreter.stage(source);
  }

  async advance(count: number, pauses: () => boolean, stop: Stop): Promise<Ending | undefined> {
    for (let left = count; left > 0; left = pauses() ? 0 : left - 1)
      if (!(await this.snepslog.interpreter.runStaged())) return this.run(stop);
    return undefined;
  }

  conclude(): void {}

  figures(): Record<string, number> {
    const { base } = this.snepslog;
    return { beliefs: base.beliefs().length, acts: base.agent.executive.actCount };
  }

  /**
   * The value of a question's last variable if that is a number, and otherwise the number of its answers.
   * After `^`, the value of a Lisp form.
   */
  measure(expression: Source): number {
    const { name, text } = expression;
    if (text.trimStart().startsWith("^")) {
      const [form, extra] = readAll(new Source(name, text.replace("^", " ")));
      const value = form && !extra ? this.snepslog.bridge.evaluate(form) : undefined;
      if (typeof value === "number") return value;
      throw new ProgramError(`${name} must be one Lisp form, whose value is a number`);
    }
    const values = this.ask("askwh", expression).map((each) =>
      Array.isArray(each) ? each[0]?.[1] : undefined,
    );
    const value = values.find((each) => typeof each === "number");
    if (value === undefined) return this.ask("ask", expression).length;
    if (values.length === 1) return value;
    const answers = `(askwh ${JSON.stringify(text.trim())})`;
    throw new ProgramError(`${name} has several solutions`, {
      fix: `Aggregate them: ^(length ${answers}) is their count, and ^(apply #'+ (mapcar #'cdar ${answers})) their sum.`,
    });
  }

  private configure(): void {
    const { interpreter } = this.snepslog;
    const { ask } = this.output;
    interpreter.askUser = ask && (() => ask("=><= "));
    interpreter.mostCycles = this.society.cycles + (this.options.steps ?? Infinity);
  }

  private ask(command: string, { name, text }: Source): ReturnType<SNePSLOG["tell"]> {
    try {
      return this.snepslog.tell(`${command} ${text}`, undefined);
    } catch (error) {
      throw error instanceof ProgramError
        ? new ProgramError(`in ${name}, ${error.message}`, error.diagnostic)
        : error;
    }
  }
}
