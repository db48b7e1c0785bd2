import { isatty } from "node:tty";
import { setFlagsFromString } from "node:v8";
import type { Source } from "../../kernel/source.js";
import { EXTENSIONS, type Language, languageOf } from "../../library/languages.js";
import { openSession } from "../../sessions/open.js";
import type { Output, Parameters, Role, Session, SessionOptions } from "../../sessions/session.js";
import { nodeFiles } from "../files.js";
import type { Terminal } from "./terminal.js";

export interface Options extends Omit<SessionOptions, "files" | "parameters"> {
  readonly steps?: number;
  readonly until?: string;
  readonly set?: Parameters;
  /** Of a prompt that has no files to go by. */
  readonly language?: Language;
}

/** The command line is wrong, rather than the program. */
export class UsageError extends Error {}

export function readSources(paths: readonly string[]): Source[] {
  return paths.map((path) => {
    const source = nodeFiles.read(path);
    if (!source) throw new UsageError(`there is no file ${path}`);
    return source;
  });
}

/** Undefined if there are no paths. */
export function languageOfAll(paths: readonly string[]): Language | undefined {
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
  return languages[0];
}

/** Reads the files, and starts a session in their language. It loads none of them yet. */
export async function sessionFor(
  paths: readonly string[],
  options: Options,
  terminal: Terminal,
): Promise<[Session, Source[]]> {
  const sources = readSources(paths);
  const language = languageOfAll(paths) ?? options.language!;
  if (language === "snepslog") deferOptimisation();
  const { why = terminal.isInteractive, set: parameters } = options;
  return [
    await openSession(
      language,
      { ...options, why, parameters, files: nodeFiles },
      outputTo(terminal),
    ),
    sources,
  ];
}

export function outputTo(terminal: Terminal): Output {
  const { bold, cyan, dim } = terminal.colors;
  const styles: Record<Role, (text: string) => string> = {
    step: bold,
    speech: cyan,
    aside: String,
    reason: dim,
  };
  return {
    write: (text) => terminal.write(text),
    line: (text, role = "aside", speaker) =>
      terminal.line(speaker === undefined ? styles[role](text) : `${cyan(`[${speaker}]`)} ${text}`),
    report: (diagnostic) => terminal.report(diagnostic),
    ask: isatty(0) && terminal.isInteractive ? (prompt) => terminal.readLine(prompt) : undefined,
  };
}

/**
 * Inference spreads its time over many functions, and in a short run Node 20 spends as long optimising
 * them as running them. This has it wait until one is really hot. Later versions lack the flag.
 */
function deferOptimisation(): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=1500000");
}
