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
import { TermMap } from "../../logic/term-map.js";
import { atom, isStructure, type Structure, type Term } from "../../logic/term.js";

export interface TransformerName {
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

export class Vocabulary {
  /** Those that have been written with `()`. */
  readonly propositional = new Set<Term>();
  private readonly spellings = new Map<string, string>();
  private readonly numbers = new TermMap<number>();
  private readonly terms: Structure[] = [];

  name(spelling: string, arity?: number): Structure {
    const folded = spelling.toLowerCase().normalize();
    const name = (arity === 2 && transformerName(spelling)?.name) || folded;
    if (!this.spellings.has(name)) this.spellings.set(name, spelling);
    if (arity === 0) this.propositional.add(atom(name));
    return atom(name);
  }

  spelling(name: string): string | undefined {
    return this.spellings.get(name);
  }

  wff(number: number): Structure | undefined {
    return this.terms[number - 1];
  }

  /** Every closed term, oldest first. */
  all(): Structure[] {
    return this.terms.filter((each, at) => this.numbers.get(each) === at + 1);
  }

  /** In SNePS a quantified formula is a new term each time it is written, so it takes a further number. */
  mention(term: Structure): void {
    const isQuantified =
      term.functor === ALL || term.functor === EXISTS || term.functor === NEXISTS;
    if (isQuantified && this.numbers.has(term)) this.terms.push(term);
    else this.numberOf(term);
  }

  /** A closed term's number. A new one is numbered after its closed parts. */
  numberOf(term: Structure): number {
    let number = this.numbers.get(term);
    if (number !== undefined) return number;
    for (const part of partsOf(term)) this.numberWithin(part);
    this.numbers.insert(term, (number = this.terms.push(term)));
    return number;
  }

  /** Zero if it has none. */
  rankOf(term: Term): number {
    return this.numbers.get(term) ?? 0;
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
