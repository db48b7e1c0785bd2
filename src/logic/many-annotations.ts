/* A belief may have thousands of sources, which come, go and are sought one at a time. */
import { compare } from "./order.js";
import { countWhile, inserted, itemAt, itemsOf, removed, type Rope, ropeOf } from "./rope.js";
import {
  type Annotations,
  type Functor,
  hash,
  hasFunctor,
  isGround,
  isStructure,
  type Term,
} from "./term.js";

/** Every index is copied with each change, so only the newest so many are kept. */
const MOST_INDEXES = 16;

/** A large set of ground annotations. Like any annotations it never changes, but its copies share their parts. */
export class ManyAnnotations implements Annotations {
  readonly tail = undefined;
  readonly ground = true;
  private listed: readonly Term[] | undefined = undefined;

  private constructor(
    private readonly sorted: Rope<Term>,
    private indexes: readonly Index[],
  ) {}

  /** The items must be in order, each once. */
  static of(items: readonly Term[]): ManyAnnotations {
    return new ManyAnnotations(ropeOf(items), []);
  }

  get size(): number {
    return this.sorted.length;
  }

  get items(): readonly Term[] {
    return (this.listed ??= itemsOf(this.sorted));
  }

  has(item: Term): boolean {
    return this.positionOf(item) >= 0;
  }

  with(item: Term): ManyAnnotations {
    const at = this.positionOf(item);
    if (at >= 0) return this;
    const indexes = this.indexes.map((index) => index.edited(item, inserted));
    return new ManyAnnotations(inserted(this.sorted, ~at, item), indexes);
  }

  without(item: Term): ManyAnnotations {
    const at = this.positionOf(item);
    if (at < 0) return this;
    const indexes = this.indexes.map((index) => index.edited(item, removed));
    return new ManyAnnotations(removed(this.sorted, at), indexes);
  }

  /** In order, at least those that unify with a resolved pattern. */
  candidates(pattern: Term): TermRange {
    const shape = shapeOf(pattern, 0);
    if (shape === "open") return new TermRange(this.sorted, 0, this.size);
    let index = this.indexes.find((each) => isSameShape(each.shape, shape));
    if (!index) {
      index = Index.of(shape, this.items);
      this.indexes = [index, ...this.indexes].slice(0, MOST_INDEXES);
    }
    return index.matching(pattern);
  }

  /** If the item is not there, `~` of where it would go. */
  private positionOf(item: Term): number {
    const at = countWhile(this.sorted, (each) => compare(each, item) < 0);
    return at < this.size && compare(itemAt(this.sorted, at), item) === 0 ? at : ~at;
  }
}

/** Neighbouring terms of a rope, read without being copied. */
export class TermRange {
  constructor(
    private readonly rope: Rope<Term>,
    private readonly start: number,
    readonly length: number,
  ) {}

  static of(terms: readonly Term[]): TermRange {
    return new TermRange(terms, 0, terms.length);
  }

  at(index: number): Term | undefined {
    return index < this.length ? itemAt(this.rope, this.start + index) : undefined;
  }

  toArray(): Term[] {
    return Array.from({ length: this.length }, (_, index) => this.at(index)!);
  }
}

/** Which parts of a pattern are given. `vote(ann, X)` and `vote(bob, Y)` have one shape. */
type Shape = "open" | "given" | { readonly functor: Functor; readonly args: readonly Shape[] };

/** Deeper parts of a pattern are left to unification. */
const DEEPEST = 16;

function shapeOf(pattern: Term, depth: number): Shape {
  if (isGround(pattern)) return "given";
  if (!isStructure(pattern) || pattern.functor.isComputed) return "open";
  // An atom's variables are among its annotations, which a hash leaves out.
  if (pattern.args.length === 0) return "given";
  if (depth >= DEEPEST) return "open";
  return { functor: pattern.functor, args: pattern.args.map((each) => shapeOf(each, depth + 1)) };
}

function isSameShape(one: Shape, other: Shape): boolean {
  if (typeof one === "string" || typeof other === "string") return one === other;
  return (
    one.functor === other.functor &&
    one.args.every((each, at) => isSameShape(each, other.args[at]!))
  );
}

/** A hash of a term's parts where the shape gives them; undefined if the term does not have that shape. */
function keyOf(term: Term, shape: Shape): number | undefined {
  if (typeof shape === "string") return shape === "given" ? hash(term) : 0;
  if (!hasFunctor(term, shape.functor)) return undefined;
  let key = 0;
  for (let at = 0; at < term.args.length; at++) {
    const part = keyOf(term.args[at]!, shape.args[at]!);
    if (part === undefined) return undefined;
    key = (Math.imul(key, 31) + part) | 0;
  }
  return key;
}

/** The annotations of one shape, by key and then in the standard order. */
class Index {
  private constructor(
    readonly shape: Shape,
    private readonly rope: Rope<Term>,
  ) {}

  /** The items must be in order. */
  static of(shape: Shape, items: readonly Term[]): Index {
    const fitting = items.filter((item) => keyOf(item, shape) !== undefined);
    return new Index(
      shape,
      ropeOf(fitting.sort((one, other) => keyOf(one, shape)! - keyOf(other, shape)!)),
    );
  }

  matching(pattern: Term): TermRange {
    const { shape, rope } = this;
    const key = keyOf(pattern, shape)!;
    const start = countWhile(rope, (each) => keyOf(each, shape)! < key);
    return new TermRange(
      rope,
      start,
      countWhile(rope, (each) => keyOf(each, shape)! <= key) - start,
    );
  }

  /** A copy with an edit at the place where an item is, or would go. */
  edited(item: Term, edit: (rope: Rope<Term>, at: number, item: Term) => Rope<Term>): Index {
    const { shape, rope } = this;
    const key = keyOf(item, shape);
    if (key === undefined) return this;
    const at = countWhile(rope, (each) => (keyOf(each, shape)! - key || compare(each, item)) < 0);
    return new Index(shape, edit(rope, at, item));
  }
}
