import { equal, hash, type Term } from "./term.js";

interface Entry<Value> {
  readonly key: Term;
  readonly code: number;
  readonly serial: number;
  value: Value;
  next: Entry<Value> | undefined;
}

const FEWEST_CHAINS = 8;

/**
 * A map whose keys are compared with `equal`. It is not built on `Map`, whose discarded tables keep
 * short-lived keys from the garbage collector when entries churn.
 */
export class TermMap<Value> {
  size = 0;
  private chains = emptyChains<Value>(FEWEST_CHAINS);
  private serial = 0;

  get(key: Term): Value | undefined {
    return this.entry(key)?.value;
  }

  has(key: Term): boolean {
    return this.entry(key) !== undefined;
  }

  set(key: Term, value: Value): void {
    const entry = this.entry(key);
    if (entry !== undefined) entry.value = value;
    else this.insert(key, value);
  }

  /** The key must be new. */
  insert(key: Term, value: Value): void {
    if (++this.size > this.chains.length) {
      const entries = this.entries();
      this.chains = emptyChains(this.chains.length * 4);
      for (const each of entries) this.link(each);
    }
    this.link({ key, code: hash(key), serial: this.serial++, value, next: undefined });
  }

  delete(key: Term): void {
    const entry = this.entry(key);
    if (entry === undefined) return;
    const at = entry.code & (this.chains.length - 1);
    let previous = this.chains[at]!;
    if (previous === entry) {
      this.chains[at] = entry.next;
    } else {
      while (previous.next !== entry) previous = previous.next!;
      previous.next = entry.next;
    }
    entry.next = undefined;
    this.size--;
  }

  clear(): void {
    if (this.size > 0) this.chains = emptyChains(FEWEST_CHAINS);
    this.size = 0;
  }

  /** Oldest first. */
  keys(): Term[] {
    return this.inOrder().map(({ key }) => key);
  }

  /** In the order of their keys. */
  values(): Value[] {
    return this.inOrder().map(({ value }) => value);
  }

  private inOrder(): Entry<Value>[] {
    return this.entries().sort((a, b) => a.serial - b.serial);
  }

  private entries(): Entry<Value>[] {
    const entries: Entry<Value>[] = [];
    for (let entry of this.chains) for (; entry; entry = entry.next) entries.push(entry);
    return entries;
  }

  private link(entry: Entry<Value>): void {
    const at = entry.code & (this.chains.length - 1);
    entry.next = this.chains[at];
    this.chains[at] = entry;
  }

  private entry(key: Term): Entry<Value> | undefined {
    const code = hash(key);
    let entry = this.chains[code & (this.chains.length - 1)];
    while (entry !== undefined && (entry.code !== code || !equal(entry.key, key)))
      entry = entry.next;
    return entry;
  }
}

function emptyChains<Value>(count: number): (Entry<Value> | undefined)[] {
  return new Array<Entry<Value> | undefined>(count).fill(undefined);
}

/** A set whose members are compared with `equal`. */
export class TermSet extends TermMap<true> {
  constructor(members: Iterable<Term> = []) {
    super();
    for (const member of members) this.set(member, true);
  }

  /** Returns whether the term is new. */
  add(term: Term): boolean {
    if (this.has(term)) return false;
    this.insert(term, true);
    return true;
  }
}
