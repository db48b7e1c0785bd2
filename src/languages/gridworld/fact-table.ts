/*
 * Sets of facts as worlds see them: hash tables whose keys are flattened literals with NIL for
 * any one symbol or list, or a predicate alone, and whose values are `(count . facts)`.
 */
import { ASSUMED } from "../../beliefs/belief.js";
import { BeliefStore } from "../../beliefs/store.js";
import type { View } from "../../logic/goal.js";
import { type Structure } from "../../logic/term.js";
import { size, WrongType } from "../lisp/checks.js";
import { type Backing, HashTable, hashTable } from "../lisp/hash-table.js";
import { eql } from "../lisp/library/equality.js";
import { literalToValue } from "../lisp/terms.js";
import { Cons, isNamed, LispObject, list, toList, type Value } from "../lisp/values.js";
import { isNegative } from "../../logic/literal.js";

export class Facts implements Backing {
  constructor(readonly view: View) {}

  get(key: Value): Value | undefined {
    if (!(key instanceof Cons)) return undefined;
    const wanted = atomsOf(key, true);
    const facts = this.view
      .literals()
      .filter((literal) => isNamed(key.car, isNegative(literal) ? "not" : literal.functor.name))
      .map(literalToValue)
      .filter((fact) => wanted.length === 1 || matched(fact, wanted, [0]).includes(wanted.length));
    return facts.length > 0 ? new Cons(facts.length, toList(facts.reverse())) : undefined;
  }

  /** One entry for each predicate, so that each fact is met once. */
  entries(): [Value, Value][] {
    const predicates = new Set(this.view.literals().map((literal) => literalToValue(literal).car));
    return [...predicates].map((predicate) => [list(predicate), this.get(list(predicate))!]);
  }
}

/** Where in a key matching can be after one more part of a fact, from any of the places `before`. */
function matched(part: Value, wanted: readonly Value[], before: readonly number[]): number[] {
  const asWhole = before
    .filter((at) => at < wanted.length && (wanted[at] === null || eql(wanted[at]!, part)))
    .map((at) => at + 1);
  if (!(part instanceof Cons)) return asWhole;
  let inPieces = before;
  let rest: Value = part;
  for (; rest instanceof Cons; rest = rest.cdr) inPieces = matched(rest.car, wanted, inPieces);
  if (rest !== null) inPieces = matched(rest, wanted, inPieces);
  return [...new Set([...asWhole, ...inPieces])];
}

/** The leaves of a tree, in order. */
export function atomsOf(tree: Value, keepsNil: boolean): Value[] {
  const atoms: Value[] = [];
  for (const pending = [tree]; pending.length > 0;) {
    const part = pending.pop()!;
    if (part instanceof Cons)
      size(pending.push(...(part.cdr === null ? [] : [part.cdr]), part.car));
    else if (part !== null || keepsNil) size(atoms.push(part));
  }
  return atoms;
}

export function factTable(view: View): HashTable {
  return new HashTable("equal", new Facts(view));
}

export function storeOf(facts: readonly Structure[]): BeliefStore {
  const store = new BeliefStore();
  for (const fact of facts) store.add(fact, ASSUMED);
  return store;
}

/** The facts in a table. An ordinary table can be given facts, and begins with none. */
export function factsOf(value: Value): View {
  if (value instanceof StateNode) return value.view;
  const table = hashTable(value);
  table.backing ??= new Facts(new BeliefStore());
  return (table.backing as Facts).view;
}

export function changeableFactsOf(value: Value): BeliefStore {
  const view = factsOf(value);
  if (view instanceof BeliefStore) return view;
  throw new WrongType(value, "a table that can be changed: it is only imagined");
}

/** The value of `*curr-state-node*` and `*node-now*`. */
export class StateNode extends LispObject {
  constructor(readonly view: View) {
    super();
  }

  describe(): string {
    return "STATE-NODE";
  }
}
