import { IntegerList, IntegerLists } from "./integer-lists.js";

/**
 * Numbers the states that a search meets, from 0. A state is packed as a list of integers, and two are the same only
 * if those are. Whatever else a search knows of a state, it keeps by that number.
 */
export class StateRegistry {
  readonly states = new IntegerLists();
  private readonly hashes = new IntegerList();
  /** An open-addressed hash table of state numbers plus one. */
  private slots = new Int32Array(64);

  get size(): number {
    return this.hashes.length;
  }

  /** The state is the first so many of the integers. If it is new, its number is the size that the registry had. */
  register(packed: ArrayLike<number>, length = packed.length): number {
    let hash = length;
    for (let at = 0; at < length; at++) {
      hash = Math.imul(hash ^ packed[at]!, 0x9e3779b1 | 0);
      hash ^= hash >>> 15;
    }
    hash = Math.imul(hash, 0x85ebca6b | 0) >>> 2;
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = hash & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const state = slots[slot]! - 1;
      if (this.hashes.items[state] === hash && this.isSame(state, packed, length)) return state;
    }
    this.hashes.push(hash);
    slots[slot] = this.size;
    if (2 * this.size > slots.length) this.grow();
    return this.states.add(packed, length);
  }

  private isSame(state: number, packed: ArrayLike<number>, length: number): boolean {
    const { items, starts } = this.states;
    const start = starts[state]!;
    if (starts[state + 1] !== start + length) return false;
    for (let at = 0; at < length; at++) if (items[start + at] !== packed[at]) return false;
    return true;
  }

  private grow(): void {
    const slots = (this.slots = new Int32Array(4 * this.slots.length));
    const mask = slots.length - 1;
    for (let state = 0; state < this.size; state++) {
      let slot = this.hashes.items[state]! & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = state + 1;
    }
  }
}
