/* Experiments as a JSON file describes them. */
import { dirname, isAbsolute, join } from "node:path";
import type { Experiment } from "../../tools/experiments/design.js";
import { ProgramError, refuseUndecoded } from "../../kernel/diagnostic.js";
import { type Source, whole } from "../../kernel/source.js";

export const MOST_RUNS = 1_000_000;

export function seedsUpTo(count: number): number[] {
  return Array.from({ length: count }, (_, at) => at + 1);
}

export async function readExperiments(source: Source): Promise<Experiment[]> {
  const v = await import("valibot");
  const value = v.union([v.number(), v.string()]);
  const count = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 32 - 1));
  const fields = {
    name: v.string(),
    files: v.pipe(v.array(v.string()), v.minLength(1)),
    seeds: v.optional(
      v.union([
        v.pipe(count, v.minValue(1), v.maxValue(MOST_RUNS)),
        v.pipe(v.array(count), v.minLength(1)),
      ]),
      10,
    ),
    cases: v.optional(v.pipe(v.array(v.record(v.string(), value)), v.minLength(1)), [{}]),
    grid: v.optional(v.record(v.string(), v.pipe(v.array(value), v.minLength(1))), {}),
    steps: v.optional(count),
    until: v.optional(v.string()),
    events: v.optional(v.boolean()),
    measures: v.optional(v.record(v.string(), v.string()), {}),
  };
  const experiment = v.strictObject(fields, ({ expected, received, message }) =>
    expected === "never"
      ? `there is no field ${received}; there are ${Object.keys(fields).join(", ")}`
      : message,
  );
  const { success, output, issues } = v.safeParse(
    v.strictObject({ experiments: v.pipe(v.array(experiment), v.minLength(1)) }),
    parsed(source),
  );
  if (!success)
    throw new ProgramError(
      `in ${source.name}, at ${v.getDotPath(issues[0]) ?? "the top"}: ${issues[0].message}`,
      { fix: "docs/reference/experiments.md describes the file." },
    );
  const names = output.experiments.map(({ name }) => name);
  const twice = names.find((name, at) => names.indexOf(name) < at);
  if (twice !== undefined)
    throw new ProgramError(`in ${source.name}, two experiments are named ${twice}`);
  return output.experiments.map(({ files, seeds, ...rest }) => ({
    ...rest,
    files: files.map((path) => (isAbsolute(path) ? path : join(dirname(source.name), path))),
    seeds: typeof seeds === "number" ? seedsUpTo(seeds) : [...new Set(seeds)],
  }));
}

function parsed(source: Source): unknown {
  refuseUndecoded(whole(source));
  try {
    return JSON.parse(source.text);
  } catch (error) {
    const start = Number(/at position (\d+)/.exec(String(error))?.[1] ?? source.text.length);
    throw new ProgramError(`this is not JSON: ${(error as Error).message}`, {
      span: { source, start, end: start + 1 },
    });
  }
}
