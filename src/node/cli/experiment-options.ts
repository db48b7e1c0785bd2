import { type Command, InvalidArgumentError } from "commander";
import type { Experiment } from "../../tools/experiments/design.js";
import { MOST_RUNS, seedsUpTo } from "../experiments/experiment-file.js";
import { assignment, parameterValue, positiveNumber, repeated, wholeNumber } from "./arguments.js";

type Grid = Experiment["grid"];

export interface ExperimentOptions {
  readonly seeds?: number[];
  readonly set?: Grid;
  readonly search?: Grid[string];
  readonly budget?: Grid[string];
  readonly steps?: number;
  readonly until?: string;
  readonly measure?: Experiment["measures"];
  readonly events: boolean;
  readonly only?: string[];
  readonly workers?: number;
  readonly nats?: string;
  readonly timeout: number;
  readonly out?: string;
  readonly trustJournal?: boolean;
}

/** `3,5,8` or `1..10`. */
function valuesIn(text: string): (number | string)[] {
  const values = text.split(",").flatMap((item): (number | string)[] => {
    const [from, to] = /^(-?\d+)\.\.(-?\d+)$/.exec(item.trim())?.slice(1).map(Number) ?? [];
    if (item.trim() === "") throw new InvalidArgumentError("A value is missing.");
    if (from === undefined && /^[-+\d.\s]*\d\s*\.\.[-+\d.\s]*$/.test(item))
      throw new InvalidArgumentError(
        "A range has two whole numbers, as in 1..5. List other values.",
      );
    if (from === undefined || to === undefined) return [parameterValue(item)];
    if (to < from || to - from >= MOST_RUNS)
      throw new InvalidArgumentError("A range must go upwards, by less than a million.");
    return seedsUpTo(to - from + 1).map((step) => from + step - 1);
  });
  return [...new Set(values)];
}

function seeds(text: string): number[] {
  return valuesIn(
    /^\d+$/.test(text) ? `1..${positiveNumber(text)}` : text.replace(/(\d)-(\d)/g, "$1..$2"),
  ).map((each) => wholeNumber(String(each)));
}

function dimension(text: string, earlier: Grid = {}): Grid {
  const [name, values] = assignment(text);
  return {
    ...earlier,
    [name]: [
      ...new Set([...(Object.hasOwn(earlier, name) ? earlier[name]! : []), ...valuesIn(values)]),
    ],
  };
}

function measure(text: string, earlier: Experiment["measures"] = {}): Experiment["measures"] {
  const given = text.includes("=")
    ? [assignment(text)]
    : text.split(",").map((name): [string, string] => [name.trim(), ""]);
  for (const [name, expression] of given)
    if (Object.hasOwn(earlier, name) && earlier[name] !== expression)
      throw new InvalidArgumentError(`There is already a measure ${name}.`);
  return { ...earlier, ...Object.fromEntries(given) };
}

export function defineExperiment(command: Command): Command {
  return command
    .description("run a program over seeds and parameters, or the experiments in a .json file")
    .argument("<file...>")
    .option("--seeds <seeds>", "a count, or seeds such as 5..8,20 (default: 10)", seeds)
    .option("--set <name=values>", "a parameter's values, such as size=4,6 or size=1..5", dimension)
    .option("--search <kinds>", "beam, deep or beam,deep", valuesIn)
    .option("--budget <values>", "how many actions a deep search weighs", valuesIn)
    .option("--steps <n>", "the most steps or cycles in a run", wholeNumber)
    .option("--until <condition>", "a run is finished when this holds")
    .option("--measure <measure>", "a built-in figure, or name=expression", measure)
    .option("--no-events", "keep a world's exogenous events from happening")
    .option("--only <name>", "of a file's experiments, run this one", repeated)
    .option("--workers <n>", "how many threads (default: one for each core)", positiveNumber)
    .option("--nats <url>", "have the workers on this NATS server do the runs")
    .option("--timeout <seconds>", "the most real time for a run", positiveNumber, 600)
    .option("--out <folder>", "where results go (default: results/NAME)")
    .option("--trust-journal", "reuse earlier runs even if a module may have read something new");
}
