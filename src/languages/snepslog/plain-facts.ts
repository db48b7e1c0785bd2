/*
 * Large files are mostly ground facts such as `On(a, top(b)).`, whose tokens and commands would take far more time
 * and memory than their beliefs. This reads them straight into terms, and notes what the full parser would tell a
 * lexicon. It reports no mistakes: whatever is not plainly a fact, it leaves to that parser.
 */
import { mindMemory } from "../../kernel/memory.js";
import type { Source, Span } from "../../kernel/source.js";
import { denial } from "../../logic/formula.js";
import { atom, functor, Structure, type Term } from "../../logic/term.js";
import { BARRED, isPlainName, NUMBER, unquoted } from "./names.js";
import type { Lexicon } from "./parser.js";
import { nameSpelt, transformerName } from "./vocabulary.js";

const DEEPEST = 50;

const SPACE = /(?:\s+|;.*)*/y;
const WORD = new RegExp(String.raw`[^\s(){}[\],;:"~!?|\\=<&]+|${BARRED}`, "y");
const STRING = /"(?:[^"\\]|\\[^])*"/y;
const END_OF_LINE = /[^\S\n]*(?:;.*)?(?:\n|$)/y;
/** With a parenthesis after it, each of these may begin something other than a predication. */
const KEYWORD = /^(?:andor|thresh|nexists|withsome|withall|all|exists)$/i;

const [NEWLINE, BLANK, QUOTE, OPEN, CLOSE, COMMA, STOP, SEMICOLON, TILDE] = [
  10, 32, 34, 40, 41, 44, 46, 59, 126,
];

/** A name as it is spelt. It is a predicate's if it has an arity. */
class Name {
  readonly atom: Structure;
  /** The same spelling as a predicate, by arity; null where that is not plain. */
  predicates: (Name | null | undefined)[] | undefined = undefined;

  constructor(
    readonly spelling: string,
    readonly arity: number | undefined,
  ) {
    this.atom = atom(nameSpelt(spelling, arity));
  }
}

/** The plain facts of one source, numbered from 0 in written order. */
export class PlainFacts {
  readonly terms: Structure[] = [];
  /** For each fact: where the command before it ends, where it starts and ends, and where its mentions end. */
  private readonly places: number[] = [];
  private readonly mentions: (Name | Structure)[] = [];
  private readonly words = new Map<string, Name | number>();
  private readonly text: string;
  /** The fact that is likeliest to be sought next. */
  private expected = 0;
  /** While a fact is read: the place in the text, and the arguments of the terms that are open. */
  private at = 0;
  private readonly args: Term[] = [];

  constructor(private readonly source: Source) {
    this.text = source.text;
  }

  /** Reads those that come one after another from the end of a command. Returns where the last ends. */
  readFrom(offset: number): number {
    const { mentions, places } = this;
    while (!this.source.isUndecoded) {
      const mentioned = mentions.length;
      this.at = offset;
      this.peek();
      const start = this.at;
      const fact = this.fact();
      if (fact === undefined) {
        mentions.length = mentioned;
        break;
      }
      mindMemory();
      this.terms.push(fact);
      places.push(offset, start, (offset = this.at), mentions.length);
    }
    return offset;
  }

  /** The fact that comes next after a command that ends here; -1 if none does. */
  after(offset: number): number {
    const { places } = this;
    let [low, high] = [this.expected, this.terms.length];
    if (low >= high || places[4 * low] !== offset)
      for (low = 0; low < high;) {
        const middle = (low + high) >> 1;
        if (places[4 * middle]! < offset) low = middle + 1;
        else high = middle;
      }
    this.expected = low + 1;
    return places[4 * low] === offset ? low : -1;
  }

  /** Where the facts that come one after another from the end of a command end. */
  endOfRun(offset: number): number {
    for (let fact; (fact = this.after(offset)) >= 0;) offset = this.places[4 * fact + 2]!;
    return offset;
  }

