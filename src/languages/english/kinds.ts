/* Questions about a kind of which the agent knows no member: "How much is a latte?", "Do birds fly?". */
import type { Witness } from "../../explain/explanation.js";
import { listed } from "../../explain/wording/utterance.js";
import { sentence } from "../../explain/wording/wording.js";
import { isComparison } from "../../logic/amounts.js";
import { denial, substitute } from "../../logic/formula.js";
import { equal, type Structure, type Term } from "../../logic/term.js";
import { slotCount } from "../../logic/variables.js";
import { alternativesOf } from "./alternatives.js";
import { and } from "./discourse.js";
import type { Question } from "./meaning.js";
import { opened, recall } from "./queries.js";
import type { Answer } from "./replies.js";

/** It imagines a member of each kind, of which nothing else is known. Undefined if that settles nothing. */
export function answerOfKinds(question: Question, witness: Witness): Answer | undefined {
  const { kinds = [], universal, variables, wanted } = question;
  if (kinds.length === 0 || wanted?.units) return undefined;
  const { agent, wording } = witness;
  const members = new Map(kinds.map(({ variable, group }) => [variable, group]));
  const ofMembers = (formula: Term): Term => substitute(formula, members);
  const supposed = kinds.flatMap(({ conditions }) => conditions.map(ofMembers));
  const beliefs = agent.newProjection();
  for (const each of supposed) beliefs.set(each as Structure, "asserted");
  const find = (formulas: readonly Term[], template: Term): Term[] =>
    witness.consult(() =>
      recall({ beliefs, surroundings: agent.surroundings }, formulas, template),
    );
  const [formula, ...conditions] = opened(
    [...universal.variables, ...variables],
    [question.formula, ...universal.conditions, ...question.conditions].map(ofMembers),
  ) as [Term, ...Term[]];
  const isNews = (part: Term): boolean =>
    !isComparison(part) && !supposed.some((each) => equal(each, part));
  const ways = alternativesOf([formula]).filter((way) => way.some(isNews));
  const found = ways.flatMap((way) => find([...conditions, ...way], and(way.filter(isNews))));
  const refutations = (found.length > 0 || wanted ? [] : ways).map((way) =>
    way
      .filter((each) => isNews(each) && slotCount(each) === 0)
      .flatMap((each) => find([denial(each)], denial(each))),
  );
  const denied = refutations.every((each) => each.length > 0) ? refutations[0]?.[0] : undefined;
  const subject = found[0] ?? denied;
  if (subject === undefined) return undefined;
  const lines = wanted
    ? [...new Set(found.map((each) => wording.clause(each)))]
    : [`${denied ? "no" : "yes"}, ${wording.clause(subject)}`];
  return {
    truth: denied ? "false" : "true",
    subject,
    lines: lines.map(sentence),
    grounds: `it follows from what I know of ${listed(kinds.map(({ group }) => wording.name(group)))} in general`,
  };
}
