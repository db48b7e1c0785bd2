/* Answers to questions, worded as in sections 3.2 and 3.3 of the manual. */
import { clause, type Vocabulary } from "../../explain/wording/verbatim.js";
import type { View } from "../../logic/goal.js";
import { atomOf, complement, isNegative } from "../../logic/literal.js";
import { isGround, type Structure } from "../../logic/term.js";
import { attitudeOf, judge, knowing, KNOWS, type Outlook } from "../../reasoning/introspection.js";
import { instances } from "../../reasoning/solve.js";
import { frozen, printLiteral } from "./vocabulary.js";

declare module "../../kernel/trace.js" {
  interface EventKinds {
    answer: Answer;
  }
}

export interface Answer {
  readonly question: Structure;
  /** The true literals that answer it. None where the answer is unknown. */
  readonly literals: readonly Structure[];
  readonly sentences: readonly string[];
  /** How complete the answer is. */
  readonly remark: string;
}

/** Who answers, and from what. */
export interface Respondent {
  readonly name: string;
  readonly view: View;
  readonly outlook: Outlook;
  readonly vocabulary: Vocabulary;
}

export function sentence(literal: Structure, vocabulary: Vocabulary): string {
  return `${clause(literal, vocabulary).toUpperCase()}.`;
}

export function ignorance(question: Structure, { name, vocabulary }: Respondent): string {
  return `${name} DOES NOT KNOW WHETHER ${clause(question, vocabulary, "anything").toUpperCase()}.`;
}

/** The question or its negation, whichever is true; undefined if that is unknown. */
export function trueForm(
  question: Structure,
  { view, outlook }: Respondent,
): Structure | undefined {
  if (!question.ground && instances(atomOf(question), view).length > 0) return atomOf(question);
  const truth = judge(frozen(question), view, outlook);
  if (truth !== "false") return truth === "true" ? question : undefined;
  // To "does he know that p?", "he knows that not p" says more than "no".
  const attitude = attitudeOf(question);
  const contrary =
    attitude?.kind === "that" &&
    knowing({ ...attitude, proposition: complement(attitude.proposition) });
  return contrary && judge(contrary, view, outlook) === "true" ? contrary : complement(question);
}

export function answerYesNo(question: Structure, respondent: Respondent): Answer {
  const { name, vocabulary } = respondent;
  const literal = trueForm(question, respondent);
  const remark = literal
    ? `${name} gives this answer from what it now knows.`
    : `${name} cannot tell: the fact may be out of sight, or of a kind that cannot be seen.`;
  return {
    question,
    literals: literal ? [literal] : [],
    sentences: [literal ? sentence(literal, vocabulary) : ignorance(question, respondent)],
    remark: `For question ${printLiteral(question)}, ${remark}`,
  };
}

/** The instances that bear on a wh-question: for a negated one the stored negations, and then the positive ones. */
export function whInstances(question: Structure, view: View): Structure[] {
  const denials = isNegative(question) ? instances(question, view) : [];
  return [...instances(atomOf(question), view), ...denials];
}

/** Beyond its stored negations, a negated question is answered by the positive instances and a remark that the rest is the answer. */
export function answerWh(question: Structure, respondent: Respondent): Answer {
  if (question.ground) return answerYesNo(question, respondent);
  const { name, view, outlook, vocabulary } = respondent;
  const pattern = atomOf(question);
  const literals = whInstances(question, view).reverse();
  // What is known by introspection is not stored, so it cannot be listed.
  const isEpistemic =
    attitudeOf(pattern) !== undefined || (pattern.functor === KNOWS && !isGround(pattern.args[1]!));
  const isComplete = !isEpistemic && outlook.wouldKnow(frozen(pattern), view);
  const rest = literals.length > 0 ? " else" : "";
  const found =
    literals.length === 0
      ? "there is no positive instance"
      : `the above are the ${literals.some(isNegative) ? "" : "positive "}instances`;
  const conclusion = isNegative(question)
    ? `${isComplete ? "everything" : `${name} assumes that everything`}${rest} is the answer`
    : isComplete
      ? `nothing${rest} is the answer`
      : `${name} does not know if anything${rest} is the answer`;
  const stated = literals.length === 0 && isComplete ? [complement(pattern)] : literals;
  return {
    question,
    literals: stated,
    sentences:
      stated.length > 0
        ? stated.map((each) => sentence(each, vocabulary))
        : [ignorance(pattern, respondent)],
    remark: `For question ${printLiteral(question)}, ${found} that ${name} knows of, and ${conclusion}.`,
  };
}
