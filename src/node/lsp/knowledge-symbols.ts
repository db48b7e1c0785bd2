import { spanText } from "../../kernel/source.js";
import { COMMANDS, fileNamedIn } from "../../languages/snepslog/commands.js";
import type { Token } from "../../languages/snepslog/scanner.js";
import type { Entry } from "../../languages/snepslog/script.js";
import { lispSymbols } from "./lisp-symbols.js";
import type { Occurrence } from "./occurrence.js";

/** The names in a SNePSLOG command, whose case is ignored. */
export function knowledgeSymbols(entry: Entry): Occurrence[] {
  const { span, verb, tokens, lisp } = entry;
  if (lisp) return lispSymbols(lisp);
  const defined = definedIn(entry);
  const kind = verb === "define-frame" ? "function" : "belief";
  const found = tokens.filter(isName).map((token): Occurrence => ({
    key: token.text.toLowerCase(),
    kind,
    span: { source: span.source, start: token.start, end: token.end },
    definition: defined.includes(token) ? span : undefined,
  }));
  if (!COMMANDS.has(verb)) return found;
  const end = span.start + verb.length;
  const rest = { ...span, start: end + 1 };
  const file = /^(load|demo)$/.test(verb) ? fileNamedIn(spanText(rest)) : undefined;
  if (file !== undefined) found.push({ key: file, kind: "file", span: rest });
  return [{ key: verb, kind: "belief", span: { ...span, end } }, ...found];
}

function isName({ text, kind }: Token): boolean {
  return kind === "variable" || (kind === "name" && /^[\p{L}|]/u.test(text));
}

/** A predicate is defined where it has a frame, a fact states it, or a rule concludes it; and an act where it has a plan. */
function definedIn({ verb, tokens }: Entry): Token[] {
  if (verb === "define-frame") return tokens.slice(0, 1);
  if (verb !== "." && verb !== "!") return [];
  const heads = tokens.filter(
    (token, at) =>
      isName(token) &&
      tokens[at + 1]?.text === "(" &&
      !/^(all|exists|nexists|andor|thresh)$/i.test(token.text),
  );
  const arrow = tokens.findLast(({ kind }) => kind === "arrow");
  const concluded = arrow ? heads.filter(({ start }) => start > arrow.start) : heads.slice(0, 1);
  return concluded.map((head) =>
    /^actplan$/i.test(head.text)
      ? (tokens.find((token) => isName(token) && token.start > head.start) ?? head)
      : head,
  );
}
