import { ProgramError, refuseUndecoded } from "../../kernel/diagnostic.js";
import { type Source, type Span, spanText } from "../../kernel/source.js";
import { type Form, readAt } from "../lisp/reader.js";
import { UnfinishedInput } from "../lisp/tokens.js";
import { BARRED, barred, folded, indexOfStray } from "./names.js";

type TokenKind = "name" | "string" | "variable" | "arrow" | "mark" | "newline" | "end";

export interface Token {
  readonly kind: TokenKind;
  /** A logical sign has the text of its ASCII form, if that is a mark or an arrow. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** The signs of printed logic, by the token that each is read as. */
const SIGNS: readonly (readonly [signs: string, kind: TokenKind, text: string])[] = [
  ["¬￢∼", "mark", "~"],
  ["∧⋀", "mark", "∧"],
  ["∨⋁", "mark", "∨"],
  ["∀", "mark", "∀"],
  ["∃", "mark", "∃"],
  ["→⇒⟶⟹⊃", "arrow", "=>"],
  ["↔⇔⟷⟺≡", "arrow", "<=>"],
];
const ALL_SIGNS = SIGNS.map(([signs]) => signs).join("");

/** This takes in more than a name may hold, so that a stray character is refused and not read as a new token. */
const LETTER = String.raw`(?:(?![&<]?=>)[^\s\0-\x1f(){}[\],;:"~!?.|\\‘’“”${ALL_SIGNS}])`;
const NAME = `${LETTER}(?:${LETTER}|\\.(?=${LETTER}))*`;

const TOKENS: readonly (readonly [TokenKind, RegExp])[] = [
  ["name", new RegExp(`(?!(?:[vV]|\\d+)=>)${NAME}`, "y")],
  ["newline", /\n/y],
  ["variable", new RegExp(`\\?${NAME}`, "y")],
  ["mark", /\?\?|[(){}[\],:~!?.]/y],
  ["name", new RegExp(BARRED, "y")],
  ["arrow", /<=>|(?:[&vV]|\d+)?=>/y],
  ["string", /"(?:[^"\\]|\\[^])*"/y],
];
/** A backslash at the end of a line joins the next to it. */
const SPACE = /(?:[^\S\n]+|;.*|\\[^\S\n]*(?:;.*)?\n)*/y;

/** Reads tokens on demand, since Lisp may stand anywhere between commands. */
export class Scanner {
  /** The end of the last token that was taken. */
  offset = 0;
  /** The brackets that are open. Within them a line end is only space. */
  readonly brackets: Token[] = [];
  /** The tokens that have been taken since a new list was put here. */
  taken: Token[] = [];
  private ahead: Token | undefined = undefined;

  constructor(readonly source: Source) {}

  get next(): Token {
    this.ahead ??= this.scan(this.offset);
    while (this.ahead.kind === "newline" && this.brackets.length > 0)
      this.ahead = this.scan(this.ahead.end);
    return this.ahead;
  }

  /** The first token after a place, whichever line it is on. */
  tokenAfter(offset: number): Token {
    let token = this.scan(offset);
    while (token.kind === "newline") token = this.scan(token.end);
    return token;
  }

  moveTo(offset: number): void {
    this.offset = offset;
    this.ahead = undefined;
  }

  take(): Token {
    const token = this.next;
    if (token.kind === "mark" && "({[".includes(token.text)) this.brackets.push(token);
    if (token.kind === "mark" && ")}]".includes(token.text)) this.brackets.pop();
    this.moveTo(token.end);
    this.taken.push(token);
    return token;
  }

  sees(mark: string): boolean {
    return this.next.text === mark;
  }

  takes(mark: string): boolean {
    return this.sees(mark) && this.take() !== undefined;
  }

  expect(mark: string): void {
    if (!this.takes(mark)) throw this.unexpected(mark);
  }

  skipLineEnds(): void {
    while (this.next.kind === "newline") this.take();
  }

  /** Where the next thing that is neither space nor a comment begins. */
  startOfNext(): number {
    let offset = this.skipSpace(this.offset);
    while (this.source.text[offset] === "\n") offset = this.skipSpace(offset + 1);
    return offset;
  }

