/*
 * Three-valued judgement of ground literals: Algorithms 1 and 2 of the Gridworld manual (Liu and
 * Schubert), with simulative inference about what others know.
 */
import type { View } from "../logic/goal.js";
import { atomOf, complement, isNegative } from "../logic/literal.js";
import { equal, functor, hasFunctor, isStructure, Structure, type Term } from "../logic/term.js";

export type Truth = "true" | "false" | "unknown";

export const KNOWS = functor("knows", 2);
export const THAT = functor("that", 1);
export const WHETHER = functor("whether", 1);

/** What an agent assumes about the reach of its own knowledge, and of others'. */
export interface Outlook {
  readonly self: Term;
  /** Whether the agent would know this atom if it were true. */
  wouldKnow(atom: Structure, view: View): boolean;
  /** Whether someone else is placed to know if this atom is true. */
  isPrivy(other: Term, atom: Structure, view: View): Truth;
}

export interface Attitude {
  readonly knower: Term;
  readonly kind: "that" | "whether";
  readonly proposition: Structure;
}

/** The parts of `knows(S, that(P))` or `knows(S, whether(P))`. */
export function attitudeOf(literal: Structure): Attitude | undefined {
  if (literal.functor !== KNOWS) return undefined;
  const [knower, content] = literal.args as [Term, Term];
  if (!hasFunctor(content, THAT) && !hasFunctor(content, WHETHER)) return undefined;
  const [proposition] = content.args;
  if (!isStructure(proposition)) return undefined;
  return { knower, kind: content.functor === THAT ? "that" : "whether", proposition };
}

export function knowing({ knower, kind, proposition }: Attitude): Structure {
  const content = new Structure(kind === "that" ? THAT : WHETHER, [proposition]);
  return new Structure(KNOWS, [knower, content]);
}

export function judge(literal: Structure, view: View, outlook: Outlook): Truth {
  if (isNegative(literal)) return opposite(judge(atomOf(literal), view, outlook));
  if (view.has(literal)) return "true";
  if (view.has(complement(literal))) return "false";
  const attitude = attitudeOf(literal);
  if (attitude) return judgeAttitude(attitude, view, outlook);
  return outlook.wouldKnow(literal, view) ? "false" : "unknown";
}

function judgeAttitude(attitude: Attitude, view: View, outlook: Outlook): Truth {
  const { kind, proposition } = attitude;
  const truth = judge(proposition, view, outlook);
  // Nobody knows what is false.
  if (kind === "that" && truth === "false") return "false";
  const knowsWhether = judgeKnowingWhether(attitude, truth, view, outlook);
  return kind === "that" && knowsWhether === "true" ? truth : knowsWhether;
}

function judgeKnowingWhether(
  { knower, proposition }: Attitude,
  truth: Truth,
  view: View,
  outlook: Outlook,
): Truth {
  for (const either of [proposition, complement(proposition)]) {
    if (view.has(knowing({ knower, kind: "whether", proposition: either }))) return "true";
  }
  if (equal(knower, outlook.self)) return truth === "unknown" ? "false" : "true";
  return outlook.isPrivy(knower, atomOf(proposition), view);
}

function opposite(truth: Truth): Truth {
  return truth === "unknown" ? truth : truth === "true" ? "false" : "true";
}
