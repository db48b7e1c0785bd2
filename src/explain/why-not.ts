/* Why an agent did not do something: the latest time that it came up, or else what keeps it from applying now. */
import type { Plan } from "../intentions/configuration.js";
import { isOwnGoal } from "../intentions/own-goals.js";
import type { TriggerKind } from "../intentions/plan-library.js";
import type { TraceEvent } from "../kernel/trace.js";
import { bare } from "../logic/annotations.js";
import { Bindings, unifiable } from "../logic/bindings.js";
import { occurs } from "../logic/formula.js";
import { conditionsOf, type Goal } from "../logic/goal.js";
import { equal, isStructure, type Structure } from "../logic/term.js";
import { Probe } from "../reasoning/probe.js";
import { Query } from "../reasoning/query.js";
import { asFarAsRecalled, type Explanation, moment, reason, type Witness } from "./explanation.js";
import type { Recorded } from "./history.js";
import { type Instance, instanceFor, mentions, type Omission } from "./plan-instances.js";
import { ancestors, causesOf, deedOf, endOf, explained, foresight } from "./why-act.js";
import { lackOf, whyUnmet } from "./why-believe.js";
import { forbidden } from "./why-forbidden.js";
import { lackOfPlan } from "./why-no-plan.js";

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
      return deeds.includes(event.deed) ? forbidden(this.witness, event) : undefined;
    const deed = deedOf(event);
    if (deed && deeds.includes(deed)) return this.begun(event, deed);
    if (event.kind === "planned" && event.steps.some((each) => deeds.includes(each)))
      return this.unreached(event);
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
    const obstacle = this.obstacle();
    const never = `I have had no reason to ${deeds.description}${asFarAsRecalled(witness)}`;
    if (obstacle) return obstacle;
    if (this.hasPassedDecision && witness.agent.situation && this.ways().length > 0)
      return reason(
        "unmet",
        `I could not ${deeds.description} when I last chose, though I can now`,
      );
    const isKnown =
      this.ways().length > 0 ||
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
    const end = event.kind === "goal" ? endOf(event, events) : undefined;
    if (event.kind === "goal" && !end)
      return reason(
        "goal",
        `I am still at it: I set out to ${wording.act(deed)} at ${moment(event.time)}`,
        about,
      );
    if (end?.state === "dropped") return this.dropped(end, `I set out to ${wording.act(deed)}`);
    if (end?.state === "failed") return this.failed(event, end, deed);
    return reason("goal", `but I did ${wording.act(deed)}, at ${moment(event.time)}`, {
      ...about,
      because: [this.obstacle()].filter((each) => each !== undefined),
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

  private failed(beginning: Recorded, end: TraceEvent<"goal">, deed: Structure): Explanation {
    const { witness, events } = this;
    const rejections = events.filter(
      (each): each is TraceEvent<"plan-rejected"> =>
        each.kind === "plan-rejected" && each.cause === beginning.id && each.unmet !== undefined,
    );
    const during = events.filter(({ id }) => id > beginning.id && id < end.id);
    const isWithin = (event: Recorded): boolean => ancestors(witness, event, 8).includes(beginning);
    const step = during.findLast(
      (each) =>
        (each.kind === "action" ||
          (each.kind === "goal" && each.state === "failed") ||
          (each.kind === "act" && each.stage === "unsatisfied")) &&
        isWithin(each),
    );
    const error = isStructure(end.reason) ? end.reason.functor.name : "";
    const objection =
      error === "forbidden"
        ? during.findLast((each) => each.kind === "forbidden" && isWithin(each))
        : undefined;
    if (objection?.kind === "forbidden") {
      const cause = forbidden(witness, objection);
      return {
        ...cause,
        subject: deed,
        text: `I set out to ${witness.wording.act(deed)}. ${cause.text}`,
      };
    }
    const search =
      error === "no_plan"
        ? during.findLast((each) => each.kind === "no-plan" && isWithin(each))
        : undefined;
    if (search?.kind === "no-plan")
      return reason(
        "failed",
        `I tried to ${witness.wording.act(deed)} at ${moment(beginning.time)}, but ${lackOfPlan(witness, search)}`,
        { subject: deed, span: beginning.span },
      );
    const why =
      error === "no_applicable" && rejections[0]
        ? `no plan applied, since ${lackOf(witness, rejections[0].unmet!, true)}`
        : error === "no_relevant"
          ? "I had no plan for it, or for a part of it"
          : step?.kind === "action" && error === "action_failed"
            ? `the action to ${witness.wording.act(bare(step.action))} failed`
            : step?.kind === "goal"
              ? `I could not ${this.aimOf(step)}`
              : `it failed with the error ${error}`;
    const because = rejections.map(({ unmet, span }) =>
      reason("unmet", `a plan did not apply, since ${lackOf(witness, unmet!, true)}`, {
        subject: unmet,
        span,
        because: whyUnmet(witness, unmet!),
      }),
    );
    const obstacle = this.obstacle();
    const answer = reason(
      "failed",
      `I tried to ${witness.wording.act(deed)} at ${moment(beginning.time)}, but ${why}`,
      { subject: deed, span: beginning.span, because },
    );
    return obstacle && because.length === 0
      ? {
          ...answer,
          text: `${answer.text} ${(obstacle.because[0] ?? obstacle).text}`,
          because: [obstacle],
        }
      : answer;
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

  /** What a goal that failed was for. */
  private aimOf(end: TraceEvent<"goal">): string {
    const { wording } = this.witness;
    const look = this.lookBehind(end);
    return look ? `find out ${wording.sought(look.sought)}` : wording.act(bare(end.goal));
  }

  private lookBehind(end: TraceEvent<"goal">): TraceEvent<"look"> | undefined {
    const chain = ancestors(this.witness, end, 4).filter(({ kind }) => kind !== "act");
    const cause = chain[chain.findIndex(({ kind }) => kind === "goal") + 1];
    return cause?.kind === "look" ? cause : undefined;
  }

  /** A look failed while a plan was being chosen, and that plan would have done it. */
  private undecided(end: TraceEvent<"goal">): Explanation | undefined {
    const { witness, deeds } = this;
    const look = this.lookBehind(end);
    const [goal] = look ? ancestors(witness, look, 1) : [];
    if (goal?.kind !== "goal" || endOf(goal, this.events)?.state !== "failed") return undefined;
    if (deeds.includes(bare(goal.goal))) return undefined;
    const plan = witness.agent.executive.plans
      .candidates("+!", goal.goal)
      .find((each) => instanceFor(each, goal.goal, deeds)?.isNarrowed === false);
    const text = `that is in my plan ${this.occasion("+!", goal.goal)}, but I could not ${this.aimOf(end)}`;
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
    if (this.isSolved(probe, bindings) || probe.unmet === undefined) return undefined;
    return reason(
      "unmet",
      `${opening}, which does not apply because ${lackOf(witness, probe.unmet)}`,
      { subject: probe.unmet, span: plan.span, because: whyUnmet(witness, probe.unmet) },
    );
  }

  private isSolved(probe: Probe, bindings: Bindings): boolean {
    const { beliefs, surroundings } = this.witness.agent;
    return this.witness.consult(
      () => new Query(probe.goal, beliefs, bindings, 0, surroundings).next() === "solved",
    );
  }

  /** The plan that was chosen was taken up for something else, or a later plan would have done it. */
  private passedOver(event: TraceEvent<"plan">): Explanation | undefined {
    const { plan, trigger, literal, context, span } = event;
    const occasion = this.occasion(trigger, literal);
    const instance = instanceFor(plan, literal, this.deeds);
    if (instance) {
      if (instance.conditions.every((each, at) => unifiable(each, context[at]!))) return undefined;
      const opening = `that is in my plan ${occasion}`;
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
      reason("plan", "this one would have done it", { span: later.span }),
    ];
    return reason("outdone", `that is in one of my plans ${occasion}, but another came first`, {
      subject: bare(literal),
      span,
      because,
    });
  }

  private ways(): {
    head: Structure;
    pattern: Structure;
    condition: Goal;
    variableCount: number;
    span: Plan["span"];
  }[] {
    const { agent } = this.witness;
    const operators = (agent.situation?.operators() ?? []).map(({ form, ...rest }) => ({
      ...rest,
      head: form,
    }));
    const plans = agent.executive.plans.plans.flatMap(({ kind, trigger, context, ...rest }) =>
      kind === "+!" && isStructure(trigger)
        ? { ...rest, head: bare(trigger), condition: context }
        : [],
    );
    return [...operators, ...plans].flatMap((way) =>
      this.deeds.within(way.head).map((pattern) => ({ ...way, pattern })),
    );
  }

  /** What keeps every plan or operator for it from applying now, if anything does. */
  private obstacle(): Explanation | undefined {
    const { witness } = this;
    const tried = this.ways().map(({ head, pattern, condition, variableCount, span }) => {
      const [probe, bindings] = [new Probe(condition), new Bindings(variableCount)];
      const isMet = bindings.unify(head, 0, pattern, 0) && this.isSolved(probe, bindings);
      const named = pattern.args.filter((each) => !head.args.includes(each));
      const isApt = named.some((each) => occurs(each, probe.unmet ?? 0));
      return {
        isMet,
        isApt,
        probe,
        span,
        left: conditionsOf(condition.slice(probe.progress)).length,
      };
    });
    const [nearest] = tried
      .filter(({ probe }) => probe.unmet !== undefined)
      .sort((one, other) => Number(other.isApt) - Number(one.isApt) || one.left - other.left);
    if (!nearest || tried.some(({ isMet }) => isMet)) return undefined;
    const unmet = nearest.probe.unmet!;
    return reason(
      "unmet",
      `I cannot ${this.deeds.description} now, because ${lackOf(witness, unmet)}`,
      { subject: unmet, span: nearest.span, because: whyUnmet(witness, unmet) },
    );
  }
}
