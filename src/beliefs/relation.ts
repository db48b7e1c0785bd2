import { bare } from "../logic/annotations.js";
import type { Bindings } from "../logic/bindings.js";
import { isUnordered } from "../logic/formula.js";
import { atomOf } from "../logic/literal.js";
import { TermMap } from "../logic/term-map.js";
import {
  equal,
  type Functor,
  hash,
  isStructure,
  isVariable,
  type Structure,
  type Term,
} from "../logic/term.js";
import type { Belief } from "./belief.js";
import { Bucket, isNamesake, keyOf, Path, type Place } from "./bucket.js";

export type { Place };

/** Scanning this many beliefs is cheaper than consulting an index. */
const FEW = 4;
/** Comparing is cheaper than unifying. */
const FEW_TO_COMPARE = 12;
/** Scanning this many is cheaper than merging those that have a key with those that have a variable. */
const FEW_TO_MERGE = 32;
/** Merging a belief costs about as much as scanning so many. */
const COST_OF_MERGING = 4;
/** Deeper parts of a pattern are left to unification. */
const DEEPEST = 64;

const EMPTY = new Bucket();

/** The parts of a pattern that a look-up has yet to use: these arguments from a position on, and then `outer`. */
interface Parts {
  readonly args: readonly Term[];
  readonly base: number;
  /** That of the term whose arguments they are. */
  readonly path: Path;
  readonly position: number;
  readonly outer: Parts | undefined;
}

/**
 * The beliefs of one predicate. A look-up reads its pattern from left to right and into nested terms, and each
 * part that is given narrows the bucket that the earlier ones left. So the indexes form a discrimination tree,
 * of which only the branches that queries have taken are built.
 */
export class Relation {
  /** Whether it has ever had a rule. */
  hasRules = false;
  private readonly all = new Bucket();
  private root: Path | undefined = undefined;
  private byLiteral: TermMap<Belief> | undefined = undefined;
  private ranks: Ranks | undefined = undefined;

  constructor(readonly predicate: Functor) {}

  get beliefs(): readonly Belief[] {
    return this.all.beliefs;
  }

  get isEmpty(): boolean {
    return this.all.believedCount === 0;
  }

  add(belief: Belief, place: Place): void {
    this.all.add(belief, place);
    if (belief.body !== undefined) this.hasRules = true;
    if (belief.isFact) this.byLiteral?.insert(belief.literal, belief);
    this.ranks?.add(belief, place);
  }

  find(literal: Structure): Belief | undefined {
    if (!this.byLiteral && this.all.size <= FEW_TO_COMPARE) {
      for (const belief of this.all.beliefs) {
        if (belief.believed && belief.isFact && equalArguments(belief.literal, literal))
          return belief;
      }
      return undefined;
    }
    if (!this.byLiteral) {
      this.byLiteral = new TermMap();
      for (const belief of this.all.beliefs)
        if (belief.believed && belief.isFact) this.byLiteral.set(belief.literal, belief);
    }
    return this.byLiteral.get(bare(literal));
  }

  /** To be called once the belief is marked as no longer believed. */
  remove(belief: Belief): void {
    this.all.bury(belief);
    if (belief.isFact) this.byLiteral?.delete(belief.literal);
    this.ranks?.remove(belief);
  }

  /** The believed among them depend only on what is believed, so a restored run takes the same steps. */
  candidates(pattern: Structure, bindings: Bindings, base: number): readonly Belief[] {
    const { all } = this;
    if (all.believedCount <= FEW) return all.beliefs;
    const path = (this.root ??= new Path());
    const parts = { args: atomOf(pattern).args, base, path, position: 0, outer: undefined };
    return this.narrowed(all, parts, bindings).beliefs;
  }

  /** How many facts have a number, string or atom at `position`; undefined if no index tells. */
  countWith(position: number, constant: Term): number | undefined {
    if (this.hasRules || this.all.believedCount <= FEW) return undefined;
    const index = this.all.indexAt((this.root ??= new Path()).to(position));
    const isShared = typeof constant !== "number" && (index.hasNamesakes || isNamesake(constant));
    return index.open || isShared ? undefined : (index.get(keyOf(constant)!)?.believedCount ?? 0);
  }

