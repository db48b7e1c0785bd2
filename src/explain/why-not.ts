/* Why an agent did not do something: the latest time that it came up, or else what keeps it from applying now. */
import type { Plan } from "../intentions/configuration.js";
import { isOwnGoal } from "../intentions/own-goals.js";
import type { TriggerKind } from "../intentions/plan-library.js";
import type { TraceEvent } from "../kernel/trace.js";
import { bare } from "../logic/annotations.js";
import { unifiable } from "../logic/bindings.js";
import { equal, type Structure, type Term } from "../logic/term.js";
import { Probe } from "../reasoning/probe.js";
import { asFarAsRecalled, type Explanation, moment, reason, type Witness } from "./explanation.js";
import type { Recorded } from "./history.js";
import { isSolved, obstacleTo, waysTo } from "./obstacles.js";
import { type Instance, instanceFor, mentions, type Omission } from "./plan-instances.js";
import { ancestors, causesOf, deedOf, endOf, explained, foresight, hasFailed } from "./why-act.js";
import { lackOf, whyUnmet } from "./why-believe.js";
import { aimOf, lookBehind, mishap, setbackIn, whyFailed } from "./why-failed.js";
import { forbidden } from "./why-forbidden.js";
import { certainActs, notChosen } from "./why-not-branch.js";

export function whyNot(witness: Witness, deeds: Omission): Explanation {
  const events = witness.history?.of(witness.agent.name) ?? [];
  const inquest = new Inquest(witness, deeds, events);
  for (const event of events.toReversed()) {
    const found = inquest.at(event);
    if (found) return found;
  }
  return inquest.now();
}

class Inquest {
  private hasPassedDecision = false;

  constructor(
    private readonly witness: Witness,
    private readonly deeds: Omission,
    private readonly events: readonly Recorded[],
  ) {}

  /** Undefined unless the event bears on the question. */
  at(event: Recorded): Explanation | undefined {
    const { deeds } = this;
    if (event.kind === "forbidden")
      return deeds.includes(event.deed, event) ? forbidden(this.witness, event) : undefined;
    const deed = deedOf(event);
    if (deed && deeds.includes(deed, event)) return this.begun(event, deed);
    if (event.kind === "planned" && event.steps.some((each) => deeds.includes(each)))
      return this.unreached(event);
    if (event.kind === "branch") return this.branched(event);
    if (event.kind === "act" && event.stage === "plan") return this.scheduled(event, event.terms);
    if (event.kind === "plan-rejected") return this.rejected(event);
    if (event.kind === "goal" && event.state === "failed") return this.undecided(event);
    if (event.kind === "plan") return this.passedOver(event);
    if (event.kind !== "decision" || this.hasPassedDecision) return undefined;
    this.hasPassedDecision = true;
    const rival = event.alternatives.find(({ action }) => deeds.includes(action.term));
    if (!rival) return undefined;
    const { wording } = this.witness;
    const comparison =
      rival.worth === event.best!.worth
        ? "just as much, and chance decided"
        : String(event.best!.worth);
    const text = `to ${wording.act(rival.action.term)} was worth ${rival.worth} when I last chose, and to ${wording.act(event.best!.action.term)} was worth ${comparison}`;
    return reason("outdone", text, {
      subject: rival.action.term,
      because: [reason("foreseen", foresight(this.witness, event), { span: event.span })],
    });
  }

  now(): Explanation {
    const { witness, deeds } = this;
    const absence = deeds.absence?.();
    if (absence) return reason("unmet", absence);
    const obstacle = obstacleTo(witness, deeds);
    const never = `I have had no reason to ${deeds.description}${asFarAsRecalled(witness)}`;
    if (obstacle) return obstacle;
    if (this.hasPassedDecision && witness.agent.situation && waysTo(witness, deeds).length > 0)
      return reason(
        "unmet",
        `I could not ${deeds.description} when I last chose, though I can now`,
      );
    const isKnown =
      waysTo(witness, deeds).length > 0 ||
      witness.agent.executive.plans.plans.some((plan) => mentions(plan, deeds)) ||
      witness.agent.executive.conduct.repertoire;
    return reason(
      witness.history?.horizon === undefined ? "none" : "forgotten",
      isKnown ? never : `I know no way to ${deeds.description}`,
    );
  }

