/* Digests, by which a part of the original framework is recognised without its text. */
import { written } from "../../lisp/printer.js";
import { Cons, isNamed, toList, type Value } from "../../lisp/values.js";

/** Two FNV-1a sums with different multipliers, in base 36. */
export function digestOfText(text: string): string {
  let [low, high] = [0x811c9dc5 | 0, text.length];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995);
  }
  return (low >>> 0).toString(36) + (high >>> 12).toString(36);
}

/**
 * Forms that differ only in what makes no difference to Conatus have the same digest. If `agent` is
 * given, that word is read as AG, wherever it is a name, a part of one or a word in a string.
 */
export function digestOfForm(form: Value, agent?: string): string {
  const text = written(essenceOf(form)).toLowerCase();
  if (agent === undefined) return digestOfText(text);
  const word = agent.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return digestOfText(text.replace(new RegExp(`(?<!\\w)${word}(?!\\w)`, "g"), "ag"));
}

/** The items of a list, whether or not it is proper. An atom has none. */
export function itemsOf(list: Value): Value[] {
  const items: Value[] = [];
  for (let rest = list; rest instanceof Cons; rest = rest.cdr) items.push(rest.car);
  return items;
}

function essenceOf(form: Value): Value {
  if (!(form instanceof Cons)) return form;
  let items = itemsOf(form).filter((item) => !isIdle(item));
  // Only Allegro has WHILE, so a port to another Lisp writes it as a LOOP.
  if (isNamed(items[0], "loop") && isNamed(items[1], "while") && isNamed(items[3], "do"))
    items = items.slice(1).toSpliced(2, 1);
  const isDocumented = isNamed(items[0], "defun") && typeof items[3] === "string";
  if (isDocumented && items.length > 4) items = items.toSpliced(3, 1);
  let tail: Value = form;
  while (tail instanceof Cons) tail = tail.cdr;
  return toList(items.map(essenceOf), tail);
}

/** A declaration does nothing here. Nor does the call that switches events on, since they are on already. */
function isIdle(form: Value): boolean {
  return (
    form instanceof Cons && ["declare", "handleextops"].some((name) => isNamed(form.car, name))
  );
}
