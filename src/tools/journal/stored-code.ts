/* The formulas and programs that a host gives, as data for a journal. A value in a formula stays a term, and is never text. */
import type { Source } from "../../kernel/source.js";
import type { TableOptions } from "../../languages/agentspeak/tables/options.js";
import { Template } from "../../languages/agentspeak/syntax/template.js";
import { ALL_FEATURES } from "../../library/features/all.js";
import { type Code, Formula, HOLE, sourceOf } from "../../library/formula.js";
import type { Language } from "../../library/languages.js";
import { type CompiledProgram, parsed } from "../../library/programs.js";
import type { Term } from "../../logic/term.js";
import type { Graph } from "../../society/snapshots/graph.js";
import { readGraph } from "../../society/snapshots/reader.js";
import { writeGraph } from "../../society/snapshots/writer.js";
import { KERNEL_RECORDS } from "../../kernel/records.js";
import { LOGIC_RECORDS } from "../../logic/records.js";

/** A text, or the pieces of one with the terms that go between them. */
export type StoredCode = string | readonly [pieces: readonly string[], terms: Graph];

export type StoredProgram = readonly [
  code: StoredCode,
  options: { readonly file: string; readonly language?: Language; readonly table?: TableOptions },
];

const TERM_RECORDS = [...KERNEL_RECORDS, ...LOGIC_RECORDS];

/** `name` is what an error calls the code. */
export function storedCode(name: string, code: Code): StoredCode {
  return storedSource(sourceOf(name, code));
}

export function codeIn(stored: StoredCode): string | Formula {
  if (typeof stored === "string") return stored;
  const terms = readGraph<Term[]>(stored[1], TERM_RECORDS).root;
  return new Formula(
    stored[0],
    terms.map((term) => (typeof term === "string" ? { text: term } : term)),
  );
}

export function storedProgram({ language, file, data, table }: CompiledProgram): StoredProgram {
  return [storedSource(data.source), table ? { file, table } : { file, language }];
}

export function programIn([code, options]: StoredProgram): CompiledProgram {
  return parsed(ALL_FEATURES, "program", codeIn(code), options);
}

function storedSource(source: Source): StoredCode {
  if (!(source instanceof Template) || source.holes.size === 0) return source.text;
  const starts = [...source.holes.keys()];
  const pieces = [0, ...starts.map((start) => start + HOLE.length)].map((start, at) =>
    source.text.slice(start, starts[at]),
  );
  return [pieces, writeGraph([...source.holes.values()], TERM_RECORDS)];
}
