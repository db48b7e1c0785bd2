/* In these languages a name is a word, whatever its case. */
import { addIfNew } from "../../kernel/sets.js";
import type { Source, Span } from "../../kernel/source.js";
import type { Kind, Occurrence } from "./occurrence.js";

const LISP_DEFINERS = new Map<string, Kind>([
  ["defun", "function"],
  ["define-primaction", "function"],
  ["def-object", "object"],
  ["place-object", "object"],
  ...["setq", "setf", "defvar", "defparameter", "defconstant"].map(
    (name) => [name, "variable"] as const,
  ),
]);

function* tokensOf(source: Source, pattern: RegExp): Generator<{ text: string; span: Span }> {
  for (const { 0: text, index } of source.text.matchAll(pattern))
    yield { text, span: { source, start: index, end: index + text.length } };
}

export function lispSymbols(source: Source): Occurrence[] {
  const found: Occurrence[] = [];
  let form = { source, start: 0, end: 0 };
  let [depth, words] = [0, [] as string[]];
  const variables = new Set<string>();
  for (const { text, span } of tokensOf(
    source,
    /;.*|#\|[^]*?(?:\|#|$)|#\\.|"(?:[^"\\]|\\[^])*"?|[()]|[^\s()'`,";#]+/g,
  )) {
    // A form that lacks a ) ends where another begins at the margin.
    if (text === "(" && (depth <= 0 || source.text[span.start - 1] === "\n"))
      [form, depth, words] = [{ ...span }, 0, []];
    if (/^[;#]/.test(text)) continue;
    form.end = span.end;
    depth += text === "(" ? 1 : text === ")" ? -1 : 0;
    if (text.startsWith('"') && words.at(-1) === "load")
      found.push({ key: text.slice(1, -1), kind: "file", span });
    if (/^[()"]/.test(text)) continue;
    const word = text.toLowerCase();
    const definer = words.push(word) === 2 ? LISP_DEFINERS.get(words[0]!) : undefined;
    const key = word.startsWith("?") ? `${word} in ${source.name} at ${form.start}` : word;
    const isOperator =
      definer === "variable" && /^\s*\(make-op/i.test(source.text.slice(span.end, span.end + 200));
    if (word !== key)
      found.push({
        key,
        kind: "variable",
        span,
        definition: addIfNew(variables, key) ? span : undefined,
      });
    else
      found.push({
        key,
        span,
        kind: isOperator ? "operator" : (definer ?? "belief"),
        definition: definer && form,
      });
  }
  return found;
}

/** A predicate is defined where a fact states it, or a rule concludes it; and an act where it has a plan. */
export function knowledgeSymbols(source: Source): Occurrence[] {
  const found: Occurrence[] = [];
  let command = { source, start: 0, end: 0 };
  let [depth, isOpen, arrow, previous] = [0, false, -1, ""];
  let heads: number[] = [];
  const close = (): void => {
    const isAssertion = /[.!]$/.test(previous);
    const concluded =
      arrow < 0 ? heads.slice(0, 1) : heads.filter((at) => found[at]!.span.start > arrow);
    const defined = concluded.flatMap((at) =>
      found[at]!.key === "actplan" && found[at + 1] ? at + 1 : at,
    );
    for (const at of isAssertion ? defined : []) found[at] = { ...found[at]!, definition: command };
    [depth, isOpen, arrow, heads] = [0, false, -1, []];
  };
  for (const { text, span } of tokensOf(
    source,
    /;.*|"(?:[^"\\]|\\[^])*"?|\n|=>|[(){}]|\??[\p{L}\p{N}_/-]+(?:\.[\p{L}\p{N}]+)*|\S/gu,
  )) {
    if (text === "\n" && (depth <= 0 || /[.!?]$/.test(previous))) close();
    if (/^[;\n]/.test(text)) continue;
    if (!isOpen) [command, isOpen] = [{ ...span }, true];
    command.end = span.end;
    depth += "({".includes(text) ? 1 : ")}".includes(text) ? -1 : 0;
    const word = text.toLowerCase();
    if (word === "=>") arrow = span.start;
    if (/^(load|demo)$/.test(previous))
      found.push({ key: text.replaceAll('"', ""), kind: "file", span });
    else if (/^(define-frame|define-primaction|defun)$/.test(previous))
      found.push({ key: word, kind: "function", span, definition: command });
    else if (
      /^\??\p{L}/u.test(text) &&
      found.push({ key: word, kind: "belief", span }) &&
      source.text[span.end] === "(" &&
      !/^(all|exists|nexists|andor|thresh)$/.test(word)
    )
      heads.push(found.length - 1);
    previous = word;
  }
  close();
  return found;
}

export function projectSymbols(source: Source): Occurrence[] {
  const start = source.text.search(/\bagents\s*:/);
  return [
    ...tokensOf(
      source,
      /\/\/.*|\/\*[^]*?(?:\*\/|$)|"[^"\n]*"|\[[^\]]*\]?|[^\s;:#{}"[]+(?!\s*:)(?=[\s;#[])|[;:]/g,
    ),
  ].flatMap(({ text, span }, at, all): Occurrence[] => {
    if (start < 0 || span.start < start || !/^[\p{L}.]/u.test(text)) return [];
    if (/\.asl$/i.test(text)) return [{ key: text, kind: "file", span }];
    return /^[;:]$|^\/[/*]/.test(all[at - 1]?.text ?? "")
      ? [{ key: `${text}/0`, kind: "object", span, definition: span }]
      : [];
  });
}

/** A word is defined by the sentence that first uses it. */
export function englishSymbols(source: Source): Occurrence[] {
  const seen = new Set<string>();
  return [...tokensOf(source, /#.*|[\p{L}\p{N}_]+(?:\.m?[jt]s\b)?/gu)].flatMap(
    ({ text, span }): Occurrence[] => {
      const key = text.toLowerCase();
      if (text.startsWith("#")) return [];
      return [
        text.includes(".")
          ? { key: text, kind: "file", span }
          : {
              key,
              kind: "variable",
              span,
              definition: addIfNew(seen, key) ? span : undefined,
            },
      ];
    },
  );
}
