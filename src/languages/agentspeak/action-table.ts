import { inquire, solveInSlices } from "../../intentions/asking.js";
import type { Perform } from "../../intentions/configuration.js";
import { FailedCall } from "../../intentions/failed-call.js";
import { clearAction, clearCondition, isWatched } from "../../intentions/prohibitions/door.js";
import { Failure } from "../../intentions/step-result.js";
import { nearest, plural, ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import { type Conjunct, type Scope, test } from "../../logic/goal.js";
import type { Structure } from "../../logic/term.js";
import { ActionError } from "./action-arguments.js";
import {
  type ActionRuntime,
  Call,
  type CallSite,
  type InternalAction,
  type Result,
} from "./action.js";
import type { Dialect } from "./dialect.js";
import { type ActionCompiler, type Compiler, lacksSearch } from "./compiler.js";
import { compileArguments, Operand } from "./expressions.js";
import { spanOf } from "./forms.js";
import { FormulaLinker } from "./formulas.js";
import { generatedAction } from "./java/stand-ins.js";
import { MissingAction } from "./missing-actions.js";
import { valued } from "./missing-values.js";
import { asAction, type UserAction } from "./user-actions.js";
import { exportedFunction, findClass, lackOf } from "./user-modules.js";

export function actionName({ usage }: InternalAction): string {
  const end = usage.indexOf("(");
  return end < 0 ? usage : usage.slice(0, end);
}

/** As in Jason, a project can add to the library, whose package a leading full stop stands for. */
export function classOfAction(name: string): string {
  return name.startsWith(".") ? `jason.stdlib${name}` : name;
}

/** The internal actions of one run, and the compiling of calls to them. */
export class ActionTable implements ActionCompiler {
  private readonly actions = new Map<string, InternalAction>();
  /** Of the actions that exist only in Java. */
  private readonly firstCalls = new Map<string, Span | undefined>();

  constructor(
    private readonly runtime: ActionRuntime,
    private readonly dialect: Dialect,
  ) {
    for (const each of [...dialect.actions, ...dialect.hiddenActions]) this.register(each);
  }

  register(action: InternalAction): void {
    this.actions.set(actionName(action), action);
  }

  has(name: string): boolean {
    return this.actions.has(name);
  }

  /** In a condition, an action that cannot be done gets a warning, and is false. */
  asCondition(call: Structure, compiler: Compiler): Conjunct {
    const { runtime } = this;
    const span = spanOf(call) ?? compiler.span;
    const { name } = call.functor;
    const action = this.find(name, span);
    if (action instanceof MissingAction) {
      const refuse = action.call(runtime, span);
      return test(() => (this.has(name) ? [this.asCondition(call, compiler)] : refuse()));
    }
    if (!action.run && !action.prepare) {
      throw new ProgramError(`${name} can only be a step of a plan, not part of a condition`, {
        span,
      });
    }
    const site = { runtime, compiler };
    const run = runner(action, call, site);
    return test((scope) => {
      const executive = runtime.society.current?.executive;
      try {
        if (executive === undefined || !isWatched(call, executive)) return run(scope);
        const given = scope.bindings.instance(call, scope.base);
        clearCondition(given, executive);
        return runner(action, given, site)({ view: scope.view, bindings: scope.bindings, base: 0 });
      } catch (error) {
        if (!(error instanceof ActionError)) throw error;
        if (executive?.isChecking) throw new FailedCall(`in ${name}, ${error.message}`);
        runtime.warn(`in ${name}, ${error.message}`, { span });
        return false;
      }
    });
  }

  asStep(call: Structure, compiler: Compiler, span: Span | undefined): Perform {
    const { runtime } = this;
    const { name, arity } = call.functor;
    if (!this.actions.has(name) && runtime.functions.functorFor(name, arity)) {
      const message = `${name} is a function, so as a step it can only fail`;
      runtime.warn(message, { span, fix: `Write X = ${name}(...).` });
      return () => new Failure("ia_failed", message);
    }
    const action = this.find(name, spanOf(call) ?? span);
    if (action instanceof MissingAction) {
      const refuse = action.call(runtime, spanOf(call) ?? span);
      // The host may yet register it.
      return (frame, executive) =>
        this.has(name) ? this.asStep(call, compiler, span)(frame, executive) : refuse();
    }
    const site = { runtime, compiler };
    const perform = performer(action, call, site);
    return (frame, executive) => {
      try {
        // A step that has a query under way has been cleared already.
        if (!isWatched(call, executive) || frame.query || frame.pause)
          return perform(frame, executive);
        // The arguments are worked out once, so that what is done is what was checked.
        const given = frame.departure?.action ?? frame.instance(call);
        return (
          clearAction(given, frame, executive) ?? performer(action, given, site)(frame, executive)
        );
      } catch (error) {
        if (!(error instanceof ActionError)) throw error;
        return new Failure(error.error, `in ${call.functor.name}, ${error.message}`);
      }
    };
  }

  /** Throws if there is no such action. */
  lookUp({ functor: { name } }: Structure, span: Span | undefined): InternalAction {
    const action = this.find(name, span);
    if (action instanceof MissingAction) throw action.mistake;
    return action;
  }

  private find(name: string, span: Span | undefined): InternalAction | MissingAction {
    const action = this.actions.get(name.replace(/^jason\.stdlib\./, "."));
    if (action) return action;
    const found = this.load(name, span);
    if (!(found instanceof MissingAction)) this.register(found);
    return found;
  }

  /** A user's module is loaded when it is first named. */
  private load(name: string, span: Span | undefined): InternalAction | MissingAction {
    const { runtime } = this;
    const own = classOfAction(name);
    const found = findClass(runtime, own, span);
    if (found.as === "module")
      return asAction(name, exportedFunction<UserAction>(runtime, own, "action", span, found));
    if (found.as === "nothing" && own !== name) return this.unknown(name, span);
    if (found.as === "java" && found.generated?.template === "action")
      return generatedAction(found.generated, name);
    if (!this.firstCalls.has(name) && found.as === "java") this.firstCalls.set(name, span);
    const mistake = lackOf(runtime, name, "action", found, this.firstCalls.get(name) ?? span);
    return new MissingAction(name, mistake, found.as === "java");
  }

  /** Throws for an action that Conatus may have, but this society leaves out. */
  private unknown(name: string, span: Span | undefined): MissingAction {
    if (/^\.(achieve|deliberate|perform)$/.test(name)) throw lacksSearch(name, span);
    const message = `there is no internal action ${name}`;
    const guess = nearest(name, this.dialect.actions.map(actionName));
    const omission = this.dialect.omission?.(name);
    if (omission) throw new ProgramError(message, { span, fix: omission });
    const fix = guess
      ? `Did you mean ${guess}?`
      : "docs/reference/internal-actions.md lists them. If a new clause begins here, put a space after the full stop.";
    return new MissingAction(name, new ProgramError(message, { span, fix }), false);
  }
}

/**
 * If an action is given the wrong number of arguments, returns a function that fails in its place. That is
 * no error at compile time, because a program may have a failure plan that expects it.
 */
function miscount({ usage }: InternalAction, count: number): (() => never) | undefined {
  const parameters = /\((.*)\)/.exec(usage)?.[1]!.split(", ") ?? [];
  const least = parameters.filter((each) => !/\?$|\.\.\.$/.test(each)).length;
  if (count >= least && (count <= parameters.length || usage.includes("..."))) return undefined;
  return () => {
    throw new ActionError(
      `it is given ${plural(count, "argument")}, but is called as ${usage}`,
      "wrong_arguments",
    );
  };
}

function runner(
  action: InternalAction,
  { args }: Structure,
  site: CallSite,
): (scope: Scope) => Result {
  const { run, prepare } = action;
  const refuse = miscount(action, args.length);
  if (refuse) return refuse;
  if (prepare) return prepare(site, ...args);
  const values = compileArguments(args);
  return (scope) => {
    const given = values(scope);
    for (const each of given) valued(each, site.runtime);
    return run!(new Call(scope, site), ...given);
  };
}

const FAILED = new Failure("ia_failed", "");

function performer(action: InternalAction, call: Structure, site: CallSite): Perform {
  const { perform } = action;
  if (perform) {
    const values = compileArguments(call.args);
    const refuse = miscount(action, call.args.length);
    if (refuse) return refuse;
    if (call.args.length !== 3)
      return (frame) => perform(new Call(frame, site), frame, ...values(frame));
    // Spreading is slow, and `.send` has three arguments.
    const [first, second, third] = call.args.map((each) => new Operand(each)) as [
      Operand,
      Operand,
      Operand,
    ];
    return (frame) =>
      perform(new Call(frame, site), frame, first.in(frame), second.in(frame), third.in(frame));
  }
  const run = runner(action, call, site);
  const asQuery = [test(run, call, new FormulaLinker(site.compiler, "whole"))];
  return (frame, executive) => {
    const isCurious = action.prepare !== undefined && executive.isCurious;
    // A query that is under way has been given the action's result already.
    const result =
      isCurious || frame.query !== undefined ? inquire(asQuery, frame, executive) : run(frame);
    const holds = typeof result === "object" ? solveInSlices(result, frame, executive) : result;
    return holds === true ? "next" : holds || FAILED;
  };
}
