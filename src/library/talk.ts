/* English, with the notation in which its formulas are shown. */
import type { Agent } from "../agent/agent.js";
import { dropIntention } from "../intentions/goal-control.js";
import { Conversation, type Hearer } from "../languages/english/conversation.js";
import type { Understood } from "../languages/english/reader.js";
import type { Written } from "../languages/english/tokens.js";
import { Printer } from "../languages/snepslog/printer.js";
import { Vocabulary } from "../languages/snepslog/vocabulary.js";
import type { RunEnd, Society } from "../society/society.js";

/** SNePSLOG's. */
export const notation = new Printer(new Vocabulary()).term;

const conversations = new WeakMap<Agent, Conversation>();

export function conversationWith(agent: Agent, society: Society): Conversation {
  if (!conversations.has(agent))
    conversations.set(agent, new Conversation(agent, society, notation));
  return conversations.get(agent)!;
}

/** Puts one sentence to an agent. `run` runs its society until the given test holds, or it sees fit to stop. */
export async function put(
  conversation: Conversation,
  understood: Understood,
  written: Written,
  hearer: Hearer,
  run: (until: () => boolean) => Promise<RunEnd>,
): Promise<void> {
  const { agent } = conversation;
  const { executive } = agent;
  let isOver = false;
  const errand = conversation.hear(understood, written, hearer, () => (isOver = true));
  if (!errand) return;
  executive.post(errand);
  agent.wake();
  const end = await run(() => isOver);
  if (isOver) return;
  if (end === "paused") return hearer.answer("I am still at it.");
  for (const each of executive.intentions())
    if (each.frames().some(({ event }) => event === errand)) dropIntention(executive, each);
}
