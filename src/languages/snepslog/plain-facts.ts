/*
 * Large files are mostly ground facts such as `On(a, top(b)).`, whose tokens and commands would take far more time
 * and memory than their beliefs. This reads them straight into terms, and notes what the full parser would tell a
 * lexicon. It reports no mistakes: whatever is not plainly a fact, it leaves to that parser.
 */
import { mindMemory } from "../../kernel/memory.js";
import type { Source, Span } from "../../kernel/source.js";
import { denial } from "../../logic/formula.js";
import { functor, type Functor, Structure, type Term } from "../../logic/term.js";
import {
  BLANK,
  CLOSE,
  COMMA,
  FactScanner,
  NEWLINE,
  OPEN,
  QUOTE,
  STOP,
  TILDE,
} from "../../program/fact-scanner.js";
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

const SEMICOLON = 59;

/** A name as it is spelt. It is a predicate's if it has an arity. */
class Name {
  readonly functor: Functor;
  /** The latest run of facts that has mentioned it. */
  run = 0;
  private predicates: Map<number, Name | null> | undefined = undefined;

  constructor(
    readonly spelling: string,
    readonly arity: number | undefined,
  ) {
    this.functor = functor(nameSpelt(spelling, arity), arity ?? 0);
  }

  /** The same spelling as a predicate; null if that is not plain. */
  asPredicate(arity: number): Name | null {
    let predicate = this.predicates?.get(arity);
    if (predicate !== undefined) return predicate;
    const isSpecial =
      KEYWORD.test(this.spelling) || (arity === 2 && transformerName(this.spelling));
    predicate = isSpecial ? null : new Name(this.spelling, arity);
    (this.predicates ??= new Map()).set(arity, predicate);
    return predicate;
  }
}

/** The plain facts of one source, numbered from 0 in written order. */
export class PlainFacts extends FactScanner<Name | number> {
  readonly terms: Structure[] = [];
  /** For each fact: where the command before it ends, where it starts and ends, and where its mentions end. */
  private readonly places: number[] = [];
  private readonly mentions: (Name | Structure)[] = [];
  private readonly words = new Map<string, Name | number>();
  /** The fact that was sought last. It, or the next, is the likeliest to be sought now. */
  private expected = 0;
  private runCount = 0;
  /** While a fact is read: the arguments of the terms that are open. */
  private readonly args: Term[] = [];

  constructor(private readonly source: Source) {
    super(source.text, SPACE, SEMICOLON);
  }

  /** Reads those that come one after another from the end of a command. Returns where the last ends. */
  readFrom(offset: number): number {
    const { mentions, places } = this;
    this.runCount++;
    while (!this.source.isUndecoded) {
      const mentioned = mentions.length;
      this.at = offset;
      this.peek();
      const start = this.at;
      const fact = this.flat() ?? this.fact();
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
    if (low < high && places[4 * low]! < offset) low++;
    if (low >= high || places[4 * low] !== offset)
      for (low = 0; low < high;) {
        const middle = (low + high) >> 1;
        if (places[4 * middle]! < offset) low = middle + 1;
        else high = middle;
      }
    this.expected = low;
    return places[4 * low] === offset ? low : -1;
  }

  /** Where the facts that come one after another from the end of a command end. It looks no further than `limit`. */
  endOfRun(offset: number, limit = Infinity): number {
    for (let fact; offset < limit && (fact = this.after(offset)) >= 0;)
      offset = this.places[4 * fact + 2]!;
    return offset;
  }

  spanOf(fact: number): Span {
    return {
      source: this.source,
      start: this.places[4 * fact + 1]!,
      end: this.places[4 * fact + 2]!,
    };
  }

  /** Tells a lexicon what reading the fact with it would have, but for the names that earlier facts of its run have told. */
  mentionAll(fact: number, lexicon: Pick<Lexicon, "name" | "mention">): void {
    const { places, mentions } = this;
    for (let at = fact === 0 ? 0 : places[4 * fact - 1]!; at < places[4 * fact + 3]!; at++) {
      const each = mentions[at]!;
      if (each instanceof Name) lexicon.name(each.spelling, each.arity);
      else lexicon.mention(each);
    }
  }

  protected wordSpelt(spelling: string): Name | number | undefined {
    if (spelling.startsWith("|") || isPlainName(spelling)) return new Name(spelling, undefined);
    return NUMBER.test(spelling) ? Number(spelling) : undefined;
  }

  /** This and the methods below read what is at `at` and move past it, or else return undefined. */
  private flat(): Structure | undefined {
    const { at: start, flatWords, args } = this;
    const count = this.flatFact();
    const name = flatWords[0];
    const predicate = count > 0 && typeof name === "object" ? name.asPredicate(count) : null;
    if (predicate === null) return void (this.at = start);
    for (let at = 0; at < count; at++) {
      const word = flatWords[at + 1]!;
      args[at] = typeof word === "number" ? word : this.mention(word);
    }
    return this.applied(predicate, 0, count);
  }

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
    const predicate = name.asPredicate(count);
    return predicate === null ? undefined : this.applied(predicate, from, count);
  }

  private applied(predicate: Name, from: number, count: number): Structure {
    this.mention(predicate);
    const term = new Structure(
      predicate.functor,
      this.args.slice(from, from + count),
      undefined,
      true,
    );
    this.mentions.push(term);
    return term;
  }

  /** To tell a lexicon of a name again does nothing, so within a run it is noted once. */
  private mention(name: Name): Term {
    if (name.run !== this.runCount) this.mentions.push(name);
    name.run = this.runCount;
    return name.functor.atom!;
  }

  private argument(depth: number, from: number): Term | undefined {
    if (this.peek() === QUOTE) {
      const written = this.take(STRING);
      return written && unquoted(written);
    }
    const word = this.word();
    if (typeof word !== "object") return word;
    if (this.peek() === OPEN) return this.predication(word, depth + 1, from);
    return this.mention(word);
  }

  private word(): Name | number | undefined {
    const written = this.take(WORD);
    if (written === undefined) return undefined;
    let word = this.words.get(written);
    if (word !== undefined) return word;
    word = this.wordSpelt(written);
    if (word !== undefined) this.words.set(written, word);
    return word;
  }
}
