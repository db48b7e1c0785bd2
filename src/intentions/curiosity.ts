/*
 * What an agent could do to find something out. A look comes from an `ifdo` policy or from a plan that
 * serves to know, and either kind serves a query, a question or any goal of an inference.
 */
import { bare } from "../logic/annotations.js";
import { Bindings } from "../logic/bindings.js";
import { type Goal, match, type Scope } from "../logic/goal.js";
import { complement } from "../logic/literal.js";
import { TermMap, TermSet } from "../logic/term-map.js";
import { equal, isStructure, type Structure } from "../logic/term.js";
import { anonymous, mapVariables, renumbered, shifted, slotCount } from "../logic/variables.js";
import { type Inquirer, Query } from "../reasoning/query.js";
import { isKnown, type Question } from "../reasoning/question.js";
import { holds } from "../reasoning/solve.js";
import type { Look } from "../reasoning/transformers.js";
import { withSource } from "./belief-update.js";
import {
  Event,
  type Executive,
  Frame,
  type GoalEnd,
  type GoalObserver,
  type Looking,
  type Plan,
} from "./configuration.js";
import { FailedLook } from "./failed-look.js";
import { type Findings, findingsOf, type Standard } from "./findings.js";
import {
  advance,
  keyOf,
  type Lead,
  leadFrom,
  type Leads,
  lifeOf,
  markUndecided,
  newLeads,
  type Survey,
} from "./leads.js";
import { canLook, curiousQuestion, looksFor, PriorLooks } from "./prior-looks.js";
import { refreshing } from "./stale-answers.js";
import { Failure } from "./step-result.js";

declare module "../kernel/trace.js" {
  interface EventKinds {
    /** It is about to find something out, by an act or else by a plan. */
    look: { readonly sought: Structure; readonly means: Structure; readonly isAct: boolean };
  }
}

const DROPPED = new Failure("look_dropped", "");
const CIRCULAR = new Failure("look_circular", "the look for it is what needs to know");
const UNRECORDED = new Failure(
  "look_unrecorded",
  "its plan gave an answer, but did not add that as a belief",
);

/** One query's. It offers each look once. */
export class Curiosity implements Inquirer, Looking {
  readonly findings: Structure[] = [];
  private readonly byGoal = new TermMap<Leads>();
  private own: Leads | undefined = undefined;
  private readonly priorLooks: PriorLooks;
  /** The goals whose stale answers it has had looked for again. */
  private refreshed: TermSet | undefined = undefined;

  /**
   * `frame` is the plan instance that asks, if there is one yet. Where the query is the context of a
   * plan that is to look, it shares what has been `tried`, and the plans that it `serves` are not offered.
   */
  constructor(
    private readonly executive: Executive,
    private readonly frame: Frame | undefined,
    private readonly tried = new TermMap<Lead>(),
    private readonly serves: readonly Plan[] = [],
    private readonly standard = standardFor(executive, false),
  ) {
    this.priorLooks = new PriorLooks(executive);
  }

  static forCheck(executive: Executive, frame: Frame | undefined): Curiosity {
    return new Curiosity(executive, frame, undefined, undefined, standardFor(executive, true));
  }

  /** For asking the same again. It will offer none of the looks that this has. */
  afresh(): Curiosity {
    return new Curiosity(this.executive, this.frame, this.tried, this.serves, this.standard);
  }

  before(literal: Structure, scope: Scope): Goal | undefined {
    const { executive, standard } = this;
    const again = (executive.findings as Findings | undefined)?.mayBeStale(standard)
      ? refreshing(literal, scope, executive, standard, (this.refreshed ??= new TermSet()))
      : undefined;
    return again ?? this.priorLooks.before(literal, scope);
  }

  concerns(literal: Structure): boolean {
    const { executive } = this;
    return (
      this.plansFor(literal).length > 0 ||
      (executive.mind.reasonsAbout(literal) && canLook(executive))
    );
  }

