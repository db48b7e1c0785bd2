export interface Queued<Item> {
  nextInQueue: Item | undefined;
}

/** From a queue of up to so many items, one is removed by walking to it. */
const SHORT = 32;

/** First in, first out. Items carry their own link, so an empty queue costs next to nothing. */
export class Queue<Item extends Queued<Item>> {
  first: Item | undefined = undefined;
  length = 0;
  private last: Item | undefined = undefined;
  /** The item before each. It is a cache, kept from a removal out of a long queue until that is empty. */
  private previous: Map<Item, Item | undefined> | undefined = undefined;

  push(item: Item): void {
    this.previous?.set(item, this.last);
    if (this.last !== undefined) this.last.nextInQueue = item;
    else this.first = item;
    this.last = item;
    this.length++;
  }

  shift(): Item | undefined {
    const item = this.first;
    if (item === undefined) return undefined;
    this.length--;
    this.first = item.nextInQueue;
    item.nextInQueue = undefined;
    if (item === this.last) this.last = this.previous = undefined;
    else this.previous?.delete(item);
    return item;
  }

  /** Puts an item after those at the front that pass the test. */
  insert(item: Item, precedes: (other: Item) => boolean): void {
    let previous: Item | undefined;
    for (let other = this.first; other && precedes(other); other = other.nextInQueue)
      previous = other;
    item.nextInQueue = previous ? previous.nextInQueue : this.first;
    if (previous) previous.nextInQueue = item;
    else this.first = item;
    this.previous?.set(item, previous);
    if (item.nextInQueue) this.previous?.set(item.nextInQueue, item);
    else this.last = item;
    this.length++;
  }

  /** Returns whether the item was there. */
  remove(item: Item): boolean {
    if (item === this.first) return this.shift() !== undefined;
    if (this.length > SHORT)
      this.previous ??= new Map(this.toArray().map((each, at, all) => [each, all[at - 1]]));
    const previous = this.previous ? this.previous.get(item) : this.before(item);
    if (!previous) return false;
    previous.nextInQueue = item.nextInQueue;
    if (item.nextInQueue) this.previous?.set(item.nextInQueue, previous);
    else this.last = previous;
    this.previous?.delete(item);
    item.nextInQueue = undefined;
    this.length--;
    return true;
  }

  removeWhere(test: (item: Item) => boolean): void {
    for (let count = this.length; count > 0; count--) {
      const item = this.shift()!;
      if (!test(item)) this.push(item);
    }
  }

  toArray(): Item[] {
    const items: Item[] = [];
    for (let item = this.first; item; item = item.nextInQueue) items.push(item);
    return items;
  }

  private before(item: Item): Item | undefined {
    let other = this.first;
    while (other && other.nextInQueue !== item) other = other.nextInQueue;
    return other;
  }
}
