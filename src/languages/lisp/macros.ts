/* The derived forms, each rewritten into simpler ones. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { atom } from "../../logic/term.js";
import * as check from "./checks.js";
import { destructure } from "./lambda-list.js";
import { expandLoop } from "./loop.js";
import { pop, psetq, rotatef, setf, update } from "./places.js";
import { brief } from "./printer.js";
import { form, hidden } from "./template.js";
import { Cons, isNamed, isSymbol, LispArray, list, T, toList, type Value } from "./values.js";

type Macro = (...args: Value[]) => Value;

const VALUE = hidden("value");
const REST = hidden("items");

function letInOrder(specifications: Value, ...body: Value[]): Value {
  const nest = (inner: Value, binding: Value): Value => form`(let (${binding}) ${inner})`;
  return check.items(specifications).reduceRight(nest, form`(progn ${body})`);
}

function caseOf(key: Value, ...clauses: Value[]): Value {
  const tests = clauses.map((clause) => {
    const [keys = null, ...body] = check.items(clause);
    if (keys === T || isNamed(keys, "otherwise")) return form`(t nil ${body})`;
    const choices = keys === null || keys instanceof Cons ? keys : list(keys);
    return form`((member ${VALUE} '${choices}) nil ${body})`;
  });
  return form`(let ((${VALUE} ${key})) (cond ${tests}))`;
}

function exhaustiveCase(key: Value, ...clauses: Value[]): Value {
  const keys = clauses.flatMap((clause) => {
    const { car } = check.cons(clause);
    return car === null || car instanceof Cons ? check.items(car) : [car];
  });
  const failure = form`(error "in ECASE, ~s is not one of ~s" ${VALUE} '${toList(keys)})`;
  return caseOf(key, ...clauses, list(T, failure));
}

/** There is no debugger in which to change the places, so they are ignored. */
function assert(test: Value, ...[, ...message]: Value[]): Value {
  const complaint = message.length > 0 ? message : ["the assertion ~s failed", form`'${test}`];
  return form`(if ${test} nil (error ${complaint}))`;
}

function loopHeader(header: Value, usage: string): [Value, Value, Value] {
  const [variable, source, result = null, extra] =
    header instanceof Cons ? check.items(header) : [];
  if (isSymbol(variable) && source !== undefined && extra === undefined)
    return [variable, source, result];
  throw new ProgramError(`${brief(header)} is not how this loop begins`, {
    fix: `Write ${usage}.`,
  });
}

function dolist(header: Value, ...body: Value[]): Value {
  const [variable, items, result] = loopHeader(header, "(dolist (item list) ...)");
  return form`(block nil (let ((${REST} ${items}))
    (%forever (if ${REST} nil (let (${variable}) (return ${result})))
      (let ((${variable} (car ${REST}))) (setq ${REST} (cdr ${REST})) ${body}))))`;
}

function dotimes(header: Value, ...body: Value[]): Value {
  const [variable, count, result] = loopHeader(header, "(dotimes (i count) ...)");
  return form`(block nil (let ((${VALUE} ${count}) (${variable} 0))
    (%forever (if (< ${variable} ${VALUE}) nil (return ${result}))
      ${body} (setq ${variable} (1+ ${variable})))))`;
}

/** DO binds and steps its variables together; DO* one after another. */
function doLoop(binder: string): Macro {
  return (specifications, ending, ...body) => {
    const parts = check
      .items(specifications)
      .map((part) => (part instanceof Cons ? check.items(part) : [part]));
    const [test = null, ...results] = check.items(ending);
    const bindings = parts.map(([name = null, initial = null]) => list(name, initial));
    const steps = parts.flatMap(([name = null, , step]) =>
      step === undefined ? [] : [{ name, step }],
    );
    const next = steps.map(({ step }, i) => list(hidden(`step${i}`), step));
    const assignments = steps.map(
      ({ name, step }, i) => form`(setq ${name} ${binder === "let" ? hidden(`step${i}`) : step})`,
    );
    return form`(block nil (${atom(binder)} (${bindings})
      (%forever (if ${test} (return (progn ${results})))
        ${body} (let (${binder === "let" ? next : []}) ${assignments}))))`;
  };
}

/** GO leaves a block that is named after its tag, and the body is then entered again from that tag on. */
function tagbody(...body: Value[]): Value {
  const [place, done, again] = ["place", "tagbody", "again"].map(hidden) as [Value, Value, Value];
  const tags: Value[] = [];
  const statements = body.flatMap((part) => {
    if (part instanceof Cons) return form`(if (<= ${place} ${tags.length}) ${part})`;
    tags.push(part);
    return [];
  });
  const pass = tags.reduce(
    (inner: Value, tag, at) =>
      form`(progn (block ${blockOfTag(tag)} ${inner}) (setq ${place} ${at + 1}) (return-from ${again}))`,
    form`(progn ${statements} (return-from ${done}))`,
  );
  return form`(let ((${place} 0)) (block ${done} (%forever (block ${again} ${pass}))))`;
}

