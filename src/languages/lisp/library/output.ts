/* Printing. There is one stream, so a stream argument is accepted and ignored. */
import * as check from "../checks.js";
import type { Implementation, Library } from "../instructions.js";
import { displayed, type Spelling, written } from "../printer.js";
import { T, type Value } from "../values.js";
import { family } from "./family.js";
import { format } from "./format.js";

const STYLES: Record<string, (value: Value, spelling?: Spelling) => string> = {
  print: (value, spelling) => `\n${written(value, spelling)} `,
  pprint: (value, spelling) => `\n${written(value, spelling)}`,
  prin1: written,
  write: written,
  princ: displayed,
  "write-string": check.string,
  "write-line": (value) => `${check.string(value)}\n`,
  "write-char": check.character,
};

const formatTo: Implementation = (lisp, destination, control, ...args) => {
  const text = format(
    lisp,
    check.string(control),
    args,
    destination === null || lisp.isAtLineStart,
  );
  if (destination === null) return text;
  lisp.write(text);
  return null;
};

export const OUTPUT: Library = {
  ...family(STYLES, (style) => [
    1,
    2,
    (lisp, value) => {
      lisp.write(style(value, lisp.spelling));
      return value;
    },
  ]),
  ...family(
    { "write-to-string": written, "prin1-to-string": written, "princ-to-string": displayed },
    (style) => [1, 1, (lisp, value) => style(value, lisp.spelling)],
  ),
  ...family(
    { terpri: "~%", "fresh-line": "~&", "finish-output": "", "force-output": "" },
    (control) => [0, 1, (lisp) => formatTo(lisp, T, control)],
  ),
  format: [2, Infinity, formatTo, '(format t "text" arguments...)'],
};
