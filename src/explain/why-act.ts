/* Why an agent did something: the chain of causes in its history. */
import { isOwnGoal } from "../intentions/own-goals.js";
import { addIfNew } from "../kernel/sets.js";
import type { TraceEvent } from "../kernel/trace.js";
import { annotation, bare } from "../logic/annotations.js";
import { equal, type Structure, type Term } from "../logic/term.js";
import { ACHIEVE } from "../reasoning/transformers.js";
import { planOf, tieBreak } from "./decision.js";
import {
  asFarAsRecalled,
  type Explanation,
  type Ground,
  moment,
  reason,
  type Witness,
} from "./explanation.js";
import type { Recorded } from "./history.js";
import { gistOf, sendingOf } from "./messages.js";
import { listed } from "./wording/utterance.js";

/** The actions or goals that a question is about. */
export interface Deeds {
  /** As an imperative. */
  readonly description: string;
  /** Whether they are built-in internal actions, whose doing the history does not record. */
  readonly isUnrecorded?: boolean;
  /** A thing fits a description if it does now, or did at the time of `event`. */
  includes(deed: Structure, event?: Recorded): boolean;
}

/** One link in a chain of causes. */
export interface Link {
  readonly ground: Ground;
  /** To follow "because". */
  readonly clause: string;
  readonly event?: Recorded;
  readonly subject?: Term;
  readonly because?: readonly Explanation[];
}

const MOST_LINKS = 12;
const MOST_OCCASIONS = 3;
const MOST_STEPS = 8;

/** The action or goal that an event is the beginning of. */
export function deedOf(event: Recorded): Structure | undefined {
  if (event.kind === "action" || event.kind === "action-started") return bare(event.action);
  return event.kind === "goal" && event.state === "pending" && !isOwnGoal(event.goal)
    ? bare(event.goal)
    : undefined;
}

export function whyDid(witness: Witness, deeds: Deeds): Explanation {
  const events = witness.history?.of(witness.agent.name) ?? [];
  const all = events.filter((event) => deedOf(event) && deeds.includes(deedOf(event)!, event));
  // A goal and the action that carries it out are one occasion, which the goal says more of.
  const ids = new Set(all.map(({ id }) => id));
  const occasions = all.filter((event) => {
    const [parent, ...others] = ancestors(witness, event, event.kind === "goal" ? 2 : 3);
    return !(
      parent &&
      (event.kind !== "goal" || parent.kind === "act") &&
      [parent, ...others].some(({ id }) => ids.has(id))
    );
  });
  const latest = occasions.pop();
  if (!latest && deeds.isUnrecorded)
    return reason("unknown", "I keep no record of internal actions, so ask about the plan's goal");
  if (!latest)
    return reason(
      witness.history?.horizon === undefined ? "none" : "forgotten",
      `I do not recall setting out to ${deeds.description}${asFarAsRecalled(witness)}`,
    );
  const answer = account(witness, latest, events);
  if (occasions.length === 0) return answer;
  // Of the other times, the one most worth telling is one that a setback caused.
  const nearest = occasions
    .slice(-MOST_LINKS)
    .map((each) => causesOf(witness, each.cause, deedOf(each))[0]!)
    .filter(({ clause }) => !answer.text.includes(clause));
  const notable =
    nearest.find(({ event }) => event?.kind === "planned" && event.setback) ?? nearest[0];
  const first = notable ? `; once it was because ${notable.clause}` : "";
  const earlier = occasions
    .reverse()
    .slice(0, MOST_LINKS)
    .map((each) => ({ ...account(witness, each, events), time: each.time }));
  const distinct = earlier.filter(
    ({ text }, at) =>
      text !== answer.text && earlier.findIndex((other) => other.text === text) === at,
  );
  const others = distinct.slice(0, MOST_OCCASIONS).map(({ time, text, ...rest }) => ({
    ...rest,
    text: `Earlier, at ${moment(time)}: ${text}`,
    because: [],
  }));
  return {
    ...answer,
    text: `${answer.text} That was the last of ${occasions.length + 1} times${first}.`,
    because: [...answer.because, ...others],
  };
}

