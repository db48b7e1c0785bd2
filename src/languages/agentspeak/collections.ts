/* Maps, sets and queues, which can be changed in place. To unification each is an atom like no other. */
import TinyQueue from "tinyqueue";
import { LONGEST_LIST, tooLong } from "../../kernel/limits.js";
import { listOf } from "../../logic/list.js";
import { objectOf } from "../../logic/object.js";
import { compare } from "../../logic/order.js";
import { TermMap } from "../../logic/term-map.js";
import {
  DEFAULT_NAMESPACE,
  equal,
  Functor,
  isStructure,
  spellingOf,
  type Term,
} from "../../logic/term.js";

export abstract class Collection extends Functor {
  constructor(name: "map" | "set" | "queue") {
    super(name, 0, DEFAULT_NAMESPACE, {});
  }

  abstract get size(): number;
  abstract items(): Term[];
  abstract clear(): void;
  abstract describe(print: (term: Term) => string): string;

  override contents(): Term {
    return listOf(this.items());
  }

  /** To be called before an item is added. A collection holds no more than a list can. */
  protected makeRoom(): void {
    if (this.size >= LONGEST_LIST) throw tooLong("list");
  }
}

export function collectionOf(term: Term): Collection | undefined {
  return isStructure(term) && term.functor instanceof Collection ? term.functor : undefined;
}

/** Keys are kept in the standard order. A set is one whose values do not matter. */
export class SortedTable extends Collection {
  constructor(
    name: "map" | "set",
    readonly entries = new TermMap<Term>(),
  ) {
    super(name);
  }

  get size(): number {
    return this.entries.size;
  }

  get(key: Term): Term | undefined {
    return this.entries.get(key);
  }

  set(key: Term, value: Term = key): void {
    if (!this.entries.has(key)) this.makeRoom();
    this.entries.set(key, value);
  }

  delete(key: Term): void {
    this.entries.delete(key);
  }

  clear(): void {
    this.entries.clear();
  }

  items(): Term[] {
    return this.entries.keys().sort(compare);
  }

  /** A map is an object if each key has a spelling of its own, and otherwise a list of pairs. */
  override contents(): Term {
    if (this.name === "set") return super.contents();
    const keys = this.items();
    const fields = new Map(keys.map((key) => [spellingOf(key), this.get(key)!]));
    return fields.size === keys.length && !fields.has(undefined)
      ? objectOf(fields as Map<string, Term>)
      : listOf(keys.map((key) => listOf([key, this.get(key)!])));
  }

  describe(print: (term: Term) => string): string {
    const entry = (key: Term): string =>
      this.name === "map" ? `${print(key)}->${print(this.get(key)!)}` : print(key);
    return `{${this.items().map(entry).join(",")}}`;
  }
}

/** Sets are equal by their members. Each map and each queue equals only itself. */
export function areEqualSets(left: Term, right: Term): boolean {
  const one = collectionOf(left);
  const other = one && collectionOf(right);
  if (one?.name !== "set" || other?.name !== "set" || one.size !== other.size) return false;
  const members = other.items();
  return one.items().every((member, at) => equal(member, members[at]!));
}

interface Waiting {
  readonly item: Term;
  readonly serial: number;
}

/** First in, first out; or, by priority, least first. */
export class TermQueue extends Collection {
  private readonly order: (left: Waiting, right: Waiting) => number;
  private heap: TinyQueue<Waiting>;
  private serial: number;

  constructor(
    readonly isByPriority: boolean,
    waiting: Waiting[] = [],
  ) {
    super("queue");
    this.order = (left, right) =>
      (isByPriority && compare(left.item, right.item)) || left.serial - right.serial;
    this.heap = new TinyQueue<Waiting>(waiting, this.order);
    this.serial = waiting.reduce((next, { serial }) => Math.max(next, serial + 1), 0);
  }

  get waiting(): Waiting[] {
    return this.heap.data;
  }

  get size(): number {
    return this.heap.length;
  }

  get head(): Term | undefined {
    return this.heap.peek()?.item;
  }

  add(item: Term): void {
    this.makeRoom();
    this.heap.push({ item, serial: this.serial++ });
  }

  remove(): Term | undefined {
    return this.heap.pop()?.item;
  }

  clear(): void {
    this.heap = new TinyQueue<Waiting>([], this.order);
  }

  items(): Term[] {
    return this.heap.data.toSorted(this.order).map(({ item }) => item);
  }

  describe(print: (term: Term) => string): string {
    return `[${this.items().map(print).join(", ")}]`;
  }
}
