import { locating, ProgramError } from "../../kernel/diagnostic.js";
import { type Limits, OutOfBudget } from "../../kernel/limits.js";
import { mindMemory } from "../../kernel/memory.js";
import type { Random } from "../../kernel/random.js";
import type { Span } from "../../kernel/source.js";
import type { Trace } from "../../kernel/trace.js";
import { atom } from "../../logic/term.js";
import * as check from "./checks.js";
import { compileTopLevel } from "./compiler.js";
import { undefinedFunction } from "./errors.js";
import {
  Binding,
  Builtin,
  Closure,
  type Library,
  type LispFunction,
  type Site,
} from "./instructions.js";
import { callBuiltin, callEnvironment, Interpreter, tooDeep } from "./interpreter.js";
import { STANDARD_LIBRARY } from "./library/index.js";
import { RandomState } from "./library/numbers.js";
import type { Spelling } from "./printer.js";
import {
  Cons,
  isNamed,
  isSymbol,
  type LispSymbol,
  spanOf,
  symbolName,
  T,
  type Value,
} from "./values.js";

export interface Host {
  readonly random: Random;
  readonly trace: Trace;
  readonly limits: Limits;
}

/** How deeply built-ins such as MAPCAR may call back into Lisp. These calls use JavaScript's stack. */
const CALLBACK_DEPTH = 400;
/** More would cost more to check than they save. */
const MOST_PREMISES = 500;

/** One Lisp: its variables and functions, and the budget of the call that is under way. */
export class Machine {
  readonly random: Random;
  readonly limits: Limits;
  /** Grows whenever code prints, assigns a global or changes data. */
  changes = 0;
  /** How many random numbers have been drawn. */
  draws = 0;
  /** Grows whenever code reads something that the host can change without its knowing. */
  hostReads = 0;
  /** While it is set, `readHost` notes reads here instead. */
  premises: (() => boolean)[] | undefined = undefined;
  /** The form that called the built-in now running. */
  site: Site = null;
  /** Whether the last output ended a line. */
  isAtLineStart = true;
  spelling: Spelling | undefined = undefined;
  private readonly trace: Trace;
  private readonly bindings = new Map<LispSymbol, Binding>();
  /** Variables that still hold the value that the host gave them, which DEFVAR may replace. */
  private readonly overridden = new Set<Binding>();
  private readonly presets = new Set<Binding>();
  private steps = 0;
  private nesting = 0;
  /** The nesting at which a call starts with a full budget. */
  private budgetHolder = 0;

  constructor({ random, trace, limits }: Host) {
    this.random = random;
    this.trace = trace;
    this.limits = limits;
    this.install(STANDARD_LIBRARY);
    this.preset("pi", Math.PI);
    this.preset("*standard-output*", T);
    this.preset("*random-state*", new RandomState());
    this.preset("most-positive-fixnum", Number.MAX_SAFE_INTEGER);
    this.preset("most-negative-fixnum", Number.MIN_SAFE_INTEGER);
  }

  /** Where the built-in now running was called. */
  get span(): Span | undefined {
    return spanOf(this.site);
  }

  get sideEffects(): number {
    return this.changes + this.draws;
  }

  read({ accessor, value }: Binding): Value | undefined {
    if (!accessor) return value;
    this.hostReads++;
    return accessor.get();
  }

  /** Notes a read of the host's state, with the test that it would give the same again. */
  readHost(stillHolds: (() => boolean) | undefined): void {
    if (stillHolds && this.premises && this.premises.length < MOST_PREMISES)
      this.premises.push(stillHolds);
    else this.hostReads++;
  }

  binding(symbol: LispSymbol): Binding {
    let binding = this.bindings.get(symbol);
    if (!binding) this.bindings.set(symbol, (binding = new Binding(symbol)));
    return binding;
  }

  variables(): Binding[] {
    return [...this.bindings.values()].filter(
      ({ value, accessor }) => value !== undefined || accessor,
    );
  }

