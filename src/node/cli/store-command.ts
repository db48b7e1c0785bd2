/* `conatus run --store`. */
import { keepHistory } from "../../explain/history.js";
import { isProject } from "../../library/languages.js";
import { setUp } from "../../library/runs/agentspeak.js";
import { Run } from "../../library/runs/run.js";
import { stopOf } from "../../library/runs/settings.js";
import { nodeFiles } from "../files.js";
import { keepOutcomes } from "../storage/awaited-goals.js";
import { deploying } from "../storage/deploying.js";
import { Journal, USUAL_GRACE } from "../storage/journal.js";
import { SqliteStore } from "../storage/sqlite-store.js";
import { checkOutput, EXIT, type Options, outputTo, readSources, UsageError } from "./frontend.js";
import type { Terminal } from "./terminal.js";

export interface StoreOptions extends Options {
  readonly store?: string;
  readonly stay?: boolean;
}

/** Returns the exit code. */
export async function runStored(
  paths: readonly string[],
  options: StoreOptions,
  terminal: Terminal,
): Promise<number> {
  const isOfAgents = paths.every((path) => path.toLowerCase().endsWith(".asl"));
  if (!isOfAgents && !(paths.length === 1 && isProject(paths[0]!)))
    throw new UsageError(
      "--store keeps one .mas2j or .jcm project, or .asl agents, which may include files in other languages",
    );
  const sources = readSources(paths);
  const name = options.store!;
  checkOutput(name, "a store", () => true);
  const journal = new Journal(await SqliteStore.open(name), options);
  const settings = {
    ...options,
    parameters: options.set,
    files: journal.files(nodeFiles),
    journal,
  };
  const run = new Run(setUp, settings, outputTo(terminal));
  const { society } = run;
  keepHistory(society);
  await journal.open(run.language.runtime, deploying(journal, sources));
  keepOutcomes(journal);
  if (society.isStopped)
    terminal.note(`The run in ${name} has ended. To begin again, name a new store.`);
  let isInterrupted = false;
  const interrupt = (): void => {
    isInterrupted = true;
    // Closing ends the run, and any error in it is met below.
    journal.close(USUAL_GRACE).catch(() => undefined);
  };
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, interrupt);
  // Node ends a process that waits for nothing but signals.
  const keepRunning = options.stay ? setInterval(() => undefined, 2 ** 30) : undefined;
  if (options.stay) society.keepAlive();
  try {
    const ending = await run.finish(stopOf(options));
    if (!isInterrupted) run.language.conclude?.(ending);
    // The goals of a run that has stopped for good are dropped, so that a host learns of that.
    if (society.isStopped) for (const agent of society.agents.values()) agent.dropGoals();
  } finally {
    clearInterval(keepRunning);
    await journal.close(USUAL_GRACE);
  }
  return isInterrupted ? EXIT.interrupted : run.exitCode;
}
