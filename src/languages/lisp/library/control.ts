/* Functions, symbols and their properties. */
import { ProgramError } from "../../../kernel/diagnostic.js";
import * as check from "../checks.js";
import { unboundVariable } from "../errors.js";
import type { Binding, Implementation, Library, Lisp } from "../instructions.js";
import { isSymbol, truth, type Value } from "../values.js";
import { format } from "./format.js";

const MOST_ARGUMENTS = 50_000;

function named(lisp: Lisp, symbol: Value): Binding {
  return lisp.binding(check.symbol(symbol));
}

const apply: Implementation = (lisp, callee, ...args) => {
  const all = [...args.slice(0, -1), ...lisp.items(args.at(-1)!)];
  if (all.length <= MOST_ARGUMENTS) return lisp.call(callee, all);
  throw new ProgramError(`APPLY is given more than ${MOST_ARGUMENTS} arguments`, {
    fix: "Use REDUCE.",
  });
};

const symbolValue: Implementation = (lisp, symbol) => {
  const binding = named(lisp, symbol);
  const value = lisp.read(binding);
  if (value === undefined) throw unboundVariable(lisp, binding.symbol, lisp.site);
  return value;
};

const set: Implementation = (lisp, symbol, value) => {
  lisp.assign(named(lisp, symbol), value);
  return value;
};

const putProperty: Implementation = (lisp, symbol, indicator, value) => {
  named(lisp, symbol).properties.set(indicator, value);
  lisp.changes++;
  return value;
};

export const CONTROL: Library = {
  funcall: [1, Infinity, (lisp, callee, ...args) => lisp.call(callee, args)],
  apply: [2, Infinity, apply],
  eval: [1, 1, (lisp, source) => lisp.evaluate(source)],
  require: [1, 2, () => null],
  identity: [1, 1, (_, value) => value],
  "symbol-value": [1, 1, symbolValue],
  "(setf symbol-value)": [2, 2, (lisp, value, symbol) => set(lisp, symbol, value)],
  set: [2, 2, set],
  "symbol-function": [1, 1, (lisp, symbol) => lisp.functionOf(symbol)],
  boundp: [1, 1, (lisp, symbol) => truth(lisp.variables().includes(named(lisp, symbol)))],
  fboundp: [1, 1, (lisp, symbol) => truth(isSymbol(symbol) && !!lisp.binding(symbol).definition)],
  get: [
    2,
    3,
    (lisp, symbol, indicator, otherwise = null) => {
      const value = symbol === null ? undefined : named(lisp, symbol).properties.get(indicator);
      return value === undefined ? otherwise : value;
    },
  ],
  put: [3, 3, putProperty],
  "(setf get)": [
    3,
    4,
    (lisp, value, symbol, indicator) => putProperty(lisp, symbol, indicator, value),
  ],
  remprop: [
    2,
    2,
    (lisp, symbol, indicator) => {
      lisp.changes++;
      return truth(named(lisp, symbol).properties.delete(indicator));
    },
  ],
  error: [
    1,
    Infinity,
    (lisp, control, ...args) => {
      throw new ProgramError(format(lisp, check.designatedString(control), args));
    },
  ],
  "%define": [
    2,
    2,
    (lisp, symbol, definition) => {
      named(lisp, symbol).definition = lisp.functionOf(definition);
      lisp.changes++;
      return symbol;
    },
  ],
  "%special": [
    1,
    1,
    (lisp, symbol) => {
      named(lisp, symbol).isSpecial = true;
      return symbol;
    },
  ],
  "%unset": [1, 1, (lisp, symbol) => truth(lisp.isUnset(named(lisp, symbol)))],
  "%check-keywords": [
    2,
    2,
    (lisp, args, keys) => {
      const names = lisp.items(keys).map((key) => check.symbol(key).functor.name.slice(1));
      check.keywords(lisp.items(args), names);
      return args;
    },
  ],
};
