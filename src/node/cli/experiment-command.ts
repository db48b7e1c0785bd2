import { existsSync } from "node:fs";
import { availableParallelism, constants } from "node:os";
import { join, parse } from "node:path";
import {
  countRuns,
  type Experiment,
  type Result,
  type Row,
  type Run,
  runsOf,
} from "../../tools/experiments/design.js";
import { summarise } from "../../tools/experiments/summary.js";
import { plural } from "../../kernel/diagnostic.js";
import { SEARCHES } from "../../search/motivation.js";
import { MOST_RUNS, readExperiments, seedsUpTo } from "../experiments/experiment-file.js";
import { WatchedDisk } from "../experiments/inputs.js";
import { Journal } from "../experiments/journal.js";
import { openThreads, type Pool } from "../experiments/pool.js";
import { RESULT_FILES, writeResults } from "../experiments/results.js";
import type { WorkerResult } from "../experiments/worker.js";
import { claim, makeFolder, targetOf } from "../output-files.js";
import { refusing } from "../system-errors.js";
import { showCauses, showSummaries } from "./experiment-display.js";
import type { ExperimentOptions } from "./experiment-options.js";
import { languageFor, readSources, UsageError } from "./frontend.js";
import type { Terminal } from "./terminal.js";

const JOURNAL = "journal.jsonl";

/** Returns the exit code. */
export async function experimentCommand(
  paths: readonly string[],
  options: ExperimentOptions,
  terminal: Terminal,
): Promise<number> {
  const runs = (await experimentsIn(paths, options)).flatMap(runsOf);
  checkSearches(runs);
  const folder = options.out ?? join("results", parse(paths.at(-1)!).name);
  const journal = openJournal(folder, paths);
  const results = earlierResults(runs, journal, options, folder, terminal);
  const pending = runs.filter((run) => !results.has(run));
  if (pending.length > 0) {
    const pool = await openPool(pending.length, options, terminal);
    stopOnSignals(pool, folder, terminal);
    const disk = new WatchedDisk();
    await runAll(pending, pool, (run, { result, inputs }) => {
      // Runs on two versions of a file must not pass for one sample.
      const isMixed = inputs && !disk.agreesWith(inputs);
      const message = "a file that it read was changed while the experiment ran";
      results.set(run, isMixed ? { ...result, status: "failed", message } : result);
      // A failure may have come from the machine, and is quick to meet again.
      if (inputs && result.status !== "failed") journal.add(run.trial, result, inputs);
    });
  }
  const rows = runs.map((run): Row => {
    const { experiment, setting, trial } = run;
    const { status, values, message, warnings } = results.get(run)!;
    return { experiment, setting, seed: trial.seed, status, values, message, warnings };
  });
  const summaries = await summarise(rows);
  await writeResults(folder, rows, summaries);
  await showSummaries(summaries, terminal);
  showCauses(rows, terminal);
  terminal.note(`The report is ${join(folder, "report.html")}.`);
  return rows.every(({ status }) => status === "finished" || status === "unfinished") ? 0 : 1;
}

/** The results that the journal has for these runs, and that are known to hold still. */
function earlierResults(
  runs: readonly Run[],
  journal: Journal,
  { trustJournal }: ExperimentOptions,
  folder: string,
  terminal: Terminal,
): Map<Run, Result> {
  const results = new Map<Run, Result>();
  const doubts = new Map<string, number>();
  for (const run of runs) {
    const { result, doubt } = journal.find(run.trial) ?? {};
    if (doubt && !trustJournal) doubts.set(doubt, (doubts.get(doubt) ?? 0) + 1);
    else if (result) results.set(run, result);
  }
  const all = plural(runs.length, "run");
  if (results.size > 0) terminal.note(`${results.size} of ${all} were done already, in ${folder}.`);
  for (const [doubt, count] of doubts)
    terminal.note(
      `${count} of ${all} are in the journal but are run again, since ${doubt}. --trust-journal reuses them.`,
    );
  return results;
}

async function openPool(
  count: number,
  { nats, workers = availableParallelism(), timeout }: ExperimentOptions,
  terminal: Terminal,
): Promise<Pool> {
  if (nats === undefined) return openThreads(Math.min(workers, count), timeout);
  const { openQueue } = await import("../nats/queue-pool.js");
  return openQueue(nats, timeout, (text) => terminal.note(text));
}

