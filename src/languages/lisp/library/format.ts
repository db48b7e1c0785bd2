/* FORMAT's directives: ~A ~S ~D ~F ~$ ~C ~P ~T ~% ~& ~~ ~* ~^ and the brackets ~{ ~[ ~( . */
import { ProgramError } from "../../../kernel/diagnostic.js";
import * as check from "../checks.js";
import type { Lisp } from "../instructions.js";
import { displayed, written } from "../printer.js";
import { unwrapped, type Value } from "../values.js";
import { capitalized } from "./strings.js";

interface Directive {
  readonly letter: string;
  readonly parameters: readonly string[];
  readonly hasColon: boolean;
  readonly hasAt: boolean;
  /** What a bracket encloses, split at each ~; */
  readonly clauses: Piece[][];
  /** The clause after ~:; */
  otherwise?: Piece[];
}

type Piece = string | Directive;

const CLOSERS: Readonly<Record<string, string>> = { "{": "}", "[": "]", "(": ")" };
const BRACKET_DEPTH = 50;

export function format(lisp: Lisp, control: string, args: Value[], isAtLineStart = true): string {
  const formatter = new Formatter(lisp, isAtLineStart);
  formatter.run(parse(control), { items: args, at: 0 });
  return formatter.text;
}

function parse(control: string): Piece[] {
  const root: Directive = {
    letter: "",
    parameters: [],
    hasColon: false,
    hasAt: false,
    clauses: [[]],
  };
  const open = [root];
  const pattern = /[^~]+|~((?:'[^]|[\d,vV-])*)([:@]*)(\n\s*|[^]?)/g;
  for (const [text, parameters, flags = "", letter] of control.matchAll(pattern)) {
    const { clauses, letter: opener } = open.at(-1)!;
    if (letter === undefined) clauses.at(-1)!.push(text);
    else if (letter === ";") {
      clauses.push([]);
      if (flags.includes(":")) open.at(-1)!.otherwise = clauses.at(-1)!;
    } else if (letter === CLOSERS[opener]) open.pop();
    else if (!letter.startsWith("\n")) {
      const directive: Directive = {
        letter: letter.toUpperCase(),
        parameters: parameters!.split(/(?<!'),/),
        hasColon: flags.includes(":"),
        hasAt: flags.includes("@"),
        clauses: [[]],
      };
      clauses.at(-1)!.push(directive);
      if (letter in CLOSERS && open.push(directive) > BRACKET_DEPTH) break;
    }
  }
  if (open.length > 1)
    throw new ProgramError(`the ~${open.at(-1)!.letter} in this format string is never closed`);
  return root.clauses.flat();
}

interface Arguments {
  readonly items: readonly Value[];
  at: number;
}

class Formatter {
  text = "";

  constructor(
    private readonly lisp: Lisp,
    private readonly beganAtLineStart: boolean,
  ) {}

  /** Returns false if ~^ cut it short. */
  run(pieces: readonly Piece[], args: Arguments): boolean {
    for (const piece of pieces) {
      this.lisp.spend(1);
      if (typeof piece === "string") this.text += piece;
      else if (piece.letter === "^" && args.at >= args.items.length) return false;
      else if (piece.letter === "{") this.iterate(piece, args);
      else if (piece.letter === "(") this.convertCase(piece, args);
      else if (piece.letter === "[" && !this.run(choose(piece, args), args)) return false;
      else if (!"^[".includes(piece.letter) || piece.letter === "")
        this.text += this.render(piece, args);
      check.size(this.text.length);
    }
    return true;
  }

  private iterate({ clauses, hasAt, hasColon }: Directive, args: Arguments): void {
    const source = hasAt ? args : { items: this.lisp.items(take(args)), at: 0 };
    while (source.at < source.items.length) {
      this.lisp.spend(1);
      if (hasColon) this.run(clauses[0]!, { items: this.lisp.items(take(source)), at: 0 });
      else if (!this.run(clauses[0]!, source)) return;
    }
  }

  private convertCase({ clauses, hasAt, hasColon }: Directive, args: Arguments): void {
    const start = this.text.length;
    this.run(clauses[0]!, args);
    let text = this.text.slice(start).toLowerCase();
    if (hasColon) text = hasAt ? text.toUpperCase() : capitalized(text);
    else if (hasAt) text = text.replace(/\p{L}/u, (letter) => letter.toUpperCase());
    this.text = this.text.slice(0, start) + text;
  }

  private render({ letter, parameters, hasAt, hasColon }: Directive, args: Arguments): string {
    const [first, second, , fourth] = parameters.map((given) => {
      if (given === "" || given.startsWith("'")) return undefined;
      return check.size(
        /v/i.test(given) ? check.index(take(args)) : Math.max(0, Number(given) || 0),
      );
    });
    const fill = parameters.find((given) => given.startsWith("'"))?.[1] ?? " ";
    switch (letter) {
      case "A":
      case "S":
      case "C": {
        const text = (letter === "S" ? written : displayed)(take(args), this.lisp.spelling);
        return hasAt ? text.padStart(first ?? 0, fill) : text.padEnd(first ?? 0, fill);
      }
      case "D":
        return numeral(take(args), hasAt, (n) =>
          hasColon ? n.toLocaleString("en") : displayed(n),
        ).padStart(first ?? 0, fill);
      case "F":
        return numeral(take(args), hasAt, (n) => fixed(n, second)).padStart(first ?? 0, fill);
      case "$":
        return numeral(take(args), hasAt, (n) => fixed(n, first ?? 2)).padStart(fourth ?? 0);
      case "P":
        if (hasColon) args.at--;
        return take(args) === 1 ? (hasAt ? "y" : "") : hasAt ? "ies" : "s";
      case "T": {
        const column = this.text.length - this.text.lastIndexOf("\n") - 1;
        return " ".repeat(hasAt ? (first ?? 1) : Math.max(1, (first ?? 1) - column));
      }
      case "%":
        return "\n".repeat(first ?? 1);
      case "&":
        return (this.text === "" ? this.beganAtLineStart : this.text.endsWith("\n")) ? "" : "\n";
      case "~":
        return "~";
      case "*":
        args.at += (first ?? 1) * (hasColon ? -1 : 1);
        return "";
      default:
        throw new ProgramError(`Conatus does not support the FORMAT directive ~${letter}`);
    }
  }
}

function choose({ clauses, otherwise, hasAt, hasColon }: Directive, args: Arguments): Piece[] {
  const selector = take(args);
  if (hasColon) return clauses[selector === null ? 0 : 1] ?? [];
  if (!hasAt) return clauses[check.integer(selector)] ?? otherwise ?? [];
  if (selector === null) return [];
  args.at--;
  return clauses[0]!;
}

function take(args: Arguments): Value {
  const value = args.items[args.at++];
  if (value === undefined) throw new ProgramError("FORMAT has more directives than arguments");
  return value;
}

function numeral(given: Value, isSigned: boolean, print: (value: number) => string): string {
  const value = unwrapped(given);
  if (typeof value !== "number") return displayed(value);
  return (isSigned && value >= 0 ? "+" : "") + print(value);
}

function fixed(value: number, decimals: number | undefined): string {
  if (decimals !== undefined) return value.toFixed(Math.min(decimals, 100));
  return displayed(value).replace(/^-?\d+$/, "$&.0");
}
