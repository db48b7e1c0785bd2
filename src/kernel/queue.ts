export interface Queued<Item> {
  nextInQueue: Item | undefined;
}

/** First in, first out. Items carry their own link, so an empty queue costs next to nothing. */
export class Queue<Item extends Queued<Item>> {
  first: Item | undefined = undefined;
  length = 0;
  private last: Item | undefined = undefined;

  push(item: Item): void {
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
    if (item === this.last) this.last = undefined;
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
    if (!item.nextInQueue) this.last = item;
    this.length++;
  }

  /** Returns whether the item was there. */
  remove(item: Item): boolean {
    let previous: Item | undefined;
    for (let other = this.first; other; previous = other, other = other.nextInQueue) {
      if (other !== item) continue;
      if (previous) previous.nextInQueue = item.nextInQueue;
      else this.first = item.nextInQueue;
      if (this.last === item) this.last = previous;
      item.nextInQueue = undefined;
      this.length--;
      return true;
    }
    return false;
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
}
