/* The usual ways to ask, with short cuts for the goals that need no search. */
import { Bindings } from "../logic/bindings.js";
import type { Goal, Scope, View } from "../logic/goal.js";
import {
  equal,
  hasFunctor,
  isSameConstant,
  isStructure,
  isVariable,
  type Structure,
  type Term,
} from "../logic/term.js";
import { slotCount } from "../logic/variables.js";
import { matches, Query, type QueryOptions, UNFINISHED } from "./query.js";

/** Whether `goal` has a solution in a scope. It binds nothing. */
export function holds(goal: Goal, { view, bindings, base }: Scope): boolean {
  const query = new Query(goal, view, bindings, base);
  const solved = query.next() === "solved";
  query.abandon();
  return solved;
}

/** Whether `goal` has a solution, which is then left in the bindings. They are to have no trail. */
export function solve(goal: Goal, scope: Scope, options: QueryOptions): boolean {
  return toEnd(beginSolving(goal, scope, options));
}

/**
 * The same for bindings of base 0 that are thrown away if there is none, and a goal that is likely to fail early. No query
 * is made until a conjunct leaves a choice.
 */
export function solveUnlikely(goal: Goal, scope: Scope, options: QueryOptions): boolean {
  const { view, bindings } = scope;
  for (let at = 0; at < goal.length; at++) {
    const next = goal[at]!;
    let outcome: boolean | Goal = UNFINISHED;
    if (next.kind === "test") outcome = next.holds(scope);
    else if (next.kind === "match" && view.deducer === undefined)
      outcome = view.candidates(next.literal, bindings, 0).length > 0 && UNFINISHED;
    if (outcome === false) return false;
    if (outcome === true) continue;
    const rest = outcome === UNFINISHED ? goal.slice(at) : [...outcome, ...goal.slice(at + 1)];
    return toEnd(attempt(rest, scope, options));
  }
  return true;
}

/** Whether there is a solution or, if one slice of work was not enough to tell, the query to go on with. */
export type Verdict = boolean | Query;

function toEnd(verdict: Verdict): boolean {
  while (typeof verdict !== "boolean") verdict = goOnSolving(verdict);
  return verdict;
}

/** The first slice of `solve`. */
export function beginSolving(goal: Goal, scope: Scope, options: QueryOptions): Verdict {
  if (goal.length === 0) return true;
  const { bindings } = scope;
  const { size } = bindings;
  const mark = bindings.mark();
  const verdict = attempt(goal, scope, options);
  if (verdict !== false) return verdict;
  bindings.undo(mark, size);
  bindings.commit(size);
  return false;
}

/** The same, for bindings that are thrown away if there is no solution. */
export function attempt(goal: Goal, scope: Scope, options: QueryOptions): Verdict {
  if (goal.length === 0) return true;
  const { size } = scope.bindings;
  const verdict =
    goal.length === 1 ? solveLone(goal, scope, options) : search(goal, scope, scope.base, options);
  if (verdict === true) scope.bindings.commit(size);
  return verdict;
}

export function goOnSolving(query: Query): Verdict {
  const progress = query.advance();
  if (progress === "unfinished") return query;
  query.commit();
  return progress === "solved";
}

function search(
  goal: Goal,
  { view, bindings }: Scope,
  base: number,
  options: QueryOptions,
): Verdict {
  const query = new Query(goal, view, bindings, base, options);
  const progress = query.advance();
  return progress === "unfinished" ? query : progress === "solved";
}

/** Most contexts and constraints are one test, or one literal that only one fact could match. */
function solveLone(goal: Goal, scope: Scope, options: QueryOptions): Verdict {
  const { view, bindings, base } = scope;
  const only = goal[0]!;
  if (only.kind === "test") {
    const outcome = only.holds(scope);
    if (outcome === UNFINISHED) return new Query(goal, view, bindings, base, options);
    return typeof outcome === "boolean" ? outcome : search(outcome, scope, 0, options);
  }
  if (only.kind === "match" && view.deducer === undefined) {
    const clauses = view.candidates(only.literal, bindings, base);
    const fact = clauses.length === 1 ? clauses[0]! : undefined;
    if (fact?.variableCount === 0 && fact.body === undefined)
      return fact.believed && matches(only.literal, base, fact, 0, bindings);
  }
  return search(goal, scope, base, options);
}

/** The instances of a pattern that follow from a view, newest first. */
export function instances(pattern: Structure, view: View): Structure[] {
  if (pattern.ground) return view.has(pattern) ? [pattern] : [];
  const bindings = new Bindings(slotCount(pattern));
  const query = new Query([{ kind: "match", literal: pattern }], view, bindings);
  const found: Structure[] = [];
  while (query.next() === "solved") found.push(bindings.instance(pattern));
  return found;
}

const NO_BINDINGS = new Bindings();

/** How many answers a resolved literal has, if that can be told by comparing arguments alone. */
export function countFacts(pattern: Structure, view: View): number | undefined {
  const { args } = pattern;
  if (pattern.annotations || view.deducer) return undefined;
  const given: number[] = [];
  for (let at = 0; at < args.length; at++) {
    const each = args[at]!;
    if (typeof each !== "object" || each.ground) given.push(at);
    else if (!isVariable(each) || args.findIndex((other) => equal(each, other)) < at)
      return undefined;
    if (isStructure(each) && each !== each.functor.atom) return undefined;
  }
  const known = given.length === 1 ? view.countWith?.(pattern, given[0]!) : undefined;
  if (known !== undefined) return known;
  let count = 0;
  const candidates = view.candidates(pattern, NO_BINDINGS, 0);
  next: for (let i = 0; i < candidates.length; i++) {
    const { literal, body, variableCount, believed } = candidates[i]!;
    if (body !== undefined || variableCount > 0) return undefined;
    for (let j = 0; j < given.length; j++)
      if (!isSame(args[given[j]!]!, literal.args[given[j]!]!)) continue next;
    if (believed) count++;
  }
  return count;
}

/** An atom matches itself with any annotations. */
function isSame(wanted: Term, found: Term): boolean {
  return (
    (isStructure(wanted) && hasFunctor(found, wanted.functor)) || isSameConstant(wanted, found)
  );
}
