/*
 * Rows of ids in typed arrays. Rows are only ever added at the end, so "older than" is a comparison of row
 * numbers, and what is new since some time is a range. A row that changes is added again, and the old one dies.
 */
import type { Queue } from "../../kernel/queue.js";
import { hash, isStructure, type Term } from "../../logic/term.js";
import type { Dictionary } from "./dictionary.js";

export const NO_ROW = -1;

/** In place of a height: the row does not hold, but may come back when its premises do. */
export const DORMANT = -1;
/** In place of a height: the row is of no more interest. */
export const DEAD = -2;

/** Up to this many rows, a table grows fourfold, which saves more time than the room is worth. */
const LARGE = 2 ** 19;

const NO_INTEGERS = new Int32Array(0);
const NO_FLAGS = new Uint8Array(0);

/** Adds one hash to those of the earlier parts of a key. */
function combine(seed: number, code: number): number {
  const mixed = Math.imul(seed ^ code, 0x9e3779b1 | 0);
  return (mixed ^ (mixed >>> 15)) & 0x3fffffff;
}

/** The same, but keys whose last parts are neighbours get neighbouring hashes, and so lie near each other in memory. */
export function extended(seed: number, code: number): number {
  return (combine(seed, 0) + code) & 0x3fffffff;
}

/** It is odd, so the probes reach every slot. */
function strideOf(code: number): number {
  return (Math.imul(code + 1, 0x85ebca6b | 0) >>> 7) | 1;
}

/** A place in a row: a column, then the position of an argument at each level of the term there. */
export type Path = readonly number[];

export class Table {
  nextInQueue: Table | undefined = undefined;
  isQueued = false;
  /** How many rows it has, and how many of those hold. */
  count = 0;
  size = 0;
  /** The rules have been given the rows before this one. */
  cursor = 0;
  /** Its size when joins were last ordered by it. */
  plannedSize = 0;
  /** Each row's ids, followed by its height. */
  data = NO_INTEGERS;
  flags = NO_FLAGS;
  readonly width: number;
  /**
   * An open-addressed hash table. An entry's low bits are a row number plus one, and its high bits are part of the
   * hash of all columns but the last. That hash also gives the stride of the probes. The last column is only added,
   * so rows that differ in it alone are near each other in memory, as the rows that a join derives together do.
   */
  private slots = NO_INTEGERS;
  /** The hash that was last probed for. */
  private probed = 0;
  private readonly key: number[] = [];
  private indexes: Index[] = [];

  /** It joins the agenda whenever it gains a row. */
  constructor(
    readonly arity: number,
    readonly dictionary: Dictionary,
    private readonly agenda: Queue<Table>,
  ) {
    this.width = arity + 1;
  }

  heightOf(row: number): number {
    return this.data[row * this.width + this.arity]!;
  }

  setHeight(row: number, height: number): void {
    this.size += Number(height >= 0) - Number(this.heightOf(row) >= 0);
    this.data[row * this.width + this.arity] = height;
  }

  /** Whether a row number is that of a row that holds. */
  holds(row: number): boolean {
    return row !== NO_ROW && this.heightOf(row) >= 0;
  }

  keyOf(row: number): number[] {
    const key: number[] = [];
    for (let at = 0; at < this.arity; at++) key.push(this.data[row * this.width + at]!);
    return key;
  }

  termAt(row: number, column: number): Term {
    return this.dictionary.termOf(this.data[row * this.width + column]!);
  }

  /** The latest row with these ids, which need not hold. */
  find(key: readonly number[]): number {
    return this.count === 0
      ? NO_ROW
      : (this.slots[this.slotOf(key)]! & (this.slots.length - 1)) - 1;
  }

  /** Adds a row. An earlier one with the same ids dies. */
  append(key: readonly number[], height: number, flags = 0): number {
    if (this.count === this.flags.length) this.resize(this.grownCapacity);
    return this.appendAt(this.slotOf(key), key, height, flags);
  }

  /** Adds a row of height 0, unless there has been one with the same ids. Returns whether it has. */
  appendIfNew(key: readonly number[]): boolean {
    if (this.count === this.flags.length) this.resize(this.grownCapacity);
    const slot = this.slotOf(key);
    return this.slots[slot] === 0 && this.appendAt(slot, key, 0, 0) >= 0;
  }

  /** The slot must be the one that was last probed for. */
  private appendAt(slot: number, key: readonly number[], height: number, flags: number): number {
    const { data, slots, arity } = this;
    const row = this.count++;
    const mask = slots.length - 1;
    if (slots[slot] !== 0) this.setHeight((slots[slot]! & mask) - 1, DEAD);
    slots[slot] = (this.probed & ~mask) | (row + 1);
    const start = row * this.width;
    for (let at = 0; at < arity; at++) data[start + at] = key[at]!;
    data[start + arity] = height;
    this.flags[row] = flags;
    this.size++;
    if (!this.isQueued) this.enqueue();
    return row;
  }

