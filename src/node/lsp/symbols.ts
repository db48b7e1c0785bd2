/* The names in a source, found without trusting it to be well formed. */
import type { Source, Span } from "../../kernel/source.js";
import { isProject, languageOf } from "../../library/languages.js";
import { agentSymbols } from "./agent-symbols.js";
import { englishSymbols, knowledgeSymbols, lispSymbols, projectSymbols } from "./word-symbols.js";

export type Kind = "goal" | "belief" | "function" | "operator" | "object" | "variable" | "file";

export interface Occurrence {
  /** The same for all the occurrences of one thing. For a file, its path. */
  readonly key: string;
  readonly kind: Kind;
  readonly span: Span;
  /** Where it is defined here: the whole definition. */
  readonly definition?: Span | undefined;
}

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