  private begun(event: Recorded, deed: Structure): Explanation | undefined {
    const { witness, events } = this;
    const { wording } = witness;
    const about = { subject: deed, span: event.span };
    const failure = events.find(
      (each) => each.kind === "action-failed" && each.cause === event.id,
    ) as TraceEvent<"action-failed"> | undefined;
    if (failure)
      return reason(
        "failed",
        `I tried to ${wording.act(deed)}, but it was not so that ${wording.clauses(failure.unmet)}`,
        about,
      );
    // An action is put down to the goal that it carries out.
    if (
      event.kind === "action" &&
      ancestors(witness, event, 3).some(
        (each) => deedOf(each) && this.deeds.includes(deedOf(each)!),
      )
    )
      return undefined;
    if (event.kind === "action" && hasFailed(event, events))
      return reason(
        "failed",
        `I tried to ${wording.act(deed)} at ${moment(event.time)}, but the action failed`,
        about,
      );
    const end = event.kind === "goal" ? endOf(event, events) : undefined;
    if (event.kind === "goal" && !end)
      return reason(
        "goal",
        `I am still at it: I set out to ${wording.act(deed)} at ${moment(event.time)}`,
        about,
      );
    if (end?.state === "dropped") return this.dropped(end, `I set out to ${wording.act(deed)}`);
    if (end?.state === "failed")
      return whyFailed(witness, event, end, events, () => obstacleTo(witness, this.deeds));
    return reason("goal", `but I did ${wording.act(deed)}, at ${moment(event.time)}`, {
      ...about,
      because: [obstacleTo(witness, this.deeds)].filter((each) => each !== undefined),
    });
  }

  private dropped(end: TraceEvent<"goal">, beginning: string): Explanation {
    const links = end.by === undefined ? [] : causesOf(this.witness, end.by, undefined);
    const why = links[0]
      ? `I dropped it because ${links[0].clause}`
      : "it was cancelled from outside";
    return reason("dropped", `${beginning}, but at ${moment(end.time)} ${why}`, {
      subject: bare(end.goal),
      because: links.map(explained),
    });
  }

  /** It was a step of a plan that was found, and the agent never got to it. */
  private unreached(planned: TraceEvent<"planned">): Explanation {
    const { witness, events } = this;
    const { wording } = witness;
    const meant = `I meant to ${wording.act(planned.steps.find((each) => this.deeds.includes(each))!)}`;
    const goals = ancestors(witness, planned, 20).filter((each) => each.kind === "goal");
    const end = goals
      .map((each) => endOf(each, events))
      .find((each) => each && each.id > planned.id);
    const next = events.find(
      (each) => each.kind === "planned" && each.id > planned.id && each.cause === planned.cause,
    );
    if (next?.kind === "planned")
      return reason(
        "planned",
        `${meant}, but then found another way${next.setback ? `, after ${wording.act(next.setback, "gerund")} had gone wrong` : ""}`,
      );
    if (!end) return reason("planned", `${meant}, and have not got to it yet`);
    const purpose = isOwnGoal(end.goal)
      ? meant
      : `${meant}, as part of my goal to ${wording.act(bare(end.goal))}`;
    return end.state === "dropped"
      ? this.dropped(end, purpose)
      : reason(
          "failed",
          `${purpose}, but that goal was ${end.state === "failed" ? "given up" : "reached"} first`,
        );
  }

  private branched(event: TraceEvent<"branch">): Explanation | undefined {
    // A loop ends by passing over the act that it has been doing.
    const hasLooped = (): boolean =>
      event.act.functor.name === "sniterate" &&
      this.events.some(
        (each) =>
          each.kind === "branch" &&
          each.act === event.act &&
          each.cause === event.cause &&
          each.id < event.id &&
          each.chosen.flatMap(certainActs).some((act) => this.deeds.includes(act)),
      );
    const answer =
      this.scheduled(event, event.chosen) ?? notChosen(this.witness, this.deeds, event);
    return answer && !hasLooped() ? answer : undefined;
  }

  /** It is among some acts that the agent took up, and no later event concerns it. */
  private scheduled(event: Recorded, acts: readonly Term[]): Explanation | undefined {
    const deed = acts.flatMap(certainActs).find((each) => this.deeds.includes(each, event));
    return deed && this.cutShort(event, `I meant to ${this.witness.wording.act(deed)}`);
  }

