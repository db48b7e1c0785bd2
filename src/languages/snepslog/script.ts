/* A source as a sequence of commands, with Lisp and the answers to menus among them. */
import { inBulk } from "../../kernel/bulk.js";
import { type Diagnostic, nearest, ProgramError, throwAll } from "../../kernel/diagnostic.js";
import type { Source, Span } from "../../kernel/source.js";
import { atom, Structure, type Term } from "../../logic/term.js";
import { mistakesOf, oncePerSource, refuseErrors } from "../../program/parsing.js";
import type { Program } from "../../program/program.js";
import { copyForm } from "../lisp/program.js";
import type { Form } from "../lisp/reader.js";
import { UnfinishedInput } from "../lisp/tokens.js";
import { type Command, COMMANDS } from "./commands.js";
import { type Lexicon, Parser } from "./parser.js";
import { PlainFacts } from "./plain-facts.js";
import { Asked, type Quota } from "./questions.js";
import { Scanner, type Token } from "./scanner.js";
import { nameSpelt } from "./vocabulary.js";

const MOST_ERRORS = 20;
const ANSWER = /(\d+|[a-z]|yes|no)[^\S\n]*(?=;|\n|$)/iy;

/** In characters. Of a larger source only the plain facts are kept, since its commands would take more memory than its beliefs. */
const LARGEST_KEPT = 100_000;
const LONG_RUN = 10_000;

/** What a knowledge base is told as a command is read: a name as it is spelt, or a closed term. */
type Mention = Structure | readonly [spelling: string, arity: number | undefined];

export interface Entry {
  readonly command: Command;
  readonly span: Span;
  /** The command's name, the mark that ends its formula, ^ for Lisp, or ^^ where Lisp begins or ends. */
  readonly verb: string;
  readonly terms: readonly Term[];
  readonly tokens: readonly Token[];
  readonly lisp: Form | undefined;
}

/** A command as it is read with no knowledge base. */
export interface WrittenEntry extends Entry {
  readonly mentions: readonly Mention[];
  /** Whether it must be read again to be run, since what it means depends on the numbers of wffs or on the mode. */
  readonly isContextual: boolean;
  /** Whether it begins between one `^^` and the next. */
  readonly isInLisp: boolean;
}

interface Script extends Program<WrittenEntry> {
  readonly byStart: ReadonlyMap<number, WrittenEntry>;
}

/** A command that has a mistake is among the items, with the tokens that come before that. */
export const readScript = oncePerSource((source): Script => {
  const diagnostics: Diagnostic[] = [];
  const items = [...new ScriptReader(source).entries(diagnostics)];
  const byStart = new Map(items.map((each) => [each.span.start, each]));
  return { source, items, diagnostics, byStart };
});

export function isLarge({ text }: Source): boolean {
  return text.length > LARGEST_KEPT;
}

/** What is kept of a large source. */
export const readLarge = oncePerSource((source) => {
  const facts = new PlainFacts(source);
  const diagnostics: Diagnostic[] = [];
  const entries = new ScriptReader(source).entries(diagnostics, (end) => facts.readFrom(end));
  inBulk(isLarge(source), () => {
    while (!entries.next().done);
  });
  return { facts, diagnostics };
});

/** Tells a lexicon what reading the command with it would have. */
export function mentionAll(
  { mentions }: WrittenEntry,
  lexicon: Pick<Lexicon, "name" | "mention">,
): void {
  for (const each of mentions)
    if (each instanceof Structure) lexicon.mention(each);
    else lexicon.name(...each);
}

/** Stands in for a knowledge base while one command is read. */
class NotingLexicon implements Lexicon {
  readonly mentions: Mention[] = [];
  isContextual = false;

  get allowsPredicateVariables(): boolean {
    return (this.isContextual = true);
  }

  name(spelling: string, arity?: number): Structure {
    this.mentions.push([spelling, arity]);
    return atom(nameSpelt(spelling, arity));
  }

  mention(term: Structure): void {
    this.mentions.push(term);
  }

  wff(): Term {
    this.isContextual = true;
    return 0;
  }
}

/** A place in a source, from which its commands are taken in turn. */
export class ScriptReader {
  private readonly scanner: Scanner;
  private verb = "";

  constructor(
    source: Source,
    /** Whether it is between one `^^` and the next. */
    public isInLisp = false,
  ) {
    this.scanner = new Scanner(source);
  }

  /** Throws all the source's syntax errors together. */
  static check(source: Source, isInLisp = false): void {
    if (!isInLisp)
      return void refuseErrors(isLarge(source) ? readLarge(source) : readScript(source));
    const errors: Diagnostic[] = [];
    const entries = new ScriptReader(source, isInLisp).entries(errors);
    while (!entries.next().done);
    throwAll(errors);
  }

