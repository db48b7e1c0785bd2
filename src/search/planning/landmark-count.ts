/* LAMA's landmark heuristic (Richter and Westphal 2010): how many landmarks have yet to be reached, or are needed again. */
import { IntegerList, IntegerLists } from "../integer-lists.js";
import type { Landmark } from "./landmarks.js";
import { holds, type State } from "./transitions.js";

export class LandmarkCountHeuristic {
  private readonly literals: IntegerLists;
  private readonly successors: IntegerLists;
  private readonly isGoal: Uint8Array;
  private readonly isHeld: Uint8Array;
  private readonly width: number;
  /** For each state, a bit for each landmark that has held on the way to it. */
  private readonly reached = new IntegerList();
  private readonly bits: Int32Array;

  constructor(landmarks: readonly Landmark[]) {
    this.literals = IntegerLists.of(landmarks.map((each) => each.literals));
    this.successors = IntegerLists.of(landmarks.map((each) => each.successors));
    this.isGoal = Uint8Array.from(landmarks, (each) => Number(each.isGoal));
    this.isHeld = new Uint8Array(landmarks.length);
    this.width = Math.ceil(landmarks.length / 32);
    this.bits = new Int32Array(this.width);
  }

  get count(): number {
    return this.isHeld.length;
  }

  /** To be called once for each state, in the order of their numbers. The first has no parent. */
  evaluate(state: State, parent: number): number {
    const { bits, width, isHeld, isGoal, reached } = this;
    const { items: literals, starts: firstLiterals } = this.literals;
    const { items: successors, starts: firstSuccessors } = this.successors;
    for (let word = 0; word < width && parent >= 0; word++)
      bits[word] = reached.items[parent * width + word]!;
    for (let landmark = 0; landmark < isHeld.length; landmark++) {
      let at = firstLiterals[landmark]!;
      const end = firstLiterals[landmark + 1]!;
      while (at < end && !holds(state, literals[at]!)) at++;
      isHeld[landmark] = at < end ? 1 : 0;
      if (at < end) bits[landmark >> 5]! |= 1 << landmark;
    }
    reached.append(bits);
    let count = 0;
    for (let landmark = 0; landmark < isHeld.length; landmark++) {
      if (isHeld[landmark] === 1) continue;
      let isNeeded = isGoal[landmark] === 1 || !hasBit(bits, landmark);
      for (
        let at = firstSuccessors[landmark]!;
        !isNeeded && at < firstSuccessors[landmark + 1]!;
        at++
      )
        isNeeded = !hasBit(bits, successors[at]!);
      if (isNeeded) count++;
    }
    return count;
  }
}

function hasBit(bits: Int32Array, place: number): boolean {
  return ((bits[place >> 5]! >>> place) & 1) === 1;
}
