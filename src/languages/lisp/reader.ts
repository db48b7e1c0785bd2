import { ProgramError } from "../../kernel/diagnostic.js";
import type { Source, Span } from "../../kernel/source.js";
import { atom } from "../../logic/term.js";
import { checkParentheses } from "./parentheses.js";
import { CHARACTER_NAMES } from "./printer.js";
import { PACKAGE_PREFIX, type Token, tokenize, UnfinishedInput } from "./tokens.js";
import {
  Character,
  Cons,
  Float,
  intern,
  isSymbol,
  LispArray,
  type Value,
  WrittenCons,
} from "./values.js";

export interface Form {
  readonly value: Value;
  readonly span: Span;
}

/** How deeply lists may nest, as written and as handed to the agent. */
export const NESTING_LIMIT = 200;

/** Worlds were written for Allegro, whose WHILE and SPLIT-REGEXP are here too. */
const FEATURES = ["conatus", "common-lisp", "ansi-cl", "allegro"];

const PREFIXES: Readonly<Record<string, string>> = {
  "'": "quote",
  "#'": "function",
  "`": "quasiquote",
  ",": "unquote",
  ",@": "unquote-splicing",
};

/** Reads a whole source, so that a mistake anywhere in it is found before any of it runs. */
export function readAll(source: Source): Form[] {
  const tokens = tokenize(source);
  checkParentheses(tokens);
  return readTokens(tokens);
}

/** Their parentheses must be balanced. */
export function readTokens(tokens: readonly Token[]): Form[] {
  const reader = new Reader(tokens);
  const forms: Form[] = [];
  while (reader.upcoming(0)) forms.push(reader.read(0));
  return forms;
}

/** Reads the one form that begins at an offset, in a source that goes on in another language. */
export function readAt(source: Source, offset: number): Form {
  let depth = 0;
  const tokens = tokenize(source, offset, ({ kind }) => {
    depth += kind === "open" ? 1 : kind === "close" ? -1 : 0;
    return depth <= 0 && kind !== "prefix";
  });
  const span = tokens[0]?.span ?? { source, start: offset, end: offset };
  if (depth > 0) throw new UnfinishedInput("this ( is never closed", { span });
  if (tokens.length === 0) throw new UnfinishedInput("a Lisp form should come here", { span });
  return new Reader(tokens).read(0);
}

/** Whether the text ends inside a form, so that a prompt should read another line. */
export function isUnfinished(source: Source): boolean {
  try {
    const tokens = tokenize(source);
    let depth = 0;
    for (const { kind } of tokens) {
      if (kind === "open") depth++;
      if (kind === "close" && --depth < 0) return false;
    }
    return depth > 0 || tokens.at(-1)?.kind === "prefix";
  } catch (error) {
    if (!(error instanceof ProgramError)) throw error;
    return error instanceof UnfinishedInput;
  }
}

class Reader {
  private at = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  /** The next token, once the forms that `#+` and `#-` leave out have been passed over. */
  upcoming(depth: number): Token | undefined {
    for (;;) {
      const token = this.tokens[this.at];
      if (token?.text !== "#+" && token?.text !== "#-") return token;
      if (depth > NESTING_LIMIT) throw tooDeep(token);
      this.at++;
      const isKept = hasFeature(this.readAfter(token, depth).value) === (token.text === "#+");
      if (isKept) this.expectAfter(token, depth);
      else this.readAfter(token, depth);
    }
  }

  read(depth: number): Form {
    this.upcoming(depth);
    const token = this.tokens[this.at++]!;
    const { kind, text, span } = token;
    if (depth > NESTING_LIMIT) throw tooDeep(token);
    if (kind === "open") return this.readList(token, depth);
    if (kind === "prefix") return this.readPrefixed(token, depth);
    if (kind === "string") return { value: text.slice(1, -1).replace(/\\([^])/g, "$1"), span };
    if (kind === "character") return { value: readCharacter(token), span };
    if (kind === "close" || text === ".")
      throw new ProgramError(`this ${text} is out of place`, { span });
    return { value: readWord(token), span };
  }

