/** How many of the latest keys are held strongly, unless more keep coming back. Most programs never have more. */
const MOST_RECENT = 10_000;

/**
 * Keeps one value for each key, for as long as anything else refers to that value. There is no end
 * to the names that come as data, so the table must not be what keeps them alive. Weak references
 * are slow, so a value is held weakly only after many other keys have come.
 */
export class InternTable<Value extends object> {
  private readonly recent = new Map<string, Value>();
  private readonly earlier = new Map<string, WeakRef<Value>>();
  private readonly registry = new FinalizationRegistry<string>((key) => {
    if (!this.earlier.get(key)?.deref()) this.earlier.delete(key);
  });

  private room = MOST_RECENT;
  /** How many of the recent keys were in use before. */
  private returned = 0;

  constructor(private readonly make: (key: string) => Value) {}

  get(key: string): Value {
    let value = this.recent.get(key);
    if (value !== undefined) return value;
    if (this.recent.size >= this.room) this.makeRoom();
    value = this.earlier.get(key)?.deref();
    if (value === undefined) value = this.make(key);
    else this.returned++;
    this.recent.set(key, value);
    return value;
  }

  private makeRoom(): void {
    const isTooSmall = 2 * this.returned > this.room;
    this.room = isTooSmall ? 2 * this.room : Math.max(MOST_RECENT, this.room / 2);
    this.returned = 0;
    if (isTooSmall) return;
    for (const [key, value] of this.recent) {
      if (this.earlier.get(key)?.deref() === value) continue;
      this.earlier.set(key, new WeakRef(value));
      this.registry.register(value, key);
    }
    this.recent.clear();
  }
}
