const MULTIPLIER = 0x5deece66dn;

/** The sequence that the specification of `java.util.Random` lays down, which seeded programs expect. */
export class JavaRandom {
  private state: bigint;

  constructor(seed: number) {
    this.state = BigInt.asUintN(48, BigInt(Number.isFinite(seed) ? seed : 0) ^ MULTIPLIER);
  }

  /** Its 48 bits, from which `resuming` makes a generator that goes on as this one would. */
  get position(): number {
    return Number(this.state);
  }

  static resuming(position: number): JavaRandom {
    const random = new JavaRandom(0);
    random.state = BigInt(position);
    return random;
  }

  fraction(): number {
    return (this.bits(26) * 2 ** 27 + this.bits(27)) / 2 ** 53;
  }

  below(bound: number): number {
    if ((bound & (bound - 1)) === 0) return Math.floor((bound * this.bits(31)) / 2 ** 31);
    for (;;) {
      const drawn = this.bits(31);
      if (drawn - (drawn % bound) + bound <= 2 ** 31) return drawn % bound;
    }
  }

  private bits(count: number): number {
    this.state = BigInt.asUintN(48, this.state * MULTIPLIER + 11n);
    return Number(this.state >> BigInt(48 - count));
  }
}