  names(kind: "variable" | "function"): string[] {
    const known =
      kind === "variable"
        ? this.variables()
        : [...this.bindings.values()].filter((b) => b.definition);
    return known.map(({ symbol }) => symbol.functor.name).filter((name) => !/^[%(]/.test(name));
  }

  install(library: Library): void {
    for (const [text, [least, most, run, usage]] of Object.entries(library)) {
      const name = atom(text);
      this.binding(name).definition = new Builtin({ name, least, most, usage }, run);
    }
  }

  /** Defines a global variable that programs may change. */
  preset(name: string, value: Value): Binding {
    const binding = this.binding(atom(name));
    binding.value = value;
    binding.isSpecial = true;
    this.presets.add(binding);
    return binding;
  }

  /** The same, with a value that also takes the place of the first that a program gives it. */
  override(name: string, value: Value): void {
    this.overridden.add(this.preset(name, value));
  }

  /** Whether the program has yet to give it its own. */
  isOverridden(name: string): boolean {
    return this.overridden.has(this.binding(atom(name)));
  }

  isUnset(binding: Binding): boolean {
    return !binding.accessor && (binding.value === undefined || this.presets.has(binding));
  }

  assign(binding: Binding, value: Value): void {
    const { accessor, symbol } = binding;
    if (accessor?.set) accessor.set(value);
    else if (!accessor) binding.value = this.overridden.delete(binding) ? binding.value : value;
    else throw new ProgramError(`${symbolName(symbol)} is kept by Conatus, and cannot be set`);
    this.presets.delete(binding);
    this.changes++;
  }

  evaluate(source: Value, span?: Span): Value {
    if (source instanceof Cons && isNamed(source.car, "progn")) {
      // Each form is compiled after the last has run, which may have made a variable special.
      const forms = locating(span, () => check.items(source.cdr));
      return forms.reduce((_: Value, each) => this.evaluate(each, span), null);
    }
    const code = compileTopLevel(source, (symbol) => this.binding(symbol));
    return locating(span, () => this.nested(() => new Interpreter(this, undefined).run(code)));
  }

  /** Calls a function, or the function that a symbol names. */
  call(designator: Value, args: readonly Value[]): Value {
    const callee = this.functionOf(designator);
    return this.nested(() => {
      this.spend(1);
      if (callee instanceof Builtin) return callBuiltin(this, callee, args);
      return new Interpreter(this, callEnvironment(callee, [...args])).run(callee.signature.body);
    });
  }

  functionOf(designator: Value): LispFunction {
    if (designator instanceof Builtin || designator instanceof Closure) return designator;
    if (!isSymbol(designator)) throw new check.WrongType(designator, "a function");
    const { definition } = this.binding(designator);
    if (!definition) throw undefinedFunction(this, designator, this.site, "data");
    return definition;
  }

  /** Runs host work that calls Lisp many times. Each of its calls has a budget of its own. */
  separately<Result>(work: () => Result): Result {
    const { steps, budgetHolder, site } = this;
    this.site = null;
    this.budgetHolder = this.nesting;
    try {
      return work();
    } finally {
      this.steps = steps;
      this.site = site;
      this.budgetHolder = budgetHolder;
    }
  }

  spend(steps: number): void {
    mindMemory(steps);
    if ((this.steps += steps) <= this.limits.lispSteps) return;
    const fix = "Look for a loop or a recursion that never ends.";
    throw new OutOfBudget("the number of steps in one Lisp call", this.limits.lispSteps, fix);
  }

  /** A list's items, at the cost of visiting them. */
  items(list: Value): Value[] {
    const items = check.items(list);
    this.spend(items.length >> 2);
    return items;
  }

  write(text: string): void {
    if (text === "") return;
    this.changes++;
    this.spend(10 + (text.length >> 2));
    this.isAtLineStart = text.endsWith("\n");
    this.trace.emit("output", { text, span: this.span });
  }

  private nested(work: () => Value): Value {
    const { site } = this;
    if (this.nesting >= CALLBACK_DEPTH) throw tooDeep("through built-in functions", CALLBACK_DEPTH);
    if (this.nesting++ === this.budgetHolder) this.steps = 0;
    try {
      return work();
    } finally {
      this.nesting--;
      this.site = site;
    }
  }
}
