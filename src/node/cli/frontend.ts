import type { Source } from "../../kernel/source.js";
import { EXTENSIONS, type Language, languageOf } from "../../library/languages.js";
import { nodeFiles } from "../files.js";
import type { Terminal } from "./terminal.js";

export interface Options {
  readonly seed: number;
  readonly steps?: number;
  readonly fast?: boolean;
  readonly events: boolean;
  readonly json?: boolean;
  readonly why?: boolean;
  /** Of a prompt that has no files to go by. */
  readonly language?: Language;
}

/** A program that is loaded and whose trace is being shown, in any language. */
export interface Session {
  readonly hasExited: boolean;
  /** What a prompt says first, and what it shows before each entry. */
  readonly greeting: string;
  readonly prompt: string;
  load(source: Source): void | Promise<void>;
  /** Runs to the end, and gives the exit code. */
  run(): number | Promise<number>;
  /** At a prompt: lets the loaded program get under way. */
  begin?(): Promise<void>;
  /** Whether what was typed is only the start of an entry. */
  isUnfinished(source: Source): boolean;
  enter(source: Source): void | Promise<void>;
  /** At a prompt: the input has ended. */
  end?(): void | Promise<void>;
}

/** The command line is wrong, rather than the program. */
export class UsageError extends Error {}

type Opener = (options: Options, terminal: Terminal) => Session;

/** Front ends are imported on demand, so that each language pays only for its own. */
const OPENERS: Readonly<Record<Language, () => Promise<Opener>>> = {
  lisp: async () => (await import("./world-session.js")).openWorld,
  agentspeak: async () => (await import("./agent-session.js")).openAgents,
  snepslog: async () => (await import("./snepslog-session.js")).openKnowledgeBase,
};

/** Reads the files, and starts a session in their language. It loads none of them yet. */
export async function openSession(
  paths: readonly string[],
  options: Options,
  terminal: Terminal,
): Promise<[Session, Source[]]> {
  const sources = paths.map((path) => {
    const source = nodeFiles.read(path);
    if (!source) throw new UsageError(`there is no file ${path}`);
    return source;
  });
  const languages = paths.map((path) => {
    const found = languageOf(path);
    if (found) return found;
    const known = Object.values(EXTENSIONS).flat().join(", ");
    throw new UsageError(
      `the language of ${path} is not known: its name must end in one of ${known}`,
    );
  });
  if (new Set(languages).size > 1)
    throw new UsageError(
      "the files are in different languages; to join them in one agent, include them from an .asl file",
    );
  return [(await OPENERS[languages[0] ?? options.language!]())(options, terminal), sources];
}
