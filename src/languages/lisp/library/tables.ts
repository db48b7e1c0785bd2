/* Hash tables and arrays. */
import { ProgramError } from "../../../kernel/diagnostic.js";
import { atom } from "../../../logic/term.js";
import * as check from "../checks.js";
import { HashTable, hashTable } from "../hash-table.js";
import type { Implementation, Library, Lisp } from "../instructions.js";
import { Character, Cons, LispArray, toList, truth, type Value } from "../values.js";
import { family } from "./family.js";
import { elements } from "./sequences.js";

const SET_NTH = atom("(setf nth)");

const makeHashTable: Implementation = (lisp, ...keys) => {
  const { test } = check.keywords(keys, ["test", "size", "rehash-size", "rehash-threshold"]);
  const name = test ? lisp.functionOf(test).signature.name.functor.name : "eql";
  if (name === "equal" || name === "equalp") return new HashTable(name);
  if (name === "eq" || name === "eql") return new HashTable("eql");
  throw new check.WrongType(test!, "EQ, EQL, EQUAL or EQUALP");
};

const gethash: Implementation = (lisp, key, table, otherwise = null) => {
  const value = consulted(lisp, table).get(key);
  return value === undefined ? otherwise : value;
};

function consulted(lisp: Lisp, table: Value): HashTable {
  if (hashTable(table).backing) lisp.readHost(undefined);
  return hashTable(table);
}

function changed(lisp: Lisp, table: Value): HashTable {
  lisp.changes++;
  return hashTable(table);
}

function array(value: Value): LispArray {
  if (value instanceof LispArray) return value;
  throw new check.WrongType(value, "an array");
}

const makeArray: Implementation = (lisp, shape, ...keys) => {
  const options = check.keywords(keys, ["initial-element", "initial-contents", "element-type"]);
  const dimensions = (shape instanceof Cons ? lisp.items(shape) : [shape]).map((length) =>
    check.index(length),
  );
  const length = check.size(dimensions.reduce((product, each) => product * each, 1));
  lisp.spend(length >> 2);
  const contents = options["initial-contents"];
  if (contents === undefined) {
    return new LispArray(
      dimensions,
      new Array<Value>(length).fill(options["initial-element"] ?? null),
    );
  }
  const unfold = (rows: Value[], count: number): Value[] =>
    rows.flatMap((row) => {
      const items = elements(lisp, row);
      if (items.length !== count) throw new check.WrongType(row, `a row of ${count}`);
      return items;
    });
  return new LispArray(dimensions, dimensions.reduce(unfold, [contents]));
};

function offset({ dimensions }: LispArray, subscripts: readonly Value[]): number {
  if (subscripts.length !== dimensions.length) {
    throw new ProgramError(
      `this array takes ${dimensions.length} subscripts, not ${subscripts.length}`,
    );
  }
  return dimensions.reduce(
    (at, length, axis) => at * length + check.index(subscripts[axis]!, length - 1),
    0,
  );
}

const aref: Implementation = (_, value, ...subscripts) =>
  typeof value === "string"
    ? new Character(value[check.index(subscripts[0]!, value.length - 1)]!)
    : array(value).items[offset(array(value), subscripts)]!;

const setAref: Implementation = (lisp, item, value, ...subscripts) => {
  lisp.changes++;
  return (array(value).items[offset(array(value), subscripts)] = item);
};

export const TABLES: Library = {
  "make-hash-table": [0, Infinity, makeHashTable],
  gethash: [2, 3, gethash],
  "(setf gethash)": [
    3,
    4,
    (lisp, value, key, table) => {
      changed(lisp, table).set(key, value);
      return value;
    },
  ],
  remhash: [2, 2, (lisp, key, table) => truth(changed(lisp, table).delete(key))],
  clrhash: [
    1,
    1,
    (lisp, table) => {
      changed(lisp, table).clear();
      return table;
    },
  ],
  "hash-table-count": [1, 1, (lisp, table) => consulted(lisp, table).count],
  maphash: [
    2,
    2,
    (lisp, callee, table) => {
      for (const entry of consulted(lisp, table).entries()) lisp.call(callee, entry);
      return null;
    },
  ],
  "%hash-entries": [
    1,
    1,
    (lisp, table) =>
      toList(
        consulted(lisp, table)
          .entries()
          .map(([key, value]) => new Cons(key, value)),
      ),
  ],
  "make-array": [1, Infinity, makeArray],
  vector: [0, Infinity, (_, ...items) => new LispArray([items.length], items)],
  ...family({ aref, svref: aref }, (run) => [2, Infinity, run]),
  ...family({ "(setf aref)": setAref, "(setf svref)": setAref }, (run) => [3, Infinity, run]),
  "(setf elt)": [
    3,
    3,
    (lisp, item, sequence, position) =>
      sequence instanceof Cons
        ? lisp.call(SET_NTH, [item, position, sequence])
        : setAref(lisp, item, sequence, position),
  ],
  "array-dimensions": [1, 1, (_, value) => toList(array(value).dimensions)],
  "array-dimension": [
    2,
    2,
    (_, value, axis) =>
      array(value).dimensions[check.index(axis, array(value).dimensions.length - 1)]!,
  ],
};
