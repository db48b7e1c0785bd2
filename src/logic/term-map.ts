import { equal, hash, type Term } from "./term.js";

interface Entry<Value> {
  readonly key: Term;
  value: Value;
  next: Entry<Value> | undefined;
}

/** A map whose keys are compared with `equal`. */
export class TermMap<Value> {
  private readonly chains = new Map<number, Entry<Value>>();

  get(key: Term): Value | undefined {
    return this.entry(key)?.value;
  }

  has(key: Term): boolean {
    return this.entry(key) !== undefined;
  }

  set(key: Term, value: Value): void {
    const entry = this.entry(key);
    if (entry) entry.value = value;
    else this.chains.set(hash(key), { key, value, next: this.chains.get(hash(key)) });
  }

  delete(key: Term): void {
    const code = hash(key);
    let previous: Entry<Value> | undefined;
    for (let entry = this.chains.get(code); entry; previous = entry, entry = entry.next) {
      if (!equal(entry.key, key)) continue;
      if (previous) previous.next = entry.next;
      else if (entry.next) this.chains.set(code, entry.next);
      else this.chains.delete(code);
      return;
    }
  }

  clear(): void {
    if (this.chains.size > 0) this.chains.clear();
  }

  keys(): Term[] {
    const keys: Term[] = [];
    for (const first of this.chains.values()) {
      for (let entry: Entry<Value> | undefined = first; entry; entry = entry.next) {
        keys.push(entry.key);
      }
    }
    return keys;
  }

  private entry(key: Term): Entry<Value> | undefined {
    let entry = this.chains.get(hash(key));
    while (entry && !equal(entry.key, key)) entry = entry.next;
    return entry;
  }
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
    this.set(term, true);
    return true;
  }
}