  /** What became of the goal whose plan was taken up in this event, before it came to the deed. */
  private cutShort(event: Recorded, opening: string): Explanation | undefined {
    const { witness, events } = this;
    const about = { span: event.span };
    if (this.deeds.isUnrecorded)
      return reason("unknown", `${opening}, but I keep no record of internal actions`, about);
    const isForBelief = event.kind === "plan" && event.trigger.length === 1;
    const goal = ancestors(witness, event, 20).find(({ kind }) => kind === "goal");
    const end = goal && !isForBelief ? endOf(goal, events, event.id) : undefined;
    if (end?.state === "dropped") return { ...this.dropped(end, opening), ...about };
    const setback = setbackIn(
      witness,
      event.kind === "branch" ? event.cause! : event.id,
      events,
      end,
    );
    if (setback && end?.state !== "achieved")
      return reason(
        "failed",
        `${opening}, but before I came to that step, ${mishap(witness, setback, events)}`,
        about,
      );
    const progress =
      end?.state === "failed"
        ? "the plan failed before I came"
        : end
          ? "I did not come"
          : "I have not come";
    return reason("plan", `${opening}, but ${progress} to that step`, about);
  }

  /** A look failed while a plan was being chosen, and that plan would have done it. */
  private undecided(end: TraceEvent<"goal">): Explanation | undefined {
    const { witness, deeds } = this;
    const look = lookBehind(witness, end);
    const [goal] = look ? ancestors(witness, look, 1) : [];
    if (goal?.kind !== "goal" || endOf(goal, this.events)?.state !== "failed") return undefined;
    if (deeds.includes(bare(goal.goal))) return undefined;
    const plan = witness.agent.executive.plans
      .candidates("+!", goal.goal)
      .find((each) => instanceFor(each, goal.goal, deeds)?.isNarrowed === false);
    const text = `that is in my plan ${this.occasion("+!", goal.goal)}, but I could not ${aimOf(witness, end)}`;
    return plan && reason("failed", text, { subject: look!.sought, span: plan.span });
  }

  private occasion(trigger: TriggerKind, literal: Structure): string {
    const { wording } = this.witness;
    return trigger === "+!"
      ? `to ${wording.act(bare(literal))}`
      : `for ${trigger}${wording.voice.print(bare(literal))}`;
  }

  private rejected(event: TraceEvent<"plan-rejected">): Explanation | undefined {
    const { witness } = this;
    const { plan, unmet, span, trigger, literal } = event;
    const instance = instanceFor(plan, literal, this.deeds);
    if (!instance) return undefined;
    const opening = `that is in my plan ${this.occasion(trigger, literal)}`;
    // A context may range over many things, and the record tells only of the one that came nearest.
    if (instance.isNarrowed && !instance.conditions.some((each) => equal(each, unmet ?? 0)))
      return (
        this.unmetNow(opening, plan, instance) ??
        reason("unmet", `${opening}, which did not apply then, though it would now`, { span })
      );
    const lack = unmet === undefined ? "its context did not hold" : lackOf(witness, unmet, true);
    return reason("unmet", `${opening}, which did not apply because ${lack}`, {
      subject: unmet,
      span,
      because: unmet === undefined ? [] : whyUnmet(witness, unmet),
    });
  }

  private unmetNow(opening: string, plan: Plan, { bindings }: Instance): Explanation | undefined {
    const { witness } = this;
    const probe = new Probe(plan.context);
    if (isSolved(witness, probe, bindings) || probe.unmet === undefined) return undefined;
    return reason(
      "unmet",
      `${opening}, which does not apply because ${lackOf(witness, probe.unmet)}`,
      { subject: probe.unmet, span: plan.span, because: whyUnmet(witness, probe.unmet) },
    );
  }

  /** The plan that was chosen was taken up for something else, or a later plan would have done it. */
  private passedOver(event: TraceEvent<"plan">): Explanation | undefined {
    const { plan, trigger, literal, context, span } = event;
    const occasion = this.occasion(trigger, literal);
    const instance = instanceFor(plan, literal, this.deeds);
    if (instance) {
      const opening = `that is in my plan ${occasion}`;
      if (instance.conditions.every((each, at) => unifiable(each, context[at]!))) {
        // A plan for the deed itself says less than the goal that it was for.
        const isOwn = trigger === "+!" && this.deeds.includes(bare(literal), event);
        return isOwn ? undefined : this.cutShort(event, opening);
      }
      return (
        this.unmetNow(opening, plan, instance) ??
        reason("outdone", `${opening}, but I took that up for something else`, { span })
      );
    }
    const candidates = this.witness.agent.executive.plans.candidates(trigger, literal);
    const later = candidates
      .slice(candidates.indexOf(plan) + 1)
      .find((each) => literal.ground && instanceFor(each, literal, this.deeds));
    if (!later) return undefined;
    const because = [
      reason("plan", "this plan came first, and applied", { span }),
      reason("plan", "this one has it among its steps", { span: later.span }),
    ];
    return reason("outdone", `that is in one of my plans ${occasion}, but another came first`, {
      subject: bare(literal),
      span,
      because,
    });
  }
}
