import { addIfNew } from "../../kernel/sets.js";
import { type Span, spanText } from "../../kernel/source.js";
import type { Form } from "../../languages/lisp/reader.js";
import { isNamed, isSymbol, type Value, WrittenCons } from "../../languages/lisp/values.js";
import type { Kind, Occurrence } from "./occurrence.js";

const DEFINERS = new Map<string, Kind>([
  ["defun", "function"],
  ["define-primaction", "function"],
  ["def-object", "object"],
  ["place-object", "object"],
  ...["setq", "setf", "defvar", "defparameter", "defconstant"].map(
    (name) => [name, "variable"] as const,
  ),
]);

/** The names in a top-level form. If its first is a definer, it defines its second. A `?` variable is local to it. */
export function lispSymbols(form: Form): Occurrence[] {
  const atoms = [...atomsIn(form)];
  const variables = new Set<string>();
  const [head, , third] = atoms.map(({ value }) => (isSymbol(value) ? value.functor.name : ""));
  const definer = DEFINERS.get(head ?? "");
  const defined = definer === "variable" && third?.startsWith("make-op") ? "operator" : definer;
  return atoms.flatMap(({ value, span }, at): Occurrence | [] => {
    if (typeof value === "string" && isNamed(atoms[at - 1]?.value, "load"))
      return { key: value, kind: "file", span };
    if (!isSymbol(value)) return [];
    const { name } = value.functor;
    if (at === 1 && defined) return { key: name, kind: defined, span, definition: form.span };
    if (!name.startsWith("?")) return { key: name, kind: "belief", span };
    const key = `${name} in ${span.source.name} at ${form.span.start}`;
    return { key, kind: "variable", span, definition: addIfNew(variables, key) ? span : undefined };
  });
}

/** In written order. The `quote` that a mark such as `'` stands for is left out. */
function* atomsIn({ value, span }: Form): Generator<{ value: Value; span: Span }> {
  if (!(value instanceof WrittenCons) && !/^(#?'|[`,])/.test(spanText(span))) yield { value, span };
  for (let cell = value; cell instanceof WrittenCons; cell = cell.cdr)
    yield* atomsIn({ value: cell.car, span: cell.carSpan });
}
