import type { Parameters } from "../../library/runs/settings.js";
import { type Row, type Status, STATUSES } from "./design.js";

interface Statistics {
  readonly count: number;
  readonly mean: number;
  /** Half the width of the mean's 95% interval, by Student's t; null for a single value. */
  readonly margin: number | null;
  readonly minimum: number;
  readonly maximum: number;
}

/** The runs of one setting. Its statistics are of those that finished. */
export interface Group {
  readonly setting: Parameters;
  readonly rows: readonly Row[];
  /** How many runs have each status. */
  readonly statuses: Readonly<Record<Status, number>>;
  /** How many of the finished runs gave a warning. */
  readonly warned: number;
  readonly measures: ReadonlyMap<string, Statistics>;
}

export interface Summary {
  readonly name: string;
  readonly parameters: readonly string[];
  readonly measures: readonly string[];
  readonly groups: readonly Group[];
}

export async function summarise(all: readonly Row[]): Promise<Summary[]> {
  const { default: jStat } = await import("jstat");
  const statistics = (values: readonly number[]): Statistics => {
    const { length: count } = values;
    const sorted = values.toSorted((one, other) => one - other);
    const margin =
      count > 1
        ? (jStat.studentt.inv(0.975, count - 1) * jStat.stdev(values, true)) / Math.sqrt(count)
        : null;
    return {
      count,
      mean: jStat.mean(values),
      margin,
      minimum: sorted[0]!,
      maximum: sorted.at(-1)!,
    };
  };
  return grouped(all, ({ experiment }) => experiment).map((rows) => {
    const measures = namesIn(rows, "values");
    const groups = grouped(rows, ({ setting }) => JSON.stringify(setting)).map((members): Group => {
      const finished = members.filter(({ status }) => status === "finished");
      const samples = measures.map(
        (name) => [name, finished.flatMap(({ values }) => values[name] ?? [])] as const,
      );
      const measured = samples
        .filter(([, { length }]) => length > 0)
        .map(([name, values]) => [name, statistics(values)] as const);
      return {
        setting: members[0]!.setting,
        rows: members,
        statuses: Object.fromEntries(
          STATUSES.map((each) => [each, members.filter(({ status }) => status === each).length]),
        ) as Group["statuses"],
        warned: finished.filter(({ warnings }) => warnings.length > 0).length,
        measures: new Map(measured),
      };
    });
    return { name: rows[0]!.experiment, parameters: namesIn(rows, "setting"), measures, groups };
  });
}

export function namesIn(rows: readonly Row[], field: "setting" | "values"): string[] {
  return [...new Set(rows.flatMap((row) => Object.keys(row[field])))];
}

/** As the terminal and the page both show it: a heading, then a line for each setting and measure. */
export function tableOf({ parameters, measures, groups }: Summary): string[][] {
  const hasOthers = groups.some((group) => othersIn(group) !== "");
  const lines = (measures.length > 0 ? measures : [""]).flatMap((name) =>
    groups.map((group) => {
      const { finished } = group.statuses;
      const found = group.measures.get(name);
      const { count = 0, mean = NaN, margin = null, minimum, maximum } = found ?? {};
      const interval =
        margin === null ? "" : `${figure(mean - margin)} to ${figure(mean + margin)}`;
      const figures = found
        ? [figure(mean), interval, figure(minimum!), figure(maximum!)]
        : ["", "", "", ""];
      return [
        ...parameters.map((key) => String(group.setting[key] ?? "")),
        [
          `${finished} of ${group.rows.length}`,
          ...(name !== "" && count < finished ? [`${count} with a value`] : []),
          ...(group.warned > 0 ? [`${group.warned} with warnings`] : []),
        ].join(", "),
        ...(hasOthers ? [othersIn(group)] : []),
        name,
        ...figures,
      ];
    }),
  );
  const counts = hasOthers ? ["finished", "left out"] : ["finished"];
  return [[...parameters, ...counts, "measure", "mean", "95% interval", "min", "max"], ...lines];
}

/** Such as `2 stuck, 1 failed`. */
function othersIn({ statuses }: Group): string {
  return STATUSES.filter((each) => each !== "finished" && statuses[each] > 0)
    .map((each) => `${statuses[each]} ${each}`)
    .join(", ");
}

export function figure(value: number): string {
  return String(Number(Math.abs(value) >= 1 ? value.toFixed(2) : value.toPrecision(3)));
}

function grouped(rows: readonly Row[], keyOf: (row: Row) => string): Row[][] {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    if (!groups.has(keyOf(row))) groups.set(keyOf(row), []);
    groups.get(keyOf(row))!.push(row);
  }
  return [...groups.values()];
}
