/* `conatus run` with --save or --resume. */
import { existsSync } from "node:fs";
import { ProgramError } from "../../kernel/diagnostic.js";
import { Source } from "../../kernel/source.js";
import { resumeSession, saveSession, sourcesIn } from "../../sessions/saving.js";
import { type Session, stopOf } from "../../sessions/session.js";
import { checkSnapshot } from "../../society/snapshots/snapshot.js";
import { nodeFiles, readText } from "../files.js";
import { claim, replaceFiles } from "../output-files.js";
import {
  checkOutput,
  type Options,
  outputTo,
  readSources,
  sessionFor,
  UsageError,
} from "./frontend.js";
import type { Terminal } from "./terminal.js";

export interface SavingOptions extends Options {
  readonly save?: string;
  readonly resume?: string;
}

/** Returns the exit code. A run that ends in an error leaves an earlier snapshot as it was. */
export async function runSaving(
  paths: readonly string[],
  options: SavingOptions,
  terminal: Terminal,
): Promise<number> {
  const { save, resume } = options;
  if (save !== undefined) {
    checkOutput(save, "a snapshot", (beginning) =>
      /"kind"\s*:\s*"conatus snapshot"/.test(beginning),
    );
    claim(save);
  }
  const [session, sources] = await (resume === undefined
    ? sessionFor(paths, options, terminal)
    : resumed(resume, paths, options, terminal));
  try {
    if (resume === undefined)
      for (const source of sources) if (!session.hasExited) await session.load(source);
    const ending = await session.run(stopOf(options));
    if (save !== undefined)
      replaceFiles({ [save]: `${JSON.stringify(saveSession(session, sources))}\n` });
    session.conclude(ending, { isSaved: save !== undefined });
  } finally {
    session.society.stop();
  }
  terminal.endLine();
  return session.exitCode;
}

async function resumed(
  path: string,
  paths: readonly string[],
  options: Options,
  terminal: Terminal,
): Promise<[Session, Source[]]> {
  if (!existsSync(path)) throw new UsageError(`there is no file ${path}`);
  const snapshot = checkSnapshot(parsed(path), path);
  const edited = readSources(paths);
  const { why = terminal.isInteractive } = options;
  const session = await resumeSession(
    snapshot,
    { ...options, why, files: nodeFiles },
    outputTo(terminal),
    edited,
  );
  return [session, edited.length > 0 ? edited : sourcesIn(snapshot)];
}

function parsed(path: string): unknown {
  try {
    return JSON.parse(new Source(path, readText(path)).text);
  } catch (error) {
    throw error instanceof SyntaxError
      ? new ProgramError(`${path} is not a snapshot, or has been cut short: it is not JSON`)
      : error;
  }
}
