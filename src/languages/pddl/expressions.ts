/* PDDL's text as nested lists of words. Case does not count, so words are folded to lower case. */
import { ProgramError, refuseUndecoded } from "../../kernel/diagnostic.js";
import type { Source, Span } from "../../kernel/source.js";
import { oncePerSource } from "../../program/parsing.js";
import { checkParentheses } from "../lisp/parentheses.js";
import type { Token } from "../lisp/tokens.js";

export interface Word extends Span {
  readonly name: string;
  readonly items?: undefined;
}

export interface List extends Span {
  readonly name?: undefined;
  readonly items: readonly Expression[];
}

export type Expression = Word | List;

/** A name, with the types that it is given. It has several only by `either`, and none if it is given none. */
export type Typed<Item = Word> = readonly [item: Item, types: readonly Word[]];

/** The `(define (KIND NAME) ...)` that is all of a file. */
export interface Definition {
  readonly kind: "domain" | "problem";
  readonly name: Word;
  readonly sections: readonly List[];
}

const TOKEN = /;.*|[()]|\??[^\s();?]+|\?/g;
const DEEPEST = 200;

/** Throws for the first mistake in its shape. */
export const readDefinition = oncePerSource((source): Definition => {
  const [form, extra] = readAll(source);
  const fix = "Begin with (define (domain NAME) ...) or (define (problem NAME) ...).";
  if (form?.items?.[0]?.name !== "define")
    throw new ProgramError("this is neither a domain nor a problem", {
      span: form ?? { source, start: 0, end: 0 },
      fix,
    });
  if (extra) throw mistake(extra, "a file holds one domain or one problem, and nothing after it");
  const [kind, name] = form.items[1]?.items ?? [];
  if ((kind?.name !== "domain" && kind?.name !== "problem") || name?.name === undefined)
    throw mistake(form.items[1] ?? form, "this is neither a domain nor a problem", fix);
  const sections = form.items.slice(2).map((each) => list(each, "a section, such as (:init ...)"));
  return { kind: kind.name, name, sections };
});

function readAll(source: Source): Expression[] {
  const open: { start: number; items: Expression[] }[] = [{ start: 0, items: [] }];
  for (const { 0: text, index: start } of source.text.matchAll(TOKEN)) {
    const end = start + text.length;
    if (text === "(" && open.push({ start, items: [] }) > DEEPEST)
      throw mistake({ source, start, end }, `lists are nested more than ${DEEPEST} deep`);
    if (text === ")") {
      const closed = open.pop()!;
      if (open.length === 0) break;
      open.at(-1)!.items.push({ source, start: closed.start, end, items: closed.items });
    } else if (text !== "(" && text[0] !== ";") {
      const word = { source, start, end, name: text.toLowerCase() };
      refuseUndecoded(word);
      if (text.includes("\u001b"))
        throw mistake(
          word,
          "there is a colour code here",
          "Text that is copied from a terminal may have them. Take them out.",
        );
      open.at(-1)!.items.push(word);
    }
  }
  if (open.length !== 1) checkParentheses(tokensOf(source));
  return open[0]!.items;
}

function tokensOf(source: Source): Token[] {
  return [...source.text.matchAll(TOKEN)].flatMap(({ 0: text, index: start }): Token[] => {
    const kind = text === "(" ? "open" : text === ")" ? "close" : "word";
    const span = { source, start, end: start + text.length };
    return text[0] === ";" ? [] : [{ kind, text, span }];
  });
}

export function spanOf({ source, start, end }: Span): Span {
  return { source, start, end };
}

export function mistake(place: Span, message: string, fix?: string): ProgramError {
  return new ProgramError(message, { span: spanOf(place), fix });
}

/** For a part of PDDL that Conatus does not plan with. */
export function unsupported(place: Span, what: string): ProgramError {
  return mistake(
    place,
    `${what} is not supported`,
    "Conatus reads STRIPS and ADL, with derived predicates and action costs.",
  );
}

export function list(expression: Expression, wanted: string): List {
  if (expression.items) return expression;
  throw mistake(expression, `${wanted} should come here, in parentheses`);
}

export function word(expression: Expression, wanted: string): Word {
  if (expression.name !== undefined) return expression;
  throw mistake(expression, `${wanted} should come here, not a list`);
}

/** The word that a list begins with. */
export function headOf(form: List, wanted: string): Word {
  if (form.items[0]) return word(form.items[0], wanted);
  throw mistake(form, `${wanted} should come here`);
}

/** The items after a list's first, of which there must be so many. */
export function operandsOf(form: List, count: 1): [Expression];
export function operandsOf(form: List, count: 2): [Expression, Expression];
export function operandsOf(form: List, count: number): Expression[] {
  const [head, ...operands] = form.items;
  if (operands.length === count) return operands;
  const wanted = count === 1 ? "one part" : "two parts";
  throw mistake(form, `${head!.name} takes ${wanted}, and has ${operands.length}`);
}

/** Reads `a b - t c - (either u v) d`. */
export function typedList(items: readonly Expression[]): Typed<Expression>[] {
  const typed: Typed<Expression>[] = [];
  let untyped: Expression[] = [];
  for (let at = 0; at < items.length; at++) {
    const item = items[at]!;
    if (!item.name?.startsWith("-")) {
      untyped.push(item);
      continue;
    }
    const type =
      item.name === "-"
        ? items[++at]
        : { ...item, start: item.start + 1, name: item.name.slice(1) };
    if (!type) throw mistake(item, "a type should follow this -");
    const members = type.items?.[0]?.name === "either" ? type.items.slice(1) : [type];
    const types = members.map((each) => word(each, "the name of a type"));
    for (const each of untyped) typed.push([each, types]);
    untyped = [];
  }
  return typed.concat(untyped.map((each) => [each, []]));
}

export function typedNames(items: readonly Expression[], kind: "name" | "variable"): Typed[] {
  return typedList(items).map(([item, types]) => {
    const name = word(item, `a ${kind}`);
    if (/^\?./.test(name.name) === (kind === "variable")) return [name, types];
    throw mistake(
      name,
      kind === "name"
        ? "a name should come here, not a variable"
        : "a variable should come here, with a ? before its name",
    );
  });
}
