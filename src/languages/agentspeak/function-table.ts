/* The arithmetic functions that one society knows: the built-in ones, and those that users have registered. */
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import { DEFAULT_NAMESPACE, Functor, type Structure, type Term } from "../../logic/term.js";
import type { CompilerRuntime } from "./compiler.js";
import { spanOf } from "./forms.js";
import { type Evaluate, FUNCTIONS } from "./functions.js";
import { asFunction, byRule, type UserFunction } from "./user-functions.js";
import { exportedFunction, type ModuleSearch } from "./user-modules.js";

interface FunctionRuntime extends CompilerRuntime, ModuleSearch {
  readonly functions: FunctionTable;
}

const BUILT_IN = FUNCTIONS.map(({ usage, evaluate }) => {
  const [name, ...parameters] = usage.split(/[(,)] ?/).filter(Boolean);
  const least = parameters.filter((each) => !each.endsWith("?")).length;
  const takes = (arity: number): boolean => arity >= least && arity <= parameters.length;
  return { name: name!, takes, evaluate };
});
const USAGES = new Map(FUNCTIONS.map(({ usage }) => [usage.split("(")[0]!, usage]));

export class FunctionTable {
  /** The `register_function` directives that programs have given, by the function's name. */
  readonly declarations = new Map<string, Structure>();
  /** Whether any function has a name without a full stop, as none of the built-in ones does. */
  hasBareNames = false;
  private readonly functions = new Map<
    string,
    {
      takes: (arity: number) => boolean;
      evaluate: Evaluate;
      rule: string | undefined;
      functors: FunctionFunctor[];
    }
  >();

  constructor(private readonly runtime: FunctionRuntime) {
    for (const { name, takes, evaluate } of BUILT_IN) this.register(name, takes, evaluate);
  }

  get usages(): ReadonlyMap<string, string> {
    return USAGES;
  }

  register(
    name: string,
    takes: (arity: number) => boolean,
    evaluate: Evaluate,
    rule?: string,
  ): void {
    this.hasBareNames ||= !name.includes(".");
    this.functions.set(name, { takes, evaluate, rule, functors: [] });
  }

  functorFor(name: string, arity: number): FunctionFunctor | undefined {
    const found = this.functions.get(name);
    if (!found?.takes(arity)) return undefined;
    return (found.functors[arity] ??= new FunctionFunctor(
      name,
      arity,
      found.evaluate,
      this.runtime,
      found.rule,
    ));
  }

  /** Does what a `register_function` directive says. */
  declare(directive: Structure, span: Span | undefined): void {
    const [name, arity, rule] = directive.args as [string, Term?, Term?];
    if (typeof rule === "string")
      this.register(name, (given) => given === arity, byRule(rule), rule);
    else
      this.register(
        name,
        () => true,
        asFunction(name, exportedFunction<UserFunction>(this.runtime, name, "function", span)),
      );
    this.declarations.set(name, directive);
  }

  /** Finds a function that a snapshot refers to, and declares it first if a directive had done so. */
  restoredFunctor(
    name: string,
    arity: number,
    declaration: Structure | undefined,
  ): FunctionFunctor {
    if (declaration && !this.declarations.has(name)) this.declare(declaration, spanOf(declaration));
    const found = this.functorFor(name, arity);
    if (found) return found;
    throw new ProgramError(`the snapshot uses the function ${name}, which this society lacks`, {
      fix: "Register it before restoring.",
    });
  }
}

/** The functor of the calls to one function in one society. A structure that has it is evaluated to the function's value. */
export class FunctionFunctor extends Functor {
  constructor(
    name: string,
    arity: number,
    evaluate: Evaluate,
    readonly runtime: FunctionRuntime,
    rule: string | undefined,
  ) {
    super(name, arity, DEFAULT_NAMESPACE, { reduce: ({ args }) => evaluate(args, runtime), rule });
  }
}
