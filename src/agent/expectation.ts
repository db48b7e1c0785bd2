import type { Belief } from "../beliefs/belief.js";
import type { BeliefStore, BeliefWatcher } from "../beliefs/store.js";
import { predicateOf } from "../logic/literal.js";
import { TermSet } from "../logic/term-map.js";
import type { Functor, Structure } from "../logic/term.js";
import type { Change } from "../reasoning/projected-inference.js";

/** Watches whether beliefs change just as a move foresees. Conclusions are left out, since they follow from the rest. */
export class Expectation implements BeliefWatcher {
  /** The literals that do not stand as they should after the move. */
  private readonly surprises = new TermSet();
  private readonly relevant: ReadonlySet<Functor> | undefined;
  /** The version of the beliefs when it stopped watching. */
  private version: number | undefined = undefined;

  /** Given literals, it minds only their predicates. */
  constructor(
    private readonly beliefs: BeliefStore,
    { adds, deletes }: Change,
    relevant: readonly Structure[] | undefined,
  ) {
    this.relevant = relevant && new Set(relevant.map(predicateOf));
    for (const each of adds) if (!beliefs.has(each)) this.toggle(each);
    for (const each of deletes) if (beliefs.has(each)) this.toggle(each);
    beliefs.watch(this);
  }

  /** It is false, too, if beliefs have changed since it stopped watching. */
  get isFulfilled(): boolean {
    return this.surprises.size === 0 && this.version === this.beliefs.version;
  }

  added({ literal, isDerived }: Belief): void {
    if (!isDerived) this.toggle(literal);
  }

  removed({ literal }: Belief, isUndermined: boolean): void {
    if (!isUndermined) this.toggle(literal);
  }

  stop(): void {
    this.beliefs.unwatch(this);
    this.version = this.beliefs.version;
  }

  private toggle(literal: Structure): void {
    if (this.relevant?.has(predicateOf(literal)) !== false && !this.surprises.add(literal))
      this.surprises.delete(literal);
  }
}