  static isUnfinished(source: Source, isInLisp: boolean): boolean {
    try {
      for (const reader = new ScriptReader(source, isInLisp); reader.read(new NotingLexicon()););
      return /\\\s*$/.test(source.text);
    } catch (error) {
      return error instanceof UnfinishedInput || /\\\s*$/.test(source.text);
    }
  }

  /** Reads the rest with no knowledge base, and adds its mistakes to `errors`. From the end of each command, it goes on where `skip` says. */
  *entries(errors: Diagnostic[], skip?: (end: number) => number): Generator<WrittenEntry> {
    const { scanner } = this;
    for (let canGoOn = true; canGoOn && errors.length < MOST_ERRORS;) {
      if (skip && !this.isInLisp) scanner.moveTo(skip(scanner.offset));
      const [lexicon, start, { isInLisp }] = [new NotingLexicon(), scanner.startOfNext(), this];
      let entry: Entry | undefined;
      try {
        entry = this.read(lexicon);
      } catch (error) {
        const [mistake] = mistakesOf(error) as [Diagnostic];
        errors.push(mistake);
        entry = this.entryFrom(start, () => throwAll([mistake]), []);
        canGoOn = !(error instanceof UnfinishedInput) && this.recover(mistake.span);
      }
      if (!entry) return;
      // Spreading the entry is slow enough to show in the time that a file of facts takes.
      const { command, span, verb, terms, tokens, lisp } = entry;
      const { mentions, isContextual } = lexicon;
      yield { command, span, verb, terms, tokens, lisp, mentions, isContextual, isInLisp };
    }
  }

  /** Takes the next line if it is one of these answers. */
  answer(accepted: readonly string[]): string | undefined {
    const found = this.bareWord();
    if (found === undefined || !accepted.includes(found)) return undefined;
    this.scanner.moveTo(ANSWER.lastIndex);
    return found;
  }

  /** The next command, whose names and terms the lexicon has been told of. */
  next(lexicon: Lexicon): Pick<Entry, "command" | "span"> | undefined {
    const { scanner } = this;
    if (isLarge(scanner.source)) {
      let fact: Pick<Entry, "command" | "span"> | undefined;
      this.takeFacts(lexicon, (term, span) => ((fact = { command: assertion(term), span }), false));
      return fact ?? this.read(lexicon);
    }
    const known = readScript(scanner.source).byStart.get(scanner.startOfNext());
    if (!known || known.isContextual || known.isInLisp !== this.isInLisp) return this.read(lexicon);
    mentionAll(known, lexicon);
    scanner.moveTo(known.span.end);
    if (known.verb === "^^") this.isInLisp = !this.isInLisp;
    return known;
  }

  /** Where the next command is written. Of a large source, only its first character is known. */
  get nextSpan(): Span | undefined {
    const { source } = this.scanner;
    const start = this.scanner.startOfNext();
    if (start >= source.text.length) return undefined;
    const known = isLarge(source) ? undefined : readScript(source).byStart.get(start);
    return known?.span ?? { source, start, end: start + 1 };
  }

  /** Whether many plain facts come next. */
  get isAtLongRun(): boolean {
    const { source, offset } = this.scanner;
    return (
      !this.isInLisp &&
      isLarge(source) &&
      readLarge(source).facts.endOfRun(offset, offset + LONG_RUN) >= offset + LONG_RUN
    );
  }

  /** Takes the plain facts that come next in a large source, for as long as `assert` returns true. */
  takeFacts(lexicon: Lexicon, assert: (fact: Structure, span: Span) => boolean): void {
    const { scanner } = this;
    if (this.isInLisp || !isLarge(scanner.source)) return;
    const { facts } = readLarge(scanner.source);
    for (let at = facts.after(scanner.offset); at >= 0; at = facts.after(scanner.offset)) {
      const span = facts.spanOf(at);
      facts.mentionAll(at, lexicon);
      scanner.moveTo(span.end);
      if (!assert(facts.terms[at]!, span)) return;
    }
  }

  private read(lexicon: Lexicon): Entry | undefined {
    const { scanner } = this;
    const start = scanner.startOfNext();
    if (start >= scanner.source.text.length) return undefined;
    scanner.moveTo(start);
    scanner.taken = [];
    this.verb = "^";
    const lisp = this.lisp(start);
    if (lisp === "fence") return this.entryFrom(start, () => undefined, []);
    if (lisp)
      return this.entryFrom(start, (snepslog) => snepslog.evaluate(copyForm(lisp)), [], lisp);
    const parser = new Parser(scanner, lexicon);
    return this.entryFrom(start, this.strayAnswer() ?? this.command(parser), parser.outermost);
  }

