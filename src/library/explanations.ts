/* Explanations, as plain values. */
import type { Agent } from "../agent/agent.js";
import { type Explanation as Reasons, type Ground, inDetail } from "../explain/explanation.js";
import { witnessOf } from "../explain/witness.js";
import { withoutInnerNames } from "../explain/wording/inner-names.js";
import { ProgramError } from "../kernel/diagnostic.js";
import { spanLocation } from "../kernel/source.js";
import { explain, isQuestion } from "../languages/agentspeak/actions/explanations.js";
import { print } from "../languages/agentspeak/printer.js";
import { isStructure, type Term } from "../logic/term.js";
import type { Society } from "../society/society.js";
import { type Literal, literalOf } from "./events.js";

export interface Explanation {
  /** At the top, the short answer. */
  readonly text: string;
  readonly ground: Ground;
  readonly subject: Literal | undefined;
  /** `file:line:column`. */
  readonly at: string | undefined;
  readonly because: readonly Explanation[];
  /** This and all that is behind it, as indented lines. */
  details(): string[];
}

export function explanationOf(reasons: Reasons): Explanation {
  const { text, ground, subject, span, because } = reasons;
  return {
    text,
    ground,
    subject: isStructure(subject)
      ? literalOf(withoutInnerNames(subject) as typeof subject)
      : undefined,
    at: span && spanLocation(span),
    because: because.map(explanationOf),
    details: () => inDetail(reasons),
  };
}

export function why(agent: Agent, society: Society, question: Term): Explanation {
  if (!isQuestion(question)) throw new ProgramError(`${print(question)} is not a question for why`);
  return explanationOf(explain(witnessOf(agent, society), question));
}
