/* Preconditions, start conditions and stop conditions, compiled for the query engine. */
import {
  type BuiltIn,
  builtIn,
  type Conjunct,
  type Goal,
  type Holds,
  match,
  type Scope,
  test,
  type TestLinker,
  type View,
} from "../../logic/goal.js";
import { NONDERIVABLE } from "../../logic/formula.js";
import { EMPTY_LIST, PAIR } from "../../logic/list.js";
import {
  equal,
  isGround,
  isStructure,
  Structure,
  type Term,
  type Variable,
} from "../../logic/term.js";
import { variablesOf } from "../../logic/variables.js";
import { KNOWS } from "../../reasoning/introspection.js";
import { instances } from "../../reasoning/solve.js";
import * as check from "../lisp/checks.js";
import { brief } from "../lisp/printer.js";
import { fromItems, toTerm } from "../lisp/terms.js";
import { Cons, isNamed, isSymbol, spanOf, T, type Value } from "../lisp/values.js";
import {
  type Computation,
  type Evaluation,
  isEvaluable,
  mentions,
  unquoted,
} from "./evaluation.js";
import type { Written } from "./literals.js";
import type { Variables } from "./vocabulary.js";

export interface Condition {
  readonly written: Written;
  readonly isNegated: boolean;
  /** Whether it is computed, rather than looked up. */
  readonly isTest: boolean;
  /** It gives the value of a test, or else the literal; in both cases without the negation. */
  readonly computation: Computation;
  readonly evaluation: Evaluation;
  /** The condition without its quotes and negations, for messages. */
  readonly inner: Value;
  /** The literal, with a variable of its own in place of each evaluable term. */
  readonly pattern: Structure | undefined;
  /** Tests that give those variables their values. */
  readonly computedParts: readonly Conjunct[];
  readonly variables: readonly Variable[];
  /** The condition as it was written, by which explanations name it. */
  readonly form: Term;
}

/** Decides whether a ground literal counts as true. */
export interface Criterion {
  holds(literal: Structure, view: View): boolean;
}

export function readCondition(
  written: Written,
  variables: Variables,
  evaluation: Evaluation,
): Condition {
  const { span } = written;
  let value = unquoted(written.value);
  let isNegated = false;
  for (; isNegation(value); value = unquoted((value.cdr as Cons).car)) isNegated = !isNegated;
  warnIfLisp({ value, span }, evaluation);
  const constant = toTerm(value, variables.lookUp);
  const isTest = isEvaluable(value) || equal(constant, T) || value === null;
  const computedParts: Conjunct[] = [];
  const abstracted = (part: Value): Term => {
    if (isEvaluable(part)) {
      const standIn = variables.fresh();
      const computation = evaluation.compile({ value: part, span }, variables);
      computedParts.push(builtIn(new Assignment(standIn, computation, evaluation)));
      return standIn;
    }
    if (part instanceof Cons && unquoted(part) === part)
      return fromItems(check.items(part).map(abstracted));
    return toTerm(unquoted(part), variables.lookUp);
  };
  const pattern = isTest ? undefined : abstracted(value);
  return {
    written,
    isNegated,
    isTest,
    computation: evaluation.compile({ value, span }, variables),
    evaluation,
    inner: value,
    pattern: isStructure(pattern) && pattern.functor !== PAIR ? pattern : undefined,
    computedParts,
    variables: [...new Set(variablesOf(constant))],
    form: isNegated ? new Structure(NONDERIVABLE, [constant]) : constant,
  };
}

/** Lisp that people write in conditions, where it is only data, and what to write instead. */
const UNEVALUATED = new Map<string, string>([
  ["and", "List its parts as separate conditions, or use a function whose name ends in ?."],
  ["or", "Write an operator or a rule for each case, or use a function whose name ends in ?."],
  ["/=", "Write (not (= ...))."],
  ...["eq", "eql", "equal", "equalp"].map((name): [string, string] => [
    name,
    "Compare numbers with =, and symbols in a function whose name ends in ?. Different variables already take different symbols.",
  ]),
  ..."string= string-equal null zerop plusp minusp evenp oddp numberp symbolp"
    .split(" ")
    .map((name): [string, string] => [name, "Call it from a function whose name ends in ?."]),
]);

function warnIfLisp({ value, span }: Written, evaluation: Evaluation): void {
  const fix =
    value instanceof Cons && isSymbol(value.car) && UNEVALUATED.get(value.car.functor.name);
  if (!fix) return;
  evaluation.warn(`${brief(value)} is not evaluated: in a condition it is looked up as a fact`, {
    span: spanOf(value) ?? span,
    fix,
  });
}

function isNegation(value: Value): value is Cons & { readonly negation: true } {
  return (
    value instanceof Cons &&
    isNamed(value.car, "not") &&
    value.cdr instanceof Cons &&
    value.cdr.cdr === null
  );
}

/** Gives a variable the value of an evaluable term, or checks that it has it. */
export class Assignment implements BuiltIn {
  constructor(
    private readonly target: Variable,
    private readonly computation: Computation,
    private readonly evaluation: Evaluation,
  ) {}

