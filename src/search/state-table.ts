import { changedLiterals, type Difference } from "../beliefs/projection.js";
import type { Action, Operator } from "./operator.js";
import { StateRegistry } from "./state-registry.js";

/** A state that a beam search has met, with what is known so far of where it leads. */
export class State {
  readonly actions = new Map<Operator, readonly Action[]>();
  readonly after = new Map<Action, State>();

  constructor(
    /** Whether any rule had applied when it was met. From then on, states are also told apart by why they hold things. */
    readonly isFine: boolean,
  ) {}
}

/** States by how they differ from the beliefs that the agent had when the table was made. */
export class StateTable {
  private readonly registry = new StateRegistry();
  private readonly states: State[] = [];
  /** The numbers of the literals in which the agent's beliefs have come to differ from those, in rising order. */
  drift: readonly number[] = [];

  constructor(private readonly isFine: boolean) {}

  get size(): number {
    return this.states.length;
  }

  /** The differences are from the agent's present beliefs. */
  stateAt(differences: Difference[]): State {
    const packed = this.isFine
      ? differences.sort((one, other) => one - other)
      : symmetricDifference(changedLiterals(differences), this.drift);
    return (this.states[this.registry.register(packed)] ??= new State(this.isFine));
  }
}

/** The lists and the result are in rising order. */
export function symmetricDifference(one: readonly number[], other: readonly number[]): number[] {
  const found: number[] = [];
  let [left, right] = [0, 0];
  while (left < one.length && right < other.length) {
    if (one[left]! < other[right]!) found.push(one[left++]!);
    else if (one[left]! > other[right]!) found.push(other[right++]!);
    else [left, right] = [left + 1, right + 1];
  }
  while (left < one.length) found.push(one[left++]!);
  while (right < other.length) found.push(other[right++]!);
  return found;
}
