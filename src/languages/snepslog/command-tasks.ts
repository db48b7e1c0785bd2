/* What the commands that infer leave for the agent to do. As steps, they can stop for a look or for a contradiction. */
import type { Agent } from "../../agent/agent.js";
import type { GoalEnd, GoalObserver } from "../../intentions/event.js";
import type { Executive } from "../../intentions/executive.js";
import type { Frame } from "../../intentions/frame.js";
import type { Failure, Outcome, Task } from "../../intentions/plan.js";
import { findOut } from "../../intentions/questions.js";
import type { Span } from "../../kernel/source.js";
import { isInternal } from "../../logic/formula.js";
import type { Structure, Term } from "../../logic/term.js";
import type { Answer } from "../../reasoning/question.js";
import type { Change } from "../../reasoning/reasoner.js";
import type { KnowledgeBase } from "./knowledge-base.js";
import type { Asked, Wanted } from "./questions.js";

/** Where a command's results go. */
interface Display {
  readonly base: KnowledgeBase;
  show(terms: readonly Structure[]): void;
  showAnswers(asked: Asked, wants: Wanted, answers: readonly Answer[]): void;
}

export class ForwardInference implements Task {
  constructor(private readonly formulas: readonly Structure[]) {}

  advance(_: Frame, { mind }: Executive): Outcome {
    mind.reasoner.forwardFrom(this.formulas);
    return "next";
  }
}

/** Shows some formulas, and all that has come to be believed since it was made. */
export class NewsReport implements Task {
  private readonly since: Change;

  constructor(
    private readonly display: Display,
    private readonly formulas: readonly Structure[],
  ) {
    this.since = display.base.agent.reasoner.latestChange;
  }

  advance(): Outcome {
    this.show();
    return "next";
  }

  show(): void {
    const { beliefs } = this.display.base.agent;
    const news = [...this.formulas];
    for (let change = this.since.next; change; change = change.next)
      if (change.kind === "added") news.push(change.belief.literal);
    this.display.show(news.filter((each) => beliefs.has(each) && !isInternal(each)));
  }
}

/** Answers a question. If a look fails, it shows the answers that are certain and warns that there may be more. */
export class Asking implements Task {
  constructor(
    private readonly display: Display,
    private readonly asked: Asked,
    private readonly wants: Wanted,
  ) {}

  advance(frame: Frame, executive: Executive): Outcome {
    const { display, asked, wants } = this;
    const findings = findOut(asked.patterns, (all) => asked.isEnough(all), frame, executive);
    if (typeof findings === "string") return findings;
    display.showAnswers(asked, wants, findings.answers);
    if (findings.failed)
      executive.mind.reasoner.warn(
        `there may be more answers, since the look for ${display.base.print(findings.failed.sought)} failed`,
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