  /**
   * Takes rows from a buffer, which has them as the table does. It adds those that are new, and leaves in the buffer
   * only those that it has already with a greater height, with none, or with 0. Returns that length.
   */
  appendAll(buffer: Int32Array, length: number): number {
    const { arity, width, key } = this;
    while (this.count + length / width > this.flags.length) this.resize(this.grownCapacity);
    const { data, slots } = this;
    const mask = slots.length - 1;
    this.prefetch(buffer, length);
    let left = 0;
    for (let start = 0; start < length; start += width) {
      for (let at = 0; at < arity; at++) key[at] = buffer[start + at]!;
      const slot = this.slotOf(key);
      if (slots[slot] === 0) {
        for (let at = 0; at < width; at++) data[this.count * width + at] = buffer[start + at]!;
        slots[slot] = (this.probed & ~mask) | ++this.count;
        this.size++;
        continue;
      }
      const height = data[(slots[slot]! & mask) * width - 1]!;
      if (height > 0 && height <= buffer[start + arity]!) continue;
      buffer.copyWithin(left, start, start + width);
      left += width;
    }
    this.enqueue();
    return left;
  }

  enqueue(): void {
    if (!this.isQueued) this.agenda.push(this);
    this.isQueued = true;
  }

  indexOn(paths: readonly Path[]): Index {
    const name = paths.join(" ");
    let index = this.indexes.find((each) => each.name === name);
    if (!index) this.indexes.push((index = new Index(this, paths, name)));
    return index;
  }

  /** The hash of what a row has at some paths. A whole argument counts by its code, and a part of one by its hash. */
  hashAt(row: number, paths: readonly Path[], codes = this.dictionary.classes): number {
    let code = 0;
    for (let at = 0; at < paths.length; at++) {
      const path = paths[at]!;
      const id = this.data[row * this.width + path[0]!]!;
      const part = path.length === 1 ? codes[id >> 1]! : this.hashWithin(id, path);
      code = extended(code, part);
    }
    return code;
  }

  /** Drops the dead rows, or all rows. The others get new numbers, and count as given to the rules. */
  compact(keeps: "living" | "none" = "living"): void {
    const { flags, width } = this;
    // Answers that are being read keep the old array.
    const data = (this.data = keeps === "living" ? this.data.slice() : this.data);
    let kept = 0;
    for (let row = 0; keeps === "living" && row < this.count; row++) {
      if (this.heightOf(row) === DEAD) continue;
      data.copyWithin(kept * width, row * width, (row + 1) * width);
      flags[kept++] = flags[row]!;
    }
    if (keeps === "none") this.size = 0;
    this.count = this.cursor = kept;
    this.resize(2 ** Math.ceil(Math.log2(kept + 2)));
    for (const index of this.indexes) index.clear();
  }

  /** Makes the hash table and the indexes, which a snapshot leaves out. */
  reindex(): void {
    this.dictionary.reindex();
    this.resize(this.flags.length);
    for (const index of this.indexes) index.refill();
  }

  private get grownCapacity(): number {
    const { length } = this.flags;
    return Math.max(4, length * (length < LARGE ? 4 : 2));
  }

  /** Reads what the probes for some rows will. These reads do not wait for each other, so the processor overlaps them. */
  private prefetch(buffer: Int32Array, length: number): void {
    const { data, slots, arity, width } = this;
    const { classes } = this.dictionary;
    const mask = slots.length - 1;
    let seen = 0;
    for (let start = 0; start < length && arity > 0; start += width) {
      let code = 0;
      for (let at = 0; at < arity - 1; at++)
        code = combine(code + 1, classes[buffer[start + at]! >> 1]!);
      const slot = code + classes[buffer[start + arity - 1]! >> 1]!;
      const stride = strideOf(code);
      const first = slots[slot & mask]!;
      const second = slots[(slot + stride) & mask]!;
      const likelier =
        ((first ^ code) & ~mask) === 0 ? first : ((second ^ code) & ~mask) === 0 ? second : 0;
      seen |= data[Math.max(0, (likelier & mask) - 1) * width]!;
    }
    // The result is kept so that the reads are not optimised away.
    this.probed = seen;
  }

  private hashWithin(id: number, path: Path): number {
    let term: Term | undefined = this.dictionary.termOf(id);
    for (let at = 1; at < path.length; at++)
      term = isStructure(term) ? term.args[path[at]!] : undefined;
    return hash(term ?? 0);
  }

