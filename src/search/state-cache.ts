import type { Belief } from "../beliefs/belief.js";
import { Codes, toggled } from "../beliefs/fingerprint.js";
import { Projection } from "../beliefs/projection.js";
import type { BeliefStore, BeliefWatcher } from "../beliefs/store.js";
import type { SearchMemory } from "./search-memory.js";
import type { State } from "./state-space.js";

const CAPACITY = 10_000;

/**
 * The states that one agent's searches have met, by fingerprint. It follows the agent's beliefs, so that
 * a search need work out only what the last did not reach.
 */
export class StateCache implements BeliefWatcher {
  states = new Map<number, State>();
  private codes = new Codes();
  /** The fingerprint of the agent's present beliefs. */
  private fingerprint = 0;
  private memory: SearchMemory | undefined = undefined;
  private epoch = 0;

  constructor(private readonly beliefs: BeliefStore) {
    beliefs.watch(this);
  }

  added({ literal }: Belief): void {
    this.fingerprint = toggled(this.fingerprint, this.codes.of(literal), true);
  }

  removed({ literal }: Belief): void {
    this.fingerprint = toggled(this.fingerprint, this.codes.of(literal), false);
  }

  /** The projection for a search. With another memory or epoch than the last had, no state is known. */
  open(memory: SearchMemory, epoch: number): Projection {
    const isFull = this.states.size + this.codes.size > CAPACITY;
    if (memory !== this.memory || epoch !== this.epoch || isFull) {
      [this.states, this.codes, this.fingerprint] = [new Map<number, State>(), new Codes(), 0];
      [this.memory, this.epoch] = [memory, epoch];
    }
    return new Projection(this.beliefs, this.codes, this.fingerprint);
  }
}