  private expectAfter({ text, span }: Token, depth: number): void {
    const next = this.upcoming(depth + 1);
    if (!next || next.kind === "close")
      throw new ProgramError(`nothing follows this ${text}`, { span });
  }

  private readAfter(mark: Token, depth: number): Form {
    this.expectAfter(mark, depth);
    return this.read(depth + 1);
  }

  private readPrefixed(mark: Token, depth: number): Form {
    const { text, span } = mark;
    const operand = this.readAfter(mark, depth);
    const operator = { value: atom(PREFIXES[text]!), span };
    return listForm([operator, operand], null, { ...span, end: operand.span.end });
  }

  private readList(open: Token, depth: number): Form {
    const forms: Form[] = [];
    let tail: Value = null;
    while (this.upcoming(depth)!.kind !== "close") {
      if (this.tokens[this.at]!.text === "." && forms.length > 0) {
        const dot = this.tokens[this.at++]!;
        tail = this.read(depth + 1).value;
        if (this.upcoming(depth)!.kind === "close") break;
        throw new ProgramError("only one item may follow a dot", { span: dot.span });
      }
      forms.push(this.read(depth + 1));
    }
    const span = { ...open.span, end: this.tokens[this.at++]!.span.end };
    if (open.text === "(") return listForm(forms, tail, span);
    const items = forms.map((form) => form.value);
    return { value: new LispArray([items.length], items), span };
  }
}

function tooDeep({ span }: Token): ProgramError {
  return new ProgramError(`lists are nested more than ${NESTING_LIMIT} deep`, { span });
}

function hasFeature(expression: Value): boolean {
  const nameOf = (value: Value): string =>
    isSymbol(value) ? value.functor.name.replace(/^:/, "") : "";
  if (!(expression instanceof Cons)) return FEATURES.includes(nameOf(expression));
  const operands: boolean[] = [];
  for (let rest = expression.cdr; rest instanceof Cons; rest = rest.cdr)
    operands.push(hasFeature(rest.car));
  const operator = nameOf(expression.car);
  if (operator === "and") return operands.every(Boolean);
  return operands.some(Boolean) !== (operator === "not");
}

function listForm(forms: readonly Form[], tail: Value, span: Span): Form {
  let value = tail;
  for (const form of forms.toReversed()) {
    const cell = new WrittenCons(form.value, form.span);
    cell.cdr = value;
    value = cell;
  }
  if (value instanceof WrittenCons) value.span = span;
  return { value, span };
}

function readCharacter({ text, span }: Token): Character {
  const name = text.slice(2);
  if ([...name].length === 1) return new Character(name);
  for (const [character, known] of CHARACTER_NAMES) {
    if (known.toLowerCase() === name.toLowerCase()) return new Character(character);
  }
  throw new ProgramError(`there is no character named ${name}`, { span });
}

function readWord({ text, span }: Token): Value {
  const value = readNumber(text);
  if (value === undefined) {
    const name = text
      .replace(PACKAGE_PREFIX, "")
      .replace(
        /\\([^])|\|((?:[^|\\]|\\[^])*)\||[^\\|]+/g,
        (run, escaped?: string, barred?: string) =>
          escaped ?? barred?.replace(/\\([^])/g, "$1") ?? run.toUpperCase(),
      );
    return intern(name);
  }
  if (Number.isFinite(value)) return isFloatNumeral(text) ? new Float(value) : value;
  throw new ProgramError(`${text} is not a number that can be computed with`, { span });
}

/** Whether a numeral stands for a float. One that ends in its point, as `2.` does, is an integer. */
export function isFloatNumeral(text: string): boolean {
  return /^[+-]?(\d*\.\d|\d+\.?[edfsl])/i.test(text);
}

function readNumber(text: string): number | undefined {
  const ratio = /^([+-]?\d+)\/(\d+)$/.exec(text);
  if (ratio) return Number(ratio[1]) / Number(ratio[2]);
  if (!/^[+-]?(\d+(\.\d*)?|\.\d+)([edfsl][+-]?\d+)?$/i.test(text)) return undefined;
  return Number(text.replace(/[dfsl]/i, "e")) + 0;
}
