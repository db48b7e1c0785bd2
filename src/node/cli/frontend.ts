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
}

/** A program that is loaded and whose trace is being shown, in any language. */
export interface Session {
  readonly hasExited: boolean;
  /** What a prompt says first, and what it shows before each entry. */
  readonly greeting: string;
  readonly prompt: string;
  load(source: Source): void;
  /** Runs to the end. */
  run(): void | Promise<void>;
  /** Whether what was typed is only the start of an entry. */
  isUnfinished(source: Source): boolean;
  enter(source: Source): void | Promise<void>;
}

/** The command line is wrong, rather than the program. */
export class UsageError extends Error {}

type Opener = (options: Options, terminal: Terminal) => Session;

/** Front ends are imported on demand, so that each language pays only for its own. */
const LANGUAGES: readonly { extensions: readonly string[]; opener: () => Promise<Opener> }[] = [
  {
    extensions: [".lisp", ".lsp", ".cl"],
    opener: async () => (await import("./world-session.js")).openWorld,
  },
];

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
  const [language = LANGUAGES[0]!] = paths.map((path) => {
    const found = LANGUAGES.find(({ extensions }) =>
      extensions.includes(extname(path).toLowerCase()),
    );
    if (found) return found;
    const known = LANGUAGES.flatMap(({ extensions }) => extensions).join(", ");
    throw new UsageError(
      `the language of ${path} is not known: its name must end in one of ${known}`,
    );
  });
  return [(await language.opener())(options, terminal), sources];
}