  holds(scope: Scope): boolean {
    const value = this.evaluation.compute(this.computation, scope);
    return value !== undefined && scope.bindings.unify(this.target, scope.base, value, 0);
  }
}

/** A condition that binds nothing, as a conjunct. */
export class ConditionTest implements BuiltIn, TestLinker {
  constructor(
    private readonly condition: Condition,
    private readonly criterion: Criterion | undefined,
  ) {}

  holds(scope: Scope): boolean {
    return passes(this.condition, scope, this.criterion);
  }

  linkTest(): Holds {
    return (scope) => this.holds(scope);
  }
}

/** What the condition's computation gives. A test that is left with a variable has no value. */
export function outcomeOf(condition: Condition, scope: Scope): Term | undefined {
  const { evaluation } = condition;
  const outcome = evaluation.compute(condition.computation, scope);
  if (!condition.isTest || outcome === undefined || isGround(outcome)) return outcome;
  evaluation.warn(
    `${brief(condition.inner)} never holds: nothing gives ${variablesOf(outcome)[0]!.name} a value`,
    { span: condition.written.span },
  );
  return undefined;
}

/**
 * Whether a condition holds as things are bound. A variable that is still free matches anything. With no
 * criterion, a literal is true if it is stored.
 */
export function passes(condition: Condition, scope: Scope, criterion?: Criterion): boolean {
  const outcome = outcomeOf(condition, scope);
  if (outcome === undefined) return false;
  if (condition.isTest) return (outcome !== EMPTY_LIST) !== condition.isNegated;
  if (!isStructure(outcome)) return condition.isNegated;
  const found = outcome.ground
    ? (criterion?.holds(outcome, scope.view) ?? scope.view.has(outcome))
    : instances(outcome, scope.view).length > 0;
  return found !== condition.isNegated;
}

export function callsFunction({ written }: Condition): boolean {
  return mentions(
    written.value,
    (part) => isNamed(part, "random") || (!(part instanceof Cons) && isEvaluable(part)),
  );
}

interface Conjunction {
  readonly goal: Goal;
  /** The variables that have values once it is solved. */
  readonly bound: readonly Variable[];
}

/**
 * Joins conditions, whose written order does not matter: first the literals that bind variables,
 * the most constrained leading; then negative literals; and last the tests, which may rely on the
 * others. Variables that are bound here, and not `given`, take different symbols.
 */
export function conjoin(
  conditions: readonly Condition[],
  given: readonly Variable[],
  criterion: Criterion | undefined,
): Conjunction {
  const goal: Conjunct[] = [];
  const later: Conjunct[] = [];
  const found: Variable[] = [];
  const free = (variables: readonly Variable[]): Variable[] =>
    variables.filter((each) => !given.includes(each) && !found.includes(each));
  const lookUp = (condition: Condition): Conjunct => {
    const linker = new ConditionTest(condition, criterion);
    return test(linker.linkTest(), condition.form, linker);
  };
  // What someone knows is judged by introspection once it is ground, so it waits for the rest.
  const cost = ({ pattern, computedParts, variables }: Condition): number =>
    free(variables).length + (pattern!.functor === KNOWS || computedParts.length > 0 ? 100 : 0);
  const positive = conditions.filter(({ pattern, isNegated }) => pattern && !isNegated);
  const pending = [...positive];
  while (pending.length > 0) {
    const condition = pending.sort((left, right) => cost(left) - cost(right)).shift()!;
    const pattern = condition.pattern!;
    if (free(condition.variables).length === 0 && cost(condition) > 0) {
      later.push(lookUp(condition));
      continue;
    }
    const fresh = free(condition.variables).filter((each) => variablesOf(pattern).includes(each));
    goal.push(match(pattern), ...distinct(found, fresh));
    found.push(...fresh);
    later.push(...condition.computedParts);
  }
  const others = conditions.filter((condition) => !positive.includes(condition));
  others.sort((left, right) => rank(left) - rank(right));
  return { goal: [...goal, ...later, ...others.map(lookUp)], bound: [...given, ...found] };
}

/** The order in which conditions that bind nothing are checked. */
export function rank({ isTest, isNegated }: Condition): number {
  return isTest ? (isNegated ? 2 : 1) : 0;
}

/** The test that each fresh variable differs from all before it. Numbers may coincide. */
export function distinct(earlier: readonly Variable[], fresh: readonly Variable[]): Conjunct[] {
  const slots = [...earlier, ...fresh].map(({ slot }) => slot);
  if (fresh.length === 0 || slots.length < 2) return [];
  return [builtIn(new AllDifferent(slots, earlier.length))];
}

export class AllDifferent implements BuiltIn {
  constructor(
    private readonly slots: readonly number[],
    /** The slots before this position are known to differ already. */
    private readonly first: number,
  ) {}

  holds({ bindings, base }: Scope): boolean {
    const { slots } = this;
    for (let i = this.first; i < slots.length; i++) {
      const value = bindings.valueAt(slots[i]! + base)!;
      if (typeof value === "number") continue;
      for (let j = 0; j < i; j++)
        if (equal(value, bindings.valueAt(slots[j]! + base)!)) return false;
    }
    return true;
  }
}
