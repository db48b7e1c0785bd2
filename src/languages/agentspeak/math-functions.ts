/* The built-in functions whose values depend on their arguments alone. */
import { isList, splitList } from "../../logic/list.js";
import { isGround, type Term } from "../../logic/term.js";

interface MathFunction {
  /** How it is called. `?` marks an argument that may be left out. */
  readonly usage: string;
  readonly evaluate: (args: readonly Term[]) => Term | undefined;
}

function ofNumber(name: string, compute: (value: number) => number): MathFunction {
  return {
    usage: `math.${name}(X)`,
    evaluate: ([value]) => (typeof value === "number" ? compute(value) : undefined),
  };
}

/** Items that are no numbers are passed over. */
function numbersIn(list: Term | undefined): number[] | undefined {
  return list !== undefined && isList(list) && isGround(list)
    ? splitList(list).items.filter((each) => typeof each === "number")
    : undefined;
}

function ofList(name: string, compute: (values: number[]) => number | undefined): MathFunction {
  return {
    usage: `math.${name}(List)`,
    evaluate: ([list]) => {
      const values = numbersIn(list);
      return values && compute(values);
    },
  };
}

function extreme(name: "min" | "max"): MathFunction {
  const evaluate: MathFunction["evaluate"] = (args) => {
    const values =
      args.length === 1
        ? numbersIn(args[0])
        : args.every((each) => typeof each === "number")
          ? args
          : undefined;
    return values?.length ? values.reduce((chosen, each) => Math[name](chosen, each)) : undefined;
  };
  return { usage: `math.${name}(X, Y?)`, evaluate };
}

const sum = (values: readonly number[]): number => values.reduce((total, each) => total + each, 0);
const mean = (values: readonly number[]): number => sum(values) / values.length;

function median(values: number[]): number | undefined {
  const middle = (values.sort((a, b) => a - b).length - 1) / 2;
  return values.length > 0
    ? mean([values[Math.floor(middle)]!, values[Math.ceil(middle)]!])
    : undefined;
}

function deviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(sum(values.map((each) => (each - centre) ** 2)) / (values.length - 1));
}

export const MATH_FUNCTIONS: readonly MathFunction[] = [
  ofNumber("abs", Math.abs),
  ofNumber("acos", Math.acos),
  ofNumber("asin", Math.asin),
  ofNumber("atan", Math.atan),
  ofNumber("ceil", Math.ceil),
  ofNumber("cos", Math.cos),
  ofNumber("floor", Math.floor),
  ofNumber("log", Math.log),
  ofNumber("round", Math.round),
  ofNumber("sin", Math.sin),
  ofNumber("sqrt", Math.sqrt),
  ofNumber("tan", Math.tan),
  ofList("average", mean),
  ofList("mean", mean),
  ofList("median", median),
  ofList("std_dev", deviation),
  ofList("sum", sum),
  extreme("max"),
  extreme("min"),
  { usage: "math.e", evaluate: () => Math.E },
  { usage: "math.pi", evaluate: () => Math.PI },
];
