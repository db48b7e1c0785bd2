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

interface ArithmeticFunction {
  /** How it is called. `?` marks an argument that may be left out. */
  readonly usage: string;
  readonly evaluate: Evaluate;
}

/** The beliefs that a function reads: those of the projected state during a search, and otherwise the real ones. */
export function viewOf({ imagined, beliefs }: Agent): View {
  return imagined ?? beliefs;
}

function ofNumber(name: string, compute: (value: number) => number): ArithmeticFunction {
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

function ofList(
  name: string,
  compute: (values: number[]) => number | undefined,
): ArithmeticFunction {
  return {
    usage: `math.${name}(List)`,
    evaluate: ([list]) => {
      const values = numbersIn(list);
      return values && compute(values);
    },
  };
}

function extreme(name: "min" | "max"): ArithmeticFunction {
  const evaluate: Evaluate = (args) => {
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

const count: Evaluate = ([formula], runtime) => {
  const isPredicate =
    isLiteral(formula) &&
    formula.functor !== NEGATION &&
    formula.args.length > 0 &&
    !isInternalAction(formula);
  const view = viewOf(runtime.agent);
  const facts = isPredicate ? countFacts(formula, view) : undefined;
  if (facts !== undefined) return facts;
  const slots: number[] = [];
  const own = renumbered(formula!, slots);
  const compiler = new Compiler(runtime, own, undefined);
  const goal = compiler.atRunTime(() => compileFormula(own, compiler), undefined);
  if (!goal) return 0;
  const query = new Query(goal, view, new Bindings(slots.length), 0, runtime.society);
  let solutions = 0;
  while (query.next() === "solved") solutions += 1 + query.skipCountable();
  return solutions;
};

/** Each is described in scripts/action-reference.js, so that bundles do not carry the descriptions. */
export const FUNCTIONS: readonly ArithmeticFunction[] = [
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
  {
    usage: "math.random(Limit?)",
    evaluate: ([limit = 1], { agent }) =>
      typeof limit === "number" ? randomOf(agent).fraction() * limit : undefined,
  },
  { usage: ".length(Whole)", evaluate: ([whole]) => sizeOf(whole!) },
  { usage: ".count(Formula)", evaluate: count },
  {
    usage: "system.time",
    evaluate: (_, { society }) => Math.floor(society.clock.microseconds / MILLISECOND),
  },
  {
    usage: "system.real_time",
    evaluate: (_, { society }) => society.calendar.realTime().elapsed,
  },
];
