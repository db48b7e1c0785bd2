import { bare } from "../logic/annotations.js";
import type { Bindings } from "../logic/bindings.js";
import { atomOf } from "../logic/literal.js";
import { TermMap } from "../logic/term-map.js";
import {
  equal,
  type Functor,
  isStructure,
  isVariable,
  type Structure,
  type Term,
} from "../logic/term.js";
import type { Belief } from "./belief.js";

/** Scanning this many beliefs is cheaper than consulting an index. */
const FEW = 4;
/** Comparing is cheaper than unifying. */
const FEW_TO_COMPARE = 12;

type Key = number | string | Functor;

export const NO_INDEXES: (Map<Key, Bucket> | null | undefined)[] = [];
const NONE: readonly Belief[] = [];

/** Where a new belief comes in the order of answers. */
export type Place = "first" | "last";

/** Beliefs, the first to answer last. An array that has been handed out is only ever added to. */
export class Bucket {
  private list: Belief[];
  /** Those that come after all of `list`. They are merged in when it is next read. */
  private appended: Belief[] | undefined = undefined;
  private dead = 0;
  /** Those among the dead that may come back, and must not then be listed twice. */
  private dormant: Set<Belief> | undefined = undefined;

  constructor(first?: Belief) {
    this.list = first ? [first] : [];
  }

  get size(): number {
    return this.list.length + (this.appended?.length ?? 0);
  }

  get believedCount(): number {
    return this.size - this.dead;
  }

  get beliefs(): readonly Belief[] {
    if (this.appended === undefined) return this.list;
    this.list = [...this.appended.reverse(), ...this.list];
    this.appended = undefined;
    return this.list;
  }

  add(belief: Belief, place: Place): void {
    if (this.dormant?.delete(belief)) this.dead--;
    else if (place === "last") (this.appended ??= []).push(belief);
    else if (this.list.length === 0) this.list = [belief];
    else this.list.push(belief);
  }

  /** Notes that one of its beliefs has gone. When half have, a new array replaces the old. */
  bury(belief: Belief, mayReturn: boolean): void {
    if (mayReturn) (this.dormant ??= new Set()).add(belief);
    if (++this.dead * 2 < this.size) return;
    this.dormant = undefined;
    this.list = this.beliefs.filter((belief) => belief.believed);
    this.dead = 0;
  }
}

/** The beliefs of one predicate. An argument is indexed once a query needs it. */
export class Relation {
  /** Whether it has ever had a rule. */
  hasRules = false;
  /** Whether an index has met a string or a quoted atom, which shares its bucket with a different atom. */
  private hasNamesakes = false;
  private readonly all = new Bucket();
  /** By argument position; null where a belief has a variable there, which any key could match. */
  private indexes = NO_INDEXES;
  private byLiteral: TermMap<Belief> | undefined = undefined;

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
    if (isFact(belief)) this.byLiteral?.insert(belief.literal, belief);
    for (let position = 0; position < this.indexes.length; position++)
      this.file(belief, position, place);
  }

  find(literal: Structure): Belief | undefined {
    if (!this.byLiteral && this.all.size <= FEW_TO_COMPARE) {
      for (const belief of this.all.beliefs) {
        if (belief.believed && isFact(belief) && equalArguments(belief.literal, literal))
          return belief;
      }
      return undefined;
    }
    if (!this.byLiteral) {
      this.byLiteral = new TermMap();
      for (const belief of this.all.beliefs)
        if (belief.believed && isFact(belief)) this.byLiteral.set(belief.literal, belief);
    }
    return this.byLiteral.get(bare(literal));
  }

  /** To be called once the belief is marked as no longer believed. */
  remove(belief: Belief, mayReturn: boolean): void {
    this.all.bury(belief, mayReturn);
    if (isFact(belief)) this.byLiteral?.delete(belief.literal);
    if (this.indexes.length === 0) return;
    const { args } = atomOf(belief.literal);
    for (let position = 0; position < this.indexes.length; position++) {
      const index = this.indexes[position];
      if (!index) continue;
      const key = keyOf(args[position])!;
      const bucket = index.get(key)!;
      bucket.bury(belief, mayReturn);
      if (bucket.size === 0) index.delete(key);
    }
  }

  candidates(pattern: Structure, bindings: Bindings, base: number): readonly Belief[] {
    let fewest = this.all;
    const { args } = atomOf(pattern);
    for (let position = 0; position < args.length && fewest.size > FEW; position++) {
      const argument = args[position]!;
      const key = keyOf(isVariable(argument) ? bindings.valueAt(argument.slot + base) : argument);
      if (key === undefined) continue;
      const bucket = this.bucket(position, key);
      if (!bucket) return NONE;
      if (bucket.size < fewest.size) fewest = bucket;
    }
    return fewest.beliefs;
  }

  /** How many facts have a number, string or atom at `position`; undefined if no index tells. */
  countWith(position: number, constant: Term): number | undefined {
    if (this.hasRules || this.all.size <= FEW) return undefined;
    const bucket = this.bucket(position, keyOf(constant)!);
    const isShared = typeof constant !== "number" && (this.hasNamesakes || isNamesake(constant));
    return bucket === this.all || isShared ? undefined : (bucket?.believedCount ?? 0);
  }

  /** At least those beliefs whose argument at `position` could match `value`. */
  withArgument(position: number, value: Term): readonly Belief[] {
    return this.all.size <= FEW
      ? this.all.beliefs
      : (this.bucket(position, keyOf(value)!)?.beliefs ?? NONE);
  }

  private bucket(position: number, key: Key): Bucket | undefined {
    if (this.indexes[position] === undefined) {
      if (this.indexes === NO_INDEXES) this.indexes = [];
      this.indexes[position] = new Map();
      for (const belief of this.all.beliefs)
        if (belief.believed) this.file(belief, position, "first");
    }
    const index = this.indexes[position];
    return index ? index.get(key) : this.all;
  }

  private file(belief: Belief, position: number, place: Place): void {
    const index = this.indexes[position];
    if (!index) return;
    const argument = atomOf(belief.literal).args[position]!;
    const key = keyOf(argument);
    this.hasNamesakes ||= isNamesake(argument);
    if (key === undefined) {
      this.indexes[position] = null;
      return;
    }
    const bucket = index.get(key);
    if (bucket) bucket.add(belief, place);
    else index.set(key, new Bucket(belief));
  }
}

function isFact({ variableCount, body }: Belief): boolean {
  return variableCount === 0 && body === undefined;
}

function equalArguments({ args }: Structure, other: Structure): boolean {
  for (let i = 0; i < args.length; i++) if (!equal(args[i]!, other.args[i]!)) return false;
  return true;
}

function isNamesake(term: Term): boolean {
  if (!isStructure(term)) return typeof term === "string";
  return term.functor.spelling !== undefined && term.functor.spelling !== term.functor.name;
}

/** An atom goes by its characters, so that a text finds both it and the string. */
function keyOf(term: Term | undefined): Key | undefined {
  if (typeof term !== "object") return term;
  if (term.kind === "variable" || term.functor.isComputed) return undefined;
  return term.functor.spelling ?? term.functor;
}
