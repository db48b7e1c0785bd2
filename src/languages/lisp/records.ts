/*
 * A Lisp is saved between calls, with all its variables and data. A function is saved as its instructions,
 * since what its text compiles to depends on which variables were special at the time.
 */
import { made, type RecordType, state } from "../../kernel/record-types.js";
import { spanText } from "../../kernel/source.js";
import { HashTable } from "./hash-table.js";
import { Binding, Builtin, Closure } from "./instructions.js";
import { Exit } from "./interpreter.js";
import { STANDARD_FUNCTIONS } from "./library/index.js";
import { RandomState } from "./library/numbers.js";
import { Machine } from "./machine.js";
import { isFloatNumeral } from "./reader.js";
import { Character, Cons, Float, LispArray, WrittenCons } from "./values.js";

const none = (): undefined => undefined;

/** Release 0.2.0 saved a float as a plain number, so only its text tells that it is one. */
function recoverFloat(cell: WrittenCons): void {
  if (typeof cell.car !== "number") return;
  const text = spanText(cell.carSpan);
  if (isFloatNumeral(text) && Number(text) === cell.car) cell.car = new Float(cell.car);
}

/** A front end that has a Lisp must, once restored, install its built-ins and set its accessors, spelling and supplier again. */
export const LISP_RECORDS: readonly RecordType[] = [
  state("lisp machine", Machine, {
    transient: { spelling: none, supplier: none, formSpan: none },
    restored: (lisp) => lisp.installStandardFunctions(),
  }),
  state("lisp binding", Binding, { transient: { accessor: none } }),
  state("lisp built-in", Builtin, { transient: { signature: none, run: none } }),
  made("standard lisp function", Builtin, {
    when: (builtin) => STANDARD_FUNCTIONS.get(builtin.name) === builtin,
    parts: ({ name }) => [name],
    make: ([name]) => STANDARD_FUNCTIONS.get(name)!,
  }),
  state("lisp closure", Closure),
  state("lisp block", Exit, { transient: { start: none } }),
  state("cons", Cons),
  state("written cons", WrittenCons, { restored: recoverFloat }),
  state("lisp float", Float),
  state("lisp character", Character),
  state("lisp array", LispArray),
  state("lisp hash table", HashTable),
  state("lisp random state", RandomState),
];
