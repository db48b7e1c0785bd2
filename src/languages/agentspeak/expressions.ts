/* Terms compiled to the closures that build them: what `Bindings.resolve` gives, made sooner. */
import type { Expression, Scope } from "../../logic/goal.js";
import { PAIR } from "../../logic/list.js";
import { isGround, isVariable, Structure, type Term, type Variable } from "../../logic/term.js";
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

/**
 * A part of a larger expression. Most are variables with values, or constants, and reading those in
 * place saves a call to a closure that V8 cannot inline.
 */
export class Operand {
  private readonly slot: number;
  private readonly constant: Term | undefined;
  private readonly compute: Expression;

  constructor(term: Term) {
    this.slot = isVariable(term) ? term.slot : -1;
    this.constant = isGround(term) ? term : undefined;
    this.compute = compileExpression(term);
  }

  in(scope: Scope): Term {
    if (this.slot < 0) return this.constant ?? this.compute(scope);
    const value = scope.bindings.valueAt(this.slot + scope.base);
    return value !== undefined && isGround(value) ? value : this.compute(scope);
  }
}

export function compileArguments(args: readonly Term[]): Expression<Term[]> {
  const parts = args.map((each) => new Operand(each));
  const [first, second, third, fourth] = parts as [Operand, Operand, Operand, Operand];
  if (parts.length === 0) return () => [];
  if (parts.length === 1) return (scope) => [first.in(scope)];
  if (parts.length === 2) return (scope) => [first.in(scope), second.in(scope)];
  if (parts.length === 3) return (scope) => [first.in(scope), second.in(scope), third.in(scope)];
  // `map` makes arrays of several inner kinds, which slows all the code that reads terms.
  return (scope) => {
    const values = [first.in(scope), second.in(scope), third.in(scope), fourth.in(scope)];
    for (let at = 4; at < parts.length; at++) values.push(parts[at]!.in(scope));
    return values;
  };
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
  const [left, right] = args.map((each) => new Operand(each)) as [Operand, Operand];
  const constant = args[1]!;
  // Counting up or down is most of the arithmetic that programs do.
  if (typeof constant === "number" && (functor.name === "+" || functor.name === "-")) {
    const addend = functor.name === "+" ? constant : -constant;
    return (scope) => {
      const value = left.in(scope);
      return typeof value === "number" ? value + addend : new Structure(functor, [value, constant]);
    };
  }
  const operate = ARITHMETIC[functor.name]!;
  return (scope) => {
    const one = left.in(scope);
    const other = right.in(scope);
    return typeof one === "number" && typeof other === "number"
      ? operate(one, other)
      : new Structure(functor, [one, other]);
  };
}
