/* A conversation in English, in plain values. */
import type { Agent } from "../agent/agent.js";
import type { Explanation as Reasons } from "../explain/explanation.js";
import type { GoalEnd } from "../intentions/configuration.js";
import { Source, whole } from "../kernel/source.js";
import { throwAll } from "../kernel/diagnostic.js";
import { mistakesIn } from "../languages/english/script.js";
import { entriesIn } from "../languages/english/tokens.js";
import type { Truth } from "../reasoning/introspection.js";
import type { RunEnd, Society } from "../society/society.js";
import type { Driver } from "./driver.js";
import { type Explanation, explanationOf } from "./explanations.js";
import { awaitReply, conversationWith, notation, UNFINISHED } from "./talk.js";
import { Utterance } from "./utterance.js";

export interface Reply {
  /** Each is one sentence. */
  readonly answers: readonly string[];
  readonly narration: readonly string[];
  /** What the sentences became, in SNePSLOG's notation. */
  readonly formulas: readonly string[];
  /** The answer to the last question. */
  readonly truth?: Truth;
  /** How the last request ended. */
  readonly status?: GoalEnd;
  /** The reasons that the last "why" was given. */
  readonly explanation?: Explanation;
}

/** If any sentence cannot be read, none is heard. */
export async function converse(
  { society, driver }: { readonly society: Society; readonly driver: Driver },
  mind: Agent,
  text: string,
  signal?: AbortSignal,
): Promise<Reply> {
  signal?.throwIfAborted();
  if (mind.pendingLoads > 0) await driver.request({ until: () => mind.pendingLoads === 0 }).end;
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
  const utterance = new Utterance(conversation, whole(source));
  for (let exchange; (exchange = utterance.putNext(hearer));) {
    const run = (until: () => boolean): Promise<RunEnd> => {
      const { end, cancel } = driver.request({ until });
      signal?.addEventListener("abort", cancel);
      // To have ended the run drops the goal.
      return end
        .then((how) => (signal?.aborted ? "stopped" : how))
        .finally(() => signal?.removeEventListener("abort", cancel));
    };
    if (!(await awaitReply(exchange, run))) hearer.answer(UNFINISHED);
    signal?.throwIfAborted();
    if (exchange.meaning.kind === "request" && exchange.end)
      Object.assign(reply, { status: exchange.end });
    reply.formulas.push(...conversation.formulas.map(notation));
  }
  return reply;
}
