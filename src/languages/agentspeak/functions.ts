/* The built-in arithmetic functions. They are recognised as a program is read, by name and arity. */
import type { Agent } from "../../agent/agent.js";
import { MILLISECOND } from "../../kernel/clock.js";
import { Bindings } from "../../logic/bindings.js";
import type { View } from "../../logic/goal.js";
import { isList, splitList } from "../../logic/list.js";
import { isGround, type Term } from "../../logic/term.js";
import { renumbered } from "../../logic/variables.js";
import { Query } from "../../reasoning/query.js";
import { countFacts } from "../../reasoning/solve.js";
import { sizeOf } from "./actions/size.js";
import { randomOf } from "./agent-state.js";
import { Compiler, type CompilerRuntime } from "./compiler.js";
import { isInternalAction, isLiteral } from "./forms.js";
import { NEGATION } from "../../logic/literal.js";
import { compileFormula } from "./formulas.js";

/** Computes a function. Returns undefined if the arguments do not allow a value, as when one is unbound. */
export type Evaluate = (args: readonly Term[], runtime: CompilerRuntime) => Term | undefined;

export interface ArithmeticFunction {
  readonly usage: string;
  readonly summary: string;
  readonly evaluate: Evaluate;
}

/** The beliefs that a function reads: those of the projected state during a search, and otherwise the real ones. */
export function viewOf({ imagined, beliefs }: Agent): View {
  return imagined ?? beliefs;
}

function ofNumber(
  name: string,
  summary: string,
  compute: (value: number) => number,
): ArithmeticFunction {
  return {
    usage: `math.${name}(X)`,
    summary,
    evaluate: ([value]) => (typeof value === "number" ? compute(value) : undefined),
  };
}

/** Items that are no numbers are passed over. */
function numbersIn(list: Term | undefined): number[] | undefined {
  return list !== undefined && isList(list) && isGround(list)
    ? splitList(list).items.filter((each) => typeof each === "number")
    : undefined;
}

function ofList(
  name: string,
  summary: string,
  compute: (values: number[]) => number | undefined,
): ArithmeticFunction {
  return {
    usage: `math.${name}(List)`,
    summary,
    evaluate: ([list]) => {
      const values = numbersIn(list);
      return values && compute(values);
    },
  };
}

function extreme(name: "min" | "max", summary: string): ArithmeticFunction {
  const evaluate: Evaluate = (args) => {
    const values =
      args.length === 1
        ? numbersIn(args[0])
        : args.every((each) => typeof each === "number")
          ? args
          : undefined;
    return values?.length ? values.reduce((chosen, each) => Math[name](chosen, each)) : undefined;
  };
  return { usage: `math.${name}(X, Y?)`, summary, evaluate };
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

const count: Evaluate = ([formula], runtime) => {
  const isPredicate =
    isLiteral(formula) &&
    formula.functor !== NEGATION &&
    formula.args.length > 0 &&
    !isInternalAction(formula);
  const facts = isPredicate ? countFacts(formula, viewOf(runtime.agent)) : undefined;
  if (facts !== undefined) return facts;
  const slots: number[] = [];
  const own = renumbered(formula!, slots);
  const compiler = new Compiler(runtime, own, undefined);
  const goal = compiler.atRunTime(() => compileFormula(own, compiler), undefined);
  if (!goal) return 0;
  const query = new Query(
    goal,
    viewOf(runtime.agent),
    new Bindings(slots.length),
    0,
    runtime.society,
  );
  let solutions = 0;
  while (query.next() === "solved") solutions++;
  return solutions;
};

export const FUNCTIONS: readonly ArithmeticFunction[] = [
  ofNumber("abs", "The absolute value.", Math.abs),
  ofNumber("acos", "The arc cosine, in radians.", Math.acos),
  ofNumber("asin", "The arc sine, in radians.", Math.asin),
  ofNumber("atan", "The arc tangent, in radians.", Math.atan),
  ofNumber("ceil", "The least whole number that is no smaller.", Math.ceil),
  ofNumber("cos", "The cosine of an angle in radians.", Math.cos),
  ofNumber("floor", "The greatest whole number that is no larger.", Math.floor),
  ofNumber("log", "The natural logarithm.", Math.log),
  ofNumber("round", "The nearest whole number; halves go up.", Math.round),
  ofNumber("sin", "The sine of an angle in radians.", Math.sin),
  ofNumber("sqrt", "The square root.", Math.sqrt),
  ofNumber("tan", "The tangent of an angle in radians.", Math.tan),
  ofList("average", "The mean.", mean),
  ofList("mean", "The mean.", mean),
  ofList("median", "The median.", median),
  ofList("std_dev", "The standard deviation of a sample.", deviation),
  ofList("sum", "The sum.", sum),
  extreme("max", "The greater of two numbers, or the greatest in a list."),
  extreme("min", "The lesser of two numbers, or the least in a list."),
  { usage: "math.e", summary: "The base of natural logarithms.", evaluate: () => Math.E },
  { usage: "math.pi", summary: "The ratio of a circle to its diameter.", evaluate: () => Math.PI },
  {
    usage: "math.random(Limit?)",
    summary: "A random number from 0 up to the limit, or 1.",
    evaluate: ([limit = 1], { agent }) =>
      typeof limit === "number" ? randomOf(agent).fraction() * limit : undefined,
  },
  {
    usage: ".length(Whole)",
    summary: "The size of a list, string or collection.",
    evaluate: ([whole]) => sizeOf(whole!),
  },
  { usage: ".count(Formula)", summary: "How many solutions a formula has.", evaluate: count },
  {
    usage: "system.time",
    summary: "The logical clock, in milliseconds. Work hardly moves it.",
    evaluate: (_, { society }) => Math.floor(society.clock.microseconds / MILLISECOND),
  },
  {
    usage: "system.real_time",
    summary: "The real milliseconds since the run began, with a fraction. Use it to time work.",
    evaluate: (_, { society }) => society.calendar.realTime().elapsed,
  },
];
