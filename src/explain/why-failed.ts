/* Why a goal failed: the step of its own plan that went wrong, or the lack of a plan. */
import type { TraceEvent } from "../kernel/trace.js";
import { bare } from "../logic/annotations.js";
import { equal, isStructure } from "../logic/term.js";
import { type Explanation, moment, reason, type Witness } from "./explanation.js";
import type { Recorded } from "./history.js";
import { ancestors, deedOf, hasFailed } from "./why-act.js";
import { lackOf, whyUnmet } from "./why-believe.js";
import { forbidden } from "./why-forbidden.js";
import { lackOfPlan } from "./why-no-plan.js";

type Ending = TraceEvent<"goal">;
type Setback = Ending | TraceEvent<"step-failed">;

/** `obstacle` gives what would keep it from trying again now. */
export function whyFailed(
  witness: Witness,
  beginning: Recorded,
  end: Ending,
  events: readonly Recorded[],
  obstacle: () => Explanation | undefined,
): Explanation {
  const deed = deedOf(beginning)!;
  const about = { subject: deed, span: beginning.span };
  const tried = `I tried to ${witness.wording.act(deed)} at ${moment(beginning.time)}, but`;
  const during = events.filter(({ id }) => id > beginning.id && id < end.id);
  const isWithin = (event: Recorded): boolean => ancestors(witness, event, 20).includes(beginning);
  const error = isStructure(end.reason) ? end.reason.functor.name : "";
  const kind = { forbidden: "forbidden", no_plan: "no-plan" }[error];
  const root = during.findLast((each) => each.kind === kind && isWithin(each));
  if (root?.kind === "forbidden") {
    const cause = forbidden(witness, root);
    return {
      ...cause,
      subject: deed,
      text: `I set out to ${witness.wording.act(deed)}. ${cause.text}`,
    };
  }
  if (root?.kind === "no-plan")
    return reason("failed", `${tried} ${lackOfPlan(witness, root)}`, about);
  const rejections = during.filter(
    (each): each is TraceEvent<"plan-rejected"> =>
      each.kind === "plan-rejected" && each.cause === beginning.id && each.unmet !== undefined,
  );
  const setback = setbackIn(witness, end.cause!, during, end);
  const hadPlan = end.cause !== beginning.id;
  const why = setback
    ? mishap(witness, setback, events)
    : error === "no_applicable" && rejections[0] && !hadPlan
      ? `no plan applied, since ${lackOf(witness, rejections[0].unmet!, true)}`
      : error === "no_relevant"
        ? "I had no plan for it, or for a part of it"
        : `it failed with the error ${error}`;
  const because = rejections.map(({ unmet, span }) =>
    reason("unmet", `a plan did not apply, since ${lackOf(witness, unmet!, true)}`, {
      subject: unmet,
      span,
      because: whyUnmet(witness, unmet!),
    }),
  );
  const answer = reason("failed", `${tried} ${why}`, { ...about, because });
  const now = because.length === 0 ? obstacle() : undefined;
  return now
    ? { ...answer, text: `${answer.text} ${(now.because[0] ?? now).text}`, because: [now] }
    : answer;
}

/**
 * The last thing to go wrong in the plan that the event `owner` took up: one of its steps, or a goal that
 * it adopted and that no failure plan saved.
 */
export function setbackIn(
  witness: Witness,
  owner: number,
  events: readonly Recorded[],
  end: Ending | undefined,
): Setback | undefined {
  const last = events.findLast(
    (each): each is Setback =>
      each.id < (end?.id ?? Infinity) &&
      (each.kind === "step-failed"
        ? each.cause === owner
        : each.kind === "goal" &&
          /failed|achieved/.test(each.state) &&
          ownerOf(witness, each) === owner),
  );
  if (last?.kind === "goal") return last.state === "failed" ? last : undefined;
  // A step that fails because a look has failed is put down to the look.
  const look = events.findLast(
    (each): each is Ending =>
      each.kind === "goal" &&
      each.state === "failed" &&
      each.id < (last?.id ?? end?.id ?? 0) &&
      lookBehind(witness, each)?.cause === owner,
  );
  return look ?? last;
}

/** As a clause. */
export function mishap(witness: Witness, setback: Setback, events: readonly Recorded[]): string {
  const { wording } = witness;
  if (setback.kind === "goal") return `I could not ${aimOf(witness, setback)}`;
  const { step, error, id } = setback;
  const attempt = events.findLast(
    (each) =>
      each.id < id &&
      (each.kind === "forbidden" ||
        (each.kind === "action" && each.span?.start === setback.span?.start)) &&
      (each.cause === setback.cause || witness.history!.find(each.cause ?? 0)?.kind === "act"),
  );
  if (
    attempt?.kind === "action" &&
    (attempt.cause === setback.cause
      ? hasFailed(attempt, events)
      : equal(bare(attempt.action), step))
  )
    return `the action to ${wording.act(bare(attempt.action))} failed`;
  if (error === "test_goal_failed" && isStructure(step) && step.functor.name === "?")
    return lackOf(witness, step.args[0]!, true);
  if (error === "no_relevant") return "I had no plan for it, or for a part of it";
  if (attempt?.kind === "forbidden" && error === "forbidden")
    return `I was forbidden to ${wording.act(attempt.deed)}`;
  return `the step ${wording.voice.print(step)} failed with the error ${error}`;
}

/** What a goal that failed was for. */
export function aimOf(witness: Witness, end: Ending): string {
  const { wording } = witness;
  const look = lookBehind(witness, end);
  if (look) return `find out ${wording.sought(look.sought)}`;
  const plan = witness.history!.find(end.cause ?? 0);
  const isTest = plan?.kind === "plan" && plan.trigger.endsWith("?");
  return isTest ? `find out ${wording.sought(bare(end.goal))}` : wording.act(bare(end.goal));
}

export function lookBehind(witness: Witness, end: Ending): TraceEvent<"look"> | undefined {
  const cause = witness.history!.find(ownerOf(witness, end) ?? 0);
  return cause?.kind === "look" ? cause : undefined;
}

/** The event on whose account a goal that has ended was adopted. */
function ownerOf(witness: Witness, end: Ending): number | undefined {
  const chain = ancestors(witness, end, 4);
  const at = chain.findIndex(({ kind }) => kind === "goal");
  const next = chain[at + 1];
  return (next?.kind === "act" && next.stage === "intended" ? next : chain[at])?.cause;
}