  /** The rest of the line, without its comment. */
  restOfLine(): string {
    const [text] = /^(?:[^\n;"]|"[^"\n]*")*/.exec(
      this.source.text.slice(this.offset, this.offset + 4096),
    )!;
    this.moveTo(this.offset + text.trimEnd().length);
    return text.trim();
  }

  lispForm(): Form {
    const form = readAt(this.source, this.offset);
    this.moveTo(form.span.end);
    return form;
  }

  span({ start, end }: { start: number; end: number }): Span {
    return { source: this.source, start, end };
  }

  /** A bracket that is never closed is the likelier mistake, and is blamed. */
  unexpected(wanted: string, fix?: string): ProgramError {
    const { next } = this;
    const open = this.brackets.at(-1);
    const isOver =
      next.kind === "end" ||
      (/^[)}\]]$|,/.test(wanted) &&
        ((next.kind === "mark" && /^[.!?]/.test(next.text)) ||
          this.source.text[next.start - 1] === "\n"));
    if (open && isOver) {
      const kind = next.kind === "end" ? UnfinishedInput : ProgramError;
      return new kind(`this ${open.text} is never closed`, { span: this.span(open) });
    }
    const isAtEnd = next.kind === "end" || next.kind === "newline";
    const span = this.span(isAtEnd ? { start: this.offset, end: this.offset + 1 } : next);
    return new ProgramError(
      `${wanted} should come here${isAtEnd ? "" : `, not ${spanText(span)}`}`,
      {
        span,
        fix,
      },
    );
  }

  private skipSpace(offset: number): number {
    SPACE.lastIndex = offset;
    SPACE.test(this.source.text);
    return SPACE.lastIndex;
  }

  private refuseStray({ kind, text, start }: Token): void {
    const from = kind === "variable" ? 1 : 0;
    const at = text.startsWith("|") ? -1 : indexOfStray(text.slice(from));
    if (at < 0) return;
    const code = text.codePointAt(from + at)!;
    const character = String.fromCodePoint(code);
    const shown = /\p{C}/u.test(character)
      ? `the invisible character U+${code.toString(16).toUpperCase().padStart(4, "0")}`
      : character;
    const place = start + from + at;
    throw new ProgramError(`${shown} cannot ${at === 0 ? "begin" : "be part of"} a name`, {
      span: this.span({ start: place, end: place + character.length }),
      fix: `The connectives are ~, and, or, => and <=>. If it is meant as a name, write ${barred(folded(text.slice(from)))}.`,
    });
  }

  private scan(offset: number): Token {
    const { text } = this.source;
    // Most tokens are a bracket or a comma, straight after the last.
    const first = text[offset];
    if (first === "(" || first === ")" || first === ",")
      return { kind: "mark", text: first, start: offset, end: offset + 1 };
    const start = this.skipSpace(offset);
    if (start >= text.length) return { kind: "end", text: "", start, end: start };
    for (const [kind, pattern] of TOKENS) {
      pattern.lastIndex = start;
      if (!pattern.test(text)) continue;
      const token = {
        kind,
        text: text.slice(start, pattern.lastIndex),
        start,
        end: pattern.lastIndex,
      };
      if (this.source.isUndecoded) refuseUndecoded(this.span(token));
      if (kind === "name" || kind === "variable") this.refuseStray(token);
      return token;
    }

    const character = text[start]!;
    const sign = SIGNS.find(([signs]) => signs.includes(character));
    if (sign) return { kind: sign[1], text: sign[2], start, end: start + 1 };
    const span = this.span({ start, end: start + 1 });
    if (character === '"') throw new UnfinishedInput("this string is never closed", { span });
    if (character < " ")
      throw new ProgramError(
        `this control character, code ${character.charCodeAt(0)}, is out of place`,
        {
          span,
          fix: "Text that is copied from a terminal may have colour codes in it. Take them out.",
        },
      );
    const fix = "‘’“”".includes(character)
      ? 'Write a plain ". Word processors and PDF files put in curly quotes.'
      : undefined;
    throw new ProgramError(`this ${character} is out of place`, { span, fix });
  }
}
