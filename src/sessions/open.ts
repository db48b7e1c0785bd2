import type { Language } from "../library/languages.js";
import type { Output, Session, SessionOptions } from "./session.js";

type SessionClass = new (options: SessionOptions, output: Output) => Session;

/** Front ends are imported on demand, so that each language pays only for its own. */
const CLASSES: Readonly<Record<Language, () => Promise<SessionClass>>> = {
  lisp: async () => (await import("./world-session.js")).WorldSession,
  agentspeak: async () => (await import("./agent-session.js")).AgentSession,
  snepslog: async () => (await import("./snepslog-session.js")).KnowledgeSession,
};

export async function openSession(
  language: Language,
  options: SessionOptions,
  output: Output,
): Promise<Session> {
  return new (await CLASSES[language]())(options, output);
}
