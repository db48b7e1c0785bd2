/* Names, which ignore case and print as first spelt, and the numbers of closed terms. */
import {
  ALL,
  boundBy,
  boundsOf,
  EXISTS,
  isBound,
  isSet,
  isUnordered,
  NEXISTS,
} from "../../logic/formula.js";
import { PAIR } from "../../logic/list.js";
import { TermMap, TermSet } from "../../logic/term-map.js";
import { atom, isStructure, type Structure, type Term } from "../../logic/term.js";
import { folded, unquoted } from "./names.js";

interface TransformerName {
  readonly name: string;
  /** Whether the paper has the arguments the other way round. */
  readonly isReversed: boolean;
}

const PAPER_NAMES: ReadonlyMap<string, TransformerName> = new Map([
  ["preconditionact", { name: "precondition", isReversed: true }],
  ["acteffect", { name: "effect", isReversed: false }],
  ["planact", { name: "actplan", isReversed: true }],
  ["plangoal", { name: "goalplan", isReversed: true }],
  ["dowhen", { name: "ifdo", isReversed: true }],
]);

/** SNePSLOG's name for one of the paper's transformers. Only case tells `WhenDo` from `whendo`. */
export function transformerName(spelling: string): TransformerName | undefined {
  return spelling === "WhenDo"
    ? { name: "wheneverdo", isReversed: false }
    : PAPER_NAMES.get(spelling.toLowerCase());
}

/** The name that a spelling stands for, in a predicate with so many arguments. */
export function nameSpelt(spelling: string, arity?: number): string {
  if (spelling.startsWith("|")) return unquoted(spelling);
  return (arity === 2 && transformerName(spelling)?.name) || folded(spelling);
}

/** So many of the newest terms and names are kept, even if nothing uses them. */
const RECENT = 1000;

export class Vocabulary {
  /** Those that have been written with `()`. */
  readonly propositional = new Set<Structure>();
  private readonly spellings = new Map<string, string>();
  private readonly numbers = new TermMap<number>();
  /** By number, oldest first. */
  private readonly terms = new Map<number, Structure>();
  private lastNumber = 0;
  /** The term whose own number is the last, if there is one. */
  private newest: Structure | undefined = undefined;
  private crowdedAt = 4 * RECENT;

  name(spelling: string, arity?: number): Structure {
    const name = nameSpelt(spelling, arity);
    if (!this.spellings.has(name))
      this.spellings.set(name, spelling.startsWith("|") ? name : spelling);
    if (arity === 0) this.propositional.add(atom(name));
    return atom(name);
  }

  spelling(name: string): string | undefined {
    return this.spellings.get(name);
  }

  wff(number: number): Structure | undefined {
    return this.terms.get(number);
  }

  /** Every closed term, oldest first. */
  all(): Structure[] {
    return [...this.terms].flatMap(([number, each]) =>
      this.numbers.get(each) === number ? each : [],
    );
  }

  /** In SNePS a quantified formula is a new term each time it is written, so it takes a further number. */
  mention(term: Structure): void {
    const isQuantified =
      term.functor === ALL || term.functor === EXISTS || term.functor === NEXISTS;
    if (isQuantified && this.numbers.has(term)) {
      this.terms.set(++this.lastNumber, term);
      this.newest = undefined;
    } else this.numberOf(term);
  }

  /** A closed term's number. A new one is numbered after its closed parts. */
  numberOf(term: Structure): number {
    // A fact is numbered as it is read, and asked about as it is believed.
    if (term === this.newest) return this.lastNumber;
    let number = this.numbers.get(term);
    if (number !== undefined) return number;
    const parts = partsOf(term);
    for (let at = 0; at < parts.length; at++) this.numberWithin(parts[at]!);
    this.numbers.insert(term, (number = ++this.lastNumber));
    this.terms.set(number, (this.newest = term));
    return number;
  }

  /** Zero if it has none. */
  rankOf(term: Term): number {
    return this.numbers.get(term) ?? 0;
  }

  /** How many terms and names it has. */
  get size(): number {
    return this.terms.size + this.spellings.size;
  }

  /** Lets it hold so many more before it is crowded, since those are known to be in use. */
  allow(count: number): void {
    this.crowdedAt += count;
  }

  /** Whether it has grown so much since `forgetUnused` that the work of that is paid for. */
  get isCrowded(): boolean {
    return this.size > this.crowdedAt;
  }

  /** Forgets the terms and names that are neither recent nor part of one of these. No number is given out again. */
  forgetUnused(used: readonly Term[]): void {
    const names = new Set([...this.spellings.keys()].slice(-RECENT));
    const kept = new TermSet();
    const unvisited = [...used, ...[...this.terms.values()].slice(-RECENT)];
    for (let term; (term = unvisited.pop()) !== undefined;) {
      if (!isStructure(term)) continue;
      names.add(term.functor.name);
      if (this.numbers.has(term) && !kept.add(term)) continue;
      for (const each of term.args) unvisited.push(each);
    }
    for (const [number, term] of this.terms) {
      // A quantified formula that is asked for again and again takes a further number each time.
      const isRepeat = this.numbers.get(term) !== number && number <= this.lastNumber - RECENT;
      if (isRepeat || !kept.has(term)) this.terms.delete(number);
      if (!kept.has(term)) this.numbers.delete(term);
    }
    for (const name of this.spellings.keys()) if (!names.has(name)) this.spellings.delete(name);
    for (const each of this.propositional)
      if (!names.has(each.functor.name)) this.propositional.delete(each);
    this.crowdedAt = 2 * this.size + 2 * RECENT;
  }

  private numberWithin(term: Term): void {
    if (!isStructure(term) || term.args.length === 0 || term.functor === PAIR) return;
    if (!isUnordered(term.functor) && isClosed(term, [])) this.numberOf(term);
    else for (const part of partsOf(term)) this.numberWithin(part);
  }
}

function partsOf(term: Structure): readonly Term[] {
  return boundsOf(term)?.[2] ?? term.args;
}

function isClosed(term: Term, scope: readonly Term[]): boolean {
  if (isBound(term)) return scope.includes(term);
  if (!isStructure(term)) return true;
  const inner = isSet(term) || term.args.length === 0 ? scope : [...scope, ...boundBy(term)];
  return term.args.every((each) => isClosed(each, inner));
}
