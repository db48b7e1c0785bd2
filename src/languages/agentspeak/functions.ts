/* The built-in arithmetic functions. They are recognised as a program is read, by name and arity. */
import type { Agent } from "../../agent/agent.js";
import { FailedCall } from "../../intentions/failed-call.js";
import { MILLISECOND } from "../../kernel/clock.js";
import { Bindings } from "../../logic/bindings.js";
import type { View } from "../../logic/goal.js";
import { isList, splitList } from "../../logic/list.js";
import { NEGATION } from "../../logic/literal.js";
import { type Term } from "../../logic/term.js";
import { renumbered } from "../../logic/variables.js";
import { Query } from "../../reasoning/query.js";
import { countFacts } from "../../reasoning/solve.js";
import { sizeOf } from "./actions/size.js";
import { randomOf } from "./agent-state.js";
import { Compiler, type CompilerRuntime } from "./compiler.js";
import { isInternalAction, isLiteral } from "./forms.js";
import { compileFormula } from "./formulas.js";
import { MATH_FUNCTIONS } from "./math-functions.js";
import { print } from "./printer.js";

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

/** A list's other items are passed over elsewhere, which in a prohibition would let `["500"]` add up to nothing. */
function strictInChecks({ usage, evaluate }: (typeof MATH_FUNCTIONS)[number]): ArithmeticFunction {
  return {
    usage,
    evaluate(args, { society }) {
      const value = evaluate(args);
      if (value === undefined || !society.current?.executive.isChecking) return value;
      const items = args.flatMap((each) => (isList(each) ? splitList(each).items : []));
      const stray = items.find((each) => typeof each !== "number");
      if (stray === undefined) return value;
      throw new FailedCall(`in ${usage.split("(")[0]!}, ${print(stray)} is not a number`);
    },
  };
}

/** Each is described in scripts/action-reference.js, so that bundles do not carry the descriptions. */
export const FUNCTIONS: readonly ArithmeticFunction[] = [
  ...MATH_FUNCTIONS.map(strictInChecks),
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
