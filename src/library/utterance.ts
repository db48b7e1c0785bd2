import type { Conversation } from "../languages/english/conversation.js";
import { ProgramError } from "../kernel/diagnostic.js";
import type { Span } from "../kernel/source.js";
import { type Exchange, type Hearer, NOBODY } from "../languages/english/exchange.js";
import { entriesIn } from "../languages/english/tokens.js";
import { put } from "./talk.js";

/** The sentences of one `agent.say`. Its agent holds it until the last has been heard, so a snapshot keeps the rest. */
export class Utterance {
  private exchange: Exchange | undefined = undefined;

  constructor(
    private readonly conversation: Conversation,
    private unheard: Span,
  ) {
    const { attachments } = conversation.agent;
    if (!attachments.has("utterances")) attachments.set("utterances", new Set());
    this.underWay.add(this);
  }

  /** Puts the next sentence to the agent. Returns undefined if there is none. */
  putNext(hearer: Hearer): Exchange | undefined {
    const { conversation, unheard } = this;
    const [entry] = entriesIn(unheard);
    // It is held again only if there was a sentence and the agent could hear it.
    this.underWay.delete(this);
    if (!entry || !("tokens" in entry)) return undefined;
    this.unheard = { ...unheard, start: entry.span.end };
    this.exchange = put(conversation, conversation.read(entry), entry, hearer);
    this.underWay.add(this);
    return this.exchange;
  }

  /** In a restored society no caller awaits the replies, so the end of each one brings on the next sentence. */
  resume(): void {
    const { exchange } = this;
    const ended = (): void => this.conversation.society.after(0, () => this.putRest());
    if (exchange?.isOver === false) exchange.hearer = { ...NOBODY, ended };
    else ended();
  }

  private putRest(): void {
    const { agent, society } = this.conversation;
    try {
      if (agent.isAlive && this.putNext(NOBODY)) this.resume();
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      society.trace.emit("warning", { diagnostic: { ...error.diagnostic, severity: "warning" } });
    }
  }

  private get underWay(): Set<Utterance> {
    return this.conversation.agent.attachment("utterances") as Set<Utterance>;
  }
}
