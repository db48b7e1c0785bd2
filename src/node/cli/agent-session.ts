import { basename, extname } from "node:path";
import type { Agent } from "../../agent/agent.js";
import { eventData } from "../../explain/event-data.js";
import { stuckGoals } from "../../explain/stuck.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Source } from "../../kernel/source.js";
import { describeMind, describePlans, enter } from "../../languages/agentspeak/console.js";
import { print } from "../../languages/agentspeak/printer.js";
import { startProject } from "../../languages/agentspeak/project.js";
import { AgentSpeak } from "../../languages/agentspeak/runtime.js";
import { isUnfinished } from "../../languages/agentspeak/syntax/entry.js";
import { Inclusions } from "../../library/inclusions.js";
import { Society } from "../../society/society.js";
import { nodeFiles } from "../files.js";
import type { Options, Session } from "./frontend.js";
import type { Terminal } from "./terminal.js";

/** How long agents run after an entry at the prompt, in logical milliseconds, if they stay busy. */
const TURN = 1000;
const MOST_STUCK_GOALS = 10;
/** A command that breaks into an entry of several lines. */
const LATE_COMMAND = /\n:(help|mind|plans|agents|agent|run|quit)( +\S+)? *\n$/;

const HELP = `b(1).  r(X) :- b(X).  +!g <- ...  adds a belief, a rule or a plan
!g   +b(2)   -b(1)   .print(hi)    takes these steps
?r(X)                              asks
:mind  :plans                      shows the agent's beliefs and intentions, or its plans
:agents  :agent NAME               lists the agents, or turns to one
:run MILLISECONDS                  lets time pass
:quit`;

export function openAgents(options: Options, terminal: Terminal): Session {
  return new AgentSession(options, terminal);
}

function millisecondsIn(argument: string | undefined): number {
  if (argument === undefined) return TURN;
  if (/^\d+$/.test(argument)) return Number(argument);
  throw new ProgramError(`${argument} is not a number of milliseconds`, {
    fix: "Write, for example, :run 5000.",
  });
}

class AgentSession implements Session {
  readonly greeting = "Type a clause, a step or a ?question. :help says more.";
  private readonly society: Society;
  private readonly runtime: AgentSpeak;
  private chosen: Agent | undefined = undefined;

  constructor(
    private readonly options: Options,
    private readonly terminal: Terminal,
  ) {
    this.society = new Society({ seed: options.seed });
    this.runtime = new AgentSpeak(
      this.society,
      nodeFiles,
      new Inclusions(this.society, { files: nodeFiles, events: options.events }).of,
    );
    const { trace } = this.society;
    trace.subscribe(({ diagnostic }) => terminal.report(diagnostic), ["warning"]);
    trace.subscribe(
      ({ holds, message, span }) =>
        holds ||
        terminal.report({ severity: "warning", message: `an assertion failed: ${message}`, span }),
      ["assertion"],
    );
    if (options.json) {
      trace.subscribe((event) => terminal.line(JSON.stringify(eventData(event, print))));
      return;
    }
    trace.subscribe(({ text }) => terminal.write(text), ["output"]);
    trace.subscribe(({ text }) => terminal.line(text), ["reply"]);
    trace.subscribe(
      ({ agent, text }) => terminal.line(`${terminal.colors.cyan(`[${agent}]`)} ${text}`),
      ["log"],
    );
  }

  get hasExited(): boolean {
    return this.society.isStopped;
  }

  get prompt(): string {
    return `${this.agent.name}> `;
  }

  /** The one that the prompt speaks to. */
  private get agent(): Agent {
    if (this.chosen?.isAlive) return this.chosen;
    return (this.chosen =
      this.society.agents.values().next().value ?? this.runtime.createAgent("agent"));
  }

  async load(source: Source): Promise<void> {
    const { runtime } = this;
    if (extname(source.name).toLowerCase() === ".mas2j") return startProject(runtime, source);
    runtime.createAgent(
      runtime.unusedName(basename(source.name, extname(source.name))),
      runtime.loader.compile(source),
    );
  }

  async run(): Promise<number> {
    const { society, terminal, options } = this;
    const until =
      options.steps === undefined ? undefined : (): boolean => society.cycles >= options.steps!;
    try {
      if ((await society.run({ fast: options.fast, until })) !== "quiet")
        return this.runtime.exitCode;
      const stuck = [...society.agents.values()].flatMap(stuckGoals);
      for (const diagnostic of stuck.slice(0, MOST_STUCK_GOALS)) terminal.report(diagnostic);
      if (stuck.length > MOST_STUCK_GOALS)
        terminal.report({
          severity: "warning",
          message: `${stuck.length - MOST_STUCK_GOALS} more goals are stuck`,
        });
      return 0;
    } finally {
      society.stop();
    }
  }

  isUnfinished(source: Source): boolean {
    return !LATE_COMMAND.test(source.text) && isUnfinished(source);
  }

  async enter(source: Source): Promise<void> {
    const late = LATE_COMMAND.exec(source.text);
    if (late) {
      const message = "the entry before this command is not complete, and is left out";
      const span = { source, start: 0, end: late.index };
      this.terminal.report({ severity: "error", message, span });
    }
    const text = (late?.[0] ?? source.text).trim();
    const [command, argument] = /^:\w/.test(text) ? text.split(/\s+/) : [];
    if (command === ":run") return this.runFor(millisecondsIn(argument));
    if (/^(\/\/.*)?$/.test(text)) return;
    let isAnswered = false;
    const say = (line: string): void => {
      isAnswered = true;
      this.terminal.line(line);
    };
    if (command) return this.obey(command, argument).forEach(say);
    enter(this.runtime, this.agent, source, say);
    if (!isAnswered) await this.runFor(TURN);
  }

  async begin(): Promise<void> {
    await this.runFor(TURN);
  }

  end(): void {
    this.society.stop();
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
