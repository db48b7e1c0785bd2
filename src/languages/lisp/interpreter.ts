import { ProgramError } from "../../kernel/diagnostic.js";
import { OutOfBudget } from "../../kernel/limits.js";
import { checkArity, inCallTo, undefinedFunction, unboundVariable } from "./errors.js";
import {
  type Binding,
  Builtin,
  Closure,
  type Environment,
  type Instruction,
  type Lisp,
  type LispFunction,
  type Site,
} from "./instructions.js";
import { LispObject, spanOf, symbolName, toList, type Value } from "./values.js";

/** Where to go on when a call returns. */
interface Frame {
  readonly next: Instruction;
  readonly environment: Environment | undefined;
  readonly site: Site;
}

/** Where a block began, and where to go on after it. */
interface BlockStart {
  readonly run: Interpreter;
  readonly next: Instruction;
  readonly frame: Frame | undefined;
  readonly heights: readonly [frames: number, values: number, shadowed: number];
}

/** The way out of a block. A closure may keep it after the block has ended, and it is then saved without its start. */
export class Exit extends LispObject {
  constructor(readonly start: BlockStart | undefined) {
    super();
  }

  describe(): string {
    return "BLOCK";
  }
}

/** Carries a RETURN-FROM out through the built-ins between it and its block. */
class Unwinding extends Error {
  constructor(
    readonly home: Environment,
    readonly value: Value,
  ) {
    super();
  }
}

/** One run of compiled code. A built-in that calls back into Lisp starts another. */
export class Interpreter {
  private readonly frames: Frame[] = [];
  private readonly values: Value[] = [];
  /** The former values of special variables that LET has rebound. */
  private readonly shadowed: [Binding, Value | undefined][] = [];
  private accumulator: Value = null;
  private site: Site = null;
  private isFinished = false;

  constructor(
    private readonly lisp: Lisp,
    private environment: Environment | undefined,
  ) {}

  run(start: Instruction): Value {
    try {
      for (let next = start; ;) {
        try {
          return this.execute(next);
        } catch (error) {
          if (!(error instanceof Unwinding) || (error.home.slots[0] as Exit).start!.run !== this)
            throw error;
          this.accumulator = error.value;
          next = this.leaveBlock(error.home);
        }
      }
    } catch (error) {
      throw error instanceof ProgramError ? this.placed(error) : error;
    } finally {
      this.isFinished = true;
      this.unbind(0);
    }
  }

  private execute(start: Instruction): Value {
    const { lisp, values } = this;
    for (let code = start; ;) {
      switch (code.op) {
        case "constant":
          this.accumulator = code.value;
          break;
        case "local":
          this.accumulator = this.outer(code.depth).slots[code.slot]!;
          break;
        case "setLocal":
          this.outer(code.depth).slots[code.slot] = this.accumulator;
          // A closure's own variables outlive the call, so changing one is a side effect.
          if (code.isCaptured) lisp.changes++;
          break;
        case "global": {
          const value = lisp.read(code.name);
          if (value === undefined) throw unboundVariable(lisp, code.name.symbol, code.site);
          this.accumulator = value;
          break;
        }
        case "setGlobal":
          this.site = code.name.site = code.site;
          lisp.assign(code.name, this.accumulator);
          break;
        case "function": {
          const definition = code.name.definition ?? lisp.definitionOf(code.name);
          if (!definition) throw undefinedFunction(lisp, code.name.symbol, code.site, "code");
          this.accumulator = definition;
          break;
        }
        case "closure":
          this.accumulator = new Closure(code.code, this.environment);
          break;
        case "branch":
          code = this.accumulator === null ? code.otherwise : code.next;
          continue;
        case "push":
          values.push(this.accumulator);
          break;
        case "call":
          code = this.call(code.count, code.site, code.next);
          continue;
        case "return": {
          const frame = this.frames.pop();
          if (!frame) return this.accumulator;
          this.environment = frame.environment;
          code = frame.next;
          continue;
        }
        case "enter":
          this.environment = {
            slots: values.splice(values.length - code.count),
            parent: this.environment,
          };
          break;
        case "leave":
          this.environment = this.environment!.parent;
          break;
        case "bind":
          this.shadowed.push([code.name, code.name.value]);
          lisp.assign(code.name, this.accumulator);
          break;
        case "unbind":
          this.unbind(this.shadowed.length - code.count);
          break;
        case "block": {
          const heights = [this.frames.length, values.length, this.shadowed.length] as const;
          const exit = new Exit({ run: this, next: code.exit, frame: this.frames.at(-1), heights });
          this.environment = { slots: [exit], parent: this.environment };
          break;
        }
        case "returnFrom":
          this.site = code.site;
          code = this.leaveBlock(this.outer(code.depth));
          continue;
        case "repeat":
          this.site = code.site;
          lisp.spend(1);
          break;
        case "fail":
          throw new ProgramError(code.diagnostic.message, code.diagnostic);
      }
      code = code.next;
    }
  }

  private call(count: number, site: Site, next: Instruction): Instruction {
    const { lisp, values, frames } = this;
    const args = values.splice(values.length - count);
    const callee = values.pop() as LispFunction;
    this.site = site;
    lisp.spend(1);
    if (callee instanceof Builtin) {
      lisp.site = site;
      this.accumulator = callBuiltin(lisp, callee, args);
      return next;
    }
    if (frames.length >= lisp.limits.lispDepth)
      throw tooDeep(`in ${symbolName(callee.signature.name)}`, lisp.limits.lispDepth);
    const environment = callEnvironment(callee, args);
    frames.push({ next, environment: this.environment, site });
    this.environment = environment;
    return callee.signature.body;
  }

  private leaveBlock(home: Environment): Instruction {
    const { start } = home.slots[0] as Exit;
    if (!start || start.run.isFinished || start.run.frames[start.heights[0] - 1] !== start.frame)
      throw new ProgramError("RETURN-FROM names a block that has already ended");
    const { run, next, heights } = start;
    const [frames, values, shadowed] = heights;
    if (run !== this) throw new Unwinding(home, this.accumulator);
    this.frames.length = frames;
    this.values.length = values;
    this.unbind(shadowed);
    this.environment = home;
    return next;
  }

  private unbind(height: number): void {
    while (this.shadowed.length > height) {
      const [name, value] = this.shadowed.pop()!;
      name.value = value;
      this.lisp.changes++;
    }
  }

  private outer(depth: number): Environment {
    let environment = this.environment!;
    for (let i = 0; i < depth; i++) environment = environment.parent!;
    return environment;
  }

  private placed(error: ProgramError): ProgramError {
    error.locate(spanOf(this.site));
    const caller = spanOf(this.frames.at(-1)?.site);
    const isNews = !error.diagnostic.notes && caller !== error.diagnostic.span;
    return isNews ? error.note("called from here", caller) : error;
  }
}

export function callBuiltin(
  lisp: Lisp,
  { signature, run }: Builtin,
  args: readonly Value[],
): Value {
  checkArity(signature, args.length);
  const { site } = lisp;
  try {
    return run(lisp, ...args);
  } catch (error) {
    throw error instanceof ProgramError ? inCallTo(signature, error, site) : error;
  }
}

export function callEnvironment({ signature, environment }: Closure, args: Value[]): Environment {
  checkArity(signature, args.length);
  if (signature.most > signature.least) args.push(toList(args.splice(signature.least)));
  return { slots: args, parent: environment };
}

export function tooDeep(where: string, limit: number): OutOfBudget {
  return new OutOfBudget(
    `the depth of recursion ${where}`,
    limit,
    "Give the recursion a case in which it stops.",
  );
}
