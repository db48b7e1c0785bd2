import { existsSync } from "node:fs";
import { join } from "node:path";
import { isatty } from "node:tty";
import { ProgramError } from "../../kernel/diagnostic.js";
import { moduleStem, type Source } from "../../kernel/source.js";
import { type Language, languageOf, languageOfAll } from "../../library/languages.js";
import { Run } from "../../library/runs/run.js";
import {
  type Output,
  type Parameters,
  type Role,
  type RunSettings,
  stopOf,
  type StopOptions,
} from "../../library/runs/settings.js";
import { nodeFiles } from "../files.js";
import { beginningOf } from "../output-files.js";
import { PACKAGE_ROOT } from "../package.js";
import { deferOptimisation } from "./tuning.js";
import type { Terminal } from "./terminal.js";

export interface Options extends Omit<RunSettings, "files" | "parameters"> {
  readonly until?: string;
  readonly set?: Parameters;
  readonly watch?: boolean | undefined;
}

export const EXIT = { ran: 0, programError: 1, usage: 2, interrupted: 130 };

/** The command line is wrong, rather than the program. */
export class UsageError extends Error {}

export function readSources(paths: readonly string[]): Source[] {
  return paths.map((path) => {
    const source = nodeFiles.read(path);
    if (source) return source;
    const example = join(PACKAGE_ROOT, path);
    const hint =
      path.startsWith("examples/") && existsSync(example) ? `; did you mean ${example}?` : "";
    throw new UsageError(`there is no file ${path}${hint}`);
  });
}

/** Refuses an output path that names a program, or holds anything but an earlier output of its kind. */
export function checkOutput(
  path: string,
  kind: string,
  isOfKind: (beginning: string) => boolean,
): void {
  const beginning = beginningOf(path);
  if (beginning !== "" && !isOfKind(beginning))
    throw new UsageError(`${path} is not ${kind}, and would be overwritten`);
  if (languageOf(path) ?? moduleStem(path))
    throw new UsageError(`${path} is the name of a program, not of ${kind}`);
}

/** The language of the files, or undefined if there are none. Files that do not go together are a usage error. */
export function languageFor(paths: readonly string[]): Language | undefined {
  try {
    return languageOfAll(paths);
  } catch (error) {
    throw error instanceof ProgramError ? new UsageError(error.message) : error;
  }
}

/** Reads the files, and starts a run in their language. It loads none of them yet. */
export async function runFor(
  paths: readonly string[],
  options: Options,
  terminal: Terminal,
): Promise<[Run, Source[]]> {
  const sources = readSources(paths);
  if (languageFor(paths) === "snepslog") deferOptimisation();
  const { why = terminal.isInteractive, set: parameters } = options;
  return [
    await Run.open(paths, { ...options, why, parameters, files: nodeFiles }, outputTo(terminal)),
    sources,
  ];
}

/** `save` is called between the last step and the conclusion, which stops the society. */
export async function runToEnd(
  run: Run,
  sources: readonly Source[],
  options: StopOptions & Pick<Options, "watch" | "fast">,
  terminal: Terminal,
  save?: () => void,
): Promise<void> {
  try {
    const ending = options.watch
      ? await (await import("./watch/watcher.js")).watch(run, sources, options, terminal)
      : await run.load(sources).then(() => run.finish(stopOf(options)));
    save?.();
    run.conclude(ending, { isSaved: save !== undefined });
  } finally {
    run.society.stop();
  }
  if (run.language.steps.kind === "commands") terminal.endLine();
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
