/* Reading the lists of literals that worlds give to the framework. */
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import { PAIR } from "../../logic/list.js";
import { isStructure, type Structure } from "../../logic/term.js";
import * as check from "../lisp/checks.js";
import { brief } from "../lisp/printer.js";
import { toTerm } from "../lisp/terms.js";
import { Cons, spanOf, type Value, WrittenCons } from "../lisp/values.js";
import type { Variables } from "./vocabulary.js";

/** A piece of a world's data, and where it was written. */
export interface Written {
  readonly value: Value;
  readonly span: Span | undefined;
}

export function writtenItems(list: Value, otherwise?: Span): Written[] {
  let cell = list;
  return check.items(list).map((value) => {
    const span = cell instanceof WrittenCons ? cell.carSpan : (spanOf(value) ?? otherwise);
    cell = (cell as Cons).cdr;
    return { value, span };
  });
}

export function toLiteral({ value, span }: Written, variables?: Variables): Structure {
  const term = value instanceof Cons ? toTerm(value, variables?.lookUp) : undefined;
  if (isStructure(term) && term.functor !== PAIR) return term;
  throw new ProgramError(`${brief(value)} is not a literal`, {
    span,
    fix: "Write a literal as (predicate argument ...), and a list of them as '((p a) (q b)).",
  });
}
