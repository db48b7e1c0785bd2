import type { Agent } from "../agent/agent.js";
import { plainConduct } from "../intentions/conduct.js";
import { PlanLibrary } from "../intentions/configuration.js";
import { ProgramError } from "../kernel/diagnostic.js";
import { type Source, whole } from "../kernel/source.js";
import { opened, recall } from "../languages/english/queries.js";
import { equip } from "../languages/english/telling.js";
import { entriesIn } from "../languages/english/tokens.js";
import { conversationWith, notation } from "../library/talk.js";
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

/** An agent that knows only what it is told in English. A `TalkingSession` does the telling. */
export class EnglishSession implements Session {
  readonly society: Society;
  readonly exitCode = 0;
  readonly greeting = "";
  readonly prompt = "";

  constructor(
    private readonly options: SessionOptions,
    output: Output,
  ) {
    this.society = societyFor(options);
    const agent = this.society.createAgent("agent", {
      plans: new PlanLibrary(),
      conduct: plainConduct(notation),
    });
    equip(agent, this.society);
    show(this.society, options, output, notation);
  }

  get agent(): Agent {
    return this.society.agents.get("agent")!;
  }

  get hasExited(): boolean {
    return this.society.isStopped;
  }

  load({ name }: Source): void {
    throw new ProgramError(`${name} is not English`);
  }

  stage(source: Source): void {
    this.load(source);
  }

  advance(): Ending {
    return "quiet";
  }

  enter(): void {}

  isUnfinished(): boolean {
    return false;
  }

  run({ until }: Stop): Ending {
    checkParameters(
      Object.keys(this.options.parameters ?? {}),
      [],
      () => "an AgentSpeak file that includes this one.",
    );
    return until && this.measure(until) > 0 ? "met" : "quiet";
  }

  conclude(): void {
    this.society.stop();
  }

  figures(): Record<string, number> {
    return { beliefs: this.agent.beliefs.all().length, acts: this.agent.executive.actCount };
  }

  /** How many answers a question has. */
  measure(expression: Source): number {
    const [written] = entriesIn(whole(expression));
    const meaning =
      written && "tokens" in written
        ? conversationWith(this.agent, this.society).read(written).meaning
        : undefined;
    if (meaning?.kind !== "question")
      throw new ProgramError(`${expression.name} must be a question`);
    const [template, ...formulas] = opened(meaning.variables, [
      meaning.wanted?.term ?? 0,
      ...meaning.conditions,
      meaning.formula,
    ]);
    return recall(this.agent, formulas, template!, Infinity).length;
  }
}
