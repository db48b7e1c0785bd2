/* A source as a sequence of commands, with Lisp and the answers to menus among them. */
import { type Diagnostic, nearest, ProgramError, throwAll } from "../../kernel/diagnostic.js";
import type { Source, Span } from "../../kernel/source.js";
import { atom, type Term } from "../../logic/term.js";
import { UnfinishedInput } from "../lisp/tokens.js";
import { type Command, COMMANDS } from "./commands.js";
import { type Lexicon, Parser } from "./parser.js";
import { Asked, type Quota } from "./questions.js";
import { Scanner } from "./scanner.js";

const MOST_ERRORS = 20;
const ANSWER = /(\d+|[a-z]|yes|no)[^\S\n]*(?=;|\n|$)/iy;
/** A line such as `On(a, b).`, in which there can be no mistake. Large files are mostly these. */
const PLAIN_FACT =
  /\s*(?!andor|thresh|nexists|with|all|exists)[a-z]\w*\(\w+(?:, ?\w+)*\)\.(?=\r?\n)/iy;

/** For reading a source only to find its mistakes. */
const NO_LEXICON: Lexicon = {
  name: (spelling) => atom(spelling),
  mention: () => undefined,
  wff: () => atom("wff"),
  allowsPredicateVariables: true,
};

export interface Entry {
  readonly command: Command;
  readonly span: Span;
  /** The command's name, the mark that ends its formula, or ^ for Lisp. */
  readonly verb: string;
  readonly terms: readonly Term[];
}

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
    const reader = new ScriptReader(source, isInLisp);
    const errors: Diagnostic[] = [];
    while (errors.length < MOST_ERRORS) {
      try {
        reader.skipPlainFacts();
        if (!reader.next(NO_LEXICON)) break;
      } catch (error) {
        if (!(error instanceof ProgramError)) throw error;
        errors.push(error.diagnostic);
        if (error instanceof UnfinishedInput || !reader.recover(error.diagnostic.span)) break;
      }
    }
    throwAll(errors);
  }

  static isUnfinished(source: Source, isInLisp: boolean): boolean {
    try {
      for (const reader = new ScriptReader(source, isInLisp); reader.next(NO_LEXICON););
      return /\\\s*$/.test(source.text);
    } catch (error) {
      return error instanceof UnfinishedInput || /\\\s*$/.test(source.text);
    }
  }

  /** Takes the next line if it is one of these answers. */
  answer(accepted: readonly string[]): string | undefined {
    const found = this.bareWord();
    if (found === undefined || !accepted.includes(found)) return undefined;
    this.scanner.moveTo(ANSWER.lastIndex);
    return found;
  }

  next(lexicon: Lexicon): Entry | undefined {
    const { scanner } = this;
    const start = scanner.startOfNext();
    if (start >= scanner.source.text.length) return undefined;
    scanner.moveTo(start);
    const parser = new Parser(scanner, lexicon);
    this.verb = "^";
    const command = this.lisp(start) ?? this.strayAnswer() ?? this.command(parser);
    return {
      command,
      span: scanner.span({ start, end: scanner.offset }),
      verb: this.verb,
      terms: parser.outermost,
    };
  }

  private skipPlainFacts(): void {
    const { scanner } = this;
    if (this.isInLisp) return;
    PLAIN_FACT.lastIndex = scanner.offset;
    while (PLAIN_FACT.test(scanner.source.text)) scanner.moveTo(PLAIN_FACT.lastIndex);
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

  private lisp(start: number): Command | undefined {
    const { scanner } = this;
    const ahead = scanner.source.text.slice(start, start + 4);
    const fence = this.isInLisp ? /^(\^\^|end(?=\s|$))/i.exec(ahead) : /^\^\^/.exec(ahead);
    if (fence) {
      this.isInLisp = !this.isInLisp;
      scanner.moveTo(start + fence[0].length);
      return () => undefined;
    }
    if (!this.isInLisp && ahead.startsWith("%"))
      throw new ProgramError("Conatus does not read SNePSUL", {
        span: scanner.span({ start, end: start + 1 }),
        fix: "Write the command in SNePSLOG.",
      });
    if (!this.isInLisp && !ahead.startsWith("^")) return undefined;
    scanner.moveTo(this.isInLisp ? start : start + 1);
    const form = scanner.lispForm();
    return (snepslog) => snepslog.evaluate(form);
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
    if (scanner.takes(".")) return (snepslog) => snepslog.show([snepslog.assert(formula)]);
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
