import { changedLiterals, type Projection } from "../beliefs/projection.js";
import { IntegerLists } from "./integer-lists.js";
import { StateRegistry } from "./state-registry.js";

/**
 * The states that one projection has been in, numbered from 0, and the way back to each. Two are the same if they
 * hold the same literals. Why a state holds them is as it was when the state was first met.
 */
export class ProjectedStates {
  /** Each state is packed as the numbers of the literals in which it differs from the agent's beliefs. */
  readonly registry = new StateRegistry();
  private readonly differences = new IntegerLists();

  constructor(readonly projection: Projection) {}

  /** The number of the state that the projection is in. That of a new one is the count of those before it. */
  register(): number {
    const differences = this.projection.differences();
    const state = this.registry.register(changedLiterals(differences));
    if (state === this.differences.count) this.differences.add(differences);
    return state;
  }

  goTo(state: number): Projection {
    this.projection.restore(this.differences.at(state));
    return this.projection;
  }
}
