/*
 * Evaluable terms (manual, section 2.4.1). Inside an operator, arithmetic and names that end in `?`
 * are computed, innermost first, once they are free of variables. Everything else is data.
 */
import { type Details, locating, ProgramError } from "../../kernel/diagnostic.js";
import { type Span, spanLocation } from "../../kernel/source.js";
import type { Trace } from "../../kernel/trace.js";
import type { Scope } from "../../logic/goal.js";
import { EMPTY_LIST, PAIR } from "../../logic/list.js";
import { atom, isGround, isStructure, type Structure, type Term } from "../../logic/term.js";
import * as check from "../lisp/checks.js";
import { type Binding } from "../lisp/instructions.js";
import type { Machine } from "../lisp/machine.js";
import { brief } from "../lisp/printer.js";
import { fromItems, toTerm, toValue } from "../lisp/terms.js";
import {
  Cons,
  Float,
  isNamed,
  isSymbol,
  type LispSymbol,
  spanOf,
  T,
  type Value,
} from "../lisp/values.js";
import { Attachments } from "./attachments.js";
import type { Written } from "./literals.js";
import { frozen, isVariableName, type Variables } from "./vocabulary.js";

/** A part of an operator or a rule, compiled. */
export type Computation =
  /** Data, with nothing in it to compute but its variables. */
  | { readonly kind: "term"; readonly term: Term; readonly float?: Float }
  /** A list that is data, with something to compute inside it. */
  | { readonly kind: "list"; readonly parts: readonly Computation[] }
  | { readonly kind: "if"; readonly parts: readonly Computation[] }
  /** A name that ends in `?`. It is called if it names a function, and is otherwise itself. */
  | { readonly kind: "name"; readonly binding: Binding; readonly span: Span | undefined }
  | FunctionCall;

interface FunctionCall {
  readonly kind: "call";
  /** The function as it was written, and the one that is called. They differ only in the snapshots of release 0.2.0. */
  readonly head: LispSymbol;
  readonly callee: LispSymbol;
  readonly parts: readonly Computation[];
  /** The arguments that are written as floats, if there are any. */
  readonly floats?: readonly (Float | undefined)[] | undefined;
  readonly isArithmetic: boolean;
  /** Whether it is called with variables left in its arguments, as a question is. */
  readonly takesVariables: boolean;
  readonly source: Cons;
  readonly span: Span | undefined;
}

const COMPARISONS = ["<", "<=", "=", ">=", ">"];
const ARITHMETIC = new Set(["+", "-", "*", "/", "min", "max", "abs", "random", ...COMPARISONS]);
const RANDOM = atom("random");
const QUESTIONS = new Set(["answer_to_whq?", "answer_to_whq.actual?"]);

export function isFunctionName(value: Value): value is LispSymbol & { readonly function: true } {
  return isSymbol(value) && value.functor.name.endsWith("?") && !isVariableName(value);
}

export function isEvaluable(value: Value): boolean {
  if (!(value instanceof Cons)) return isFunctionName(value);
  if (isNamed(value.car, "if")) return value.cdr instanceof Cons && isEvaluable(value.cdr.car);
  return (
    isFunctionName(value.car) || (isSymbol(value.car) && ARITHMETIC.has(value.car.functor.name))
  );
}

/** Whether the form, or any form within it, passes the test. */
export function mentions(value: Value, test: (part: Value) => boolean): boolean {
  return (
    test(value) ||
    (value instanceof Cons && check.items(value).some((part) => mentions(part, test)))
  );
}

export function unquoted(value: Value): Value {
  return value instanceof Cons && isNamed(value.car, "quote") ? check.cons(value.cdr).car : value;
}

export class Evaluation {
  readonly attachments: Attachments;
  private readonly warned = new Set<string>();

  constructor(
    readonly lisp: Machine,
    private readonly trace: Trace,
  ) {
    this.attachments = new Attachments(lisp);
  }

  /** Each warning is given once. */
  warn(message: string, details: Details): void {
    const key = `${details.span && spanLocation(details.span)} ${message}`;
    if (this.warned.has(key)) return;
    this.warned.add(key);
    const diagnostic = { severity: "warning" as const, message, ...details };
    this.trace.emit("warning", { diagnostic, span: details.span });
  }

  compile({ value, span }: Written, variables: Variables): Computation {
    const pattern = locating(span, () => toTerm(unquoted(value), variables.lookUp));
    if (value instanceof Float) return { kind: "term", term: pattern, float: value };
    if (
      unquoted(value) !== value ||
      !mentions(value, (part) => isEvaluable(part) || unquoted(part) !== part)
    )
      return { kind: "term", term: pattern };
    if (!(value instanceof Cons))
      return { kind: "name", binding: this.lisp.binding(value as LispSymbol), span };
    const site = spanOf(value) ?? span;
    const compiled = (part: Value): Computation =>
      this.compile({ value: part, span: site }, variables);
    const parts = check.items(value.cdr).map(compiled);
    if (!isEvaluable(value)) return { kind: "list", parts: [compiled(value.car), ...parts] };
    if (isNamed(value.car, "if")) return { kind: "if", parts };
    const head = value.car as LispSymbol;
    const floats = parts.map((part) => (part.kind === "term" ? part.float : undefined));
    return {
      kind: "call",
      head,
      callee: head,
      parts,
      floats: floats.some(Boolean) ? floats : undefined,
      isArithmetic: ARITHMETIC.has(head.functor.name),
      takesVariables: QUESTIONS.has(head.functor.name),
      source: value,
      span: site,
    };
  }

