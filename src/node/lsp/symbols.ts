/* The names in a source. They come from its program, which the check of it shares, and which a mistake leaves mostly whole. */
import { Overflow } from "../../kernel/limits.js";
import type { Source } from "../../kernel/source.js";
import { parseProject } from "../../languages/agentspeak/project-file.js";
import type { AgentDeclaration } from "../../languages/agentspeak/project-parts.js";
import { readFile } from "../../languages/agentspeak/syntax/program-reader.js";
import { readLisp } from "../../languages/lisp/program.js";
import { readScript } from "../../languages/snepslog/script.js";
import { isProject, type Language, languageOf } from "../../library/languages.js";
import { oncePerSource } from "../../program/parsing.js";
import { agentSymbols } from "./agent-symbols.js";
import { englishSymbols } from "./english-symbols.js";
import { knowledgeSymbols } from "./knowledge-symbols.js";
import { lispSymbols } from "./lisp-symbols.js";
import type { Occurrence } from "./occurrence.js";
import { pddlSymbols } from "./pddl-symbols.js";

const FINDERS: Readonly<Record<Language, (source: Source) => Occurrence[]>> = {
  agentspeak: (source) =>
    isProject(source.name)
      ? parseProject(source).agents.flatMap(memberSymbols)
      : agentSymbols(readFile(source)),
  lisp: (source) => readLisp(source).items.flatMap(lispSymbols),
  snepslog: (source) => readScript(source).items.flatMap(knowledgeSymbols),
  english: englishSymbols,
  pddl: pddlSymbols,
};

/** A source that is too large to parse has none. */
export const symbolsOf = oncePerSource((source): Occurrence[] => {
  try {
    return FINDERS[languageOf(source.name) ?? "english"](source);
  } catch (error) {
    if (error instanceof Overflow) return [];
    throw error;
  }
});

export function symbolAt(source: Source, offset: number): Occurrence | undefined {
  return symbolsOf(source).findLast(({ span }) => span.start <= offset && offset <= span.end);
}

function memberSymbols({ name: { text, span }, file }: AgentDeclaration): Occurrence[] {
  const agent: Occurrence = { key: `${text}/0`, kind: "object", span, definition: span };
  return file.span === span ? [agent] : [agent, { key: file.text, kind: "file", span: file.span }];
}
