import type { Agent } from "../agent/agent.js";
import { stuckGoals } from "../explain/stuck.js";
import { ProgramError } from "../kernel/diagnostic.js";
import { type Source, whole } from "../kernel/source.js";
import { Compiler } from "../languages/agentspeak/compiler.js";
import { describeMind, describePlans, enter } from "../languages/agentspeak/console.js";
import { print } from "../languages/agentspeak/printer.js";
import {
  prepareProject,
  startEnvironmentOf,
  startProject,
} from "../languages/agentspeak/project.js";
import { OutsideQuestion, type Solution } from "../languages/agentspeak/questions.js";
import { FULL_DIALECT } from "../languages/agentspeak/full-dialect.js";
import { AgentSpeak } from "../languages/agentspeak/runtime.js";
import { isUnfinished } from "../languages/agentspeak/syntax/entry.js";
import { originOf, upgrade } from "../languages/agentspeak/upgrading.js";
import { ALL_FRONT_ENDS } from "../library/front-ends/all.js";
import { Inclusions } from "../library/inclusions.js";
import { agentNameOf, isProject } from "../library/languages.js";
import { Defaults } from "../society/defaults.js";
import type { Society } from "../society/society.js";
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

/** How long agents run after an entry at the prompt, in logical milliseconds, if they stay busy. */
const TURN = 1000;
const MOST_CYCLES_FOR_AN_ENTRY = 10_000;
/** How many solutions of a measure are compared. The same one may be found in several ways. */
const MOST_SOLUTIONS = 10_000;
/** A command that breaks into an entry of several lines. */
const LATE_COMMAND = /\n:(help|mind|plans|agents|agent|run|quit)( +\S+)? *\n$/;

const HELP = `b(1).  r(X) :- b(X).  +!g <- ...  adds a belief, a rule or a plan
!g   +b(2)   -b(1)   .print(hi)    takes these steps
?r(X)                              asks
:mind  :plans                      shows the agent's beliefs and intentions, or its plans
:agents  :agent NAME               lists the agents, or turns to one
:run MILLISECONDS                  lets time pass
:english [SENTENCE]                turns to English, or says one thing in it
:quit`;

function millisecondsIn(argument: string | undefined): number {
  if (argument === undefined) return TURN;
  if (/^\d+$/.test(argument)) return Number(argument);
  throw new ProgramError(`${argument} is not a number of milliseconds`, {
    fix: "Write, for example, :run 5000.",
  });
}

/** Which of several solutions comes first depends on the order of the facts, so none can be the measure's value. */
function checkSingle(solutions: readonly Solution[], measure: Source, agent: Agent): void {
  const [first, other] = new Set(
    solutions.map((each) =>
      each.map(([{ name }, value]) => `${name} = ${print(value)}`).join(", "),
    ),
  );
  if (other === undefined && solutions.length < MOST_SOLUTIONS) return;
  const examples = other === undefined ? "" : `, such as ${first} and ${other}`;
  const variable = solutions[0]!.at(-1)![0].name;
  const formula = measure.text.trim();
  throw new ProgramError(`${measure.name} has several solutions for ${agent.name}${examples}`, {
    fix: `Aggregate them, as in .count(${formula}, Count) or .findall(${variable}, ${formula}, All) & Sum = math.sum(All). There are math.mean, math.min and math.max too.`,
  });
}

export class AgentSession implements Session {
  readonly society: Society;
  readonly greeting = "Type a clause, a step or a ?question. :help says more.";
  readonly takesCommands = true;
  readonly runtime: AgentSpeak;
  private chosen: Agent | undefined = undefined;
  private isAdvancing = false;
  private reached: (() => Ending | undefined) | undefined = undefined;

  constructor(
    private readonly options: SessionOptions,
    private readonly output: Output,
  ) {
    const { files, events } = options;
    const { trace } = (this.society = societyFor(options));
    this.society.defaults = new Defaults(options.parameters);
    this.runtime = new AgentSpeak(
      this.society,
      files,
      FULL_DIALECT,
      new Inclusions(this.society, ALL_FRONT_ENDS, events).of,
    );
    trace.subscribe(
      ({ holds, message, span }) =>
        holds ||
        output.report({
          severity: "warning",
          message: `an assertion failed: ${message}`,
          span,
          trouble: "unhandled-failure",
        }),
      ["assertion"],
    );
    if (!show(this.society, options, output, print)) return;
    trace.subscribe(({ text }) => output.line(text), ["reply"]);
    trace.subscribe(({ agent, text }) => output.line(text, "speech", agent), ["log"]);
  }

  get exitCode(): number {
    return this.runtime.platform.exitCode;
  }

  get hasExited(): boolean {
    return this.society.isStopped;
  }

  get prompt(): string {
    return `${this.agent.name}> `;
  }

  get agent(): Agent {
    if (this.chosen?.isAlive) return this.chosen;
    return (this.chosen =
      this.society.agents.values().next().value ?? this.runtime.createAgent("agent"));
  }

  async load(source: Source): Promise<void> {
    const { runtime } = this;
    if (isProject(source.name)) return startProject(runtime, prepareProject(runtime, source));
    runtime.createAgent(
      runtime.platform.unusedName(agentNameOf(source.name)),
      runtime.loader.compile(source),
    );
  }

  async prepareToResume(sources: readonly Source[]): Promise<void> {
    for (const source of sources)
      if (isProject(source.name)) await startEnvironmentOf(this.runtime, source);
  }

  upgrade(): void {
    const { runtime } = this;
    const agents = [...this.society.agents.values()];
    for (const file of new Set(agents.flatMap((each) => originOf(each)?.file ?? []))) {
      const takers = agents.filter((each) => originOf(each)?.file === file);
      upgrade(runtime, takers, runtime.loader.read(file));
    }
  }

