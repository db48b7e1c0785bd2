/* What the commands that infer leave for the agent to do. As steps, they can stop for a look or for a contradiction. */
import type { Agent } from "../../agent/agent.js";
import type {
  Executive,
  Frame,
  GoalEnd,
  GoalObserver,
  Task,
} from "../../intentions/configuration.js";
import { findOut } from "../../intentions/questions.js";
import type { Failure, StepResult } from "../../intentions/step-result.js";
import type { Span } from "../../kernel/source.js";
import { isInternal } from "../../logic/formula.js";
import type { Structure, Term } from "../../logic/term.js";
import type { Addition } from "../../reasoning/reasoner.js";
import type { Asked, Wanted } from "./questions.js";
import type { TopLevel } from "./top-level.js";

export class ForwardInference implements Task {
  constructor(private readonly formulas: readonly Structure[]) {}

  advance(_: Frame, { mind }: Executive): StepResult {
    mind.reasoner.forward(this.formulas);
    return "next";
  }
}

/** Shows some formulas, and all that has come to be believed since it was made. */
export class NewsReport implements Task {
  private readonly since: Addition;

  constructor(
    private readonly snepslog: TopLevel,
    private readonly formulas: readonly Structure[],
  ) {
    this.since = snepslog.base.agent.reasoner.latestAddition;
  }

  advance(): StepResult {
    this.show();
    return "next";
  }

  show(): void {
    const { beliefs } = this.snepslog.base.agent;
    const news = [...this.formulas];
    for (let added = this.since.next; added; added = added.next) news.push(added.literal!);
    this.snepslog.show(news.filter((each) => beliefs.has(each) && !isInternal(each)));
  }
}

/** Answers a question. If a look fails, it shows the answers that are certain and warns that there may be more. */
export class Asking implements Task {
  constructor(
    private readonly snepslog: TopLevel,
    private readonly asked: Asked,
    private readonly wants: Wanted,
  ) {}

  advance(frame: Frame, executive: Executive): StepResult {
    const { snepslog, asked, wants } = this;
    const findings = findOut(asked.patterns, (all) => asked.isEnough(all), frame, executive);
    if (typeof findings === "string") return findings;
    snepslog.showAnswers(asked, wants, findings.answers);
    if (findings.failed)
      executive.mind.reasoner.warn(
        `there may be more answers, since the look for ${snepslog.base.print(findings.failed.sought)} failed`,
        { trouble: "unhandled-failure" },
      );
    return "next";
  }
}

/** Warns if a command's goal fails. */
export class CommandObserver implements GoalObserver {
  constructor(
    private readonly agent: Agent,
    private readonly act: Term,
    private readonly span: Span | undefined,
  ) {}

  ended(_: GoalEnd, __: Structure, failure: Failure | undefined): void {
    if (!failure || failure.isDeliberate || failure.error === "out_of_budget") return;
    const { reasoner, executive } = this.agent;
    reasoner.warn(
      `${executive.conduct.repertoire!.print(this.act)} was not done: ${failure.message}`,
      { span: this.span, trouble: "unhandled-failure" },
    );
  }
}
