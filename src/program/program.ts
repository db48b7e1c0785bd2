/*
 * A program as data. A parser makes it from a source alone, and it never changes, so any number of
 * societies can run it, and the checker and the language server can read it. Its items are AgentSpeak's
 * clauses, a Lisp file's forms or SNePSLOG's commands. Whatever depends on a society is left until it is
 * given to one: which names are functions, what an included file holds, and the labels of plans.
 */
import type { Diagnostic } from "../kernel/diagnostic.js";
import type { Source, Span } from "../kernel/source.js";
import { isStructure, type Structure } from "../logic/term.js";

export interface Program<Part = Item> {
  readonly source: Source;
  /** In written order. If the program has errors, these are what could be made out, and must not be run. */
  readonly items: readonly Part[];
  /** The parser's errors and warnings. */
  readonly diagnostics: readonly Diagnostic[];
}

export type ItemKind =
  /** An initial belief. */
  | "fact"
  /** A rule that is solved when a query needs it. */
  | "clause"
  /** A rule whose conclusions are stored as beliefs. */
  | "implication"
  /** A rule whose head is an action or a goal, which may not be started while its body holds. */
  | "prohibition"
  | "plan"
  /** An initial goal. */
  | "goal"
  /** An instruction to the linker, such as to include another source. */
  | "directive";

export interface Item {
  readonly kind: ItemKind;
  /** The item as a term, whose variables are numbered from 0. */
  readonly form: Structure;
  readonly span: Span;
  /** The parts of the form that are calls of functions, in a society that has functions of their names.
   * Undefined for a fact whose arguments are bare atoms and numbers: `callsOf` then gives the atoms. */
  readonly calls: readonly Call[] | undefined;
}

export function callsOf({ calls, form }: Item): readonly Call[] {
  return calls ?? form.args.filter(isStructure).map((term) => ({ term }));
}

export interface Call {
  readonly term: Structure;
  /** Where it is written, if it is plainly meant as a function, so that the lack of one deserves a warning. */
  readonly expectedAt?: Span;
}
