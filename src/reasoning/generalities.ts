import type { Belief } from "../beliefs/belief.js";
import { PatternIndex } from "../logic/pattern-index.js";
import { TermMap } from "../logic/term-map.js";
import { equal, type Structure, type Term } from "../logic/term.js";
import { renumbered, variablesOf } from "../logic/variables.js";
import type { Pair } from "./distinctness.js";

/** A conclusion that holds for any values that keep some pairs apart, and the universal that says so. */
export interface Generality {
  /** Its variables are numbered from 0. */
  readonly pattern: Structure;
  readonly apart: readonly Pair[];
  readonly belief: Belief;
}

/** The conclusions of one evaluation that still have variables, and so are not in the store as they are. */
export class Generalities {
  private readonly all: Generality[] = [];
  private readonly index = new PatternIndex<Generality>();
  private readonly byPattern = new TermMap<Generality[]>();

  unifiable(pattern: Term): Generality[] {
    return this.byPattern.size === 0 ? [] : this.index.unifiable(pattern);
  }

  /** Returns nothing if one that says as much is known. */
  add(formula: Structure, pairs: readonly Pair[], belief: Belief): Generality | undefined {
    const slots: number[] = [];
    const pattern = renumbered(formula, slots);
    // A variable that the conclusion does not mention can always take some other value.
    const apart = pairs
      .filter((pair) => pair.flatMap(variablesOf).every(({ slot }) => slots.includes(slot)))
      .map(([one, other]): Pair => [renumbered(one, slots), renumbered(other, slots)])
      .filter((pair, at, all) => indexOf(pair, all) === at);
    const known = this.byPattern.get(pattern) ?? [];
    if (known.some((each) => each.apart.every((pair) => indexOf(pair, apart) >= 0)))
      return undefined;
    const generality = { pattern, apart, belief };
    this.byPattern.set(pattern, [...known, generality]);
    this.all.push(generality);
    this.index.add(pattern, generality);
    return generality;
  }

  /** Fills the index, which a snapshot leaves out. */
  reindex(): void {
    for (const each of this.all) this.index.add(each.pattern, each);
  }
}

function indexOf([one, other]: Pair, pairs: readonly Pair[]): number {
  return pairs.findIndex(
    ([left, right]) =>
      (equal(one, left) && equal(other, right)) || (equal(one, right) && equal(other, left)),
  );
}
