/* How a world says that its predicates and operators read: `*readings*` is data, so the original framework loads it too. */
import { type Reading, readingOf } from "../../agent/readings.js";
import { locating, ProgramError } from "../../kernel/diagnostic.js";
import { atom } from "../../logic/term.js";
import type { Machine } from "../lisp/machine.js";
import { brief } from "../lisp/printer.js";
import { toTerm } from "../lisp/terms.js";
import { Cons, spanOf, type Value } from "../lisp/values.js";
import { toLiteral, writtenItems } from "./literals.js";
import { Variables } from "./vocabulary.js";

const READINGS = atom("*readings*");

/** What the world's Lisp has given `*readings*`. */
export function declaredIn(lisp: Machine): Value {
  return lisp.binding(READINGS).value ?? null;
}

export function readingsIn(declared: Value): Reading[] {
  return locating(spanOf(declared), () => writtenItems(declared)).map(({ value, span }) =>
    locating(span, () => {
      const [head, pattern, extra] = value instanceof Cons ? writtenItems(value, span) : [];
      if (!head || !pattern || extra)
        throw new ProgramError(`${brief(value)} is not a reading`, {
          fix: 'Write each as ((holds ?place ?thing) "?thing is in ?place").',
        });
      const words = toTerm(pattern.value);
      return readingOf(toLiteral(head, new Variables()), words, span);
    }),
  );
}
