/* A text of many sentences, put to one agent in order. */
import { load, type Loader } from "../../agent/loading.js";
import type { Event } from "../../intentions/configuration.js";
import { type Diagnostic, ProgramError, throwAll } from "../../kernel/diagnostic.js";
import { type Source, type Span, whole } from "../../kernel/source.js";
import type { Term } from "../../logic/term.js";
import type { Conversation } from "./conversation.js";
import { NOBODY } from "./exchange.js";
import type { Context, Meaning } from "./meaning.js";
import type { Listener } from "./naming.js";
import { read } from "./reader.js";
import { entriesIn } from "./tokens.js";

const MOST_MISTAKES = 20;

/** The sentences that cannot be read, given what the text itself teaches. It changes nothing. */
export function mistakesIn(
  source: Source,
  known: Context & Pick<Listener, "lexicon">,
  show: (formula: Term) => string,
  onRead?: (meaning: Meaning, span: Span) => void,
): Diagnostic[] {
  const listener = {
    lexicon: known.lexicon.copy(),
    hearer: known.lexicon,
    identify: () => undefined,
    topic: known.topic,
    people: known.people,
    previous: known.previous,
  };
  const mistakes: Diagnostic[] = [];
  const attempt = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      mistakes.push(error.diagnostic);
    }
  };
  attempt(() => {
    for (const entry of entriesIn(whole(source))) {
      if (mistakes.length >= MOST_MISTAKES) break;
      if (!("tokens" in entry)) continue;
      attempt(() => {
        const { meaning, naming, context } = read(entry, listener, show);
        naming.commit(
          meaning.kind === "statement" || meaning.kind === "prohibition"
            ? "everything"
            : "spellings",
        );
        for (const each of meaning.kind === "statement" ? meaning.formulas : [])
          listener.lexicon.meet(each, "predicate");
        Object.assign(listener, context);
        onRead?.(meaning, entry.span);
      });
    }
  });
  return mistakes;
}

/**
 * Tells a file to an agent that has plans of its own, in silence. From the first sentence that takes steps, the
 * rest is an atomic intention, so that the agent's own goals meet the whole file's beliefs.
 */
export function absorb(source: Source, conversation: Conversation): void {
  throwAll(mistakesIn(source, conversation, conversation.show));
  load(conversation.agent, new SentenceLoader(conversation, source));
}

/** Puts the sentences of an included file to an agent, in order. */
export class SentenceLoader implements Loader {
  /** Where the last sentence that was heard ends. */
  private offset = 0;

  constructor(
    private readonly conversation: Conversation,
    private readonly source: Source,
  ) {}

  nextGoal(): Event | undefined {
    const { conversation, source } = this;
    for (const entry of entriesIn({ ...whole(source), start: this.offset })) {
      if (!("tokens" in entry))
        throw new ProgramError("an included file can hold only sentences", { span: entry.span });
      this.offset = entry.span.end;
      const { goal } = conversation.hear(conversation.read(entry), entry, {
        ...NOBODY,
        isOwn: true,
      });
      if (goal) return goal;
    }
    return undefined;
  }
}
