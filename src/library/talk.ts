/* English, with the notation in which its formulas are shown. */
import type { Agent } from "../agent/agent.js";
import { dropIntention } from "../intentions/goal-control.js";
import { Conversation } from "../languages/english/conversation.js";
import { type Exchange, type Hearer } from "../languages/english/exchange.js";
import type { Understood } from "../languages/english/reader.js";
import type { Written } from "../languages/english/tokens.js";
import { Printer } from "../languages/snepslog/printer.js";
import { Vocabulary } from "../languages/snepslog/vocabulary.js";
import type { RunEnd, Society } from "../society/society.js";

/** Formulas are shown as SNePSLOG writes them. */
export const notation = new Printer(new Vocabulary()).term;

export const UNFINISHED = "I am still at it.";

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

/** Puts one sentence to an agent. If the reply takes steps, they are left for its society to take. */
export function put(
  conversation: Conversation,
  understood: Understood,
  written: Written,
  hearer: Hearer,
): Exchange {
  const { agent } = conversation;
  const exchange = conversation.hear(understood, written, hearer);
  if (!exchange.goal) return exchange;
  agent.executive.post(exchange.goal);
  agent.wake();
  return exchange;
}

/**
 * Runs the society for a reply. Returns false if the run was paused before that came. If the run ends
 * without it, the agent drops its goal.
 */
export async function awaitReply(exchange: Exchange, run: Runner): Promise<boolean> {
  const { executive } = exchange.agent;
  const end = exchange.isOver ? undefined : await run(() => exchange.isOver);
  if (exchange.isOver) return true;
  if (end === "paused") return false;
  for (const each of executive.intentions())
    if (each.frames().some(({ event }) => event === exchange.goal)) dropIntention(executive, each);
  return true;
}
