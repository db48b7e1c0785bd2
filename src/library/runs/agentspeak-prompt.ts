import type { Agent } from "../../agent/agent.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Source } from "../../kernel/source.js";
import { describeMind, describePlans, enter } from "../../languages/agentspeak/console.js";
import type { AgentSpeak } from "../../languages/agentspeak/runtime.js";
import { isUnfinished } from "../../languages/agentspeak/syntax/entry.js";
import { type Interval, type Prompt, TURN } from "./language-support.js";
import type { Output } from "./settings.js";

const MOST_CYCLES_FOR_AN_ENTRY = 10_000;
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

export class AgentSpeakPrompt implements Prompt {
  readonly greeting = "Type a clause, a step or a ?question. :help says more.";
  readonly takesCommands = true;
  private chosen: Agent | undefined = undefined;

  constructor(
    private readonly runtime: AgentSpeak,
    private readonly output: Output,
    /** Whether an entry takes only its own steps, and leaves the rest of the run to a debugger. */
    private readonly isStepping: boolean,
  ) {}

  /** The agent that is spoken to. If none has been chosen it is the first, and if there is none, one is made. */
  get agent(): Agent {
    const { runtime } = this;
    if (this.chosen?.isAlive) return this.chosen;
    const [first] = runtime.society.agents.values();
    return (this.chosen = first ?? runtime.createAgent("agent"));
  }

  set agent(agent: Agent) {
    this.chosen = agent;
  }

  text(): string {
    return `${this.agent.name}> `;
  }

  isUnfinished(source: Source): boolean {
    return !LATE_COMMAND.test(source.text) && isUnfinished(source);
  }

  enter(source: Source): Interval | void | Promise<void> {
    const { runtime, output } = this;
    const late = LATE_COMMAND.exec(source.text);
    if (late) {
      const message = "the entry before this command is not complete, and is left out";
      output.report({ severity: "error", message, span: { source, start: 0, end: late.index } });
    }
    const text = (late?.[0] ?? source.text).trim();
    const [command, argument] = /^:\w/.test(text) ? text.split(/\s+/) : [];
    if (command === ":run") return intervalIn(argument);
    if (command) return this.obey(command, argument).forEach((line) => output.line(line));
    if (/^(\/\/.*)?$/.test(text)) return;
    let isAnswered = false;
    const isUnderWay = enter(runtime, this.agent, source, (line) => {
      isAnswered = true;
      output.line(line);
    });
    if (isUnderWay instanceof Promise) return isUnderWay;
    if (!this.isStepping) return isAnswered ? undefined : TURN;
    const { society } = runtime;
    const last = society.cycles + MOST_CYCLES_FOR_AN_ENTRY;
    return { ...TURN, until: () => isAnswered || !isUnderWay() || society.cycles >= last };
  }

  end(): void {
    this.runtime.society.stop();
  }

  /** Returns the lines to print. */
  private obey(command: string, argument: string | undefined): string[] {
    const { society } = this.runtime;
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
}

function intervalIn(argument: string | undefined): Interval {
  if (argument === undefined) return TURN;
  if (/^\d+$/.test(argument)) return { milliseconds: Number(argument) };
  throw new ProgramError(`${argument} is not a number of milliseconds`, {
    fix: "Write, for example, :run 5000.",
  });
}
