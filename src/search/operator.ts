import type { Limits } from "../kernel/limits.js";
import type { Span } from "../kernel/source.js";
import { Bindings } from "../logic/bindings.js";
import type { Goal, Scope, View } from "../logic/goal.js";
import { equal, type Structure } from "../logic/term.js";
import type { Change } from "../reasoning/projected-inference.js";
import { Query } from "../reasoning/query.js";
import { instances } from "../reasoning/solve.js";
import type { Schema } from "./planning/model.js";

/** An agent's model of something that it can do. What really happens is another matter. */
export interface Operator {
  /** The operator's name and parameters, as one term. */
  readonly form: Structure;
  readonly variableCount: number;
  readonly condition: Goal;
  /** Whether its effects or value depend on the state, beyond the values that its condition gives. */
  readonly readsState?: boolean;
  readonly span: Span | undefined;
  /** None of its actions costs less. */
  readonly leastCost: number;
  /** The action's term, for a solution of the condition. */
  head(scope: Scope): Structure;
  /** A delete that is left with variables deletes all its instances. With no effects, the operator does not apply. */
  effects(scope: Scope): Change | undefined;
  /** With no value, the operator does not apply. */
  value(scope: Scope): number | undefined;
  duration(scope: Scope): number;
  cost(scope: Scope): number;
  /** The same as data, if it has been written so. It may throw `Ungroundable`. */
  schema?(): Schema;
}

/** An operator, instantiated in some state. */
export interface Action extends Change {
  readonly operator: Operator;
  readonly term: Structure;
  /** Whether its deletes were read off that state, and so hold for no other. */
  readonly hasWildcards: boolean;
  readonly value: number;
  readonly duration: number;
  readonly cost: number;
}

/** What keeps a search from choosing some of the actions that apply. */
export interface Restriction {
  /** The scope has the state, and the solution of the operator's condition. */
  permits(action: Action, scope: Scope): boolean;
}

/** Where a search finds actions. */
export interface Bounds {
  readonly limits: Limits;
  readonly restriction?: Restriction | undefined;
}

/** The operator's action for the values in a scope, if it has one. */
export function instantiate(operator: Operator, scope: Scope): Action | undefined {
  const effects = operator.effects(scope);
  const value = effects && operator.value(scope);
  if (!effects || value === undefined) return undefined;
  const { adds, deletes } = netChange(effects, scope.view);
  const hasWildcards = effects.deletes.some((pattern) => !pattern.ground);
  const duration = operator.duration(scope);
  const [term, cost] = [operator.head(scope), operator.cost(scope)];
  return { operator, term, adds, deletes, hasWildcards, value, duration, cost };
}

/** All the operator's actions in a state, or those for the values that some of its variables have been given. */
export function actionsOf(
  operator: Operator,
  view: View,
  { limits, restriction }: Bounds,
  memory?: { action: typeof instantiate },
  bindings = new Bindings(operator.variableCount),
): Action[] {
  const actions: Action[] = [];
  const query = new Query(operator.condition, view, bindings, 0, { limits });
  while (query.next() === "solved") {
    const action = memory ? memory.action(operator, query) : instantiate(operator, query);
    if (action && restriction?.permits(action, query) !== false) actions.push(action);
  }
  return actions;
}

/** Spells out wildcards and removes repeats. What is both added and deleted counts as added. */
export function netChange(effects: Change, view: View): Change {
  const adds: Structure[] = [];
  const deletes: Structure[] = [];
  for (const literal of effects.adds) if (!includes(adds, literal)) adds.push(literal);
  for (const pattern of effects.deletes) {
    for (const literal of pattern.ground ? [pattern] : instances(pattern, view)) {
      if (!includes(adds, literal) && !includes(deletes, literal)) deletes.push(literal);
    }
  }
  return { adds, deletes };
}

function includes(literals: readonly Structure[], literal: Structure): boolean {
  for (const other of literals) if (equal(other, literal)) return true;
  return false;
}

export function isSameChange(one: Change, other: Change): boolean {
  const isSame = (left: readonly Structure[], right: readonly Structure[]): boolean =>
    left.length === right.length && left.every((each, at) => equal(each, right[at]!));
  return isSame(one.adds, other.adds) && isSame(one.deletes, other.deletes);
}

/** In any order. */
export function isSameAdds(one: readonly Structure[], other: readonly Structure[]): boolean {
  return one.every((each) => includes(other, each)) && other.every((each) => includes(one, each));
}
