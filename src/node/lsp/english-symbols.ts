import { addIfNew } from "../../kernel/sets.js";
import { type Source, whole } from "../../kernel/source.js";
import { entriesIn, environmentIn } from "../../languages/english/tokens.js";
import { mistakesOf } from "../../program/parsing.js";
import type { Occurrence } from "./occurrence.js";

const MOST_MISTAKES = 20;

/** A word is defined by the sentence that first uses it. After a mistake, reading goes on from its end. */
export function englishSymbols(source: Source): Occurrence[] {
  const found: Occurrence[] = [];
  const seen = new Set<string>();
  for (let start = 0, mistakes = 0; mistakes < MOST_MISTAKES; mistakes++) {
    try {
      for (const entry of entriesIn({ ...whole(source), start })) {
        if ("name" in entry && entry.name === "environment")
          found.push({ key: environmentIn(entry), kind: "file", span: entry.argument });
        for (const { kind, spelling, span: written } of "tokens" in entry ? entry.tokens : []) {
          if (kind !== "word") continue;
          const key = spelling.toLowerCase();
          const span = { ...written, end: written.start + spelling.length };
          const definition = addIfNew(seen, key) ? span : undefined;
          // A contraction is two tokens in one place.
          if (found.at(-1)?.span.start !== span.start)
            found.push({ key, kind: "variable", span, definition });
        }
      }
      break;
    } catch (error) {
      start = mistakesOf(error)[0]!.span!.end;
    }
  }
  return found;
}
