import { ProgramError } from "../kernel/diagnostic.js";
import { EXTENSIONS, type Language, languageOf } from "../library/languages.js";
import type { Output, Session, SessionOptions } from "./session.js";

type SessionClass = new (options: SessionOptions, output: Output) => Session;

/** Front ends are imported on demand, so that each language pays only for its own. */
const CLASSES: Readonly<Record<Language, () => Promise<SessionClass>>> = {
  lisp: async () => (await import("./world-session.js")).WorldSession,
  agentspeak: async () => (await import("./agent-session.js")).AgentSession,
  snepslog: async () => (await import("./snepslog-session.js")).KnowledgeSession,
  english: async () => (await import("./english-session.js")).EnglishSession,
};

/** That of a program's files. English may go with any other, to whose agent it is then put. Undefined for no files. */
export function languageOfAll(paths: readonly string[]): Language | undefined {
  const languages = paths.map((path) => {
    const found = languageOf(path);
    if (found) return found;
    throw new ProgramError(
      `the language of ${path} is not known: its name must end in one of ${Object.values(EXTENSIONS).flat().join(", ")}`,
    );
  });
  const [own = languages[0], other] = new Set(languages.filter((each) => each !== "english"));
  if (other)
    throw new ProgramError(
      "the files are in different languages; to join them in one agent, include them from an .asl file",
    );
  return own;
}

/** A session for some files, none of which it has loaded. With `isTalking`, or any English file, it keeps a history. */
export async function openSession(
  paths: readonly string[],
  options: SessionOptions,
  output: Output,
): Promise<Session> {
  const language = languageOfAll(paths) ?? options.language ?? "lisp";
  const session = new (await CLASSES[language]())(options, output);
  if (!options.isTalking && !paths.some((path) => languageOf(path) === "english")) return session;
  return new (await import("./talking-session.js")).TalkingSession(
    session,
    language === "english",
    options,
    output,
  );
}
