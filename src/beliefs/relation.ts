import type { Bindings } from "../logic/bindings.js";
import { atomOf } from "../logic/literal.js";
import { type Functor, isVariable, type Structure, type Term } from "../logic/term.js";
import type { Belief } from "./belief.js";

/** Scanning this many beliefs is cheaper than consulting an index. */
const FEW = 4;

type Key = number | string | Functor;

const NONE: readonly Belief[] = [];

/** Beliefs, oldest first. The array only grows; when half is dead, a new one replaces it. */
class Bucket {
  beliefs: Belief[] = [];
  private dead = 0;

  /** Notes that one of its beliefs has gone. */
  bury(): void {
    if (++this.dead * 2 < this.beliefs.length) return;
    this.beliefs = this.beliefs.filter((belief) => belief.believed);
    this.dead = 0;
  }
}

/** The beliefs of one predicate. An argument is indexed once a query needs it. */
export class Relation {
  private readonly all = new Bucket();
  /** By argument position; null where a belief has a variable there, which any key could match. */
  private readonly indexes: (Map<Key, Bucket> | null | undefined)[] = [];

  get beliefs(): readonly Belief[] {
    return this.all.beliefs;
  }

  add(belief: Belief): void {
    this.all.beliefs.push(belief);
    for (let position = 0; position < this.indexes.length; position++) this.file(belief, position);
  }

  /** To be called once the belief is marked as no longer believed. */
  remove(belief: Belief): void {
    this.all.bury();
    const { args } = atomOf(belief.literal);
    for (let position = 0; position < this.indexes.length; position++) {
      const index = this.indexes[position];
      if (!index) continue;
      const key = keyOf(args[position])!;
      const bucket = index.get(key)!;
      bucket.bury();
      if (bucket.beliefs.length === 0) index.delete(key);
    }
  }

  candidates(pattern: Structure, bindings: Bindings, base: number): readonly Belief[] {
    let fewest: readonly Belief[] = this.all.beliefs;
    const { args } = atomOf(pattern);
    for (let position = 0; position < args.length && fewest.length > FEW; position++) {
      const argument = args[position]!;
      const value = isVariable(argument) ? bindings.valueAt(argument.slot + base) : argument;
      if (value === undefined) continue;
      const beliefs = this.withArgument(position, value);
      if (beliefs.length < fewest.length) fewest = beliefs;
    }
    return fewest;
  }

  /** At least those beliefs whose argument at `position` could match `value`. */
  withArgument(position: number, value: Term): readonly Belief[] {
    if (this.all.beliefs.length <= FEW) return this.all.beliefs;
    if (this.indexes[position] === undefined) {
      this.indexes[position] = new Map();
      for (const belief of this.all.beliefs) if (belief.believed) this.file(belief, position);
    }
    const index = this.indexes[position];
    return index ? (index.get(keyOf(value)!)?.beliefs ?? NONE) : this.all.beliefs;
  }

  private file(belief: Belief, position: number): void {
    const index = this.indexes[position];
    if (!index) return;
    const key = keyOf(atomOf(belief.literal).args[position]);
    if (key === undefined) {
      this.indexes[position] = null;
      return;
    }
    let bucket = index.get(key);
    if (!bucket) index.set(key, (bucket = new Bucket()));
    bucket.beliefs.push(belief);
  }
}

function keyOf(term: Term | undefined): Key | undefined {
  if (typeof term !== "object") return term;
  return term.kind === "structure" ? term.functor : undefined;
}
