import { existsSync, mkdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, parse } from "node:path";
import {
  countRuns,
  type Experiment,
  type Result,
  type Row,
  type Run,
  runsOf,
} from "../../experiments/design.js";
import { summarise, type Summary, tableOf } from "../../experiments/summary.js";
import { plural } from "../../kernel/diagnostic.js";
import { SEARCHES } from "../../lookahead/motivation.js";
import { MOST_RUNS, readExperiments, seedsUpTo } from "../experiments/experiment-file.js";
import { Journal } from "../experiments/journal.js";
import { type Ending, openThreads, type Pool } from "../experiments/pool.js";
import { RESULT_FILES, writeResults } from "../experiments/results.js";
import { refusing } from "../files.js";
import { type ExperimentOptions } from "./experiment-options.js";
import { EXIT, languageFor, readSources, UsageError } from "./frontend.js";
import type { Terminal } from "./terminal.js";

const JOURNAL = "journal.jsonl";
const MOST_CAUSES = 5;

/** Returns the exit code. */
export async function experimentCommand(
  paths: readonly string[],
  options: ExperimentOptions,
  terminal: Terminal,
): Promise<number> {
  const runs = (await experimentsIn(paths, options)).flatMap(runsOf);
  checkSearches(runs);
  const folder = options.out ?? join("results", parse(paths.at(-1)!).name);
  const journal = openJournal(folder);
  const results = new Map<Run, Result | undefined>(
    runs.map((run) => [run, journal.find(run.trial)]),
  );
  const pending = runs.filter((run) => !results.get(run));
  if (pending.length < runs.length)
    terminal.note(
      `${runs.length - pending.length} of ${plural(runs.length, "run")} were done already, in ${folder}.`,
    );
  let pool: Pool | undefined;
  process.once("SIGINT", () => {
    terminal.note(
      `\nStopped. Finished runs are kept in ${folder}, and the same command goes on from them.`,
    );
    // A queue is emptied of this batch's trials, and threads just end with the process.
    if (options.nats === undefined || !pool) process.exit(EXIT.interrupted);
    void pool.close().finally(() => process.exit(EXIT.interrupted));
  });
  if (pending.length > 0) {
    pool = await (options.nats === undefined
      ? openThreads(
          Math.min(options.workers ?? availableParallelism(), pending.length),
          options.timeout,
        )
      : (await import("../nats/queue-pool.js")).openQueue(options.nats, options.timeout, (text) =>
          terminal.note(text),
        ));
    await runAll(pending, pool, (run, { inputs, ...result }) => {
      results.set(run, result);
      // A failure may have been for want of a file, and is quick to meet again.
      if (inputs && result.status !== "failed") journal.add(run.trial, { ...result, inputs });
    });
  }
  const rows = runs.map((run): Row => {
    const { status, values, message } = results.get(run)!;
    return {
      experiment: run.experiment,
      setting: run.setting,
      seed: run.trial.seed,
      status,
      values,
      message,
    };
  });
  const summaries = await summarise(rows);
  await writeResults(folder, rows, summaries);
  await showSummaries(summaries, terminal);
  showCauses(rows, terminal);
  terminal.note(`The report is ${join(folder, "report.html")}.`);
  return rows.some(({ status }) => status === "failed") ? 1 : 0;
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

function openJournal(folder: string): Journal {
  const foreign = existsSync(join(folder, JOURNAL))
    ? undefined
    : RESULT_FILES.find((name) => existsSync(join(folder, name)));
  if (foreign)
    throw new UsageError(
      `${join(folder, foreign)} is not from an experiment, and would be overwritten; name another folder with --out`,
    );
  return refusing(folder, "written", () => {
    mkdirSync(folder, { recursive: true });
    return new Journal(join(folder, JOURNAL));
  });
}

async function runAll(
  runs: readonly Run[],
  pool: Pool,
  keep: (run: Run, outcome: Ending) => void,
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

async function showSummaries(summaries: readonly Summary[], terminal: Terminal): Promise<void> {
  const { default: Table } = await import("cli-table3");
  const printable = (text: string): string => text.replace(/\p{Cc}/gu, "\uFFFD");
  for (const summary of summaries) {
    const [head, ...lines] = tableOf(summary).map((cells) => cells.map(printable));
    const table = new Table({
      head: head!,
      colAligns: head!.map(() => "right"),
      style: { head: [], border: [], compact: true },
    });
    for (const line of lines) table.push(line);
    terminal.line(terminal.colors.bold(printable(summary.name)));
    terminal.line(table.toString());
  }
}

function showCauses(rows: readonly Row[], terminal: Terminal): void {
  const counts = new Map<string, number>();
  for (const { experiment, status, message } of rows.filter((row) => row.status !== "finished")) {
    const cause = `of ${experiment} ${status === "failed" ? "failed" : "did not finish"}: ${message}`;
    counts.set(cause, (counts.get(cause) ?? 0) + 1);
  }
  for (const [cause, count] of [...counts].slice(0, MOST_CAUSES))
    terminal.note(`${plural(count, "run")} ${cause}`);
}
