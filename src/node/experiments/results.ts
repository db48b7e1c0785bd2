import { join } from "node:path";
import { type Row, STATUSES } from "../../tools/experiments/design.js";
import { pageOf } from "../../tools/experiments/page.js";
import { namesIn, type Summary } from "../../tools/experiments/summary.js";
import { replaceFiles } from "../output-files.js";

export const RESULT_FILES = ["runs.csv", "summary.csv", "results.json", "report.html"];

const OTHER_STATUSES = STATUSES.filter((each) => each !== "finished");
const FIGURES = ["measure", "mean", "low", "high", "minimum", "maximum", "count"];

export async function writeResults(
  folder: string,
  rows: readonly Row[],
  summaries: readonly Summary[],
): Promise<void> {
  const { stringify } = await import("csv-stringify/sync");
  const csv = (lines: unknown[][]): string =>
    stringify(lines, { escape_formulas: true, bom: true });
  const summary = summaries.flatMap(({ name, groups }) =>
    groups.map(({ setting, rows: { length }, statuses, warned, measures }) => ({
      experiment: name,
      setting,
      runs: length,
      finished: statuses.finished,
      statuses,
      warned,
      measures: Object.fromEntries(measures),
    })),
  );
  const texts = [
    csv(runLines(rows)),
    csv(summaryLines(summaries, namesIn(rows, "setting"))),
    `${JSON.stringify({ format: 1, summary, runs: rows }, undefined, 2)}\n`,
    pageOf(summaries),
  ];
  replaceFiles(
    Object.fromEntries(RESULT_FILES.map((name, at) => [join(folder, name), texts[at]!])),
  );
}

function runLines(rows: readonly Row[]): unknown[][] {
  const [parameters, measures] = [namesIn(rows, "setting"), namesIn(rows, "values")];
  const fixed = ["experiment", "seed", "status", "message", "warnings"];
  return [
    [
      "experiment",
      ...headings(parameters, "parameter", fixed),
      "seed",
      "status",
      ...headings(measures, "measure", [...fixed, ...parameters]),
      "message",
      "warnings",
    ],
    ...rows.map((row) => [
      row.experiment,
      ...parameters.map((name) => row.setting[name]),
      row.seed,
      row.status,
      ...measures.map((name) => row.values[name]),
      row.message,
      row.warnings.join("\n"),
    ]),
  ];
}

function summaryLines(summaries: readonly Summary[], parameters: readonly string[]): unknown[][] {
  const fixed = ["runs", "finished", ...FIGURES, "warned", ...OTHER_STATUSES];
  const lines = summaries.flatMap(({ name, groups }) =>
    groups.flatMap(({ setting, rows, statuses, warned, measures }) => {
      const figures = [...measures].map(([measure, { mean, margin, minimum, maximum, count }]) => [
        measure,
        mean,
        margin === null ? "" : mean - margin,
        margin === null ? "" : mean + margin,
        minimum,
        maximum,
        count,
      ]);
      return (figures.length > 0 ? figures : [FIGURES.map(() => "")]).map((each) => [
        name,
        ...parameters.map((key) => setting[key]),
        rows.length,
        statuses.finished,
        ...each,
        warned,
        ...OTHER_STATUSES.map((status) => statuses[status]),
      ]);
    }),
  );
  return [
    ["experiment", ...headings(parameters, "parameter", ["experiment", ...fixed]), ...fixed],
    ...lines,
  ];
}

/** A reader of CSV would take one of two columns with the same heading for the other. */
function headings(names: readonly string[], kind: string, taken: readonly string[]): string[] {
  return names.map((name) => (taken.includes(name) ? `${name} (${kind})` : name));
}
