import { atomOf, predicateOf } from "../logic/literal.js";
import { TermMap, TermSet } from "../logic/term-map.js";
import { equal, spellingOf, type Structure, type Term } from "../logic/term.js";

/** Percepts in the order in which they were added. One can be found by its name and first argument. */
export class PerceptSet {
  private readonly serials = new TermMap<number>();
  private readonly byName = new Map<string, TermMap<TermSet>>();
  private serial = 0;

  get hasBeenUsed(): boolean {
    return this.serial > 0;
  }

  /** Oldest first. */
  literals(): Structure[] {
    return this.serials.keys() as Structure[];
  }

  /** Later percepts have greater numbers. Undefined if the literal is not among them. */
  serialOf(percept: Structure): number | undefined {
    return this.serials.get(percept);
  }

  /** Returns whether it is new. */
  add(percept: Structure): boolean {
    if (this.serials.has(percept)) return false;
    this.serials.insert(percept, this.serial++);
    const { name } = predicateOf(percept);
    const named = this.byName.get(name) ?? this.byName.set(name, new TermMap()).get(name)!;
    const key = keyOf(atomOf(percept).args);
    if (!named.has(key)) named.insert(key, new TermSet());
    return named.get(key)!.add(percept);
  }

  /** Removes and returns those of a name, which has any `~` in front, that begin with some arguments. */
  remove(name: string, first: readonly Term[]): Structure[] {
    const named = this.byName.get(name);
    if (!named) return [];
    const groups = first.length > 0 ? [named.get(keyOf(first)) ?? []].flat() : named.values();
    const removed = (groups.flatMap((group) => group.keys()) as Structure[]).filter((percept) => {
      const { args } = atomOf(percept);
      return first.length <= args.length && first.every((each, at) => equal(each, args[at]!));
    });
    for (const percept of removed) {
      const key = keyOf(atomOf(percept).args);
      this.serials.delete(percept);
      named.get(key)!.delete(percept);
      if (named.get(key)!.size === 0) named.delete(key);
    }
    if (named.size === 0) this.byName.delete(name);
    return removed;
  }

  clear(): Structure[] {
    const removed = this.literals();
    this.serials.clear();
    this.byName.clear();
    return removed;
  }
}

/** A text equals two terms that differ from each other, so all three are filed under their characters. */
function keyOf([first = 0]: readonly Term[]): Term {
  return spellingOf(first) ?? first;
}
