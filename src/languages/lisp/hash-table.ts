import { WrongType } from "./checks.js";
import { written } from "./printer.js";
import { Character, Cons, LispObject, unwrapped, type Value } from "./values.js";

/** Entries that a table works out when asked, beside those stored in it. */
export interface Backing {
  get(key: Value): Value | undefined;
  entries(): [Value, Value][];
}

export class HashTable extends LispObject {
  private readonly stored = new Map<unknown, [Value, Value]>();

  constructor(
    readonly test: "eql" | "equal" | "equalp",
    public backing?: Backing,
  ) {
    super();
  }

  get count(): number {
    return this.stored.size + (this.backing?.entries().length ?? 0);
  }

  get(key: Value): Value | undefined {
    const entry = this.stored.get(this.identity(key));
    return entry ? entry[1] : this.backing?.get(key);
  }

  set(key: Value, value: Value): void {
    this.stored.set(this.identity(key), [key, value]);
  }

  delete(key: Value): boolean {
    return this.stored.delete(this.identity(key));
  }

  clear(): void {
    this.stored.clear();
    this.backing = undefined;
  }

  entries(): [Value, Value][] {
    return [...this.stored.values(), ...(this.backing?.entries() ?? [])];
  }

  describe(): string {
    return `HASH-TABLE :TEST ${this.test.toUpperCase()} :COUNT ${this.count}`;
  }

  private identity(key: Value): unknown {
    const isByContent =
      key instanceof Cons
        ? this.test !== "eql"
        : typeof key === "string" || key instanceof Character;
    if (!isByContent) return unwrapped(key);
    return this.test === "equalp" ? written(key).toLowerCase() : written(key);
  }
}

export function hashTable(value: Value): HashTable {
  if (value instanceof HashTable) return value;
  throw new WrongType(value, "a hash table");
}
