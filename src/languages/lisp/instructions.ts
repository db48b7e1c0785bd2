/*
 * The Lisp machine's code, after Dybvig's heap-based model (1987). An instruction leaves its result
 * in the accumulator and names its successor. Calls are kept on the machine's own stack, so deep
 * recursion meets a stated limit and not JavaScript's.
 */
import type { ProgramError } from "../../kernel/diagnostic.js";
import type { Machine } from "./machine.js";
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
  | { op: "fail"; error: ProgramError };

export interface Accessor {
  get(): Value;
  set?(value: Value): void;
}

/** All that one machine knows of a symbol. */
export class Binding {
  value: Value | undefined = undefined;
  /** Set where the host keeps the value. */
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

export type Implementation = (lisp: Machine, ...args: Value[]) => Value;

/** Built-ins by name: the fewest and most arguments, the code, and perhaps a usage line. */
export type Library = Readonly<
  Record<string, readonly [least: number, most: number, run: Implementation, usage?: string]>
>;

export class Builtin extends LispObject {
  constructor(
    readonly signature: Signature,
    readonly run: Implementation,
  ) {
    super();
  }

  describe(): string {
    return `FUNCTION ${symbolName(this.signature.name)}`;
  }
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
