/*
 * Evaluable terms (manual, section 2.4.1). Inside an operator, arithmetic and names that end in `?`
 * are computed, innermost first, once they are free of variables. Everything else is data.
 */
import { type Details, locating, ProgramError } from "../../kernel/diagnostic.js";
import { type Span, spanLocation } from "../../kernel/source.js";
import type { Trace } from "../../kernel/trace.js";
import type { Expression } from "../../logic/goal.js";
import { EMPTY_LIST } from "../../logic/list.js";
import { atom, isGround, type Term } from "../../logic/term.js";
import * as check from "../lisp/checks.js";
import { drawsFraction } from "../lisp/library/numbers.js";
import type { Machine } from "../lisp/machine.js";
import { brief } from "../lisp/printer.js";
import { fromItems, toTerm } from "../lisp/terms.js";
import { Cons, isNamed, isSymbol, type LispSymbol, spanOf, T, type Value } from "../lisp/values.js";
import { Attachments } from "./attachments.js";
import type { Written } from "./literals.js";
import { frozen, isVariableName, type Variables } from "./vocabulary.js";

/** It has no value where a function gave NIL in place of a number: there is no such quantity. */
export type Computation = Expression<Term | undefined>;

const COMPARISONS = ["<", "<=", "=", ">=", ">"];
const ARITHMETIC = new Set(["+", "-", "*", "/", "min", "max", "abs", "random", ...COMPARISONS]);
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
    if (
      unquoted(value) !== value ||
      !mentions(value, (part) => isEvaluable(part) || unquoted(part) !== part)
    ) {
      return isGround(pattern)
        ? () => pattern
        : ({ bindings, base }) => bindings.resolve(pattern, base);
    }
    if (!(value instanceof Cons)) return this.compileBareName(value as LispSymbol, span);
    const site = spanOf(value) ?? span;
    const parts = check
      .items(value.cdr)
      .map((part) => this.compile({ value: part, span: site }, variables));
    if (!isEvaluable(value))
      return compileData([this.compile({ value: value.car, span: site }, variables), ...parts]);
    return isNamed(value.car, "if") ? compileIf(parts) : this.compileCall(value, parts, site);
  }

  private compileBareName(name: LispSymbol, span: Span | undefined): Computation {
    const binding = this.lisp.binding(name);
    return () => (binding.definition ? this.call(name, [], span) : name);
  }

  private compileCall(
    source: Cons,
    parts: readonly Computation[],
    span: Span | undefined,
  ): Computation {
    const head = source.car as LispSymbol;
    const name = drawsFraction(source) ? atom("random-fraction") : head;
    const isArithmetic = ARITHMETIC.has(head.functor.name);
    const shortcut = parts.length === 2 ? SHORTCUTS.get(head.functor.name) : undefined;
    const takesVariables = QUESTIONS.has(head.functor.name);
    return (scope) => {
      const args = evaluateAll(parts, scope);
      if (!args) return undefined;
      const [left, right] = args;
      if (shortcut && Number.isInteger(left) && Number.isInteger(right))
        return shortcut(left as number, right as number);
      if (takesVariables)
        return this.call(
          name,
          args.map((argument) => frozen(argument)),
          span,
        );
      if (!args.every(isGround)) return fromItems([head, ...args]);
      if (!isArithmetic || !args.includes(EMPTY_LIST)) return this.call(name, args, span);
      this.warn(`${brief(source)} is given NIL for a number, so it has no value`, {
        span,
        fix: "Where it has none, the operator does not apply. A precondition would make that plain.",
      });
      return undefined;
    };
  }

  private call(name: LispSymbol, args: readonly Term[], span: Span | undefined): Term {
    try {
      return this.attachments.call(name, args);
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      throw error.diagnostic.span
        ? error.note("reached from this operator", span)
        : error.locate(span);
    }
  }
}

const truthTerm = (holds: boolean): Term => (holds ? T : EMPTY_LIST);

/** Whole numbers need no rounding, and so no trip through Lisp. */
const SHORTCUTS = new Map<string, (left: number, right: number) => Term>([
  ["+", (left, right) => left + right],
  ["-", (left, right) => left - right],
  ["<", (left, right) => truthTerm(left < right)],
  ["<=", (left, right) => truthTerm(left <= right)],
  ["=", (left, right) => truthTerm(left === right)],
  [">=", (left, right) => truthTerm(left >= right)],
  [">", (left, right) => truthTerm(left > right)],
]);

function evaluateAll(
  parts: readonly Computation[],
  scope: Parameters<Computation>[0],
): Term[] | undefined {
  const terms: Term[] = [];
  for (const part of parts) {
    const term = part(scope);
    if (term === undefined) return undefined;
    terms.push(term);
  }
  return terms;
}

function compileData(parts: readonly Computation[]): Computation {
  return (scope) => {
    const items = evaluateAll(parts, scope);
    return items && fromItems(items);
  };
}

function compileIf([test, then, otherwise]: readonly Computation[]): Computation {
  return (scope) => {
    const outcome = test!(scope);
    if (outcome === undefined || !isGround(outcome)) return outcome;
    const branch = outcome === EMPTY_LIST ? otherwise : then;
    return branch ? branch(scope) : EMPTY_LIST;
  };
}
