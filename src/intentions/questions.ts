/*
 * A step's question to the reasoner. When the answers run out the step stops for a look, and is taken again
 * afterwards: acting in service of inference (Kumar and Shapiro 1994, section 4).
 */
import { type Functor, isGround, Structure, type Term, variable } from "../logic/term.js";
import type { Answer, Question } from "../reasoning/question.js";
import type { Executive, Frame, Pause } from "./configuration.js";
import { Curiosity } from "./curiosity.js";
import type { FailedLook } from "./failed-look.js";
import { canLook, curiousQuestion } from "./prior-looks.js";
import type { Failure } from "./step-result.js";

/** Says whether some answers will do, so that no look is needed for more. */
export type Sufficiency = (answers: readonly Answer[]) => boolean;

/** The step must return this, and will be taken again: after a look, or after a contradiction has been dealt with. */
type Unfinished = "left" | "jumped";

export interface Findings {
  readonly answers: Answer[];
  /** Set if this look has failed, and the answers that are certain without it are not enough. */
  readonly failed?: FailedLook;
}

const WHAT = variable("?what", 0);

export const anyAnswer: Sufficiency = ({ length }) => length > 0;
export const allAnswers: Sufficiency = () => false;

/** Asks until there are enough answers, or no look is left to try. */
export function findOut(
  patterns: readonly Term[],
  isEnough: Sufficiency,
  frame: Frame,
  executive: Executive,
): Findings | Unfinished {
  const { reasoner } = executive.mind;
  frame.pause ??= {
    asked: curiousQuestion(patterns, executive),
    curiosity: new Curiosity(executive, frame),
  };
  const { asked, curiosity } = frame.pause as Pause<Question>;
  if (!asked.infer(true)) return executive.stretchStep();
  const answers = asked.answers() as Answer[];
  // The agent deals with a contradiction between steps, and the answers may then be others.
  if (reasoner.conflict) return "jumped";
  // What rests on a default is no answer while a look could refute that.
  const isCertain = ({ literal }: Answer): boolean =>
    reasoner.defaultsBehind([literal]).length === 0;
  const isSettled = !canLook(executive) || (isEnough(answers) && answers.every(isCertain));
  const look = isSettled ? undefined : curiosity.nextLookFor(asked);
  if (look) return curiosity.pauseFor(look, frame);
  frame.pause = undefined;
  const failed = isSettled ? undefined : curiosity.failedLookForQuestion;
  if (!failed) return { answers };
  const certain = answers.filter(isCertain);
  return isEnough(certain) ? { answers: certain } : { answers: certain, failed };
}

/** The answers to a question, or else the step's outcome. The step fails if a failed look may have hidden some. */
export function answersTo(
  patterns: readonly Term[],
  isEnough: Sufficiency,
  frame: Frame,
  executive: Executive,
): Answer[] | Unfinished | Failure {
  const findings = findOut(patterns, isEnough, frame, executive);
  return typeof findings === "string" ? findings : (findings.failed?.failure ?? findings.answers);
}

/** What transformers of one kind relate to a term, such as an act's effects; or else the step's outcome. */
export function relatedTo(
  term: Term,
  transformer: Functor,
  isEnough: Sufficiency,
  frame: Frame,
  executive: Executive,
): Term[] | Unfinished | Failure {
  const answers = answersTo([new Structure(transformer, [term, WHAT])], isEnough, frame, executive);
  return Array.isArray(answers)
    ? answers.map(({ values }) => values[0]!).filter(isGround)
    : answers;
}
