import type { Belief } from "../beliefs/belief.js";
import { LiteralNumbers, Projection } from "../beliefs/projection.js";
import type { BeliefStore, BeliefWatcher } from "../beliefs/store.js";
import type { SearchMemory } from "./search-memory.js";
import { StateTable, symmetricDifference } from "./state-table.js";

const CAPACITY = 10_000;
/** Every state is packed with the drift in it, so a cache whose drift is longer than this starts again. */
const LONGEST_DRIFT = 200;

/**
 * The states that one agent's searches have met. It follows the agent's beliefs, so that a search need work out only
 * what the last did not reach.
 */
export class StateCache implements BeliefWatcher {
  table = new StateTable(false);
  private numbers = new LiteralNumbers();
  /** There is none if the table is not to be used again. */
  private memory: SearchMemory | undefined = undefined;
  private epoch = 0;

  constructor(private readonly beliefs: BeliefStore) {
    beliefs.watch(this);
  }

  added({ literal }: Belief): void {
    const { table, numbers } = this;
    if (table.drift.length > LONGEST_DRIFT || table.size + numbers.size > CAPACITY)
      this.memory = undefined;
    else table.drift = symmetricDifference(table.drift, [numbers.of(literal)]);
  }

  removed(belief: Belief): void {
    this.added(belief);
  }

  /** The projection for a search. With another memory or epoch than the last had, no state is known. */
  open(memory: SearchMemory, epoch: number): Projection {
    const isFull = this.table.size + this.numbers.size > CAPACITY;
    if (memory !== this.memory || epoch !== this.epoch || isFull) {
      [this.table, this.numbers] = [new StateTable(false), new LiteralNumbers()];
      [this.memory, this.epoch] = [memory, epoch];
    }
    return new Projection(this.beliefs, this.numbers);
  }
}