  spanOf(fact: number): Span {
    return {
      source: this.source,
      start: this.places[4 * fact + 1]!,
      end: this.places[4 * fact + 2]!,
    };
  }

  /** Tells a lexicon what reading the fact with it would have. */
  mentionAll(fact: number, lexicon: Pick<Lexicon, "name" | "mention">): void {
    const { places, mentions } = this;
    for (let at = fact === 0 ? 0 : places[4 * fact - 1]!; at < places[4 * fact + 3]!; at++) {
      const each = mentions[at]!;
      if (each instanceof Name) lexicon.name(each.spelling, each.arity);
      else lexicon.mention(each);
    }
  }

  /** This and the methods below read what is at `at` and move past it, or else return undefined. */
  private fact(): Structure | undefined {
    const { text } = this;
    const isNegative = text.charCodeAt(this.at) === TILDE;
    if (isNegative) this.at++;
    const name = this.word();
    // With a space after it, the name may be a command's.
    if (!(name instanceof Name) || text.charCodeAt(this.at) !== OPEN) return undefined;
    let fact = this.predication(name, 0, 0);
    while (text.charCodeAt(this.at) === BLANK) this.at++;
    if (fact === undefined || text.charCodeAt(this.at++) !== STOP) return undefined;
    END_OF_LINE.lastIndex = this.at;
    if (text.charCodeAt(this.at) !== NEWLINE && !END_OF_LINE.test(text)) return undefined;
    if (isNegative) this.mentions.push((fact = denial(fact) as Structure));
    return fact;
  }

  /** `from` is where its arguments may be kept. */
  private predication(name: Name, depth: number, from: number): Structure | undefined {
    let count = 0;
    do {
      this.at++;
      const argument = depth < DEEPEST ? this.argument(depth, from + count) : undefined;
      if (argument === undefined) return undefined;
      this.args[from + count++] = argument;
    } while (this.peek() === COMMA);
    if (this.text.charCodeAt(this.at++) !== CLOSE) return undefined;
    const predicate = ((name.predicates ??= [])[count] ??= predicateSpelt(name.spelling, count));
    if (predicate === null) return undefined;
    const named = predicate.atom.functor;
    const head = named.namesakes![count] ?? functor(named.name, count);
    const term = new Structure(head, this.args.slice(from, from + count), undefined, true);
    this.mentions.push(predicate, term);
    return term;
  }

  private argument(depth: number, from: number): Term | undefined {
    if (this.peek() === QUOTE) {
      const written = this.take(STRING);
      return written && unquoted(written);
    }
    const word = this.word();
    if (typeof word !== "object") return word;
    if (this.peek() === OPEN) return this.predication(word, depth + 1, from);
    this.mentions.push(word);
    return word.atom;
  }

  private word(): Name | number | undefined {
    const written = this.take(WORD);
    if (written === undefined) return undefined;
    let word = this.words.get(written);
    if (word !== undefined) return word;
    if (written.startsWith("|") || isPlainName(written)) word = new Name(written, undefined);
    else if (NUMBER.test(written)) word = Number(written);
    if (word !== undefined) this.words.set(written, word);
    return word;
  }

  private take(pattern: RegExp): string | undefined {
    const { text, at } = this;
    pattern.lastIndex = at;
    return pattern.test(text) ? text.slice(at, (this.at = pattern.lastIndex)) : undefined;
  }

  /** Moves past space and comments, and returns the code of the next character. */
  private peek(): number {
    const { text } = this;
    let code = text.charCodeAt(this.at);
    while (code === BLANK || code === NEWLINE) code = text.charCodeAt(++this.at);
    if (code > BLANK && code !== SEMICOLON && code <= TILDE) return code;
    this.take(SPACE);
    return text.charCodeAt(this.at);
  }
}

function predicateSpelt(spelling: string, arity: number): Name | null {
  const isSpecial = KEYWORD.test(spelling) || (arity === 2 && transformerName(spelling));
  return isSpecial ? null : new Name(spelling, arity);
}