  async run(stop: Stop): Promise<Ending> {
    const reached = this.stopTest(stop);
    const isEndless = stop.steps === undefined && !stop.until;
    const until = isEndless ? undefined : (): boolean => reached() !== undefined;
    const end = await this.society.run({ fast: this.options.fast, until });
    return reached() === "met" ? "met" : end;
  }

  stage(source: Source): Promise<void> {
    return this.load(source);
  }

  async advance(count: number, pauses: () => boolean, stop: Stop): Promise<Ending | undefined> {
    const { society } = this;
    const reached = (this.reached ??= this.stopTest(stop));
    const last = society.cycles + count;
    let [seen, isPaused] = [society.cycles, false];
    const until = (): boolean => {
      if (society.cycles !== seen) isPaused = pauses() || society.cycles >= last;
      seen = society.cycles;
      return isPaused || reached() !== undefined;
    };
    this.isAdvancing = true;
    const end = await society
      .run({ fast: this.options.fast, until })
      .finally(() => (this.isAdvancing = false));
    until();
    return reached() ?? (end === "paused" ? undefined : end);
  }

  interrupt(): void {
    if (this.isAdvancing) this.society.pause();
  }

  turnTo(agent: Agent): void {
    this.chosen = agent;
  }

  conclude(ending: Ending): void {
    const { society, output } = this;
    if (ending === "quiet")
      for (const each of stuckGoals(society.agents.values())) output.report(each);
    society.stop();
  }

  figures(): Record<string, number> {
    const { cycles, clock, messageCount } = this.society;
    return { cycles, milliseconds: clock.microseconds / 1000, messages: messageCount };
  }

  /** Summed over the agents: the value of the formula's last variable, or 1 if it has none and holds. */
  measure(expression: Source): number | undefined {
    const ask = this.compile(expression, MOST_SOLUTIONS);
    const questions = [...this.society.agents.values()].map((agent) => {
      const question = ask(agent);
      checkSingle(question.solutions, expression, agent);
      return question;
    });
    const values = questions.flatMap(({ solutions: [first] }) =>
      first ? [first.at(-1)?.[1] ?? 1] : [],
    );
    const wrong = values.find((value) => typeof value !== "number");
    if (wrong !== undefined)
      throw new ProgramError(`${expression.name} gives ${print(wrong)}, which is not a number`);
    if (values.length === 0 && !questions[0]?.isYesNo) return undefined;
    return (values as number[]).reduce((sum, value) => sum + value, 0);
  }

  isUnfinished(source: Source): boolean {
    return !LATE_COMMAND.test(source.text) && isUnfinished(source);
  }

  async enter(source: Source): Promise<void> {
    const late = LATE_COMMAND.exec(source.text);
    if (late) {
      const message = "the entry before this command is not complete, and is left out";
      const span = { source, start: 0, end: late.index };
      this.output.report({ severity: "error", message, span });
    }
    const text = (late?.[0] ?? source.text).trim();
    const [command, argument] = /^:\w/.test(text) ? text.split(/\s+/) : [];
    if (command === ":run") return this.runFor(millisecondsIn(argument));
    if (/^(\/\/.*)?$/.test(text)) return;
    let isAnswered = false;
    const say = (line: string): void => {
      isAnswered = true;
      this.output.line(line);
    };
    if (command) return this.obey(command, argument).forEach(say);
    const { society, agent } = this;
    const isUnderWay = enter(this.runtime, agent, source, say);
    const last = society.cycles + MOST_CYCLES_FOR_AN_ENTRY;
    if (!this.options.isStepping) return isAnswered ? undefined : this.runFor(TURN);
    await society.run({
      fast: true,
      milliseconds: TURN,
      until: () => isAnswered || !isUnderWay() || society.cycles >= last,
    });
  }

  async begin(): Promise<void> {
    await this.runFor(TURN);
  }

  end(): void {
    this.society.stop();
  }

  /** A test, for between cycles, of whether the run has come to its stop. */
  stopTest({ steps = Infinity, until }: Stop): () => Ending | undefined {
    const { society } = this;
    const { unused, met } = society.defaults!;
    checkParameters(unused, met, (name) => `the initial belief ${name}(1).`);
    const last = society.cycles + steps;
    const ask = until && this.compile(until, 1);
    const holdsFor = (agent: Agent | undefined): boolean =>
      agent !== undefined && ask?.(agent).solutions.length === 1;
    let isMet = ask !== undefined && [...society.agents.values()].some(holdsFor);
    return () => {
      isMet ||= holdsFor(society.latest);
      return isMet ? "met" : society.cycles >= last ? "paused" : undefined;
    };
  }

  private compile(source: Source, most: number): (agent: Agent) => OutsideQuestion {
    const formula = this.runtime.readTerm(source);
    const compiler = new Compiler(this.runtime, formula, whole(source));
    return (agent) => new OutsideQuestion(agent, formula, compiler, most).recall();
  }

  private obey(command: string, argument: string | undefined): string[] {
    const { society } = this;
    if (command === ":help") return [HELP];
    if (command === ":mind") return describeMind(this.agent);
    if (command === ":plans") return describePlans(this.agent);
    if (command === ":agents") return [...society.agents.keys()];
    if (command === ":quit") society.stop();
    else if (command !== ":agent")
      throw new ProgramError(`there is no command ${command}`, { fix: ":help lists them." });
    else if (argument === undefined) return [this.agent.name];
    else if (society.agents.has(argument)) this.chosen = society.agents.get(argument);
    else throw new ProgramError(`there is no agent ${argument}`, { fix: ":agents lists them." });
    return [];
  }

  private async runFor(milliseconds: number): Promise<void> {
    await this.society.run({ fast: true, milliseconds });
  }
}
