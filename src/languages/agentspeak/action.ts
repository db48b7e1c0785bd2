/* What an internal action is, and the checks that actions make on their arguments. */
import type { Agent } from "../../agent/agent.js";
import type { Executive, Frame } from "../../intentions/configuration.js";
import type { Outcome } from "../../intentions/step-result.js";
import { LONGEST_TEXT, tooLong } from "../../kernel/limits.js";
import { mindMemory } from "../../kernel/memory.js";
import type { Bindings } from "../../logic/bindings.js";
import { among, type Goal, type Scope } from "../../logic/goal.js";
import { EMPTY_LIST, listOf, splitList } from "../../logic/list.js";
import { isStructure, isText, spellingOf, type Structure, type Term } from "../../logic/term.js";
import type { Compiler } from "./compiler.js";
import { isLiteral } from "./forms.js";
import { RowOptions, type Rows } from "./options.js";
import { print } from "./printer.js";
import type { AgentSpeak } from "./runtime.js";

/** One use of an action. Its arguments are resolved, so their base is 0. */
export class Call {
  constructor(
    readonly scope: Scope,
    readonly compiler: Compiler,
  ) {}

  get runtime(): AgentSpeak {
    return this.compiler.runtime;
  }

  get agent(): Agent {
    return this.compiler.runtime.agent;
  }

  get executive(): Executive {
    return this.agent.executive;
  }

  get bindings(): Bindings {
    return this.scope.bindings;
  }

  /** An argument that was left out, or a value that is missing, is dealt with as one would wish. */
  unify(wanted: Term | undefined, value: Term | undefined): boolean {
    if (typeof value === "string" && value.length > LONGEST_TEXT) throw tooLong("text");
    if (typeof value === "string") mindMemory(value.length >> 5);
    return (
      value !== undefined &&
      (wanted === undefined || this.scope.bindings.unify(wanted, 0, value, 0))
    );
  }

  /** One solution for each row, whose values go to the arguments that were given. A row is read only when its turn comes. */
  rows(wanted: readonly (Term | undefined)[], rows: Rows): Goal {
    const given = wanted.filter((each) => each !== undefined);
    const columns = wanted.map((each) => each !== undefined);
    return among(listOf(given), new RowOptions(rows, columns));
  }
}

/** True, false, or a goal whose solutions are the action's. */
export type Result = boolean | Goal;

export interface InternalAction {
  /** How it is called. `?` marks an argument that may be left out, and `...` any number. */
  readonly usage: string;
  readonly summary: string;
  /** For an action that a user wrote: the function that does it. */
  readonly code?: unknown;
  readonly run?: (call: Call, ...args: Term[]) => Result;
  /** In place of `run`, for an action that takes formulas: it is given its arguments as written. */
  readonly prepare?: (compiler: Compiler, ...args: Term[]) => (scope: Scope) => Result;
  /** In place of `run`, for an action that may make its intention wait, and so can only be a step. */
  readonly perform?: (call: Call, frame: Frame, ...args: Term[]) => Outcome;
}

export function action(
  usage: string,
  summary: string,
  run: NonNullable<InternalAction["run"]>,
): InternalAction {
  return { usage, summary, run };
}

/** An action that is done for its effect, and always succeeds. */
export function effect(
  usage: string,
  summary: string,
  run: (call: Call, ...args: Term[]) => unknown,
): InternalAction {
  return action(usage, summary, (call, ...args) => {
    run(call, ...args);
    return true;
  });
}

/** Fails the action with a reason. */
export class ActionError extends Error {
  constructor(
    message: string,
    readonly error = "internal_action",
  ) {
    super(message);
  }
}

export function wrong(term: Term, wanted: string): ActionError {
  return new ActionError(`${print(term)} is not ${wanted}`, "wrong_arguments");
}

export function number(term: Term): number {
  if (typeof term === "number") return term;
  throw wrong(term, "a number");
}

export function integer(term: Term): number {
  return Math.trunc(number(term));
}

/** The characters of a string or a text; undefined for any other term. */
export function asString(term: Term): string | undefined {
  return typeof term === "string" || isText(term) ? spellingOf(term) : undefined;
}

export function string(term: Term): string {
  const characters = asString(term);
  if (characters !== undefined) return characters;
  throw wrong(term, "a string");
}

export function items(term: Term): Term[] {
  const { items: found, tail } = splitList(term);
  if (tail === EMPTY_LIST || found.length > 0) return found;
  throw wrong(term, "a list");
}

export function literal(term: Term): Structure {
  if (isLiteral(term)) return term;
  throw wrong(term, "a literal");
}

export function isAtom(term: Term): term is Structure & { readonly atom: true } {
  return isLiteral(term) && term.args.length === 0 && !term.annotations;
}

/** Whether an option is given as this atom, or as a text of the same characters. */
export function isNamed(term: Term | undefined, wanted: string): boolean {
  return isStructure(term) && spellingOf(term) === wanted;
}

/** The name that an atom or a string gives. */
export function name(term: Term): string {
  if (typeof term === "string") return term;
  if (isStructure(term) && term.args.length === 0)
    return term.functor.spelling ?? term.functor.name;
  throw wrong(term, "a name");
}

export function pattern(text: Term, flags = ""): RegExp {
  // Java takes flags at the front of the expression.
  const [, own = "", expression] = /^(?:\(\?([ims]+)\))?(.*)$/s.exec(string(text))!;
  try {
    return new RegExp(expression!, flags + own);
  } catch (error) {
    throw error instanceof SyntaxError ? wrong(text, "a regular expression") : error;
  }
}
