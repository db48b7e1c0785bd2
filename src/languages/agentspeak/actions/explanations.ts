import { type Explanation, inDetail, type Witness } from "../../../explain/explanation.js";
import { keepHistory } from "../../../explain/history.js";
import { doing, waiting, wanting } from "../../../explain/status.js";
import { whyDid } from "../../../explain/why-act.js";
import { whyBelieve } from "../../../explain/why-believe.js";
import { whyNot } from "../../../explain/why-not.js";
import { deedsLike, witnessOf } from "../../../explain/witness.js";
import { nameOfDeed } from "../../../intentions/prohibitions/deed.js";
import { bare } from "../../../logic/annotations.js";
import { listOf } from "../../../logic/list.js";
import { atom, functor, hasFunctor, type Term } from "../../../logic/term.js";
import { literal } from "../action-arguments.js";
import { Call, type InternalAction } from "../action.js";
import { isLiteral, NOT } from "../forms.js";
import { say } from "../logging.js";

const DID = functor("did", 1);
const STATUSES = new Map<Term, (witness: Witness) => Explanation>([
  [atom("doing"), doing],
  [atom("wanting"), wanting],
  [atom("waiting"), waiting],
]);

export function isQuestion(term: Term): boolean {
  const subject = hasFunctor(term, NOT) ? term.args[0]! : term;
  return isLiteral(hasFunctor(subject, DID) ? subject.args[0] : subject);
}

/** Answers `belief`, `not belief`, `did(act)`, `not did(act)`, `doing`, `wanting` or `waiting`. */
export function explain(witness: Witness, question: Term): Explanation {
  const isNegated = hasFunctor(question, NOT);
  const subject = isNegated ? question.args[0]! : question;
  if (!hasFunctor(subject, DID))
    return STATUSES.get(subject)?.(witness) ?? whyBelieve(witness, literal(subject));
  const deed = bare(literal(subject.args[0]!));
  const deeds = { ...deedsLike(deed, witness), isUnrecorded: nameOfDeed(deed).startsWith(".") };
  return (isNegated ? whyNot : whyDid)(witness, deeds);
}

export const EXPLANATION_ACTIONS: readonly InternalAction[] = [
  {
    usage: ".why(Question, Answer?, Details?)",
    summary:
      "Explains a belief, `did(Act)`, either with `not`, `doing`, `wanting` or `waiting`. It gives a sentence and a list of lines, or else prints the sentence.",
    prepare: (site, question, answer?: Term, details?: Term) => {
      const { runtime } = site;
      keepHistory(runtime.society);
      return (scope) => {
        const [asked, wanted, lines] = [question, answer, details].map(
          (each) => each && scope.bindings.resolve(each, scope.base),
        );
        const explanation = explain(witnessOf(runtime.agent, runtime.society), asked!);
        const call = new Call(scope, site);
        if (answer === undefined) say(runtime.agent, explanation.text, "\n");
        return (
          call.unify(wanted, explanation.text) && call.unify(lines, listOf(inDetail(explanation)))
        );
      };
    },
  },
];
