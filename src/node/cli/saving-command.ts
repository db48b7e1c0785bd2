/* `conatus run` with --save or --resume. */
import { existsSync } from "node:fs";
import { EnvironmentAdapter } from "../../environments/adapter.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { Source } from "../../kernel/source.js";
import { resumeRun, saveRun, sourcesIn } from "../../library/runs/saving.js";
import type { Run } from "../../library/runs/run.js";
import { checkSnapshot } from "../../society/snapshots/snapshot.js";
import { nodeFiles, readText } from "../files.js";
import { claim, replaceFiles } from "../output-files.js";
import {
  checkOutput,
  type Options,
  outputTo,
  readSources,
  runFor,
  runToEnd,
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
  const [run, sources] = await (resume === undefined
    ? runFor(paths, options, terminal)
    : resumed(resume, paths, options, terminal));
  const write = (): void => {
    replaceFiles({ [save!]: `${JSON.stringify(saveRun(run, sources))}\n` });
    const participants = [...run.society.participants.values()];
    if (participants.some((each) => each instanceof EnvironmentAdapter && each.omitsFields))
      terminal.note(
        "warning: the snapshot lacks the fields of an environment that has act and no save. Give it save and restore, or actions in place of act.",
      );
  };
  const unloaded = resume === undefined ? sources : [];
  await runToEnd(run, unloaded, options, terminal, save === undefined ? undefined : write);
  terminal.endLine();
  return run.exitCode;
}

async function resumed(
  path: string,
  paths: readonly string[],
  options: Options,
  terminal: Terminal,
): Promise<[Run, Source[]]> {
  if (!existsSync(path)) throw new UsageError(`there is no file ${path}`);
  const snapshot = checkSnapshot(parsed(path), path);
  const edited = readSources(paths);
  const { why = terminal.isInteractive } = options;
  const run = await resumeRun(
    snapshot,
    { ...options, why, files: nodeFiles },
    outputTo(terminal),
    edited,
  );
  return [run, edited.length > 0 ? edited : sourcesIn(snapshot)];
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
