/*
 * Lisp's data. NIL is `null`, rationals and strings are JavaScript's, and a symbol is an atom of the
 * one term type with its case inverted, so that `Block` and `BLOCK` both read as the atom `block`.
 */
import type { Span } from "../../kernel/source.js";
import { atom, Structure } from "../../logic/term.js";

export type Value = null | number | string | LispSymbol | Cons | LispObject;
export type LispSymbol = Structure;
export type List = Cons | null;

export class Cons {
  constructor(
    public car: Value,
    public cdr: Value,
  ) {}
}

/** A cell made by the reader, which knows where it was written. */
export class WrittenCons extends Cons {
  /** The whole list; set on its first cell only. */
  span: Span | undefined = undefined;

  constructor(
    car: Value,
    readonly carSpan: Span,
  ) {
    super(car, null);
  }
}

/** Any other kind of value. A front end may add its own. */
export abstract class LispObject {
  /** What stands between `#<` and `>` when it is printed. */
  abstract describe(): string;
}

/**
 * A number that was written with a decimal point, or was computed from one. It equals the plain number, and prints
 * like it. It is kept apart because `(random 1.0)` is a fraction, where `(random 1)` is always 0.
 */
export class Float extends LispObject {
  constructor(readonly value: number) {
    super();
  }

  describe(): string {
    return "FLOAT";
  }
}

/** A float's plain number. Any other value is itself. */
export function unwrapped(value: Value): Value {
  return value instanceof Float ? value.value : value;
}

export class Character extends LispObject {
  constructor(readonly text: string) {
    super();
  }

  describe(): string {
    return "CHARACTER";
  }
}

export class LispArray extends LispObject {
  constructor(
    readonly dimensions: readonly number[],
    /** In row-major order. */
    readonly items: Value[],
  ) {
    super();
  }

  describe(): string {
    return `ARRAY ${this.dimensions.join("x")}`;
  }
}

export const T = atom("t");

export function isSymbol(value: Value | undefined): value is LispSymbol {
  return value instanceof Structure;
}

/** Whether the value is the symbol that is written `name`. */
export function isNamed(value: Value | undefined, name: string): boolean {
  return isSymbol(value) && value.functor.name === name;
}

export function isKeyword(value: Value | undefined): boolean {
  return isSymbol(value) && value.functor.name.startsWith(":");
}

/** The symbol whose Lisp name, in which case counts, is `name`. */
export function intern(name: string): LispSymbol | null {
  return name === "NIL" ? null : atom(invertCase(name));
}

export function symbolName(symbol: LispSymbol | null): string {
  return symbol ? invertCase(symbol.functor.name) : "NIL";
}

function invertCase(text: string): string {
  if (/^[ -@[-~]*$/.test(text)) return text.toUpperCase();
  if (/^[ -`{-~]*$/.test(text)) return text.toLowerCase();
  const invert = (run: string): string =>
    run.toLowerCase() === run ? run.toUpperCase() : run.toLowerCase();
  // A letter such as ß stays as it is, since a change of its case could not be undone.
  return text.replace(/\p{Ll}+|\p{Lu}+/gu, (run) =>
    invert(invert(run)) === run
      ? invert(run)
      : run.replace(/./gu, (each) => (invert(invert(each)) === each ? invert(each) : each)),
  );
}

export function truth(holds: boolean): Value {
  return holds ? T : null;
}

export function toList(items: readonly Value[]): List;
export function toList(items: readonly Value[], tail: Value): Value;
export function toList(items: readonly Value[], tail: Value = null): Value {
  return items.reduceRight((rest: Value, item) => new Cons(item, rest), tail);
}

export function list(...items: Value[]): List {
  return toList(items);
}

export function spanOf(value: Value | undefined): Span | undefined {
  return value instanceof WrittenCons ? value.span : undefined;
}

/** Where a symbol is first written within a form. */
export function spanOfSymbol(symbol: LispSymbol, form: Value): Span | undefined {
  for (let cell = form; cell instanceof WrittenCons; cell = cell.cdr) {
    const span = cell.car === symbol ? cell.carSpan : spanOfSymbol(symbol, cell.car);
    if (span) return span;
  }
  return undefined;
}
