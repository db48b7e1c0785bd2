import { LONGEST_LIST, tooLong } from "../kernel/limits.js";
import { mindMemory } from "../kernel/memory.js";
import { atom, functor, hasFunctor, Structure, type Term } from "./term.js";

export const EMPTY_LIST = atom("[]");
export const PAIR = functor("[|]", 2);

export function listOf(items: readonly Term[], tail: Term = EMPTY_LIST): Term {
  if (items.length > LONGEST_LIST) throw tooLong("list");
  mindMemory(items.length);
  return items.reduceRight((rest: Term, item) => new Structure(PAIR, [item, rest]), tail);
}

/** The items at the front of a list, and what follows them: the empty list, if it is proper. */
export function splitList(list: Term): { items: Term[]; tail: Term } {
  const items: Term[] = [];
  let tail = list;
  for (; hasFunctor(tail, PAIR); tail = tail.args[1]!) items.push(tail.args[0]!);
  return { items, tail };
}

export function isList(term: Term | undefined): boolean {
  return term === EMPTY_LIST || hasFunctor(term, PAIR);
}
