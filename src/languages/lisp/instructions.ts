/*
 * The Lisp machine's code, after Dybvig's heap-based model (1987). An instruction leaves its result
 * in the accumulator and names its successor. Calls are kept on the machine's own stack, so deep
 * recursion meets a stated limit and not JavaScript's.
 */
import type { Diagnostic } from "../../kernel/diagnostic.js";
import type { Limits } from "../../kernel/limits.js";
import type { Random } from "../../kernel/random.js";
import type { Span } from "../../kernel/source.js";
import { atom } from "../../logic/term.js";
import type { Spelling } from "./printer.js";
import { LispObject, type LispSymbol, symbolName, type Value } from "./values.js";

/** The innermost written form that an instruction belongs to. Errors are placed there. */
export type Site = Value;

export type Instruction =
  | { op: "constant"; value: Value; next: Instruction }
  | { op: "local"; depth: number; slot: number; next: Instruction }
  | { op: "setLocal"; depth: number; slot: number; isCaptured: boolean; next: Instruction }
  | { op: "global"; name: Binding; site: Site; next: Instruction }
  | { op: "setGlobal"; name: Binding; site: Site; next: Instruction }
  | { op: "function"; name: Binding; site: Site; next: Instruction }
  | { op: "closure"; code: Code; next: Instruction }
  | { op: "branch"; next: Instruction; otherwise: Instruction }
  | { op: "push"; next: Instruction }
  /** Calls the function that was pushed before its `count` arguments. */
  | { op: "call"; count: number; site: Site; next: Instruction }
  | { op: "return" }
  /** Moves `count` pushed values into a new environment. */
  | { op: "enter"; count: number; next: Instruction }
  | { op: "leave"; next: Instruction }
  /** Gives a special variable the accumulator's value until the matching `unbind`. */
  | { op: "bind"; name: Binding; next: Instruction }
  | { op: "unbind"; count: number; next: Instruction }
  /** Enters an environment whose one slot is the way out, to `exit`. */
  | { op: "block"; exit: Instruction; next: Instruction }
  | { op: "returnFrom"; depth: number; site: Site }
  | { op: "repeat"; site: Site; next: Instruction }
  /** A form that is wrong. As in an interpreter, that is an error only when it is reached. */
  | { op: "fail"; diagnostic: Diagnostic };

export interface Accessor {
  get(): Value;
  set?(value: Value): void;
}

/** All that one machine knows of a symbol. */
export class Binding {
  value: Value | undefined = undefined;
  /** Set where the front end keeps the value. It is not saved, so the front end sets it again after restoring. */
  accessor: Accessor | undefined = undefined;
  definition: LispFunction | undefined = undefined;
  isSpecial = false;
  /** The form that last set the variable. */
  site: Site = null;
  readonly properties = new Map<Value, Value>();

  constructor(readonly symbol: LispSymbol) {}
}

export interface Signature {
  readonly name: LispSymbol;
  readonly least: number;
  readonly most: number;
  /** How a call is written, for messages. */
  readonly usage?: string | undefined;
}

/** Where `most` is more than `least`, the extra arguments arrive as a list in one more slot. */
export interface Code extends Signature {
  readonly body: Instruction;
  readonly site: Site;
}

export interface Environment {
  readonly slots: Value[];
  readonly parent: Environment | undefined;
}

/** A call of a built-in that read the front end's state, and what it returned. */
export interface HostRead {
  readonly name: string;
  readonly args: readonly Value[];
  readonly result: Value;
}

/** A machine, as compiled code and built-ins see it. */
export interface Lisp {
  readonly random: Random;
  readonly limits: Limits;
  /** Grows whenever code prints, assigns a global or changes data. */
  changes: number;
  /** How many random numbers have been drawn. */
  draws: number;
  /** The form that called the built-in now running. */
  site: Site;
  /** Where that form was written. */
  readonly span: Span | undefined;
  /** Whether the last output ended a line. */
  isAtLineStart: boolean;
  readonly spelling: Spelling | undefined;
  binding(symbol: LispSymbol): Binding;
  /** The bindings that have values. */
  variables(): Binding[];
  /** The names that a program may use, from which to guess at a misspelt one. */
  names(kind: "variable" | "function"): string[];
  /** The function that a binding names. The front end is asked to supply one that is missing. */
  definitionOf(binding: Binding): LispFunction | undefined;
  /** Undefined if the variable has no value. */
  read(binding: Binding): Value | undefined;
  /** Notes a read of the front end's state. One that is described can be tried again, to see whether it still holds. */
  readHost(read: HostRead | undefined): void;
  /** Whether DEFVAR would give the variable a value. */
  isUnset(binding: Binding): boolean;
  assign(binding: Binding, value: Value): void;
  evaluate(source: Value, span?: Span): Value;
  /** Calls a function, or the function that a symbol names. */
  call(designator: Value, args: readonly Value[]): Value;
  functionOf(designator: Value): LispFunction;
  /** Charges steps to the budget of the call under way. */
  spend(steps: number): void;
  /** A list's items, at the cost of visiting them. */
  items(list: Value): Value[];
  write(text: string): void;
}

export type Implementation = (lisp: Lisp, ...args: Value[]) => Value;

/** Built-ins by name: the fewest and most arguments, the code, and perhaps a usage line. */
export type Library = Readonly<
  Record<string, readonly [least: number, most: number, run: Implementation, usage?: string]>
>;

/** A function that is written in TypeScript. Only its name is saved. */
export class Builtin extends LispObject {
  constructor(
    readonly name: string,
    public signature: Signature,
    public run: Implementation,
  ) {
    super();
  }

  describe(): string {
    return `FUNCTION ${symbolName(this.signature.name)}`;
  }
}

export function builtinsOf(library: Library): Builtin[] {
  return Object.entries(library).map(
    ([name, [least, most, run, usage]]) =>
      new Builtin(name, { name: atom(name), least, most, usage }, run),
  );
}

export class Closure extends LispObject {
  constructor(
    readonly signature: Code,
    readonly environment: Environment | undefined,
  ) {
    super();
  }

  describe(): string {
    return `FUNCTION ${symbolName(this.signature.name)}`;
  }
}

export type LispFunction = Builtin | Closure;
