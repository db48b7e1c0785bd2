/* English and explanations, as plain values. */
import type { Agent } from "../agent/agent.js";
import { type Explanation as Reasons, type Ground, inDetail } from "../explain/explanation.js";
import { withoutInnerNames } from "../explain/wording/inner-names.js";
import { Source, spanLocation, whole } from "../kernel/source.js";
import { throwAll } from "../kernel/diagnostic.js";
import { mistakesIn } from "../languages/english/script.js";
import { entriesIn } from "../languages/english/tokens.js";
import { isStructure } from "../logic/term.js";
import type { Truth } from "../reasoning/introspection.js";
import { type Literal, literalOf } from "./events.js";
import type { Host } from "./host.js";
import { awaitReply, conversationWith, notation, put, UNFINISHED } from "./talk.js";

export interface Explanation {
  /** At the top, the short answer. */
  readonly text: string;
  readonly ground: Ground;
  readonly subject: Literal | undefined;
  /** `file:line:column`. */
  readonly at: string | undefined;
  readonly because: readonly Explanation[];
  /** This and all that is behind it, as indented lines. */
  details(): string[];
}

export interface Reply {
  /** A sentence each. */
  readonly answers: readonly string[];
  readonly narration: readonly string[];
  /** What the sentences became, in SNePSLOG's notation. */
  readonly formulas: readonly string[];
  /** Of the last question. */
  readonly truth?: Truth;
  /** Of the last "why". */
  readonly explanation?: Explanation;
}

export function explanationOf(reasons: Reasons): Explanation {
  const { text, ground, subject, span, because } = reasons;
  return {
    text,
    ground,
    subject: isStructure(subject)
      ? literalOf(withoutInnerNames(subject) as typeof subject)
      : undefined,
    at: span && spanLocation(span),
    because: because.map(explanationOf),
    details: () => inDetail(reasons),
  };
}

/** If any sentence cannot be read, none is heard. */
export async function converse(
  { society, driver }: Host,
  mind: Agent,
  text: string,
): Promise<Reply> {
  if (mind.pendingLoads > 0) await driver.ride(Infinity, () => mind.pendingLoads === 0).end;
  const conversation = conversationWith(mind, society);
  const source = new Source("the sentence", text);
  const entries = [...entriesIn(whole(source))];
  const reply = { answers: [] as string[], narration: [] as string[], formulas: [] as string[] };
  const hearer = {
    answer: (line: string) => void reply.answers.push(line),
    narrate: (line: string) => void reply.narration.push(line),
    note: (outcome: Truth | Reasons) =>
      void Object.assign(
        reply,
        typeof outcome === "string" ? { truth: outcome } : { explanation: explanationOf(outcome) },
      ),
  };
  throwAll(
    entries.flatMap((each) =>
      "tokens" in each
        ? []
        : { severity: "error", message: "commands are for the prompt", span: each.span },
    ),
  );
  if (entries.length > 1) throwAll(mistakesIn(source, conversation, notation));
  for (const entry of entries.filter((each) => "tokens" in each)) {
    const exchange = put(conversation, conversation.read(entry), entry, hearer);
    if (!(await awaitReply(exchange, (until) => driver.ride(Infinity, until).end)))
      hearer.answer(UNFINISHED);
    reply.formulas.push(...conversation.formulas.map(notation));
  }
  return reply;
}
