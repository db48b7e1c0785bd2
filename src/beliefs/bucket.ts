/* Lists of beliefs, and the indexes that divide a list into shorter ones. */
import { atomOf } from "../logic/literal.js";
import { hasOpenPredicate } from "../logic/pattern-index.js";
import {
  type Functor,
  hash,
  isGround,
  isStructure,
  type Structure,
  type Term,
} from "../logic/term.js";
import type { Belief } from "./belief.js";

/** Where a new belief comes in the order of answers. */
export type Place = "first" | "last";

type Key = number | string | Functor;

/** A place within literals: the literal itself, one of its arguments, an argument of that, and so on. */
export class Path {
  readonly depth: number;
  private readonly children: (Path | undefined)[] = [];
  private hashed: Path | undefined = undefined;

  constructor(
    private readonly parent: Path | undefined = undefined,
    private readonly position: number = 0,
    /** Whether the key is a hash of all that is here, rather than its outermost symbol. */
    readonly isHashed: boolean = false,
  ) {
    this.depth = parent === undefined ? 0 : parent.depth + 1;
  }

  to(position: number): Path {
    return (this.children[position] ??= new Path(this, position));
  }

  get whole(): Path {
    return (this.hashed ??= new Path(this.parent, this.position, true));
  }

  /** Not for the path of the literal itself. The literal must have a structure at each place on the way. */
  termIn(literal: Structure): Term {
    const outer = this.depth === 1 ? atomOf(literal) : (this.parent!.termIn(literal) as Structure);
    return outer.args[this.position]!;
  }
}

/** Beliefs, the first to answer last. An array that has been handed out is only ever added to. */
export class Bucket {
  /** Those that come after all of `list`. They are merged in when it is next read. */
  private appended: Belief[] | undefined = undefined;
  private dead = 0;
  private indexes: Index[] | undefined = undefined;

  constructor(private list: Belief[] = []) {}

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
    if (place === "last") (this.appended ??= []).push(belief);
    else if (this.list.length === 0) this.list = [belief];
    else this.list.push(belief);
    const { indexes } = this;
    if (indexes === undefined) return;
    for (let at = 0; at < indexes.length; at++) indexes[at]!.add(belief, place);
  }

  /** Notes that one of its beliefs has gone. When half have, a new array replaces the old. */
  bury(belief: Belief): void {
    const { indexes } = this;
    if (indexes !== undefined)
      for (let at = 0; at < indexes.length; at++) indexes[at]!.remove(belief);
    if (++this.dead * 2 < this.size) return;
    this.list = this.believedCount === 0 ? [] : this.beliefs.filter((belief) => belief.believed);
    this.dead = 0;
  }

  /** It is built when first asked for, and kept up to date from then on. */
  indexAt(path: Path): Index {
    const indexes = (this.indexes ??= []);
    for (let at = 0; at < indexes.length; at++) if (indexes[at]!.path === path) return indexes[at]!;
    const index = new Index(path);
    for (const belief of this.beliefs) if (belief.believed) index.add(belief, "first");
    indexes.push(index);
    return index;
  }
}

/** The beliefs of a bucket, by what they have at one place. */
class Index {
  /** Those that could match any key, as a variable does. Undefined if none is believed. */
  open: Bucket | undefined = undefined;
  /** Whether it has met a string or a quoted atom, which shares its bucket with a different atom. */
  hasNamesakes = false;
  private readonly buckets = new Map<Key, Bucket>();

  constructor(readonly path: Path) {}

  get(key: Key): Bucket | undefined {
    return this.buckets.get(key);
  }

  add(belief: Belief, place: Place): void {
    const term = this.path.termIn(belief.literal);
    const key = this.keyOf(term);
    if (key === undefined) return (this.open ??= new Bucket()).add(belief, place);
    this.hasNamesakes ||= isNamesake(term);
    const bucket = this.buckets.get(key);
    if (bucket) bucket.add(belief, place);
    else this.buckets.set(key, new Bucket([belief]));
  }

  remove(belief: Belief): void {
    const key = this.keyOf(this.path.termIn(belief.literal));
    const bucket = (key === undefined ? this.open : this.buckets.get(key))!;
    bucket.bury(belief);
    if (bucket.size > 0) return;
    if (key === undefined) this.open = undefined;
    else this.buckets.delete(key);
  }

  private keyOf(term: Term): Key | undefined {
    if (!this.path.isHashed) return keyOf(term);
    return isGround(term) ? hash(term) : undefined;
  }
}

export function isNamesake(term: Term): boolean {
  if (!isStructure(term)) return typeof term === "string";
  return term.functor.spelling !== undefined && term.functor.spelling !== term.functor.name;
}

/**
 * A term's outermost symbol; undefined if it could match a term with another.
 * An atom goes by its characters, so that a text finds both it and the string.
 */
export function keyOf(term: Term | undefined): Key | undefined {
  if (typeof term !== "object") return term;
  if (term.kind === "variable") return undefined;
  if (term.ground !== true && (term.functor.isComputed || hasOpenPredicate(term))) return undefined;
  return term.functor.spelling ?? term.functor;
}