  nextLook(literal: Structure): Look | undefined {
    const { mind } = this.executive;
    const goal = renumbered(bare(literal));
    let leads = this.byGoal.get(goal);
    if (!leads) {
      const question = mind.reasonsAbout(goal)
        ? curiousQuestion([goal], this.executive)
        : undefined;
      this.byGoal.insert(goal, (leads = newLeads(question, question ? [] : this.byPlans(goal))));
    }
    leads.question?.answers();
    return this.take(leads);
  }

  /** The same, for a question that has just been asked. */
  nextLookFor(question: Question): Look | undefined {
    return this.take((this.own ??= newLeads(question, [])));
  }

  failedLook(literal: Structure): FailedLook | undefined {
    return this.failureAmong(this.byGoal.get(renumbered(bare(literal)))!);
  }

  /** The same, for the question that `nextLookFor` was given. */
  get failedLookForQuestion(): FailedLook | undefined {
    return this.own && this.failureAmong(this.own);
  }

  pauseFor(look: Look, frame: Frame): "left" {
    const { executive } = this;
    const step = frame.step!;
    const lead = look as Lead;
    const { option } = lead;
    const { mind, trace } = executive;
    if (trace.wants.look)
      mind.cause = trace.emit("look", {
        sought: look.known,
        means: look.act,
        isAct: !option,
        agent: mind.name,
        cause: mind.cause,
        span: step.span,
      });
    const goal = option
      ? this.goalOf(option)
      : executive.conduct.repertoire!.goalFor(look.act, step.span);
    lead.outset = findingsOf(executive).begin(goal, lead.known);
    frame.isLooking = true;
    goal.caller = frame;
    const observer = new LookObserver(this, lead);
    executive.post(
      goal.note({ isOptional: true, looksFor: look.act, observer }),
      executive.current,
    );
    return "left";
  }

  private goalOf(option: Frame): Event {
    const goal = new Event("+?", option.event.literal, option.event.variableCount);
    const own = new Frame(option.plan, goal, option.view);
    own.restore(option);
    return goal.note({ option: own });
  }

  /** Takes note of how a look has ended. */
  ended(lead: Lead, end: GoalEnd, instance: Structure, failure = DROPPED): void {
    const { conduct } = this.executive;
    this.priorLooks.noteLook();
    if (end !== "achieved") {
      const { print } = lead.option ? conduct : conduct.repertoire!;
      lead.failed = new FailedLook(lead.known, failure, print(lead.known));
      lead.isPartial = !lead.known.ground && !this.isOpen(lead);
      if (lead.outset) findingsOf(this.executive).abandon(lead.outset);
      return;
    }
    if (instance.ground && lead.option && !lead.option.event.literal.ground) {
      this.findings.push(instance);
      // Only a test goal takes such an answer, and a check must not go on as if there had been none.
      if (this.standard.isCheck && !isKnown(bare(instance), this.executive.mind.beliefs))
        markUndecided(lead, UNRECORDED);
    }
    if (lead.outset) findingsOf(this.executive).end(keyOf(lead), lead.outset, lifeOf(lead));
  }

  /** A failure no longer matters once something else has given what the look was for. */
  private failureAmong({ tried, failed }: Leads): FailedLook | undefined {
    return (
      tried.find((each) => each.failed && (each.isPartial || this.isOpen(each)))?.failed ?? failed
    );
  }

  private isOpen(lead: Lead): boolean {
    const { premises, known, option } = lead;
    const { executive, standard } = this;
    const findings = executive.findings as Findings | undefined;
    if (!premises.every((each) => executive.mind.reasoner.engine.holds(each))) return false;
    if (findings?.isRecent(keyOf(lead), standard)) return false;
    if ([known, complement(known)].some((each) => findings?.stale(each, standard).length))
      return true;
    return !isKnown(known, executive.mind.beliefs) && !(option && this.isKnownByClause(known));
  }

