import { expect, test } from "vitest";
import { createSociety } from "../../src/index.js";

/** An agent to talk to, with the acts that it does and the warnings that it gives. */
export function talking(program = "", { language, file, ...options } = {}) {
  const warnings = [];
  const society = createSociety({
    fast: true,
    history: true,
    console: { log() {}, warn: (line) => warnings.push(line) },
    ...options,
  });
  const agent = society.agent("agent", program, { language, file });
  const acts = [];
  society.on("act", ({ stage, act }) => stage === "doing" && acts.push(act.text));
  return {
    society,
    agent,
    acts,
    warnings,
    say: async (text) => (await agent.say(text)).answers.join(" "),
    formulas: async (text) => (await agent.say(text)).formulas,
    /** The message, the words that it points at, and the fix. */
    refusal: (text) =>
      agent.say(text).then(
        (reply) => reply,
        ({ diagnostic: { message, span, fix } }) => ({
          message,
          fix,
          at: span.source.text.slice(span.start, span.end),
        }),
      ),
  };
}

/** A line that has " -> " in it is put to the agent, and must get the reply that follows. The others are told. */
export async function converse(dialogue, program = "", options = {}) {
  const { say } = talking(program, options);
  for (const line of dialogue.trim().split(/\n\s*/)) {
    const [sentence, reply = ""] = line.split(" -> ");
    expect(await say(sentence), sentence).toBe(reply);
  }
}

export const dialogues = (cases) =>
  test.each(Object.entries(cases))("%s", (_, text) => converse(text));
