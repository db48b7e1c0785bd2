/* Terms compiled to the closures that build them: what `Bindings.resolve` gives, made sooner. */
import type { Expression } from "../../logic/goal.js";
import { PAIR } from "../../logic/list.js";
import {
  isGround,
  isStructure,
  isVariable,
  Structure,
  type Term,
  type Variable,
} from "../../logic/term.js";
import { ARITHMETIC, isOpenNegation, OPERATORS, settledNegation } from "./forms.js";

export function compileExpression(term: Term): Expression {
  if (isGround(term)) return () => term;
  if (isVariable(term)) return compileVariable(term);
  const { functor, args, annotations } = term as Structure;
  if (isOpenNegation(term))
    return ({ bindings, base }) => settledNegation(bindings.resolve(term, base));
  if (OPERATORS.get(functor.name) === functor) return compileArithmetic(term as Structure);
  if (functor.isComputed && !functor.behaviour!.split && !annotations)
    return compileFunction(term as Structure);
  if (functor.behaviour || functor === PAIR || (annotations && !annotations.ground)) {
    return ({ bindings, base }) => bindings.resolve(term, base);
  }
  const parts = compileArguments(args);
  return (scope) => new Structure(functor, parts(scope), annotations);
}

export function compileArguments(args: readonly Term[]): Expression<Term[]> {
  const parts = args.map(compileExpression);
  const [first, second, third] = parts as [Expression, Expression, Expression];
  if (parts.length === 1) return (scope) => [first(scope)];
  if (parts.length === 2) return (scope) => [first(scope), second(scope)];
  if (parts.length === 3) return (scope) => [first(scope), second(scope), third(scope)];
  return (scope) => parts.map((part) => part(scope));
}

function compileVariable(variable: Variable): Expression {
  const { slot } = variable;
  return ({ bindings, base }) => {
    const value = bindings.valueAt(slot + base);
    if (value !== undefined && isGround(value)) return value;
    return base === 0 && bindings.isFresh(slot) ? variable : bindings.resolve(variable, base);
  };
}

function compileFunction({ functor, args }: Structure): Expression {
  const parts = compileArguments(args);
  const reduce = functor.behaviour!.reduce!;
  return (scope) => {
    const call = new Structure(functor, parts(scope), undefined, false);
    return reduce(call) ?? call;
  };
}

function compileArithmetic({ functor, args }: Structure): Expression {
  const [left, right] = args.map(compileExpression) as [Expression, Expression];
  const constant = args[1]!;
  // Counting up or down is most of the arithmetic that programs do.
  if (typeof constant === "number" && (functor.name === "+" || functor.name === "-")) {
    const addend = functor.name === "+" ? constant : -constant;
    return (scope) => {
      const value = left(scope);
      return typeof value === "number" ? value + addend : new Structure(functor, [value, constant]);
    };
  }
  const operate = ARITHMETIC[functor.name]!;
  return (scope) => {
    const one = left(scope);
    const other = right(scope);
    return typeof one === "number" && typeof other === "number"
      ? operate(one, other)
      : new Structure(functor, [one, other]);
  };
}

/** Whether there is arithmetic or a function in the term. Patterns such as `X[a]` are neither. */
export function hasComputation(term: Term): boolean {
  for (; isStructure(term) && !term.ground; term = term.args[term.args.length - 1] ?? 0) {
    if (term.functor.behaviour?.quotes) return false;
    if (term.functor.isComputed && !term.functor.behaviour!.split) return true;
    if (term.args.slice(0, -1).some(hasComputation)) return true;
  }
  return false;
}
