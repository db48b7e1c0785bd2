/* Doing as one is asked, by whatever means the agent has: acts, plans or operators. */
import type { Agent } from "../../agent/agent.js";
import { keyOf } from "../../explain/wording/lexicon.js";
import type { Wording } from "../../explain/wording/wording.js";
import { reportBranch } from "../../intentions/act-events.js";
import { scheduleActs } from "../../intentions/acts.js";
import { withSource } from "../../intentions/belief-update.js";
import { type Executive, type Frame, Step, type Task } from "../../intentions/configuration.js";
import { Failure, type StepResult } from "../../intentions/step-result.js";
import { actAsWritten, goalEvent } from "../../intentions/steps.js";
import { jumpTo, Refusal, Subgoal, taskStep } from "../../intentions/task-steps.js";
import { boundBy, isBound, occurs, partsOf, substitute } from "../../logic/formula.js";
import { listOf, splitList } from "../../logic/list.js";
import { isStructure, Structure, type Term } from "../../logic/term.js";
import { renumbered } from "../../logic/variables.js";
import { ACHIEVE } from "../../reasoning/transformers.js";
import type { Mentioned } from "./meaning.js";
import { isOneOfMany } from "./members.js";
import { isAboutWhatExists } from "./notional.js";
import { OperatorRequest, type Requester } from "./operator-requests.js";
import { opened, Seeking } from "./queries.js";
import { conjuncts } from "./discourse.js";

/** The steps that do as a request says, which lead to `next`. `mentioned` is the act as the sentence names it. */
export function requestSteps(
  requester: Requester,
  act: Term,
  next: Step | undefined,
  mentioned?: Mentioned,
): Step | undefined {
  const { agent, origin } = requester;
  const { executive, situation, skills } = agent;
  const literal = act as Structure;
  const { functor, args } = literal;
  if (functor.name === "snsequence") return inTurn(requester, args, next);
  if (boundBy(literal).length > 0)
    return taskStep(new DescribedRequest(requester, literal), origin, next);
  const isOperator = [
    ...(situation?.operators() ?? []),
    ...skills.map(({ operator }) => operator),
  ].some(({ form }) => keyOf(form.functor.name) === keyOf(functor.name));
  const hasPlan = executive.plans.candidates("+!", literal).length > 0;
  const goal = isOperator ? undefined : goalInFull(literal, mentioned, agent);
  if (goal) return requestSteps(requester, goal, next);
  const { repertoire } = executive.conduct;
  if (!hasPlan && (isOperator || (functor === ACHIEVE && (situation ?? !repertoire))))
    return taskStep(new OperatorRequest(requester, literal, mentioned), origin, next);
  if (repertoire) return scheduleActs([act], origin.span, next);
  if (hasPlan) return taskStep(new Subgoal(goalEvent("+!", withSource(literal))), origin, next);
  return situation
    ? taskStep(new Refusal(new Failure("no_relevant", "I know no way to do that")), origin, next)
    : new Step(actAsWritten, act, origin.span, next);
}

/** Whether an act has a choice, a condition or a loop in it, which only an agent with a repertoire can perform. */
export function isControlled(act: Term): boolean {
  return partsOf(act).some(
    (part) => isStructure(part) && /^(do-one|snif|sniterate)$/.test(part.functor.name),
  );
}

/** A reading may leave out arguments, which are variables in the goal for the agent's plan. */
function goalInFull(
  act: Structure,
  mentioned: Mentioned | undefined,
  { executive }: Agent,
): Structure | undefined {
  const whole = mentioned?.whole;
  if (whole?.functor.name !== act.functor.name || whole.args.length === act.args.length)
    return undefined;
  const goal = renumbered(opened(whole.args.filter(isBound), [whole])[0] as Structure);
  return executive.plans.candidates("+!", goal).length > 0 ? goal : undefined;
}

function inTurn(
  requester: Requester,
  acts: readonly Term[],
  next: Step | undefined,
): Step | undefined {
  return acts.reduceRight(
    (after: Step | undefined, act) => requestSteps(requester, act, after),
    next,
  );
}

/** A request whose objects are only described, as in "Pick up a red block." It first finds them. */
export class DescribedRequest implements Task {
  private readonly seeking: Seeking;

  constructor(
    private readonly requester: Requester,
    private readonly act: Structure,
  ) {
    const { lexicon } = requester.witness.wording.voice;
    const isKind = (condition: Term): boolean =>
      isStructure(condition) && lexicon.phrasingOf("predicate", condition)?.style === "kind";
    const kindsFirst = conjuncts(act.args[1]!).toSorted(
      (one, other) => Number(isKind(other)) - Number(isKind(one)),
    );
    const variables = boundBy(act);
    const [template, ...formulas] = opened(variables, [listOf(variables), ...kindsFirst]);
    this.seeking = new Seeking({
      formulas,
      template: template!,
      most: this.isEvery ? Infinity : 1,
    });
  }

  private get isEvery(): boolean {
    return this.act.functor.name === "withall";
  }

  advance(frame: Frame, executive: Executive): StepResult {
    const { requester, act } = this;
    const inner = act.args[2]!;
    // What is described is never something else that the act is done to.
    const areOthers = (values: Term): boolean =>
      splitList(values).items.every(
        (each, at, all) => all.indexOf(each) === at && !occurs(each, inner),
      );
    const isFit = (values: Term): boolean =>
      areOthers(values) &&
      !partsOf(values).some(isOneOfMany) &&
      isAboutWhatExists(values, requester.agent);
    const found = this.seeking.advance(frame, executive, isFit);
    if (found === "left") return found;
    if (found.length === 0 && !this.isEvery) {
      const failure = new Failure("no_object", "I don't know of any such thing");
      return jumpTo(taskStep(new Refusal(failure), requester.origin), frame);
    }
    const acts = found.map((values) =>
      substitute(
        inner,
        new Map(boundBy(act).map((one, at) => [one, splitList(values).items[at]!])),
      ),
    );
    const branching = { held: [], options: acts, chosen: acts, isPartial: true };
    reportBranch(executive, { form: act, span: requester.origin.span }, () => branching);
    return jumpTo(inTurn(requester, acts, frame.step!.next), frame);
  }
}

/** Why a request was not done, as a clause. */
export function excuse(act: Term, failure: Failure | undefined, wording: Wording): string {
  const { error, message = "", about } = failure ?? {};
  if (message.startsWith("I cannot")) return message;
  if (error === "forbidden") return `I cannot ${wording.act(act)}: ${prohibitionBehind(failure!)}`;
  const why =
    about !== undefined && error === "no_relevant"
      ? `I have no plan to ${wording.act(about)}, and it is not a primitive action`
      : about !== undefined && error === "no_plan" && !message.includes("undo one another")
        ? `I find no way to bring about that ${wording.clause(about)}`
        : message;
  return `I cannot ${wording.act(act)}${why === "" ? "" : `: ${why}`}`;
}

function prohibitionBehind({ annotations }: Failure): string {
  const [reason, doubt] = annotations.filter(isStructure);
  const cause = (reason!.args[0] as string).replace(/\.$/, "");
  if (doubt) return `I could not check a rule, because ${cause}`;
  return cause === "" ? "that is forbidden" : `that is forbidden. ${cause}`;
}
