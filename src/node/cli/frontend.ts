import { extname } from "node:path";
import type { Source } from "../../kernel/source.js";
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
  readonly language?: string;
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
  end?(): Promise<void>;
}

/** The command line is wrong, rather than the program. */
export class UsageError extends Error {}

type Opener = (options: Options, terminal: Terminal) => Session;

/** Front ends are imported on demand, so that each language pays only for its own. */
const LANGUAGES: readonly {
  name: string;
  extensions: readonly string[];
  opener: () => Promise<Opener>;
}[] = [
  {
    name: "lisp",
    extensions: [".lisp", ".lsp", ".cl"],
    opener: async () => (await import("./world-session.js")).openWorld,
  },
  {
    name: "agentspeak",
    extensions: [".asl", ".mas2j"],
    opener: async () => (await import("./agent-session.js")).openAgents,
  },
  {
    name: "snepslog",
    extensions: [".snepslog", ".snlog"],
    opener: async () => (await import("./snepslog-session.js")).openKnowledgeBase,
  },
];

export const LANGUAGE_NAMES = LANGUAGES.map(({ name }) => name);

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
    const found = LANGUAGES.find(({ extensions }) =>
      extensions.includes(extname(path).toLowerCase()),
    );
    if (found) return found;
    const known = LANGUAGES.flatMap(({ extensions }) => extensions).join(", ");
    throw new UsageError(
      `the language of ${path} is not known: its name must end in one of ${known}`,
    );
  });
  if (new Set(languages).size > 1) throw new UsageError("the files are in different languages");
  const language = languages[0] ?? LANGUAGES.find(({ name }) => name === options.language)!;
  return [(await language.opener())(options, terminal), sources];
}
