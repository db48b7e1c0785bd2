import { ProgramError } from "../../kernel/diagnostic.js";
import { atom } from "../../logic/term.js";
import * as check from "./checks.js";
import type { Signature } from "./instructions.js";
import { brief } from "./printer.js";
import { form, hidden } from "./template.js";
import { Cons, isSymbol, type LispSymbol, list, toList, type Value } from "./values.js";

interface LambdaList {
  readonly signature: Signature;
  /** The required parameters, then one for all further arguments if any are allowed. */
  readonly slots: readonly Value[];
  /** LET* bindings that take the other parameters from that one. */
  readonly defaults: Value[];
}

const REST = hidden("rest");

export function parseLambdaList(name: LispSymbol, parameters: Value): LambdaList {
  const required: Value[] = [];
  const defaults: Value[] = [];
  let keys: Value[] | undefined;
  let section = "required";
  let extra = 0;
  let allowsOtherKeys = false;
  for (const parameter of check.items(parameters)) {
    if (isMarker(parameter)) {
      section = parameter.functor.name;
      allowsOtherKeys ||= section === "&allow-other-keys";
      if (section === "&key") [keys, extra] = [[], Infinity];
      continue;
    }
    if (section === "required") {
      required.push(parameter);
      continue;
    }
    const [variable = null, initial = null, supplied] =
      parameter instanceof Cons ? check.items(parameter) : [parameter];
    if (section === "&optional") {
      if (supplied) defaults.push(form`(${supplied} (consp ${REST}))`);
      defaults.push(form`(${variable} (if ${REST} (pop ${REST}) ${initial}))`);
      extra++;
    } else if (section === "&rest" || section === "&body") {
      defaults.push(form`(${variable} ${REST})`);
      extra = Infinity;
    } else if (section === "&key") {
      const key = atom(`:${check.symbol(variable).functor.name}`);
      const given = form`(not (eq (getf ${REST} ${key} '${REST}) '${REST}))`;
      if (supplied) defaults.push(form`(${supplied} ${given})`);
      defaults.push(form`(${variable} (if ${given} (getf ${REST} ${key}) ${initial}))`);
      keys!.push(key);
    } else if (section === "&aux") {
      defaults.push(form`(${variable} ${initial})`);
    } else {
      throw new ProgramError(`Conatus does not support ${section} in a parameter list`);
    }
  }
  if (keys && !allowsOtherKeys)
    defaults.push(form`(${REST} (%check-keywords ${REST} '${toList(keys)}))`);
  const usage = brief(new Cons(name, parameters)).toLowerCase();
  const signature = { name, least: required.length, most: required.length + extra, usage };
  return { signature, slots: extra > 0 ? [...required, REST] : required, defaults };
}

/** LET* bindings that take a value apart. The required part of a pattern may be nested or dotted. */
export function destructure(pattern: Value, value: Value, depth = 0): Value[] {
  if (isSymbol(pattern)) return [list(pattern, value)];
  const [whole, parts] = [hidden(`whole${depth}`), hidden(`parts${depth}`)];
  const misfit = form`(error "~s does not fit the pattern ~s" ${whole} '${pattern})`;
  const bindings: Value[] = [list(whole, value), list(parts, whole)];
  let rest: Value = check.anyList(pattern);
  for (; rest instanceof Cons && !isMarker(rest.car); rest = rest.cdr) {
    const next = form`(if (consp ${parts}) (pop ${parts}) ${misfit})`;
    bindings.push(...destructure(rest.car, next, depth + 1));
  }
  if (isSymbol(rest)) return [...bindings, list(rest, parts)];
  const { signature, defaults } = parseLambdaList(atom("destructuring-bind"), rest);
  const ending = signature.most === Infinity ? [] : [form`(${REST} (if ${REST} ${misfit}))`];
  return [...bindings, list(REST, parts), ...defaults, ...ending];
}

function isMarker(parameter: Value): parameter is LispSymbol & { readonly marker: true } {
  return isSymbol(parameter) && parameter.functor.name.startsWith("&");
}
