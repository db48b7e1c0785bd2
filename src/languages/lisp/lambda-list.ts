import { ProgramError } from "../../kernel/diagnostic.js";
import { atom } from "../../logic/term.js";
import * as check from "./checks.js";
import type { Signature } from "./instructions.js";
import { brief } from "./printer.js";
import { form, hidden } from "./template.js";
import { Cons, isSymbol, type LispSymbol, toList, type Value } from "./values.js";

export interface LambdaList {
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
  const keys: Value[] = [];
  let section = "required";
  let extra = 0;
  for (const parameter of check.items(parameters)) {
    if (isSymbol(parameter) && parameter.functor.name.startsWith("&")) {
      section = parameter.functor.name;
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
      keys.push(key);
      extra = Infinity;
    } else if (section === "&aux") {
      defaults.push(form`(${variable} ${initial})`);
    } else {
      throw new ProgramError(`Conatus does not support ${section} in a parameter list`);
    }
  }
  if (keys.length > 0) defaults.push(form`(${REST} (%check-keywords ${REST} '${toList(keys)}))`);
  const usage = brief(new Cons(name, parameters)).toLowerCase();
  const signature = { name, least: required.length, most: required.length + extra, usage };
  return { signature, slots: extra > 0 ? [...required, REST] : required, defaults };
}
