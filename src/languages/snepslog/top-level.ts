/* What SNePSLOG's commands and its Lisp act on. The class `SNePSLOG` implements it, and describes each method. */
import type { Span } from "../../kernel/source.js";
import type { Structure, Term } from "../../logic/term.js";
import { type Rows } from "../../reasoning/engine/rows.js";
import { type Answer } from "../../reasoning/question.js";
import type { Society } from "../../society/society.js";
import type { Form } from "../lisp/reader.js";
import type { Value } from "../lisp/values.js";
import type { KnowledgeBase, Labelling, Mode } from "./knowledge-base.js";
import type { RevisionPolicy } from "./menus.js";
import type { CaseFrame } from "./paths.js";
import type { Asked, Wanted } from "./questions.js";
import type { Tracing } from "./tracing.js";

/** What a command gives back to the code that told it: a term, or the values of a question's variables. */
export type Told = Term | [name: string, value: Term][];

export interface TopLevel {
  readonly society: Society;
  readonly base: KnowledgeBase;
  readonly policy: RevisionPolicy;
  readonly frames: Map<string, CaseFrame>;
  readonly tracing: Tracing;
  labelling: Labelling;
  /** Whether the beliefs are those of an agent that has plans of its own. */
  readonly isHosted: boolean;
  /** Whether a contradiction that was kept still stands. */
  readonly isContradictory: boolean;
  tell(text: string, span: Span | undefined): Told[];
  tellLazily(text: string, span: Span | undefined): (Told | Rows)[];
  reset(mode: Mode): void;
  clear(): void;
  definePath(relation?: string, path?: Value): void;
  setOrder(name: string): void;
  assert(formula: Term): Structure;
  inferForward(formulas: readonly Structure[]): void;
  ask(asked: Asked, wants: Wanted): void;
  lookUp(pattern: Term): void;
  perform(act: Term): void;
  evaluate(form: Form): void;
  include(path: string, isShown: boolean): void;
  within(context: string | undefined, work: () => void): void;
  show(terms: readonly Structure[]): void;
  showAnswers(asked: Asked, wants: Wanted, answers: readonly Answer[]): void;
  say(text: string): void;
  warn(message: string, fix?: string): void;
}