  private slotOf(key: readonly number[]): number {
    const { data, slots, arity, width, dictionary } = this;
    const { classes } = dictionary;
    let code = 0;
    for (let at = 0; at < arity - 1; at++) code = combine(code + 1, classes[key[at]! >> 1]!);
    this.probed = code;
    const mask = slots.length - 1;
    const stride = strideOf(code);
    for (
      let slot = (code + (arity === 0 ? 0 : classes[key[arity - 1]! >> 1]!)) & mask;
      ;
      slot = (slot + stride) & mask
    ) {
      const entry = slots[slot]!;
      if (entry === 0) return slot;
      if (((entry ^ code) & ~mask) !== 0) continue;
      const start = ((entry & mask) - 1) * width;
      let at = 0;
      while (at < arity && dictionary.areEqual(data[start + at]!, key[at]!)) at++;
      if (at === arity) return slot;
    }
  }

  private resize(capacity: number): void {
    const { count, arity, width } = this;
    const { classes } = this.dictionary;
    const data = new Int32Array(capacity * width);
    const flags = new Uint8Array(capacity);
    const slots = new Int32Array(2 * capacity);
    if (count > 0) data.set(this.data.subarray(0, count * width));
    if (count > 0) flags.set(this.flags.subarray(0, count));
    const mask = slots.length - 1;
    for (let row = 0; row < count; row++) {
      if (data[row * width + arity] === DEAD) continue;
      let code = 0;
      const start = row * width;
      for (let at = 0; at < arity - 1; at++)
        code = combine(code + 1, classes[data[start + at]! >> 1]!);
      let slot = (code + (arity === 0 ? 0 : classes[data[start + arity - 1]! >> 1]!)) & mask;
      while (slots[slot] !== 0) slot = (slot + strideOf(code)) & mask;
      slots[slot] = (code & ~mask) | (row + 1);
    }
    [this.data, this.flags, this.slots] = [data, flags, slots];
  }
}

/** The hash of a chain, its first row plus one, and its last row. */
const CHAIN_WIDTH = 3;

/**
 * Chains the rows that have the same hash at some paths, oldest first. It takes in new rows only when it is
 * consulted, so an index that is no longer used costs nothing.
 */
export class Index {
  /** It has the rows before this one. */
  private count = 0;
  private chainCount = 0;
  private chains = NO_INTEGERS;
  private mask = 0;
  /** For each row, the next in its chain plus one. */
  private links = NO_INTEGERS;

  constructor(
    private readonly table: Table,
    readonly paths: readonly Path[],
    readonly name: string,
  ) {}

  /** The first row with this hash. The chain is sure to have all such rows before `limit`. */
  first(code: number, limit: number): number {
    if (this.count < limit) this.extend(limit);
    if (this.chainCount === 0) return NO_ROW;
    const at = this.placeOf(code) + 1;
    return (this.chains[at] = this.pastDead(this.chains[at]!)) - 1;
  }

  after(row: number): number {
    const link = this.links[row]!;
    return link === 0 ? NO_ROW : (this.links[row] = this.pastDead(link)) - 1;
  }

  clear(): void {
    this.count = this.chainCount = 0;
    this.chains = this.links = NO_INTEGERS;
  }

  refill(): void {
    const { count } = this;
    this.clear();
    this.extend(count);
  }

  /** Dead rows are unlinked as they are met. The last of a chain stays, since new rows are linked to it. */
  private pastDead(link: number): number {
    const { links, table } = this;
    if (table.size === table.count) return link;
    while (link !== 0 && links[link - 1] !== 0 && table.heightOf(link - 1) === DEAD)
      link = links[link - 1]!;
    return link;
  }

  private extend(limit: number): void {
    const { table, paths } = this;
    if (this.links.length < limit) {
      const links = new Int32Array(table.flags.length);
      links.set(this.links);
      this.links = links;
    }
    for (let row = this.count; row < limit; row++) {
      if (2 * CHAIN_WIDTH * this.chainCount >= this.chains.length) this.grow();
      const { chains } = this;
      const code = table.hashAt(row, paths);
      const at = this.placeOf(code);
      if (chains[at + 1] === 0) {
        chains[at] = code;
        chains[at + 1] = row + 1;
        this.chainCount++;
      } else {
        this.links[chains[at + 2]!] = row + 1;
      }
      chains[at + 2] = row;
    }
    this.count = limit;
  }

  private placeOf(code: number): number {
    const { chains, mask } = this;
    for (let slot = code & mask; ; slot = (slot + strideOf(code)) & mask) {
      const at = slot * CHAIN_WIDTH;
      if (chains[at + 1] === 0 || chains[at] === code) return at;
    }
  }

  private grow(): void {
    const old = this.chains;
    const chains = (this.chains = new Int32Array(Math.max(4 * CHAIN_WIDTH, 4 * old.length)));
    this.mask = chains.length / CHAIN_WIDTH - 1;
    for (let from = 0; from < old.length; from += CHAIN_WIDTH) {
      if (old[from + 1] === 0) continue;
      const to = this.placeOf(old[from]!);
      for (let at = 0; at < CHAIN_WIDTH; at++) chains[to + at] = old[from + at]!;
    }
  }
}
