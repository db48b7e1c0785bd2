import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus, xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";

/** The one source of chance in a run. */
export class Random {
  private generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
    // Without a jump, the first draws of small seeds are nearly the same.
    this.generator.jump();
  }

  get state(): readonly number[] {
    return this.generator.getState();
  }

  set state(state: readonly number[]) {
    this.generator = xoroshiro128plusFromState(state);
  }

  /** Does some work whose draws leave no mark on later ones. */
  aside<Result>(work: () => Result): Result {
    const { generator } = this;
    this.generator = generator.clone();
    try {
      return work();
    } finally {
      this.generator = generator;
    }
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return uniformFloat64(this.generator);
  }

  /** A whole number from 0 up to, but not including, `bound`. */
  below(bound: number): number {
    return uniformInt(this.generator, 0, bound - 1);
  }

  /** One of `items`, which must not be empty. A forced choice draws nothing. */
  pick<Item>(items: readonly Item[]): Item {
    return items[items.length === 1 ? 0 : this.below(items.length)]!;
  }

  /** Shuffles, in place, the items from `start` up to `end`. */
  shuffle<Item>(
    items: { [at: number]: Item; readonly length: number },
    start = 0,
    end = items.length,
  ): void {
    for (let last = end - 1; last > start; last--) {
      const other = start + this.below(last - start + 1);
      [items[last], items[other]] = [items[other]!, items[last]!];
    }
  }
}