function stopOnSignals(pool: Pool, folder: string, terminal: Terminal): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.once(signal, () => {
      void pool.abandon().finally(() => process.exit(128 + constants.signals[signal]));
      // After a hang-up there is no terminal to tell.
      if (signal !== "SIGHUP")
        terminal.note(`\nStopped. The runs that ended are kept in ${folder}.`);
    });
}

/** An option takes the place of what a file says. */
async function experimentsIn(
  paths: readonly string[],
  options: ExperimentOptions,
): Promise<Experiment[]> {
  const [first] = readSources(paths);
  const described =
    paths.length === 1 && /\.json$/i.test(first!.name)
      ? await readExperiments(first!)
      : [
          {
            name: parse(paths.at(-1)!).name,
            files: paths,
            seeds: seedsUpTo(10),
            cases: [{}],
            grid: {},
            measures: {},
          } as Experiment,
        ];
  const missing = options.only?.find((name) => !described.some((each) => each.name === name));
  if (missing !== undefined)
    throw new UsageError(
      `there is no experiment ${missing}; there are ${described.map(({ name }) => name).join(", ")}`,
    );
  const given = {
    ...options.set,
    ...(options.search && { search: options.search }),
    ...(options.budget && { budget: options.budget }),
  };
  const experiments = described
    .filter(({ name }) => options.only?.includes(name) ?? true)
    .map((each) => ({
      ...each,
      seeds: options.seeds ?? each.seeds,
      grid: { ...each.grid, ...given },
      steps: options.steps ?? each.steps,
      until: options.until ?? each.until,
      events: options.events && (each.events ?? true),
      measures: options.measure ?? each.measures,
    }));
  for (const { files } of experiments) languageFor(readSources(files).map(({ name }) => name));
  if (experiments.reduce((count, each) => count + countRuns(each), 0) > MOST_RUNS)
    throw new UsageError(`a batch can have at most ${MOST_RUNS.toLocaleString("en")} runs`);
  return experiments;
}

function checkSearches(runs: readonly Run[]): void {
  for (const { search = "beam", budget = 1 } of runs.map(({ trial }) => trial)) {
    if (!SEARCHES.includes(search))
      throw new UsageError(`the search must be beam or deep, not ${search}`);
    if (!Number.isInteger(budget) || budget < 1)
      throw new UsageError(`a budget must be a whole number above 0, not ${budget}`);
  }
}

function openJournal(folder: string, inputs: readonly string[]): Journal {
  const outputs = [JOURNAL, ...RESULT_FILES].map((name) => join(folder, name)).filter(existsSync);
  const input = inputs.find((path) => outputs.some((each) => targetOf(each) === targetOf(path)));
  if (input !== undefined)
    throw new UsageError(`${input} would be overwritten; name another folder with --out`);
  const foreign = existsSync(join(folder, JOURNAL))
    ? undefined
    : RESULT_FILES.find((name) => existsSync(join(folder, name)));
  if (foreign)
    throw new UsageError(
      `${join(folder, foreign)} is not from an experiment, and would be overwritten; name another folder with --out`,
    );
  refusing(folder, "written", () => makeFolder(folder));
  claim(join(folder, JOURNAL));
  return new Journal(join(folder, JOURNAL));
}

async function runAll(
  runs: readonly Run[],
  pool: Pool,
  keep: (run: Run, outcome: WorkerResult) => void,
): Promise<void> {
  const { SingleBar } = await import("cli-progress");
  const bar = new SingleBar({
    format: "{bar} {value} of {total} runs, {eta_formatted} left",
    clearOnComplete: true,
    etaBuffer: 200,
    barCompleteChar: "█",
    barIncompleteChar: "░",
  });
  const queue = runs.values();
  const lane = async (): Promise<void> => {
    for (const run of queue) {
      keep(run, await pool.run(run.trial));
      bar.increment();
    }
  };
  bar.start(runs.length, 0);
  try {
    await Promise.all(Array.from({ length: pool.width }, lane));
  } finally {
    bar.stop();
    await pool.close();
  }
}
