/* The macros that assign to places. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { atom } from "../../logic/term.js";
import * as check from "./checks.js";
import { form, hidden } from "./template.js";
import { Cons, isNamed, list, toList, type Value } from "./values.js";

const REST = hidden("items");

type Change = (current: Value) => Value;

/** Rewrites a change to a place, evaluating each of the place's arguments once. */
export function update(place: Value, change: Change, depth = 0): Value {
  if (!(place instanceof Cons)) return form`(setq ${place} ${change(place)})`;
  if (isNamed(place.car, "getf")) return updateProperty(check.items(place.cdr), change, depth);
  const accessor = check.symbol(place.car);
  const args = check.items(place.cdr);
  const names: Value[] = args.map((_, position) => hidden(`place${position}`));
  const bindings = args.map((argument, position) => list(names[position]!, argument));
  const setter = atom(`(setf ${accessor.functor.name})`);
  return form`(let (${bindings}) (${setter} ${change(toList([accessor, ...names]))} ${names}))`;
}

/** A property list is itself in a place, which gets a new cell if the property is new. */
function updateProperty(
  [place = null, indicator, otherwise = null]: Value[],
  change: Change,
  depth: number,
): Value {
  if (indicator === undefined) throw new ProgramError("GETF needs a list and an indicator");
  const [key, value] = [hidden(`key${depth}`), hidden(`property${depth}`)];
  const put: Change = (properties) => {
    const changed = change(form`(getf ${properties} ${key} ${otherwise})`);
    return form`(progn (setq ${value} ${changed}) (%put-property ${properties} ${key} ${value}))`;
  };
  return form`(let ((${key} ${indicator}) ${value}) ${update(place, put, depth + 1)} ${value})`;
}

export function setf(...args: Value[]): Value {
  if (args.length % 2 !== 0) throw new ProgramError("SETF needs a value for each place");
  const places = args.filter((_, position) => position % 2 === 0);
  return form`(progn ${places.map((place, i) => update(place, () => args[2 * i + 1]!))})`;
}

export function pop(place: Value): Value {
  const shorten = update(place, (current) => form`(cdr (setq ${REST} ${current}))`);
  return form`(let (${REST}) ${shorten} (car ${REST}))`;
}

export function rotatef(...places: Value[]): Value {
  const old = (at: number): Value => hidden(`old${at}`);
  // Each place's new value is worked out by shifting the next, so all are read before any is set.
  const shifted = places.reduceRight((next: Value, place, at) => {
    const shift = update(place, (current) => form`(progn (setq ${old(at)} ${current}) ${next})`);
    return form`(let (${old(at)}) ${shift} ${old(at)})`;
  }, old(0));
  return places.length > 0 ? form`(progn ${shifted} nil)` : null;
}

export function psetq(...args: Value[]): Value {
  if (args.length % 2 !== 0) throw new ProgramError("PSETQ needs a value for each variable");
  const variables = args.filter((_, position) => position % 2 === 0);
  const bindings = variables.map((_, i) => list(hidden(`new${i}`), args[2 * i + 1]!));
  const assignments = variables.map((name, i) => form`(setq ${name} ${hidden(`new${i}`)})`);
  return form`(let (${bindings}) ${assignments} nil)`;
}
