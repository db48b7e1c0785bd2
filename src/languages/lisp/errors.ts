/* The wording of the mistakes that running Lisp code can make. */
import { nearest, plural, ProgramError } from "../../kernel/diagnostic.js";
import { UnknownKeyword, WrongType } from "./checks.js";
import { syntaxNames } from "./compiler.js";
import type { Lisp, Signature, Site } from "./instructions.js";
import { isKeyword, type LispSymbol, spanOf, spanOfSymbol, symbolName } from "./values.js";

/** Parts of Common Lisp that people may well try, and that are left out. */
const UNSUPPORTED = new Set(
  `defmacro defstruct defclass defmethod defgeneric defpackage defsetf deftype define-condition
  in-package use-package export import provide make-instance slot-value with-slots macrolet
  symbol-macrolet macroexpand macroexpand-1 eval-when the locally proclaim compile
  values values-list nth-value multiple-value-bind multiple-value-list multiple-value-setq
  multiple-value-call handler-case handler-bind restart-case ignore-errors unwind-protect catch throw
  progv loop-finish typecase etypecase ccase check-type type-of subtypep warn
  cerror signal break psetf shiftf remf makunbound fmakunbound fdefinition symbol-plist gensym gentemp
  make-symbol find-symbol constantly complement
  with-open-file open close probe-file read read-line read-char peek-char y-or-n-p yes-or-no-p
  with-output-to-string with-input-from-string make-string-output-stream get-output-stream-string
  trace untrace step time describe inspect documentation apropos room sleep get-universal-time
  get-decoded-time get-internal-real-time get-internal-run-time
  mapl mapcon map-into fill replace merge mismatch make-sequence pairlis sublis nsublis nsubst
  subst-if substitute-if substitute-if-not nsubstitute copy-alist tree-equal ldiff tailp revappend
  nreconc nbutlast nunion nintersection nset-difference set-exclusive-or
  vector-push vector-push-extend vector-pop fill-pointer adjust-array array-rank array-total-size
  row-major-aref with-hash-table-iterator sxhash
  lcm ash logand logior logxor lognot asin acos sinh cosh tanh ffloor fceiling fround ftruncate
  numerator denominator rational rationalize rationalp complex random-state-p
  character digit-char char-name both-case-p nstring-upcase nstring-downcase`.split(/\s+/),
);

export function unboundVariable(lisp: Lisp, symbol: LispSymbol, site: Site): ProgramError {
  const { name } = symbol.functor;
  const guess = nearest(name, lisp.names("variable"));
  const define = name.startsWith("*")
    ? `Define it before it is used, with (defparameter ${name} ...), here or in an earlier file.`
    : `If you mean the symbol itself, write '${name}.`;
  return new ProgramError(`the variable ${symbolName(symbol)} has no value`, {
    span: spanOfSymbol(symbol, site) ?? spanOf(site),
    fix: guess ? `${define} Or did you mean ${guess}?` : define,
  });
}

/** The function that a call names is not defined, or is a part of Common Lisp that is left out. */
export class UndefinedFunction extends ProgramError {}

/** A name in code may head a list that lacks its quote. One that came as data has it already. */
export function undefinedFunction(
  lisp: Lisp,
  symbol: LispSymbol,
  site: Site,
  origin: "code" | "data",
): ProgramError {
  const { name } = symbol.functor;
  const span = spanOfSymbol(symbol, site) ?? spanOf(site);
  if (UNSUPPORTED.has(name) || name.startsWith("(setf ")) {
    return new UndefinedFunction(`Conatus does not support ${symbolName(symbol)}`, {
      span,
      fix: lisp.names("function").includes(`${name}!`)
        ? `Did you mean ${name}!?`
        : "docs/reference/lisp.md lists the Lisp that it does support.",
    });
  }
  const guess = nearest(name, [...lisp.names("function"), ...syntaxNames()]);
  const quote = origin === "code" ? ", or put a ' before a list that is data" : "";
  const define = `Define it with (defun ${name} ...)${quote}.`;
  return new UndefinedFunction(`the function ${symbolName(symbol)} is not defined`, {
    span,
    fix: guess ? `Did you mean ${guess}? Otherwise: ${define}` : define,
  });
}

export function checkArity({ name, least, most, usage }: Signature, count: number): void {
  if (count >= least && count <= most) return;
  const wanted =
    least === most
      ? plural(least, "argument")
      : most === Infinity
        ? `at least ${plural(least, "argument")}`
        : `${least} ${most === least + 1 ? "or" : "to"} ${most} arguments`;
  throw new ProgramError(`${symbolName(name)} takes ${wanted}, but is given ${count}`, {
    fix: usage && `Call it as ${usage}.`,
  });
}

/** Says which built-in refused an argument, and points at a keyword that is at fault. */
export function inCallTo(
  { name, usage }: Signature,
  error: ProgramError,
  site: Site,
): ProgramError {
  const { diagnostic } = error;
  if (diagnostic.span || !(error instanceof WrongType || error instanceof UnknownKeyword))
    return error;
  if (!name.functor.name.startsWith("%")) {
    const fix = diagnostic.fix ?? (usage && `Call it as ${usage}.`);
    error.diagnostic = {
      ...diagnostic,
      message: `in ${symbolName(name)}, ${diagnostic.message}`,
      fix,
    };
  }
  const isPlaced = error instanceof UnknownKeyword && isKeyword(error.keyword);
  return error.locate(
    (isPlaced && spanOfSymbol(error.keyword as LispSymbol, site)) || spanOf(site),
  );
}