  private entryFrom(start: number, command: Command, terms: readonly Term[], lisp?: Form): Entry {
    const { scanner, verb } = this;
    const span = scanner.span({ start, end: scanner.offset });
    return { command, span, verb, terms, tokens: scanner.taken, lisp };
  }

  private bareWord(): string | undefined {
    ANSWER.lastIndex = this.scanner.startOfNext();
    return ANSWER.exec(this.scanner.source.text)?.[1]!.toLowerCase();
  }

  private strayAnswer(): Command | undefined {
    const found = this.bareWord();
    if (found === undefined) return undefined;
    this.scanner.moveTo(ANSWER.lastIndex);
    return (snepslog) => snepslog.warn(`no menu is waiting for the answer ${found}`);
  }

  private lisp(start: number): Form | "fence" | undefined {
    const { scanner } = this;
    const ahead = scanner.source.text.slice(start, start + 4);
    const fence = this.isInLisp ? /^(\^\^|end(?=\s|$))/i.exec(ahead) : /^\^\^/.exec(ahead);
    if (fence) {
      this.isInLisp = !this.isInLisp;
      scanner.moveTo(start + fence[0].length);
      this.verb = "^^";
      return "fence";
    }
    if (!this.isInLisp && ahead.startsWith("%"))
      throw new ProgramError("Conatus does not read SNePSUL", {
        span: scanner.span({ start, end: start + 1 }),
        fix: "Write the command in SNePSLOG.",
      });
    if (!this.isInLisp && !ahead.startsWith("^")) return undefined;
    scanner.moveTo(this.isInLisp ? start : start + 1);
    return scanner.lispForm();
  }

  private command(parser: Parser): Command {
    const { scanner } = this;
    const { kind, text, end } = scanner.next;
    const following = scanner.source.text[end];
    const name =
      text.toLowerCase() + (text.toLowerCase() === "activate" && following === "!" ? "!" : "");
    const syntax = kind === "name" && following !== "(" ? COMMANDS.get(name) : undefined;
    this.verb = name;
    if (syntax) scanner.moveTo(end + name.length - text.length);
    const command = syntax ? syntax(parser) : this.wffCommand(parser);
    if (syntax) scanner.takes(".");
    if (scanner.next.kind !== "newline" && scanner.next.kind !== "end")
      throw scanner.unexpected("the end of the line");
    return command;
  }

  private wffCommand(parser: Parser): Command {
    const { scanner } = this;
    const first = scanner.next;
    const formula = parser.formula();
    if (scanner.offset === first.end && !/^wff\d+$/i.test(first.text)) {
      const example = /^\p{L}[\p{L}\d_-]*$/u.test(first.text) ? first.text : "Rain";
      const guess = nearest(first.text.toLowerCase(), COMMANDS.keys());
      throw new ProgramError(`${first.text} is neither a command nor a formula`, {
        span: scanner.span(first),
        fix: guess
          ? `Did you mean ${guess}?`
          : `A proposition needs parentheses, as in ${example}().`,
      });
    }
    return this.terminated(parser, formula);
  }

  private terminated(parser: Parser, formula: ReturnType<Parser["formula"]>): Command {
    const { scanner } = this;
    this.verb = scanner.next.text;
    if (scanner.takes(".")) return assertion(formula);
    if (scanner.takes("!")) return (snepslog) => snepslog.inferForward([snepslog.assert(formula)]);
    if (scanner.takes("??")) return (snepslog) => snepslog.lookUp(formula);
    if (!scanner.takes("?"))
      throw scanner.unexpected(
        ". ! ? or ??",
        "End with . to assert, ! to assert and infer, ? to ask, or ?? to look up.",
      );
    let quota: Quota | undefined;
    if (scanner.takes("(")) {
      const first = parser.wholeNumber();
      scanner.takes(",");
      quota = scanner.sees(")") ? [first] : [first, parser.wholeNumber()];
      scanner.expect(")");
    }
    return (snepslog) =>
      snepslog.ask(
        new Asked(formula, parser.variables, snepslog.isContradictory ? "positive" : "both", quota),
        "instances",
      );
  }

  /** Moves to the next line that is not indented. Returns whether there is one. */
  private recover(span: Span | undefined): boolean {
    const { scanner } = this;
    const lineStart = /\n(?=\S)/g;
    lineStart.lastIndex = Math.max(
      span?.start ?? 0,
      scanner.brackets.length > 0 ? 0 : scanner.offset,
    );
    const found = lineStart.exec(scanner.source.text);
    scanner.brackets.length = 0;
    if (found) scanner.moveTo(found.index + 1);
    return found !== null;
  }
}

function assertion(formula: Term): Command {
  return (snepslog) => snepslog.show([snepslog.assert(formula)]);
}
