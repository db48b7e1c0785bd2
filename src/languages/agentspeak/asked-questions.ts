/* The questions that an agent has sent with `.send`, and waits to have answered. */
import type { Message } from "../../agent/message.js";
import type { Awaited, Ending, Frame, Wait } from "../../intentions/configuration.js";
import { Failure, type StepResult } from "../../intentions/step-result.js";
import { isList, listOf } from "../../logic/list.js";
import { atom, functor, hasFunctor, type Structure, type Term } from "../../logic/term.js";
import { FALSE } from "./forms.js";
import { print, textOf } from "./printer.js";
import { withSender } from "./sources.js";

/** A `sorry`, with `error(Error, Message)`, answers a question whose look has failed. */
const SORRY = atom("sorry");
const ERROR = functor("error", 2);

export interface Question {
  readonly id: number;
  readonly performative: Structure;
  /** What the answer is to unify with. */
  readonly answer: Term;
  /** How many were asked, if they were given as a list; then the answer is a list too. */
  readonly askedCount: number | undefined;
}

/** It is in `open`, under its id, for as long as its sender waits. An answer that comes later is dropped. */
export class AskedQuestion implements Awaited {
  private readonly answers: Term[] = [];

  constructor(
    private readonly question: Question,
    private readonly wait: Wait,
    private readonly frame: Frame,
    private readonly open: Map<number, AskedQuestion>,
  ) {}

  /** Has the sender wait, for at most `limit` milliseconds. */
  await(limit: number | undefined): StepResult {
    const { question, wait } = this;
    if (question.askedCount === 0) return this.conclude(false);
    wait.awaited = this;
    if (limit !== undefined) wait.limit(limit);
    this.open.set(question.id, this);
    return wait.executive.waits.begin(wait);
  }

  hear({ sender, performative, content }: Message): void {
    const { question, wait, answers } = this;
    if (performative === SORRY && hasFunctor(content, ERROR)) {
      const [error, message] = content.args.map(textOf) as [string, string];
      this.abandon();
      return wait.end(new Failure(error, `${sender.name} could not find out: ${message}`));
    }
    const isAskOne = question.performative.functor.name === "askOne";
    if (isAskOne && performative === atom("untell")) answers.push(FALSE);
    else answers.push(isAskOne && isList(content) ? content : withSender(content, sender.source));
    if (answers.length === (question.askedCount ?? 1)) wait.end();
  }

  conclude(isTimeout: boolean): Ending {
    const { frame } = this;
    const { answer, askedCount } = this.question;
    this.abandon();
    const given = this.answers.map((each) => frame.adopt(each));
    const value = askedCount === undefined ? (given[0] ?? atom("timeout")) : listOf(given);
    if (frame.unify(answer, 0, value, 0) || isTimeout) return "next";
    return new Failure(
      "ask_failed",
      `the answer ${print(value)} does not unify with ${print(answer)}`,
    );
  }

  abandon(): void {
    this.open.delete(this.question.id);
  }
}
