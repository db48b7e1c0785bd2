import type { Agent } from "../agent/agent.js";
import { ProgramError } from "../kernel/diagnostic.js";
import { type Source, whole } from "../kernel/source.js";
import { Gridworld } from "../languages/gridworld/gridworld.js";
import { WorldReporter } from "../languages/gridworld/report.js";
import { printLiteral, UNKNOWN } from "../languages/gridworld/vocabulary.js";
import { brief } from "../languages/lisp/printer.js";
import { isUnfinished, readAll } from "../languages/lisp/reader.js";
import { T, type Value } from "../languages/lisp/values.js";
import { atom } from "../logic/term.js";
import type { Participant, Society } from "../society/society.js";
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

const USUAL_STEPS = 10;
/** How many steps a run may take if it has a stop condition and no count of steps. */
const MOST_STEPS = 10_000;

interface Course {
  left: number;
  readonly isMet: (() => boolean) | undefined;
}

/** What a snapshot keeps of the session, besides its society. */
interface Saved {
  readonly gridworld: Gridworld;
  readonly nodes: number;
  readonly failures: number;
}

export class WorldSession implements Session, Participant<Saved> {
  readonly society: Society;
  readonly exitCode = 0;
  readonly greeting = "(go!) takes a step, (listen!) takes questions, and (exit) leaves.";
  readonly isUnfinished = isUnfinished;
  private gridworld: Gridworld;
  private readonly texts: string[] = [];
  private course: Course | undefined = undefined;
  private isResumed = false;
  private nodes = 0;
  private failures = 0;

  constructor(
    private readonly options: SessionOptions,
    private readonly output: Output,
  ) {
    const { events, parameters = {} } = options;
    const { trace } = (this.society = societyFor(options));
    this.gridworld = new Gridworld({ society: this.society, events });
    this.society.participants.set("world", this);
    for (const [name, value] of Object.entries(parameters))
      this.gridworld.lisp.override(
        variableFor(name),
        typeof value === "number" ? value : value === "nil" ? null : atom(value.toLowerCase()),
      );
    trace.subscribe(
      (event) => (event.kind === "decision" ? (this.nodes += event.nodes) : this.failures++),
      ["decision", "action-failed"],
    );
    if (!show(this.society, options, output, printLiteral)) return;
    const reporter = new WorldReporter(options.why ?? false);
    trace.subscribe(
      (event) => reporter.lines(event).forEach(({ text, role }) => output.line(text, role)),
      reporter.kinds,
    );
  }

  get hasExited(): boolean {
    return this.gridworld.hasExited;
  }

  get agent(): Agent {
    return this.gridworld.world.agent;
  }

  get prompt(): string {
    return this.gridworld.isListening ? "?? " : ">> ";
  }

  save(): Saved {
    const { gridworld, nodes, failures } = this;
    if (gridworld.lisp.isRunning)
      throw new ProgramError("a world cannot be saved while its own Lisp is taking steps");
    return { gridworld, nodes, failures };
  }

  restore({ gridworld, nodes, failures }: Saved): void {
    this.gridworld = gridworld;
    this.nodes = nodes;
    this.failures = failures;
    this.course = undefined;
    this.isResumed = true;
  }

  load(source: Source): void {
    this.texts.push(source.text.toLowerCase());
    this.gridworld.load(source);
  }

  enter(source: Source): void {
    if (/^\s*:(help|quit)\s*$/.test(source.text)) return this.output.line(this.greeting, "aside");
    this.gridworld.enter(source, (printed) => this.output.line(printed));
  }

  run(stop: Stop): Ending {
    return this.advance(Infinity, () => false, stop)!;
  }

  stage(source: Source, mayStep: () => boolean): void {
    this.gridworld.mayStep = mayStep;
    try {
      this.load(source);
    } finally {
      this.gridworld.mayStep = undefined;
    }
  }

  advance(count: number, pauses: () => boolean, stop: Stop): Ending | undefined {
    const { gridworld } = this;
    const course = (this.course ??= this.courseTo(stop));
    for (let left = count; left > 0; left = pauses() ? 0 : left - 1) {
      if (gridworld.hasExited || this.society.isStopped) return "stopped";
      if (course.isMet?.()) return "met";
      if (gridworld.haveAllArrived) return "quiet";
      if (course.left === 0) return "paused";
      course.left--;
      gridworld.go();
    }
    return undefined;
  }

  turnTo(agent: Agent): void {
    const { gridworld } = this;
    gridworld.simulation = gridworld.simulations.find(({ world }) => world.agent === agent);
  }

  conclude(): void {
    const { gridworld, output } = this;
    const { totalValue: total, simulations } = gridworld;
    if (this.options.json) return output.line(JSON.stringify({ kind: "total", total }));
    if (simulations.length > 1)
      output.line(
        simulations
          .map(({ world, totalValue }) => `${world.agent.name} earned ${totalValue}.`)
          .join(" "),
        "aside",
      );
    output.line(`TOTAL VALUE: ${total}`, "step");
  }

  figures(): Record<string, number> {
    const { gridworld, nodes, failures } = this;
    return {
      actions: gridworld.steps,
      value: gridworld.totalValue,
      failures,
      nodes,
      ticks: gridworld.simulation?.world.clock ?? 0,
    };
  }

  measure(expression: Source): number | undefined {
    const value = this.compile(expression)();
    if (typeof value === "number" || value === null || value === T)
      return typeof value === "number" ? value : Number(value === T);
    throw new ProgramError(`this is ${brief(value)}, which is not a number, T or NIL`, {
      span: whole(expression),
    });
  }

  private courseTo({ steps, until }: Stop): Course {
    if (!this.isResumed) this.checkParameters();
    // Files that take their own steps are a script, and get no more unless asked.
    const isScript = !this.isResumed && this.gridworld.steps > 0;
    const usual = until ? MOST_STEPS : isScript ? 0 : USUAL_STEPS;
    const condition = until && this.compile(until);
    return {
      left: steps ?? usual,
      isMet: condition && (() => (condition() ?? UNKNOWN) !== UNKNOWN),
    };
  }

  private compile(source: Source): () => Value {
    const { gridworld } = this;
    const [form, extra] = readAll(source);
    if (!form || extra)
      throw new ProgramError(`${source.name} must be one Lisp form`, { span: extra?.span });
    return () => (gridworld.world, gridworld.lisp.evaluate(form.value, form.span));
  }

  private checkParameters(): void {
    const { lisp } = this.gridworld;
    const isUnused = (name: string): boolean =>
      lisp.isOverridden(variableFor(name)) &&
      !this.texts.some((text) => text.includes(variableFor(name)));
    const known = lisp.names("variable").map((name) => name.replace(/^\*|\*$/g, ""));
    checkParameters(
      Object.keys(this.options.parameters ?? {}).filter(isUnused),
      known,
      (name) => `(defvar ${variableFor(name)} 1).`,
    );
  }
}

function variableFor(parameter: string): string {
  return `*${parameter.toLowerCase().replace(/^\*|\*$/g, "")}*`;
}
