/* What an experiment is, and the runs that it comes to. */
import { addIfNew } from "../../kernel/sets.js";
import type { Search } from "../../search/motivation.js";
import type { Parameters } from "../../library/runs/settings.js";
import { TROUBLES } from "./warnings.js";

export interface Experiment {
  readonly name: string;
  readonly files: readonly string[];
  readonly seeds: readonly number[];
  /** Each is tried with every combination of the values in `grid`. `search` and `budget` may be among the names. */
  readonly cases: readonly Parameters[];
  readonly grid: Readonly<Record<string, readonly (number | string)[]>>;
  readonly steps?: number | undefined;
  readonly until?: string | undefined;
  readonly events?: boolean | undefined;
  /** Expressions by name; an empty one stands for the built-in figure of that name. With none, the usual figures. */
  readonly measures: Readonly<Record<string, string>>;
}

/** All that decides the result of one run, but for the text of its files. */
export interface Trial extends Pick<
  Experiment,
  "files" | "steps" | "until" | "events" | "measures"
> {
  readonly seed: number;
  readonly search?: Search | undefined;
  readonly budget?: number | undefined;
  readonly parameters: Parameters;
}

/**
 * A run is unfinished if it ran out of time or steps, or ended with its stop condition unmet. It has failed
 * if an error ended it. Only finished runs enter the statistics.
 */
export const STATUSES = ["finished", "unfinished", ...TROUBLES, "failed"] as const;
export type Status = (typeof STATUSES)[number];

export interface Result {
  readonly status: Status;
  readonly values: Readonly<Record<string, number | null>>;
  /** Why it did not finish. */
  readonly message?: string | undefined;
  readonly warnings: readonly string[];
}

export interface Run {
  readonly experiment: string;
  /** Its place in the grid. */
  readonly setting: Parameters;
  readonly trial: Trial;
}

export type Row = Pick<Run, "experiment" | "setting"> & { readonly seed: number } & Result;

export function countRuns({ seeds, cases, grid }: Experiment): number {
  return Object.values(grid).reduce(
    (count, { length }) => count * length,
    seeds.length * cases.length,
  );
}

export function runsOf({ name, seeds, cases, grid, ...shared }: Experiment): Run[] {
  const settings = Object.entries(grid).reduce<readonly Parameters[]>(
    (earlier, [key, values]) =>
      earlier.flatMap((setting) => values.map((value) => ({ ...setting, [key]: value }))),
    cases,
  );
  // A setting that came up twice would have its seeds counted twice, and its interval too narrow.
  const seen = new Set<string>();
  const distinct = settings.filter((setting) =>
    addIfNew(
      seen,
      JSON.stringify(
        Object.keys(setting)
          .sort()
          .map((key) => [key, setting[key]]),
      ),
    ),
  );
  return distinct.flatMap((setting) => {
    const { search, budget, ...parameters } = setting;
    const trial = {
      ...shared,
      search: search as Search | undefined,
      budget: budget as number | undefined,
      parameters,
    };
    return seeds.map((seed) => ({ experiment: name, setting, trial: { ...trial, seed } }));
  });
}
