import { predicateOf } from "../logic/literal.js";
import { type Functor, hash, isGround, type Structure, type Term } from "../logic/term.js";
import { isOpen } from "./plan-library.js";

/** A predicate, a hash of a literal's first argument, or neither. */
type Key = Functor | number | undefined;

/** Things that wait for a literal, filed so that an event meets only those that it might suit. */
export class Listeners<Item> {
  private readonly filed = new Map<
    Item,
    { readonly key: Key; readonly pattern: Term; readonly serial: number }
  >();
  private readonly files = new Map<Key, Set<Item>>();
  private serial = 0;

  get size(): number {
    return this.filed.size;
  }

  add(item: Item, pattern: Term): void {
    const literal = isOpen(pattern) ? undefined : (pattern as Structure);
    const key = literal && (argumentKey(literal) ?? predicateOf(literal));
    this.filed.set(item, { key, pattern, serial: this.serial++ });
    this.files.set(key, (this.files.get(key) ?? new Set<Item>()).add(item));
  }

  /** Each item with its pattern, oldest first. */
  entries(): [Item, Term][] {
    return Array.from(this.filed, ([item, { pattern }]) => [item, pattern]);
  }

  delete(item: Item): void {
    const entry = this.filed.get(item);
    if (!entry) return;
    const file = this.files.get(entry.key)!;
    this.filed.delete(item);
    file.delete(item);
    if (file.size === 0) this.files.delete(entry.key);
  }

  /** Oldest first. */
  candidates(literal: Structure): Item[] {
    if (literal.args.length > 0 && !isGround(literal.args[0]!)) return [...this.filed.keys()];
    const found: Item[] = [];
    for (const key of new Set([undefined, predicateOf(literal), argumentKey(literal)]))
      for (const item of this.files.get(key) ?? []) found.push(item);
    return found.sort((a, b) => this.filed.get(a)!.serial - this.filed.get(b)!.serial);
  }
}

/** A hash leaves annotations out, so ground terms that unify have the same one. */
function argumentKey({ args: [first] }: Structure): number | undefined {
  return first !== undefined && isGround(first) ? hash(first) : undefined;
}
