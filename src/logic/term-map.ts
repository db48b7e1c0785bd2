import { equal, hash, type Term } from "./term.js";

const FEWEST_CHAINS = 8;
const NO_ENTRY = -1;

/**
 * A map whose keys are compared with `equal`. It is not built on `Map`, whose discarded tables keep
 * short-lived keys from the garbage collector when entries churn. An entry is a number, and no object,
 * so that a large map gives the collector little to do.
 */
export class TermMap<Value> {
  size = 0;
  /** By entry, oldest first: its key and then its value. A deleted entry has neither. */
  private pairs: (Term | Value | undefined)[] = noPairs();
  /** By entry: its key's hash, and then the next entry of its chain. */
  private links: number[] = [];
  /** The first entry of each. */
  private chains = emptyChains(FEWEST_CHAINS);
  /** How many entries there are, deleted ones included. */
  private used = 0;

  get(key: Term): Value | undefined {
    const entry = this.entry(key);
    return entry === NO_ENTRY ? undefined : (this.pairs[2 * entry + 1] as Value);
  }

  has(key: Term): boolean {
    return this.entry(key) !== NO_ENTRY;
  }

  set(key: Term, value: Value): void {
    const entry = this.entry(key);
    if (entry === NO_ENTRY) this.insert(key, value);
    else this.pairs[2 * entry + 1] = value;
  }

  /** The key must be new. */
  insert(key: Term, value: Value): void {
    if (this.used === this.chains.length) this.makeRoom();
    this.append(key, value, hash(key));
    this.size++;
  }

  delete(key: Term): void {
    const { chains, links, pairs } = this;
    const code = hash(key);
    const chain = code & (chains.length - 1);
    let previous = NO_ENTRY;
    let entry = chains[chain]!;
    while (entry !== NO_ENTRY && !this.holds(entry, key, code)) {
      previous = entry;
      entry = links[2 * entry + 1]!;
    }
    if (entry === NO_ENTRY) return;
    if (previous === NO_ENTRY) chains[chain] = links[2 * entry + 1]!;
    else links[2 * previous + 1] = links[2 * entry + 1]!;
    pairs[2 * entry] = pairs[2 * entry + 1] = undefined;
    this.size--;
  }

  clear(): void {
    if (this.used === 0) return;
    this.pairs = noPairs();
    this.links = [];
    this.chains = emptyChains(FEWEST_CHAINS);
    this.size = this.used = 0;
  }

  /** Oldest first. */
  keys(): Term[] {
    return this.halves(0) as Term[];
  }

  /** In the order of their keys. */
  values(): Value[] {
    return this.halves(1) as Value[];
  }

  private halves(half: 0 | 1): unknown[] {
    const { pairs } = this;
    const found: unknown[] = [];
    for (let at = 0; at < 2 * this.used; at += 2)
      if (pairs[at] !== undefined) found.push(pairs[at + half]);
    return found;
  }

  private append(key: Term, value: Value, code: number): void {
    const { chains, links, pairs } = this;
    const entry = this.used++;
    const chain = code & (chains.length - 1);
    pairs[2 * entry] = key;
    pairs[2 * entry + 1] = value;
    links[2 * entry] = code;
    links[2 * entry + 1] = chains[chain]!;
    chains[chain] = entry;
  }

  /** Closes the gaps that deleted entries have left, and grows unless that frees half the room. */
  private makeRoom(): void {
    const { links, pairs, used } = this;
    if (2 * this.size > used) this.chains = emptyChains(4 * used);
    else this.chains.fill(NO_ENTRY);
    this.used = 0;
    for (let at = 0; at < 2 * used; at += 2)
      if (pairs[at] !== undefined)
        this.append(pairs[at] as Term, pairs[at + 1] as Value, links[at]!);
    pairs.fill(undefined, 2 * this.used);
  }

  private entry(key: Term): number {
    const { chains, links } = this;
    const code = hash(key);
    let entry = chains[code & (chains.length - 1)]!;
    while (entry !== NO_ENTRY && !this.holds(entry, key, code)) entry = links[2 * entry + 1]!;
    return entry;
  }

  private holds(entry: number, key: Term, code: number): boolean {
    if (this.links[2 * entry] !== code) return false;
    const held = this.pairs[2 * entry] as Term;
    return held === key || equal(held, key);
  }
}

/** An array that began empty would change its kind with the first key, and V8 would throw away the code that reads it. */
function noPairs(): undefined[] {
  return [undefined, undefined];
}

function emptyChains(count: number): number[] {
  return new Array<number>(count).fill(NO_ENTRY);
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
