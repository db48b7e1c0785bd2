import { Source } from "../../kernel/source.js";
import { atom } from "../../logic/term.js";
import { readAll } from "./reader.js";
import { Cons, isSymbol, type LispSymbol, toList, type Value } from "./values.js";

const parsed = new WeakMap<TemplateStringsArray, Value>();

/** Builds a Lisp form from a template. An array is spliced into the list around it. */
export function form(texts: TemplateStringsArray, ...holes: (Value | Value[])[]): Value {
  let template = parsed.get(texts);
  if (template === undefined) {
    const text = texts.reduce((whole, piece, i) => `${whole} $${i - 1} ${piece}`);
    parsed.set(texts, (template = readAll(new Source("template", text))[0]!.value));
  }
  const fill = (part: Value): Value | Value[] => {
    if (isSymbol(part) && /^\$\d+$/.test(part.functor.name)) {
      return holes[Number(part.functor.name.slice(1))]!;
    }
    return part instanceof Cons ? toList([fill(part.car)].flat(), fill(part.cdr) as Value) : part;
  };
  return fill(template) as Value;
}

/** A name for a macro's own use, which programs do not write. */
export function hidden(name: string): LispSymbol {
  return atom(` ${name}`);
}