/** The name of the block that a GO to this tag leaves. */
export function blockOfTag(tag: Value): Value {
  return hidden(`tag ${brief(tag)}`);
}

function prog(binder: string): Macro {
  return (variables, ...body) => form`(block nil (${atom(binder)} ${variables} (tagbody ${body})))`;
}

function quasiquote(template: Value): Value {
  if (template instanceof LispArray)
    return form`(coerce ${quasiquote(toList(template.items))} 'vector)`;
  if (!(template instanceof Cons)) return form`'${template}`;
  if (isNamed(template.car, "unquote")) return check.cons(template.cdr).car;
  const pieces: Value[] = [];
  let rest: Value = template;
  for (; rest instanceof Cons && !isNamed(rest.car, "unquote"); rest = rest.cdr) {
    const item = rest.car;
    const isSpliced = item instanceof Cons && isNamed(item.car, "unquote-splicing");
    pieces.push(isSpliced ? check.cons(item.cdr).car : form`(list ${quasiquote(item)})`);
  }
  return form`(append ${pieces} ${quasiquote(rest)})`;
}

function strayComma(): never {
  throw new ProgramError("this comma is not inside a backquote", {
    fix: "Separate items with spaces alone.",
  });
}

const ANY = Infinity;

export const MACROS = new Map<string, readonly [least: number, most: number, Macro]>([
  ["when", [1, ANY, (test, ...body) => form`(if ${test} (progn ${body}))`]],
  ["unless", [1, ANY, (test, ...body) => form`(if ${test} nil (progn ${body}))`]],
  ["or", [0, ANY, (...tests) => form`(cond ${tests.map((test) => list(test))})`]],
  ["case", [1, ANY, caseOf]],
  ["ecase", [1, ANY, exhaustiveCase]],
  ["assert", [1, ANY, assert]],
  [
    "destructuring-bind",
    [2, ANY, (pattern, value, ...body) => form`(let* (${destructure(pattern, value)}) ${body})`],
  ],
  ["let*", [1, ANY, letInOrder]],
  ["prog1", [1, ANY, (first, ...rest) => form`(let ((${VALUE} ${first})) ${rest} ${VALUE})`]],
  ["prog2", [2, ANY, (first, ...rest) => form`(progn ${first} (prog1 ${rest}))`]],
  ["prog", [1, ANY, prog("let")]],
  ["prog*", [1, ANY, prog("let*")]],
  ["tagbody", [0, ANY, tagbody]],
  ["return", [0, 1, (value = null) => form`(return-from nil ${value})`]],
  ["lambda", [1, ANY, (...parts) => form`(named-lambda lambda ${parts})`]],
  [
    "defun",
    [
      2,
      ANY,
      (name, parameters, ...body) =>
        form`(%define '${name} (named-lambda ${name} ${parameters} (block ${name} ${body})))`,
    ],
  ],
  [
    "defparameter",
    [2, 3, (name, value) => form`(progn (setq ${name} ${value}) (%special '${name}))`],
  ],
  ["defconstant", [2, 3, (name, value) => form`(defparameter ${name} ${value})`]],
  [
    "defvar",
    [
      1,
      3,
      (name, ...value) =>
        value.length === 0
          ? form`(%special '${name})`
          : form`(progn (if (%unset '${name}) (setq ${name} ${value[0]!})) (%special '${name}))`,
    ],
  ],
  ["declare", [0, ANY, () => null]],
  ["declaim", [0, ANY, () => null]],
  ["setf", [2, ANY, setf]],
  ["psetq", [0, ANY, psetq]],
  ["rotatef", [0, ANY, rotatef]],
  ["incf", [1, 2, (place, by = 1) => update(place, (current) => form`(+ ${current} ${by})`)]],
  ["decf", [1, 2, (place, by = 1) => update(place, (current) => form`(- ${current} ${by})`)]],
  [
    "push",
    [
      2,
      2,
      (item, place) =>
        form`(let ((${VALUE} ${item})) ${update(place, (current) => form`(cons ${VALUE} ${current})`)})`,
    ],
  ],
  [
    "pushnew",
    [
      2,
      ANY,
      (item, place, ...keys) =>
        update(place, (current) => form`(adjoin ${item} ${current} ${keys})`),
    ],
  ],
  ["pop", [1, 1, pop]],
  ["dolist", [1, ANY, dolist]],
  ["dotimes", [1, ANY, dotimes]],
  ["do", [2, ANY, doLoop("let")]],
  ["do*", [2, ANY, doLoop("let*")]],
  [
    "while",
    [1, ANY, (test, ...body) => form`(block nil (%forever (if ${test} nil (return)) ${body}))`],
  ],
  ["loop", [0, ANY, expandLoop]],
  ["quasiquote", [1, 1, quasiquote]],
  ["unquote", [0, ANY, strayComma]],
  ["unquote-splicing", [0, ANY, strayComma]],
]);
