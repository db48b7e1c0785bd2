/* A Lisp file as a program: its top-level forms. */
import type { Source } from "../../kernel/source.js";
import { mistakesOf, oncePerSource, refuseErrors } from "../../program/parsing.js";
import type { Program } from "../../program/program.js";
import { type Form, readAll, readTokens } from "./reader.js";
import { type Token, tokenize } from "./tokens.js";
import { type Cons, LispArray, type Value, WrittenCons } from "./values.js";

const MOST_STRAYS = 20;

/** Its forms are only to be read. What runs is given `formsToEvaluate`. */
export const readLisp = oncePerSource((source): Program<Form> => {
  try {
    return { source, items: readAll(source), diagnostics: [] };
  } catch (error) {
    return { source, diagnostics: mistakesOf(error), items: salvage(source) };
  }
});

/** Throws for a mistake anywhere in the source, so that none of it runs. */
export function formsToEvaluate(source: Source): Form[] {
  return refuseErrors(readLisp(source)).items.map(copyForm);
}

/** Lisp can change a vector that is written in its code, and tell equal lists apart, so each run needs its own. */
export function copyForm({ value, span }: Form): Form {
  return { value: copy(value), span };
}

function copy(value: Value): Value {
  if (value instanceof LispArray) return new LispArray(value.dimensions, value.items.map(copy));
  if (!(value instanceof WrittenCons)) return value;
  const head: Pick<Cons, "cdr"> = { cdr: null };
  let [last, rest]: [typeof head, Value] = [head, value];
  for (; rest instanceof WrittenCons; rest = rest.cdr) {
    const cell = new WrittenCons(copy(rest.car), rest.carSpan);
    cell.span = rest.span;
    last = last.cdr = cell;
  }
  last.cdr = copy(rest);
  return head.cdr;
}

/** The forms that can be made out in a source that has a mistake. One that lacks a `)` ends where another begins at the margin. */
function salvage(source: Source): Form[] {
  const forms: Form[] = [];
  let [pending, depth]: [Token[], number] = [[], 0];
  const finish = (): void => {
    const end = pending.at(-1)?.span.end ?? 0;
    for (; depth > 0; depth--)
      pending.push({ kind: "close", text: ")", span: { source, start: end, end } });
    try {
      forms.push(...readTokens(pending));
    } catch (error) {
      mistakesOf(error);
    }
    pending = [];
  };
  for (const token of legibleTokens(source)) {
    if (token.kind === "open" && source.text[token.span.start - 1] === "\n") finish();
    if (token.kind === "close" && depth === 0) continue;
    pending.push(token);
    depth += token.kind === "open" ? 1 : token.kind === "close" ? -1 : 0;
    if (depth === 0 && token.kind !== "prefix") finish();
  }
  finish();
  return forms;
}

/** Passes over the characters at which no token begins. */
function legibleTokens(source: Source): Token[] {
  const tokens: Token[] = [];
  for (let from = 0, strays = 0; strays < MOST_STRAYS; strays++) {
    try {
      tokenize(source, from, (token) => (tokens.push(token), false));
      break;
    } catch (error) {
      from = mistakesOf(error)[0]!.span!.end;
    }
  }
  return tokens;
}
