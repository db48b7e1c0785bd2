/* One sentence and the agent's reply to it, which may take any number of the agent's steps. */
import type { Agent } from "../../agent/agent.js";
import type { Explanation, Witness } from "../../explain/explanation.js";
import { ACTING_KINDS, INFERENCE_KINDS, Narrator } from "../../explain/narration.js";
import { witnessOf } from "../../explain/witness.js";
import type { Coinage } from "../../explain/wording/lexicon.js";
import { sentence, Wording } from "../../explain/wording/wording.js";
import type {
  Event,
  Executive,
  Frame,
  GoalEnd,
  GoalObserver,
  Task,
} from "../../intentions/configuration.js";
import { FailedLook } from "../../intentions/failed-look.js";
import { ownGoal } from "../../intentions/own-goals.js";
import type { Failure, StepResult } from "../../intentions/step-result.js";
import type { Origin } from "../../intentions/task-steps.js";
import type { Span } from "../../kernel/source.js";
import { equal, isStructure, type Structure, type Term } from "../../logic/term.js";
import type { Society } from "../../society/society.js";
import { Answering } from "./answers.js";
import type { Meaning, Question } from "./meaning.js";
import { isAboutWhatExists } from "./notional.js";
import type { Requester } from "./operator-requests.js";
import { Seeking, type Sought } from "./queries.js";
import type { Answer, OpenQuestion } from "./replies.js";
import { excuse } from "./requests.js";
import { allowingForWords } from "./unknown-words.js";

export const REQUEST = ownGoal("request");

/** Where the agent's side of the conversation goes, a sentence at a time. */
export interface Hearer {
  /** Whether the sentence is part of the agent's own program. */
  readonly isOwn?: boolean;
  readonly answer: (line: string) => void;
  narrate?: ((line: string) => void) | undefined;
  /** Hears a question's answer, or an explanation, as data. */
  note?(outcome: Answer["truth"] | Explanation): void;
  /** Hears that a reply which took steps is over. It is called within the agent's cycle. */
  ended?(): void;
}

export const NOBODY: Hearer = { answer: () => undefined };

/** What the exchange is a part of. */
interface Parties {
  readonly agent: Agent;
  readonly society: Society;
  /** The agent has replied, so that a "Why?" would now be about this exchange. */
  offerReasons(exchange: Exchange): void;
}

export class Exchange implements GoalObserver, Requester {
  /** The goal whose steps make the reply, if it takes any. */
  goal: Event | undefined = undefined;
  isOver = false;
  /** For a request: how it ended. */
  end: GoalEnd | undefined = undefined;
  /** For a question: the formula that the answer was about. */
  subject: Term | undefined = undefined;
  grounds: Answer["grounds"] = undefined;
  /** For a request about every such thing: whether the agent has found none. */
  private isVacuous = false;
  private readonly narrator: Narrator | undefined;
  private unsubscribers: (() => void)[] = [];

  constructor(
    private readonly conversation: Parties,
    readonly meaning: Meaning,
    private readonly span: Span,
    /** The sentence's new words. A reply can use them, though the agent has not learnt them. */
    private readonly newWords: readonly Coinage[],
    /** It is not saved, so in a restored society nobody hears until another is set. */
    public hearer: Hearer,
  ) {
    this.narrator = hearer.narrate && new Narrator(conversation.agent);
  }

  get agent(): Agent {
    return this.conversation.agent;
  }

  get origin(): Origin {
    return { form: REQUEST, span: this.span };
  }

  get witness(): Witness {
    const witness = witnessOf(this.agent, this.conversation.society);
    if (this.newWords.length === 0) return witness;
    const { voice } = witness.wording;
    const lexicon = voice.lexicon.with(this.newWords);
    return { ...witness, wording: new Wording({ ...voice, lexicon }) };
  }

  /** Until it is over, it tells the hearer what the agent gives up, and narrates if that is wanted. */
  listen(): void {
    const { agent, narrator, unsubscribers } = this;
    const { trace } = this.conversation.society;
    if (this.isOver) return;
    unsubscribers.push(
      trace.subscribe(
        ({ literals, agent: name }) => name === agent.name && this.reportRevision(literals),
        ["revision"],
      ),
    );
    const act = this.meaning.kind === "request" ? this.meaning.act : undefined;
    if (isStructure(act) && act.functor.name === "withall")
      unsubscribers.push(
        trace.subscribe(
          (event) => {
            if (event.agent === agent.name && equal(event.act, act))
              this.isVacuous = event.chosen.length === 0;
          },
          ["branch"],
        ),
      );
    if (narrator)
      unsubscribers.push(
        trace.subscribe(
          (event) => narrator.tell(event).forEach((line) => this.hearer.narrate?.(line)),
          [...INFERENCE_KINDS, ...ACTING_KINDS],
        ),
      );
  }

  close(): void {
    this.isOver = true;
    for (const unsubscribe of this.unsubscribers.splice(0)) unsubscribe();
  }

  reply(found: Answer): void {
    const { newWords, meaning, agent } = this;
    const { truth, lines, subject, grounds } =
      newWords.length > 0 && meaning.kind === "question"
        ? allowingForWords(found, newWords, meaning, agent)
        : found;
    this.subject = subject;
    this.grounds = grounds;
    this.conversation.offerReasons(this);
    this.hearer.note?.(truth);
    for (const line of lines) this.hearer.answer(line);
  }

  ended(end: GoalEnd, _: Structure, failure: Failure | undefined): void {
    const { meaning, hearer } = this;
    this.close();
    hearer.ended?.();
    if (meaning.kind !== "request") {
      if (failure) hearer.answer(sentence(`I could not finish: ${failure.message}`));
      return;
    }
    const { wording } = this.witness;
    this.end = end;
    this.conversation.offerReasons(this);
    if (end === "achieved")
      hearer.answer(this.isVacuous ? "I know of no such thing, so I have done nothing." : "Done.");
    else if (end === "failed") hearer.answer(sentence(excuse(meaning.act, failure, wording)));
    else hearer.answer("I have stopped.");
  }

  private reportRevision(literals: readonly Term[]): void {
    const { agent } = this;
    // What an act's effects displace is no news.
    if (agent.executive.intentions().some(({ top }) => top?.event.literal !== REQUEST)) return;
    this.hearer.answer(sentence(`I no longer believe that ${Wording.of(agent).clauses(literals)}`));
  }
}

/** Seeks the answer to an exchange's question, looking if it must, and gives it. */
export class Replying implements Task {
  private readonly seeking: Seeking;

  constructor(
    private readonly exchange: Exchange,
    { formulas, template, most }: Sought,
  ) {
    this.seeking = new Seeking({ formulas, template, most });
  }

  advance(frame: Frame, executive: Executive): StepResult {
    const { exchange, seeking } = this;
    let found: Term[] | "left";
    try {
      found = seeking.advance(frame, executive, (each) => isAboutWhatExists(each, exchange.agent));
    } catch (error) {
      if (!(error instanceof FailedLook)) throw error;
      exchange.reply(this.question().answerInDoubt(error, seeking.found.keys()));
      return "next";
    }
    if (found === "left") return found;
    exchange.reply(this.question().answer(found));
    return "next";
  }

  private question(): OpenQuestion {
    const { witness, meaning } = this.exchange;
    return new Answering(witness).consider(meaning as Question) as OpenQuestion;
  }
}
