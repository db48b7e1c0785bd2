import { unifiable } from "../../logic/bindings.js";
import { equal, hash, isStructure, isText, type Term } from "../../logic/term.js";

const NONE = -1;

/**
 * Gives each ground term a small integer, so that a join compares and stores only those.
 *
 * Some terms match without being the same: a text matches both an atom and a string, and an atom matches
 * itself with annotations. Of such terms, all but the first get odd ids, and only those need a second look.
 */
export class Dictionary {
  /** By index, which is half the id. An entry never changes: a sweep makes a new array. */
  terms: (Term | undefined)[] = [];
  hashes: number[] = [];
  /** A small number that terms which match have in common. Terms that came one after another have neighbouring ones. */
  readonly classes: number[] = [];
  /** Whether any id is odd. */
  hasVariants = false;
  /** How many ids it has given out in all. */
  issued = 0;
  private readonly ids: number[] = [];
  private readonly unused: number[] = [];
  private latestByHash = new Map<number, number>();
  /** For each index, the one before it that has the same hash. */
  private earlier: number[] = [];

  termOf(id: number): Term {
    return this.terms[id >> 1]!;
  }

  /** The term's id, which is made if it has none. */
  idOf(term: Term): number {
    const code = hash(term);
    let alike = NONE;
    for (let at = this.latestByHash.get(code) ?? NONE; at !== NONE; at = this.earlier[at]!) {
      const known = this.terms[at]!;
      if (known === term || isIdentical(known, term)) return this.ids[at]!;
      if (areAlike(known, term)) alike = at;
    }
    const at = this.unused.pop() ?? this.terms.length;
    this.terms[at] = term;
    this.issued++;
    const isVariant = alike !== NONE;
    this.hasVariants ||= isVariant;
    this.classes[at] = isVariant ? this.classes[alike]! : at;
    this.file(at, code);
    return (this.ids[at] = 2 * at + Number(isVariant));
  }

  /** Whether two ids stand for equal terms. */
  areEqual(one: number, other: number): boolean {
    if (one === other) return true;
    return ((one | other) & 1) === 1 && equal(this.termOf(one), this.termOf(other));
  }

  /** The same, but one term may also have annotations that the other lacks. */
  matches(one: number, other: number): boolean {
    if (one === other) return true;
    if (((one | other) & 1) === 0) return false;
    const [left, right] = [this.termOf(one), this.termOf(other)];
    return unifiable(left, right) || unifiable(right, left);
  }

  /** Forgets the terms whose indexes are not marked. The others keep their ids. */
  sweep(marks: Uint8Array): void {
    this.terms = this.terms.map((term, at) => {
      if (!marks[at] && term !== undefined) this.unused.push(at);
      return marks[at] ? term : undefined;
    });
    this.hashes = [];
    this.reindex();
  }

  /** Files the terms by their hashes, which a snapshot leaves out, unless that has been done. */
  reindex(): void {
    if (this.hashes.length > 0) return;
    this.latestByHash = new Map();
    this.hashes = this.terms.map(() => 0);
    this.earlier = this.terms.map(() => NONE);
    for (const [at, term] of this.terms.entries())
      if (term !== undefined) this.file(at, hash(term));
  }

  private file(at: number, code: number): void {
    this.hashes[at] = code;
    this.earlier[at] = this.latestByHash.get(code) ?? NONE;
    this.latestByHash.set(code, at);
  }
}

function isIdentical(one: Term, other: Term): boolean {
  return equal(one, other) && hasTextsInSamePlaces(one, other);
}

function hasTextsInSamePlaces(one: Term, other: Term): boolean {
  // Looping on the last argument keeps long lists off the call stack.
  while (one !== other && isStructure(one) && isStructure(other) && one.args.length > 0) {
    const last = one.args.length - 1;
    for (let at = 0; at < last; at++)
      if (!hasTextsInSamePlaces(one.args[at]!, other.args[at]!)) return false;
    [one, other] = [one.args[last]!, other.args[last]!];
  }
  return isText(one) === isText(other);
}

/** For terms with the same hash. Numbers never match each other, and any other pair is taken to. */
function areAlike(one: Term, other: Term): boolean {
  return typeof one !== "number" && typeof other !== "number" && !areDifferentNames(one, other);
}

function areDifferentNames(one: Term, other: Term): boolean {
  if (!isStructure(one) || !isStructure(other)) return false;
  return (one.functor.spelling ?? one.functor) !== (other.functor.spelling ?? other.functor);
}