  private take(leads: Leads): Look | undefined {
    if (canLook(this.executive)) leads.question?.challengeDefaults();
    const evaluation = leads.question?.evaluation;
    if (evaluation && evaluation !== leads.evaluation)
      Object.assign(leads, newLeads(leads.question, []), { evaluation });
    while (evaluation && leads.openings < evaluation.openings.length)
      leads.list.push(evaluation.openings[leads.openings++]!);
    const goals = (this.executive.plans.hasLooks && evaluation?.goals) || [];
    while (leads.goals < goals.length) leads.list.push(...this.byPlans(goals[leads.goals++]!));
    while (leads.taken < leads.list.length) {
      const next = leads.list[leads.taken]!;
      const progress = "query" in next ? advance(next, leads) : undefined;
      if (progress === "paused") return (next as Survey).query.look;
      if (progress !== "solved") leads.taken++;
      if (progress === "exhausted") continue;
      const lead = "query" in next ? leadFrom(next.instance) : { ...next };
      const key = keyOf(lead);
      const earlier = this.tried.get(key);
      if (earlier) leads.tried.push(earlier);
      if (earlier || !this.isOpen(lead)) continue;
      this.tried.insert(key, lead);
      leads.tried.push(lead);
      if (!this.isCircular(lead)) return lead;
      if (this.standard.isCheck) markUndecided(lead, CIRCULAR);
    }
    return undefined;
  }

  private isKnownByClause(literal: Structure): boolean {
    const view = this.executive.mind.beliefs;
    return [literal, complement(literal)].some((each) => {
      const bindings = new Bindings(slotCount(each));
      return (
        view.candidates(each, bindings, 0).some(({ body }) => body) &&
        holds([match(each)], { view, bindings, base: 0 })
      );
    });
  }

  private plansFor(literal: Structure): readonly Plan[] {
    const { plans } = this.executive;
    return plans.hasLooks
      ? looksFor(literal, plans).filter((each) => !this.serves.includes(each))
      : [];
  }

  /** Each gives a lead for each solution of its context. The trigger's `_` places stay open, whatever was asked. */
  private byPlans(goal: Structure): Survey[] {
    const { beliefs, surroundings } = this.executive.mind;
    return this.plansFor(goal).flatMap((plan) => {
      if (!isStructure(plan.trigger)) return [];
      const trigger = bare(plan.trigger);
      const asked = new Frame(plan, new Event("+?", goal, slotCount(goal)), beliefs);
      const loose = mapVariables(trigger, (each) =>
        each.name === "_" ? anonymous(asked.allocate(1)) : each,
      );
      const sought = shifted(
        goal.functor === trigger.functor ? goal : complement(goal),
        plan.variableCount,
      );
      if (!asked.unify(loose, 0, sought, 0)) return [];
      const literal = withSource(renumbered(asked.instance(trigger)));
      const frame = new Frame(plan, new Event("+?", literal, slotCount(literal)), beliefs);
      if (!frame.unify(plan.trigger, 0, literal, plan.variableCount)) return [];
      const serves = [...this.serves, plan];
      const inquirer = new Curiosity(this.executive, this.frame, this.tried, serves, this.standard);
      const options = { limits: surroundings.limits, inquirer };
      return { instance: frame, query: new Query(plan.context, beliefs, frame, 0, options) };
    });
  }

  /** Whether the look is one that this intention is in the middle of. */
  private isCircular({ act, known, option }: Lead): boolean {
    let holder = this.frame;
    while (holder && !equal(holder.event.details?.looksFor ?? 0, act)) holder = holder.below;
    // A plan may well ask for what it has just failed to find.
    if (!holder || option) return holder !== undefined;
    const { mind, conduct } = this.executive;
    const { print } = conduct.repertoire ?? conduct;
    mind.reasoner.warn(
      `${print(act)} needs to know ${print(known)}, which is what it is meant to find out`,
      { span: this.frame?.step?.span },
    );
    return true;
  }
}

export class LookObserver implements GoalObserver {
  readonly isSilent = true;

  constructor(
    private readonly curiosity: Curiosity,
    private readonly lead: Lead,
  ) {}

  ended(end: GoalEnd, instance: Structure, failure: Failure | undefined): void {
    this.curiosity.ended(this.lead, end, instance, failure);
  }
}

function standardFor({ mind }: Executive, isCheck: boolean): Standard {
  return { time: mind.surroundings.clock.microseconds, isCheck };
}