  /** There is no value where a function gave NIL in place of a number: no such quantity exists. */
  compute(computation: Computation, scope: Scope): Term | undefined {
    switch (computation.kind) {
      case "term": {
        const { term } = computation;
        return isGround(term) ? term : scope.bindings.resolve(term, scope.base);
      }
      case "list": {
        const items = this.computeAll(computation.parts, scope);
        return items && fromItems(items);
      }
      case "if": {
        const [test, then, otherwise] = computation.parts;
        const outcome = this.compute(test!, scope);
        if (outcome === undefined || !isGround(outcome)) return outcome;
        const branch = outcome === EMPTY_LIST ? otherwise : then;
        return branch ? this.compute(branch, scope) : EMPTY_LIST;
      }
      case "name": {
        const { binding, span } = computation;
        return binding.definition ? this.call(binding.symbol, [], span) : binding.symbol;
      }
      case "call":
        return this.computeCall(computation, scope);
    }
  }

  /** Undefined as soon as one of them has no value. */
  computeAll(parts: readonly Computation[], scope: Scope): Term[] | undefined {
    const terms: Term[] = [];
    for (const part of parts) {
      const term = this.compute(part, scope);
      if (term === undefined) return undefined;
      terms.push(term);
    }
    return terms;
  }

  /** The literals among the values. Anything else, such as NIL, is left out. */
  computeLiterals(parts: readonly Computation[], scope: Scope): Structure[] | undefined {
    return this.computeAll(parts, scope)?.filter(
      (term): term is Structure =>
        isStructure(term) && term !== EMPTY_LIST && term !== T && term.functor !== PAIR,
    );
  }

  private computeCall(call: FunctionCall, scope: Scope): Term | undefined {
    const { head, callee, isArithmetic, span } = call;
    if (head === RANDOM && isBound(call, scope)) {
      const drawn = this.lispValue(call, scope);
      return drawn === undefined ? undefined : toTerm(drawn);
    }
    const args = this.computeAll(call.parts, scope);
    if (!args) return undefined;
    const [left, right] = args;
    if (isArithmetic && args.length === 2 && Number.isInteger(left) && Number.isInteger(right)) {
      const shortcut = SHORTCUTS.get(head);
      if (shortcut) return shortcut(left as number, right as number);
    }
    if (call.takesVariables)
      return this.call(
        callee,
        args.map((argument) => frozen(argument)),
        span,
      );
    if (!args.every(isGround)) return fromItems([head, ...args]);
    if (isArithmetic && args.includes(EMPTY_LIST)) return this.warnOfNil(call);
    return this.call(callee, args, span, call.floats);
  }

  /** What `random` draws depends on whether its bound is a float, so the bound is worked out without becoming a term. */
  private lispValue(computation: Computation, scope: Scope): Value | undefined {
    const call = (name: LispSymbol, args: readonly Value[], span: Span | undefined): Value => {
      try {
        return this.lisp.call(name, args);
      } catch (error) {
        throw inOperator(error, span);
      }
    };
    if (computation.kind === "term" && computation.float) return computation.float;
    if (computation.kind === "name" && computation.binding.definition)
      return call(computation.binding.symbol, [], computation.span);
    if (computation.kind !== "call") {
      const term = this.compute(computation, scope);
      return term === undefined ? undefined : toValue(term);
    }
    const args = computation.parts.map((part) => this.lispValue(part, scope));
    if (!args.every((each) => each !== undefined)) return undefined;
    if (computation.isArithmetic && args.includes(null)) return this.warnOfNil(computation);
    return call(computation.callee, args, computation.span);
  }

  private warnOfNil({ source, span }: FunctionCall): undefined {
    this.warn(`${brief(source)} is given NIL for a number, so it has no value`, {
      span,
      fix: "Where it has none, the operator does not apply. A precondition would make that plain.",
    });
    return undefined;
  }

  private call(
    name: LispSymbol,
    args: readonly Term[],
    span: Span | undefined,
    floats?: FunctionCall["floats"],
  ): Term {
    try {
      return this.attachments.call(name, args, floats);
    } catch (error) {
      throw inOperator(error, span);
    }
  }
}

function inOperator(error: unknown, span: Span | undefined): unknown {
  if (!(error instanceof ProgramError)) return error;
  return error.diagnostic.span
    ? error.note("reached from this operator", span)
    : error.locate(span);
}

/** Whether all its variables have values. */
function isBound(computation: Computation, scope: Scope): boolean {
  if (computation.kind === "name") return true;
  return computation.kind === "term"
    ? isGround(scope.bindings.resolve(computation.term, scope.base))
    : computation.parts.every((part) => isBound(part, scope));
}

const truthTerm = (holds: boolean): Term => (holds ? T : EMPTY_LIST);

/** Whole numbers need no rounding, and so no trip through Lisp. */
const SHORTCUTS = new Map<LispSymbol, (left: number, right: number) => Term>([
  [atom("+"), (left, right) => left + right],
  [atom("-"), (left, right) => left - right],
  [atom("<"), (left, right) => truthTerm(left < right)],
  [atom("<="), (left, right) => truthTerm(left <= right)],
  [atom("="), (left, right) => truthTerm(left === right)],
  [atom(">="), (left, right) => truthTerm(left >= right)],
  [atom(">"), (left, right) => truthTerm(left > right)],
]);
