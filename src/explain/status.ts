/* What an agent is doing, wants, and is waiting for, now. */
import type { Event, Intention } from "../intentions/configuration.js";
import { isOwnGoal } from "../intentions/own-goals.js";
import type { TraceEvent } from "../kernel/trace.js";
import { bare } from "../logic/annotations.js";
import { conditionsOf } from "../logic/goal.js";
import { isStructure, type Term } from "../logic/term.js";
import { planOf } from "./decision.js";
import { type Explanation, moment, reason, type Witness } from "./explanation.js";
import { causesOf, explained, foresight, stepsIn } from "./why-act.js";
import { listed } from "./wording/utterance.js";

const MOST_LISTED = 5;

export function doing(witness: Witness): Explanation {
  const each = intentionsOf(witness).map((intention) => {
    const { step, plan } = intention.top!;
    const aims = intention.frames().filter(({ event }) => !isOwnGoal(event.literal));
    const [inner, ...outer] = [...new Set(aims.map(({ event }) => aimOf(witness, event)))];
    const purpose = outer.length > 0 ? `, in order to ${outer.at(-1)!}` : "";
    const because = aims.slice(0, 2 * MOST_LISTED).map((frame) =>
      reason("goal", `I mean to ${aimOf(witness, frame.event)}`, {
        subject: bare(frame.event.instance),
        span: frame.plan.span,
      }),
    );
    return {
      clause: `${intention.isSuspended ? "holding off from trying" : "trying"} to ${inner ?? "do as I was asked"}${purpose}`,
      span: step?.span ?? plan.span,
      because,
    };
  });
  const last = lastDecision(witness);
  if (each.length === 0)
    return reason(
      "none",
      last
        ? `I am between steps; the last was to ${witness.wording.act(last.best!.action.term)}`
        : "I am doing nothing",
    );
  return summary("goal", "I am ", each);
}

export function wanting(witness: Witness): Explanation {
  const { agent, history } = witness;
  const roots = [
    ...intentionsOf(witness).map(
      (intention) =>
        intention.frames().findLast(({ event }) => event.kind === "+!" && !isOwnGoal(event.literal))
          ?.event,
    ),
    ...agent.executive.pendingEvents().filter(({ intention }) => !intention),
  ];
  const goals = roots.filter(
    (event): event is Event => event?.kind === "+!" && !isOwnGoal(event.literal),
  );
  const each = goals.map((event) => {
    const own = event.cause === undefined ? undefined : history?.find(event.cause);
    const because = own ? causesOf(witness, own.cause, bare(event.instance)).map(explained) : [];
    return { clause: `to ${aimOf(witness, event)}`, span: event.details?.span, because };
  });
  if (each.length > 0) return summary("goal", "I want ", each);
  const last = lastDecision(witness);
  const rest = last ? planOf(last.best!).slice(1) : [];
  if (rest.length === 0)
    return reason(
      "none",
      agent.situation ? "I want whatever will reward me most" : "I have no goal",
    );
  return reason(
    "foreseen",
    `I want whatever will reward me most, and when I last looked ahead that was to ${stepsIn(witness, rest)}`,
    { because: [reason("foreseen", foresight(witness, last!))] },
  );
}

export function waiting(witness: Witness): Explanation {
  const { wording } = witness;
  const each = intentionsOf(witness).flatMap(({ wait, isSuspended, top }) => {
    if (!isSuspended && (!wait || wait.ending)) return [];
    const open = (term: Term): Term => top!.resolve(term, 0, true);
    const { condition, trigger, timer, isAction, reason: cause } = wait?.ending ? {} : (wait ?? {});
    const awaited = [
      isSuspended && "to be resumed",
      isAction && isStructure(cause) && `for the end of ${wording.act(bare(cause), "gerund")}`,
      condition && `until ${wording.clauses(conditionsOf(condition).map(open))}`,
      trigger?.kind === "+" && `to learn that ${wording.clause(trigger.pattern)}`,
      trigger &&
        trigger.kind !== "+" &&
        `for the event ${trigger.kind}${wording.voice.print(trigger.pattern)}`,
      isStructure(cause) && cause.functor.name === "waiting_ask" && "for an answer",
      timer && `until ${moment(timer.time)}`,
    ].filter((part) => typeof part === "string");
    const aim = isOwnGoal(top!.event.literal) ? "" : `, so as to ${aimOf(witness, top!.event)}`;
    return {
      clause: `${awaited.join(" or ") || "for something to change"}${aim}`,
      span: top!.step?.span ?? top!.plan.span,
      because: [],
    };
  });
  return each.length > 0
    ? summary("waiting", "I am waiting ", each)
    : reason("none", "I am not waiting for anything");
}

function summary(
  ground: Explanation["ground"],
  opening: string,
  parts: readonly { clause: string; span: Explanation["span"]; because: readonly Explanation[] }[],
): Explanation {
  const clauses = parts.slice(0, MOST_LISTED).map(({ clause }) => clause);
  const because = parts.map(({ clause, ...rest }) => reason(ground, opening + clause, rest));
  return reason(
    ground,
    opening +
      listed(
        parts.length > MOST_LISTED ? [...clauses, `${parts.length - MOST_LISTED} more`] : clauses,
      ),
    { because },
  );
}

function intentionsOf({ agent }: Witness): Intention[] {
  return agent.executive.intentions();
}

function lastDecision({ agent, history }: Witness): TraceEvent<"decision"> | undefined {
  const last = history?.latest(agent.name, ({ kind }) => kind === "decision");
  return last?.kind === "decision" && last.best && agent.situation ? last : undefined;
}

function aimOf({ wording }: Witness, { kind, instance }: Event): string {
  const literal = bare(instance);
  if (kind === "+!") return wording.act(literal);
  if (kind === "+?") return `find out ${wording.sought(literal)}`;
  if (kind === "+") return `respond to the news that ${wording.clause(literal)}`;
  return kind === "-!"
    ? `recover from failing to ${wording.act(literal)}`
    : `respond to ${kind}${wording.voice.print(literal)}`;
}