/** The short answer has the nearest cause and the farthest. */
export function account(
  witness: Witness,
  event: Recorded,
  events: readonly Recorded[],
): Explanation {
  const deed = deedOf(event)!;
  const links = causesOf(witness, event.cause, deed);
  const [first] = links;
  const last = links.at(-1)!;
  const verb =
    endOf(event, events)?.state ??
    (event.kind === "goal" ? "begun" : hasFailed(event, events) ? "failed" : "achieved");
  const did =
    verb === "achieved"
      ? `I ${witness.wording.act(deed, "past")}`
      : `I ${verb === "failed" ? "tried" : "set out"} to ${witness.wording.act(deed)}`;
  const text = `${did} because ${first!.clause}${last === first ? "" : `; and in the end because ${last.clause}`}`;
  return reason(first!.ground, text, {
    subject: deed,
    span: event.span,
    eventId: event.id,
    because: links.map(explained),
  });
}

export function explained({ ground, clause, event, subject, because = [] }: Link): Explanation {
  return reason(ground, clause, { subject, span: event?.span, eventId: event?.id, because });
}

/** Whether the action that began with this event failed. */
export function hasFailed(beginning: Recorded, events: readonly Recorded[]): boolean {
  if (beginning.kind === "action-started")
    return events.some(({ kind, cause }) => kind === "action-failed" && cause === beginning.id);
  const next = events.find(
    ({ kind, id, cause, span }) =>
      id > beginning.id &&
      cause === beginning.cause &&
      span?.start === beginning.span?.start &&
      (kind === "step-failed" || kind === "action"),
  );
  return next?.kind === "step-failed" && next.error !== "forbidden";
}

/** How the goal that began with this event ended, if it has. A goal that fails ends again after its failure plan. */
export function endOf(
  beginning: Recorded,
  events: readonly Recorded[],
  after = 0,
): TraceEvent<"goal"> | undefined {
  const own = new Set([beginning.id]);
  for (const event of events) {
    if (event.cause === undefined || !own.has(event.cause)) continue;
    if (event.kind === "plan") own.add(event.id);
    if (event.kind === "goal" && event.id > after && /achieved|failed|dropped/.test(event.state))
      return event;
  }
  return undefined;
}

export function ancestors({ history }: Witness, event: Recorded, most: number): Recorded[] {
  const found: Recorded[] = [];
  for (
    let each: Recorded | undefined = event;
    found.length < most && each.cause !== undefined;
    found.push(each)
  ) {
    each = history!.find(each.cause);
    if (!each) break;
  }
  return found;
}

/** Nearest first, and never empty. `deed` is what the first is the cause of. */
export function causesOf(
  witness: Witness,
  cause: number | undefined,
  deed: Structure | undefined,
): Link[] {
  const links: Link[] = [];
  const seen = new Set<string>();
  let effect: Recorded | undefined;
  for (let id = cause, steps = 0; links.length < MOST_LINKS && steps < 1000; steps++) {
    const event = id === undefined ? undefined : witness.history!.find(id);
    if (!event) {
      if (id !== undefined)
        links.push({ ground: "forgotten", clause: "of something that I have forgotten" });
      else if (links.length === 0 || isGiven(effect, links.at(-1)!))
        links.push(origin(witness, effect, deed));
      break;
    }
    const link = linkFor(witness, event, effect, deed);
    if (link && addIfNew(seen, link.clause)) links.push(link);
    // A choice by lookahead, and another's wish, are reasons enough.
    if (link && /foreseen|message|request/.test(link.ground)) break;
    if (event.kind === "goal" && !isOwnGoal(event.goal)) deed = bare(event.goal);
    [effect, id] = [
      event,
      event.kind === "goal" && event.state === "dropped" ? event.by : event.cause,
    ];
  }
  return links.length > 0 ? links : [{ ground: "none", clause: "I have done so all along" }];
}

/** Whether the deed came from outside. A command that led to a look or set off a policy did not ask for it. */
function isGiven(root: Recorded | undefined, last: Link): boolean {
  if (root?.kind !== "goal" || root.state !== "pending") return false;
  return !isOwnGoal(root.goal) || (last.ground !== "look" && last.ground !== "policy");
}

function origin(
  { wording }: Witness,
  goal: Recorded | undefined,
  deed: Structure | undefined,
): Link {
  const aim = deed ? `to ${wording.act(deed)}` : "to";
  if (goal?.kind === "goal" && isOwnGoal(goal.goal))
    return { ground: "request", clause: `I was asked ${aim}`, event: goal };
  return { ground: "goal", clause: `I was given the goal ${aim}`, ...(goal && { event: goal }) };
}

