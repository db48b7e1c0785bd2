import type { Source, Span } from "../../../kernel/source.js";
import type { Term } from "../../../logic/term.js";
import type { Program } from "../../../program/program.js";
import type { Names } from "../resolution.js";

/**
 * Reads sources into terms. It is an interface so that a bundle can do without the parser.
 * In each result, variables are numbered from 0.
 */
export interface Syntax {
  readonly readProgram: (source: Source) => Program;
  /** The same, for a source that may be read again. */
  readonly readFile: (source: Source, namespace?: string) => Program;
  readonly readTerm: (source: Source, names: Names) => Term;
  readonly readSteps: (source: Source, names: Names) => { body: Term; span: Span };
}