  /** At least those beliefs whose argument at `position` could match `value`. */
  withArgument(position: number, value: Term): readonly Belief[] {
    const { all } = this;
    const key = keyOf(value);
    if (key === undefined || all.believedCount <= FEW) return all.beliefs;
    const index = all.indexAt((this.root ??= new Path()).to(position));
    return (index.open ? all : (index.get(key) ?? EMPTY)).beliefs;
  }

  private narrowed(bucket: Bucket, parts: Parts, bindings: Bindings): Bucket {
    let { args, base, path, position, outer } = parts;
    while (bucket.believedCount > FEW) {
      if (position === args.length) {
        if (outer === undefined) break;
        ({ args, base, path, position, outer } = outer);
        continue;
      }
      const written = args[position++]!;
      const part = isVariable(written) ? bindings.valueAt(written.slot + base) : written;
      const key = keyOf(part);
      if (key === undefined) continue;
      const here = path.to(position - 1);
      const index = bucket.indexAt(here);
      const { open } = index;
      if (open !== undefined && bucket.believedCount <= FEW_TO_MERGE) continue;
      const keyed = index.get(key) ?? EMPTY;
      const isCompound = isStructure(part) && part.args.length > 0;
      if (open === undefined && !isCompound) {
        bucket = keyed;
        continue;
      }
      const after: Parts = { args, base, path, position, outer };
      const found = isCompound
        ? this.narrowedWithin(keyed, part, part === written ? base : 0, here, after, bindings)
        : this.narrowed(keyed, after, bindings);
      return open ? this.merged(found, this.narrowed(open, after, bindings), bucket) : found;
    }
    return bucket;
  }

  /** All in the bucket have the part's functor at its path. If they and it are ground there, one hash does for all its depth. */
  private narrowedWithin(
    bucket: Bucket,
    part: Structure,
    base: number,
    path: Path,
    after: Parts,
    bindings: Bindings,
  ): Bucket {
    if (bucket.believedCount <= FEW) return bucket;
    const wholes = part.ground ? bucket.indexAt(path.whole) : undefined;
    if (wholes && !wholes.open)
      return this.narrowed(wholes.get(hash(part)) ?? EMPTY, after, bindings);
    if (isUnordered(part.functor) || path.depth >= DEEPEST)
      return this.narrowed(bucket, after, bindings);
    return this.narrowed(
      bucket,
      { args: part.args, base, path, position: 0, outer: after },
      bindings,
    );
  }

  /** Two parts of a bucket as one, or the whole if that is not much larger. */
  private merged(one: Bucket, other: Bucket, whole: Bucket): Bucket {
    if (one.believedCount === 0) return other;
    if (other.believedCount === 0) return one;
    if ((one.believedCount + other.believedCount) * COST_OF_MERGING > whole.believedCount)
      return whole;
    const believed = [...one.beliefs, ...other.beliefs].filter((each) => each.believed);
    return new Bucket((this.ranks ??= new Ranks(this.all.beliefs)).sort(believed));
  }
}

/** The order of a relation's beliefs, as numbers that can be compared across buckets. */
class Ranks {
  private readonly ranks = new Map<Belief, number>();
  private count = 0;

  constructor(beliefs: readonly Belief[]) {
    for (const belief of beliefs) if (belief.believed) this.add(belief, "first");
  }

  add(belief: Belief, place: Place): void {
    this.count++;
    this.ranks.set(belief, place === "first" ? this.count : -this.count);
  }

  remove(belief: Belief): void {
    this.ranks.delete(belief);
  }

  /** The first to answer last. */
  sort(beliefs: Belief[]): Belief[] {
    return beliefs.sort((one, other) => this.ranks.get(one)! - this.ranks.get(other)!);
  }
}

function equalArguments({ args }: Structure, other: Structure): boolean {
  if (args === other.args) return true;
  for (let i = 0; i < args.length; i++) if (!equal(args[i]!, other.args[i]!)) return false;
  return true;
}
