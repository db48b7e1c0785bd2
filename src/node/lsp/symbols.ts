/* The names in a source, found without trusting it to be well formed. */
import type { Source } from "../../kernel/source.js";
import { isProject, languageOf } from "../../library/languages.js";
import { agentSymbols } from "./agent-symbols.js";
import { englishSymbols, knowledgeSymbols, lispSymbols, projectSymbols } from "./word-symbols.js";
import { type Occurrence } from "./occurrence.js";

const known = new WeakMap<Source, Occurrence[]>();

export function symbolsOf(source: Source): Occurrence[] {
  const find = isProject(source.name)
    ? projectSymbols
    : {
        agentspeak: agentSymbols,
        lisp: lispSymbols,
        snepslog: knowledgeSymbols,
        english: englishSymbols,
      }[languageOf(source.name) ?? "english"];
  if (!known.has(source)) known.set(source, find(source));
  return known.get(source)!;
}

export function symbolAt(source: Source, offset: number): Occurrence | undefined {
  return symbolsOf(source).findLast(({ span }) => span.start <= offset && offset <= span.end);
}