function linkFor(
  witness: Witness,
  event: Recorded,
  effect: Recorded | undefined,
  deed: Structure | undefined,
): Link | undefined {
  const { wording } = witness;
  switch (event.kind) {
    case "plan": {
      const subject = bare(event.literal);
      const given =
        event.context.length > 0 ? `, given that ${wording.clauses(event.context)}` : "";
      if (isOwnGoal(subject) || (event.trigger === "+?" && event.plan.isLook)) return undefined;
      if (event.trigger === "+!")
        return {
          ground: "plan",
          clause: `that is in my plan to ${wording.act(subject)}${given}`,
          event,
          subject,
        };
      return { ground: "event", clause: occasionOf(witness, event) + given, event, subject };
    }
    case "goal": {
      const subject = bare(event.goal);
      if (
        isOwnGoal(subject) ||
        effect?.kind === "plan" ||
        (deed && equal(deed, subject)) ||
        (witness.history!.find(event.cause ?? 0)?.kind === "look" && !effect)
      )
        return undefined;
      if (effect?.kind === "look" || effect?.kind === "planned") return undefined;
      const clause =
        subject.functor === ACHIEVE
          ? `I needed to ${wording.act(subject)}`
          : `it was part of ${wording.act(subject, "gerund")}`;
      return { ground: "goal", clause, event, subject };
    }
    case "planned": {
      const setback = event.setback
        ? `, after ${wording.act(event.setback, "gerund")} had gone wrong`
        : "";
      const steps = reason("planned", `the steps were to ${stepsIn(witness, event.steps)}`);
      const best = event.cost === event.steps.length ? "shortest" : "cheapest";
      const way = event.isOptimal ? `the ${best} way that I knew` : "the best way that I found";
      return {
        ground: "planned",
        clause: `it was on ${way} to bring about that ${wording.clause(event.goal)}${setback}`,
        event,
        subject: event.goal,
        because: [steps],
      };
    }
    case "decision":
      return { ground: "foreseen", clause: foresight(witness, event), event };
    case "look":
      return {
        ground: "look",
        clause: `I needed to know ${wording.sought(event.sought)}`,
        event,
        subject: event.sought,
      };
    case "reaction":
      return {
        ground: "policy",
        clause: `I was told that ${wording.clause(event.policy)}`,
        event,
        subject: event.policy,
      };
    case "request":
      return { ground: "request", clause: `you said "${event.text.replace(/\.$/, "")}"`, event };
    case "message":
      return {
        ground: "message",
        clause: gistOf(witness, event),
        event,
        subject: event.content,
        because: [sendingOf(event)],
      };
    default:
      return undefined;
  }
}

function occasionOf({ wording }: Witness, { trigger, literal }: TraceEvent<"plan">): string {
  const subject = bare(literal);
  if (trigger === "+" || trigger === "-")
    return `I had ${trigger === "+" ? "come to believe" : "stopped believing"} that ${wording.clause(subject)}`;
  if (trigger.endsWith("?"))
    return `I ${trigger === "-?" ? "had failed to find out" : "needed to know"} ${wording.sought(subject)}`;
  if (trigger === "-!") return `I had failed to ${wording.act(subject)}`;
  return `my goal to ${wording.act(subject)} was ${(annotation(literal, "state") as Structure).functor.name}`;
}

export function foresight(
  witness: Witness,
  { best, alternatives: [runnerUp], motive }: TraceEvent<"decision">,
): string {
  const future = stepsIn(witness, planOf(best!));
  if (motive === "plan") return `I was going on with my plan to ${future}`;
  if (motive === "curiosity")
    return `I saw no reward, and would learn something if I were to ${future}`;
  if (motive === "wandering") return "I saw no reward and nothing to learn, so I chose by chance";
  const other = runnerUp && witness.wording.act(runnerUp.action.term);
  const rival = !runnerUp
    ? "nothing else was possible"
    : runnerUp.worth === best!.worth
      ? {
          chance: `chance preferred it to the equally good ${other}`,
          haste: `its reward came sooner than if I were to ${other}`,
          unknown: `to ${other} was no better`,
        }[tieBreak(best!, runnerUp)]
      : `the next best, to ${other}, was worth ${runnerUp.worth}`;
  return `I foresaw a worth of ${best!.worth} if I were to ${future}, and ${rival}`;
}

export function stepsIn({ wording }: Witness, steps: readonly Structure[]): string {
  const shown = steps.slice(0, MOST_STEPS).map((each) => wording.act(each));
  return listed(
    steps.length > MOST_STEPS ? [...shown, `take ${steps.length - MOST_STEPS} more steps`] : shown,
    "and then",
  );
}
