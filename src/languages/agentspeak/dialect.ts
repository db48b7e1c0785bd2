/* How much of AgentSpeak a society has. An entry point chooses, so that a bundle carries no more than that. */
import type { Source, Span } from "../../kernel/source.js";
import type { Term } from "../../logic/term.js";
import type { Program } from "../../program/program.js";
import type { InternalAction } from "./action.js";
import type { Names } from "./resolution.js";

/** From sources to terms. In each result, variables are numbered from 0. */
export interface Syntax {
  readonly readProgram: (source: Source, namespace?: string) => Program;
  readonly readTerm: (source: Source, names: Names) => Term;
  readonly readSteps: (source: Source, names: Names) => { body: Term; span: Span };
}

export interface Dialect {
  readonly syntax: Syntax;
  readonly actions: readonly InternalAction[];
  /** Those that only the built-in plans call. */
  readonly hiddenActions: readonly InternalAction[];
  /** The texts of the files that come with Conatus, by name. */
  readonly builtInFiles?: ReadonlyMap<string, string>;
  /** Where to find the actions that it lacks. */
  readonly omissions?: string;
}
