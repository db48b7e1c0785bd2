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
  builtinsOf,
  type HostRead,
  type Library,
  type Lisp,
  type LispFunction,
  type Site,
} from "./instructions.js";
import { callBuiltin, callEnvironment, Interpreter, tooDeep } from "./interpreter.js";
import { STANDARD_FUNCTIONS } from "./library/index.js";
import { RandomState } from "./library/numbers.js";
import type { Spelling } from "./printer.js";
import {
  Cons,
  Float,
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
/** How many reads of the front end's state are noted. More would cost more to check than they save. */
const MOST_PREMISES = 500;

/** One Lisp: its variables and functions, and the budget of the call that is under way. */
export class Machine implements Lisp {
  readonly random: Random;
  readonly limits: Limits;
  changes = 0;
  draws = 0;
  /** Grows whenever code reads something that the host can change without its knowing. */
  hostReads = 0;
  /** While it is set, `readHost` notes reads here instead. */
  premises: HostRead[] | undefined = undefined;
  site: Site = null;
  /** Where the top-level form that is being evaluated is written. */
  formSpan: Span | undefined = undefined;
  isAtLineStart = true;
  spelling: Spelling | undefined = undefined;
  /** Called with the name of a function that is needed and not defined, which it may define. */
  supplier: ((name: LispSymbol) => void) | undefined = undefined;
  private readonly trace: Trace;
  private readonly bindings = new Map<LispSymbol, Binding>();
  /** The built-ins that the front end has added, by name, even if the program has since redefined them. */
  private readonly installed = new Map<string, Builtin>();
  /** Variables whose value from the host takes the place of the first that the program gives them. */
  private readonly overridden = new Set<Binding>();
  /** Variables that still hold the value that the host gave them, which DEFVAR may replace. */
  private readonly presets = new Set<Binding>();
  private steps = 0;
  private nesting = 0;
  /** The nesting at which a call starts with a full budget. */
  private budgetHolder = 0;

  constructor({ random, trace, limits }: Host) {
    this.random = random;
    this.trace = trace;
    this.limits = limits;
    this.installStandardFunctions();
    this.preset("pi", new Float(Math.PI));
    this.preset("*standard-output*", T);
    this.preset("*random-state*", new RandomState());
    this.preset("most-positive-fixnum", Number.MAX_SAFE_INTEGER);
    this.preset("most-negative-fixnum", Number.MIN_SAFE_INTEGER);
  }

  get span(): Span | undefined {
    return spanOf(this.site);
  }

  /** Whether a call is under way. Its state is partly on JavaScript's stack, so it cannot be saved. */
  get isRunning(): boolean {
    return this.nesting > 0;
  }

  get sideEffects(): number {
    return this.changes + this.draws;
  }

  read({ accessor, value }: Binding): Value | undefined {
    if (!accessor) return value;
    this.hostReads++;
    return accessor.get();
  }

  readHost(read: HostRead | undefined): void {
    if (read && this.premises && this.premises.length < MOST_PREMISES) this.premises.push(read);
    else this.hostReads++;
  }

  /** Whether the built-in would return the same now. */
  stillHolds({ name, args, result }: HostRead): boolean {
    return this.installed.get(name)!.run(this, ...args) === result;
  }

  binding(symbol: LispSymbol): Binding {
    let binding = this.bindings.get(symbol);
    if (!binding) this.bindings.set(symbol, (binding = new Binding(symbol)));
    return binding;
  }

  definitionOf(binding: Binding): LispFunction | undefined {
    if (!binding.definition) this.supplier?.(binding.symbol);
    return binding.definition;
  }

  /** Like `binding`, but it leaves no trace in the run. */
  knownBinding(symbol: LispSymbol): Binding | undefined {
    return this.bindings.get(symbol);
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

  /** Adds built-ins. Their code is not saved, so a front end installs them again once it has been restored. */
  install(library: Library): void {
    for (const builtin of builtinsOf(library)) {
      const { name, signature, run } = builtin;
      const restored = this.installed.get(name);
      if (restored) Object.assign(restored, { signature, run });
      else this.installed.set(name, (this.binding(signature.name).definition = builtin));
    }
  }

  /** Whether there is a built-in of this name, even if the program has since redefined it. */
  hasBuiltin(name: string): boolean {
    return this.installed.has(name) || STANDARD_FUNCTIONS.has(name);
  }

  /** Leaves alone what a program has defined, so that an old snapshot can be given the functions of a later release. */
  installStandardFunctions(): void {
    for (const builtin of STANDARD_FUNCTIONS.values())
      this.binding(builtin.signature.name).definition ??= builtin;
  }

  /** Defines a global variable that programs may change. */
  preset(name: string, value: Value): Binding {
    const binding = this.binding(atom(name));
    binding.value = value;
    binding.isSpecial = true;
    this.presets.add(binding);
    return binding;
  }

  /** Defines a global variable whose value also takes the place of the first that a program gives it. */
  override(name: string, value: Value): void {
    this.overridden.add(this.preset(name, value));
  }

  /** Whether the variable has been overridden, and the program has yet to give it a value of its own. */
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
    const { formSpan } = this;
    this.formSpan = span ?? formSpan;
    try {
      return locating(span, () => this.nested(() => new Interpreter(this, undefined).run(code)));
    } finally {
      this.formSpan = formSpan;
    }
  }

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
    const definition = this.definitionOf(this.binding(designator));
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
