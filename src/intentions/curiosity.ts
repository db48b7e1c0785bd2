/*
 * What an agent could do to find something out. A look comes from an `ifdo` policy or from a plan that
 * serves to know, and either kind serves a query, a question or any goal of an inference.
 */
import { MILLISECOND } from "../kernel/clock.js";
import { annotation, bare } from "../logic/annotations.js";
import { Bindings } from "../logic/bindings.js";
import { type BuiltIn, builtIn, type Goal, match, type Scope } from "../logic/goal.js";
import { listOf } from "../logic/list.js";
import { complement } from "../logic/literal.js";
import { TermMap, TermSet } from "../logic/term-map.js";
import { equal, isStructure, type Structure, type Term } from "../logic/term.js";
import { anonymous, mapVariables, renumbered, shifted, slotCount } from "../logic/variables.js";
import type { Evaluation, Opening } from "../reasoning/engine/shape.js";
import { type Inquirer, type Progress, Query } from "../reasoning/query.js";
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
import { type Findings, findingsOf, type Outset, type Standard } from "./findings.js";
import { canLook, curiousQuestion, exhausting, looksFor, PriorLooks } from "./prior-looks.js";
import { Failure } from "./step-result.js";

declare module "../kernel/trace.js" {
  interface EventKinds {
    /** It is about to find something out, by an act or else by a plan. */
    look: { readonly sought: Structure; readonly means: Structure; readonly isAct: boolean };
  }
}

/** A look, and if a plan is to do it, the instance of that plan. */
interface Lead extends Opening {
  readonly option?: Frame;
  /** Set if it has been tried, and has failed. */
  failed?: FailedLook;
  /** Whether it had given some of its answers by then, so that the rest may be missing. */
  isPartial?: boolean;
  /** Set while it is being tried. */
  outset?: Outset | undefined;
}

/** A plan that could look, with the query for its context. */
interface Survey {
  readonly instance: Frame;
  readonly query: Query;
}

/** The leads that one goal, or one evaluation, has given so far. */
interface Leads {
  readonly question: Question | undefined;
  evaluation: Evaluation | undefined;
  list: (Lead | Survey)[];
  taken: number;
  openings: number;
  goals: number;
  /** Those that have been tried, for this goal or for an earlier one of the query. */
  tried: Lead[];
  /** A failed look that kept the context of one of the plans from being solved. */
  failed: FailedLook | undefined;
}

const DROPPED = new Failure("look_dropped", "");
const CIRCULAR = new Failure("look_circular", "the look for it is what needs to know");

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
    return this.refreshing(literal, scope) ?? this.priorLooks.before(literal, scope);
  }

  /** Where an answer or its premises are stale: a goal that runs through all such beliefs, and so does their looks, before any is trusted. */
  private refreshing(literal: Structure, { bindings, base }: Scope): Goal | undefined {
    const { executive, standard } = this;
    const findings = executive.findings as Findings | undefined;
    if (!findings?.mayBeStale(standard)) return undefined;
    const goal = renumbered(bare(bindings.instance(literal, base)));
    const doubtful = findings.stale(goal, standard).length > 0 ? [goal] : [];
    if (executive.mind.reasonsAbout(goal)) {
      const answers = curiousQuestion([goal], executive).answers();
      doubtful.push(...findings.staleBehind(answers.map((each) => each.literal), standard));
    }
    const refreshed = (this.refreshed ??= new TermSet());
    const steps = doubtful
      .filter((each) => refreshed.add(each))
      .flatMap((each) => [
        exhausting([match(bindings.adopt(each))], 0),
        builtIn(new Disposal(findings, each, standard)),
      ]);
    return steps.length > 0 ? steps : undefined;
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
    lead.outset = findingsOf(executive).begin(lead.known);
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
      if (lead.outset) findingsOf(this.executive).abandon(lead.known, lead.outset);
      return;
    }
    if (instance.ground && lead.option && !lead.option.event.literal.ground)
      this.findings.push(instance);
    if (lead.outset)
      findingsOf(this.executive).end(keyOf(lead), lead.known, lead.outset, lifeOf(lead));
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
      if (this.standard.isCheck)
        Object.assign(lead, { failed: new FailedLook(lead.known, CIRCULAR, ""), isPartial: true });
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

/** Once the looks are done: drops the stale answers that none of them was for. */
export class Disposal implements BuiltIn {
  constructor(
    private readonly findings: Findings,
    private readonly goal: Structure,
    private readonly standard: Standard,
  ) {}

  holds(): boolean {
    for (const each of this.findings.stale(this.goal, this.standard)) this.findings.discard(each);
    return true;
  }
}

function standardFor({ mind }: Executive, isCheck: boolean): Standard {
  return { time: mind.surroundings.clock.microseconds, isCheck };
}

function keyOf({ option, act }: Lead): Term {
  return option ? listOf([bare(option.plan.label), act]) : act;
}

/** For how many microseconds its plan's label says that what it finds holds. */
function lifeOf({ option }: Lead): number | undefined {
  const written = option && annotation(option.plan.label, "holds_for");
  const life = written === undefined ? undefined : option!.resolve(written);
  return typeof life === "number" ? life * MILLISECOND : undefined;
}

/** Seeks the next solution of a plan's context. If a look for that fails, other plans may still serve. */
function advance({ query }: Survey, leads: Leads): Progress {
  try {
    return query.next();
  } catch (error) {
    if (!(error instanceof FailedLook)) throw error;
    leads.failed ??= error;
    return "exhausted";
  }
}

function leadFrom(instance: Frame): Lead {
  const known = renumbered(instance.instance(bare(instance.plan.trigger as Structure)));
  return { act: known, known, premises: [], option: instance.clone() };
}

function newLeads(question: Question | undefined, list: Leads["list"]): Leads {
  return {
    question,
    evaluation: undefined,
    list,
    taken: 0,
    openings: 0,
    goals: 0,
    tried: [],
    failed: undefined,
  };
}
