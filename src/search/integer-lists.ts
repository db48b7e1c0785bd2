/* Searches keep what they have many of in typed arrays, which cost the garbage collector nothing. */
import { OutOfBudget } from "../kernel/limits.js";

/** Half a gibibyte. */
const MOST_INTEGERS = 2 ** 27;

/** A list that grows. `items` is replaced as it does, and is longer than the list. */
export class IntegerList {
  items = new Int32Array(16);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) this.reserve(1);
    this.items[this.length++] = item;
  }

  /** Adds the first so many of some integers. */
  append(integers: ArrayLike<number>, count = integers.length): void {
    if (this.length + count > this.items.length) this.reserve(count);
    const { items, length } = this;
    for (let at = 0; at < count; at++) items[length + at] = integers[at]!;
    this.length += count;
  }

  /** Good until the list changes. */
  view(): Int32Array {
    return this.items.subarray(0, this.length);
  }

  private reserve(count: number): void {
    const needed = this.length + count;
    if (needed > MOST_INTEGERS)
      throw new OutOfBudget("the memory for one search", undefined, "Achieve the goal in parts.");
    const items = new Int32Array(Math.min(MOST_INTEGERS, Math.max(needed, 2 * this.length)));
    items.set(this.items);
    this.items = items;
  }
}

/** Lists, end to end. List `n` is `items` from `starts[n]` up to `starts[n + 1]`. Both arrays are replaced as they grow. */
export class IntegerLists {
  private readonly all = new IntegerList();
  private readonly boundaries = new IntegerList();

  constructor() {
    this.boundaries.push(0);
  }

  static of(lists: Iterable<ArrayLike<number>>): IntegerLists {
    const made = new IntegerLists();
    for (const each of lists) made.add(each);
    return made;
  }

  get items(): Int32Array {
    return this.all.items;
  }

  get starts(): Int32Array {
    return this.boundaries.items;
  }

  get count(): number {
    return this.boundaries.length - 1;
  }

  /** The length of all the lists together. */
  get size(): number {
    return this.all.length;
  }

  /** Adds a list of the first so many of some integers, and returns its number. */
  add(integers: ArrayLike<number>, count = integers.length): number {
    this.all.append(integers, count);
    this.boundaries.push(this.all.length);
    return this.count - 1;
  }

  at(list: number): Int32Array {
    const { starts } = this;
    return this.items.subarray(starts[list], starts[list + 1]);
  }

  lengths(): Int32Array {
    const { starts } = this;
    return new Int32Array(this.count).map((_, list) => starts[list + 1]! - starts[list]!);
  }

  /** For each integer below `range`, the lists that have it. */
  inverted(range: number): IntegerLists {
    const { items, starts, size } = this;
    const ends = new Int32Array(range + 1);
    const lists = new Int32Array(size);
    for (let at = 0; at < size; at++) ends[items[at]!]!++;
    for (let item = 1; item <= range; item++) ends[item]! += ends[item - 1]!;
    // Filling from the back leaves each end at its list's start.
    for (let list = this.count - 1; list >= 0; list--)
      for (let at = starts[list]!; at < starts[list + 1]!; at++) lists[--ends[items[at]!]!] = list;
    const inverse = new IntegerLists();
    Object.assign(inverse.all, { items: lists, length: size });
    Object.assign(inverse.boundaries, { items: ends, length: range + 1 });
    return inverse;
  }
}
