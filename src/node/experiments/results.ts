import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Row } from "../../experiments/design.js";
import { pageOf } from "../../experiments/page.js";
import { namesIn, type Summary } from "../../experiments/summary.js";

export const RESULT_FILES = ["runs.csv", "summary.csv", "results.json", "report.html"];

export async function writeResults(
  folder: string,
  rows: readonly Row[],
  summaries: readonly Summary[],
): Promise<void> {
  const { stringify } = await import("csv-stringify/sync");
  const csv = (lines: unknown[][]): string =>
    stringify(lines, { escape_formulas: true, bom: true });
  const [parameters, measures] = [namesIn(rows, "setting"), namesIn(rows, "values")];
  const placeOf = ({ setting }: Pick<Row, "setting">): unknown[] =>
    parameters.map((name) => setting[name]);
  const runs = rows.map((row) => [
    row.experiment,
    ...placeOf(row),
    row.seed,
    row.status,
    ...measures.map((name) => row.values[name]),
    row.message,
  ]);
  const lines = summaries.flatMap(({ name, groups }) =>
    groups.flatMap((group) => {
      const figures = [...group.measures].map(([measure, { mean, margin, minimum, maximum }]) => [
        measure,
        mean,
        margin === null ? "" : mean - margin,
        margin === null ? "" : mean + margin,
        minimum,
        maximum,
      ]);
      return (figures.length > 0 ? figures : [Array<string>(6).fill("")]).map((each) => [
        name,
        ...placeOf(group),
        group.rows.length,
        group.finished,
        ...each,
      ]);
    }),
  );
  const summary = summaries.flatMap(({ name, groups }) =>
    groups.map(({ setting, rows: { length }, finished, measures: found }) => ({
      experiment: name,
      setting,
      runs: length,
      finished,
      measures: Object.fromEntries(found),
    })),
  );
  const texts = [
    csv([["experiment", ...parameters, "seed", "status", ...measures, "message"], ...runs]),
    csv([
      [
        "experiment",
        ...parameters,
        "runs",
        "finished",
        "measure",
        "mean",
        "low",
        "high",
        "minimum",
        "maximum",
      ],
      ...lines,
    ]),
    `${JSON.stringify({ format: 1, summary, runs: rows }, undefined, 2)}\n`,
    pageOf(summaries),
  ];
  for (const [at, name] of RESULT_FILES.entries()) {
    writeFileSync(join(folder, `${name}.partial`), texts[at]!);
    renameSync(join(folder, `${name}.partial`), join(folder, name));
  }
}
