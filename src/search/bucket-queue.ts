import TinyQueue from "tinyqueue";

/** An open list of numbers: the least key first, and among those with one key the oldest. */
export class BucketQueue {
  private readonly buckets = new Map<number, { readonly items: number[]; taken: number }>();
  private lazyKeys: TinyQueue<number> | undefined = undefined;

  /** Undefined if it is empty. */
  get leastKey(): number | undefined {
    return this.keys.peek();
  }

  add(key: number, item: number): void {
    const bucket = this.buckets.get(key);
    if (bucket) return void bucket.items.push(item);
    this.keys.push(key);
    this.buckets.set(key, { items: [item], taken: 0 });
  }

  /** It must not be empty. */
  take(): number {
    const bucket = this.buckets.get(this.leastKey!)!;
    if (bucket.taken + 1 === bucket.items.length) this.buckets.delete(this.keys.pop()!);
    return bucket.items[bucket.taken++]!;
  }

  private get keys(): TinyQueue<number> {
    return (this.lazyKeys ??= new TinyQueue([...this.buckets.keys()]));
  }
}
