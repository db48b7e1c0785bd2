/* English, with the notation in which its formulas are shown. */
import type { Agent } from "../agent/agent.js";
import { dropIntention } from "../intentions/goal-control.js";
import { Conversation } from "../languages/english/conversation.js";
import { type Hearer } from "../languages/english/exchange.js";
import type { Understood } from "../languages/english/reader.js";
import type { Written } from "../languages/english/tokens.js";
import { Printer } from "../languages/snepslog/printer.js";
import { Vocabulary } from "../languages/snepslog/vocabulary.js";
import type { RunEnd, Society } from "../society/society.js";

/** Formulas are shown as SNePSLOG writes them. */
export const notation = new Printer(new Vocabulary()).term;

/** Runs a society until the given test holds, or until whoever runs it sees fit to stop. */
type Runner = (until: () => boolean) => Promise<RunEnd>;

/** The agent's one conversation, which begins when it is first asked for. */
export function conversationWith(agent: Agent, society: Society): Conversation {
  let conversation = agent.attachment("conversation") as Conversation | undefined;
  if (!conversation)
    agent.attachments.set(
      "conversation",
      (conversation = new Conversation(agent, society, notation)),
    );
  return conversation;
}

/** Puts one sentence to an agent, and runs its society for the reply. */
export async function put(
  conversation: Conversation,
  understood: Understood,
  written: Written,
  hearer: Hearer,
  run: Runner,
): Promise<void> {
  const { agent } = conversation;
  const { executive } = agent;
  const exchange = conversation.hear(understood, written, hearer);
  const { goal } = exchange;
  if (!goal) return;
  executive.post(goal);
  agent.wake();
  const end = await run(() => exchange.isOver);
  if (exchange.isOver) return;
  if (end === "paused") return hearer.answer("I am still at it.");
  for (const each of executive.intentions())
    if (each.frames().some(({ event }) => event === goal)) dropIntention(executive, each);
}
