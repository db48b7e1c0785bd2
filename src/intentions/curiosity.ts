/*
 * What an agent could do to find something out. A look comes from an `ifdo` policy or from a plan that
 * serves to know, and either kind serves a query, a question or any goal of an inference.
 */
import { bare } from "../logic/annotations.js";
import { listOf } from "../logic/list.js";
import { complement } from "../logic/literal.js";
import { TermMap, TermSet } from "../logic/term-map.js";
import { equal, isStructure, type Structure } from "../logic/term.js";
import { anonymous, mapVariables, renumbered, shifted, slotCount } from "../logic/variables.js";
import type { Inquiry, Opening } from "../reasoning/inquiry.js";
import { type Inquirer, Query } from "../reasoning/query.js";
import { isKnown, Question } from "../reasoning/question.js";
import type { Look } from "../reasoning/transformer.js";
import { actGoal } from "./acts.js";
import { withSource } from "./belief-update.js";
import { Event } from "./event.js";
import type { Executive } from "./executive.js";
import { Frame } from "./frame.js";
import { type Plan, Step } from "./plan.js";

/** A look, and if a plan is to do it, the instance of that plan. */
interface Lead extends Opening {
  readonly option?: Frame;
}

/** The leads that one goal, or one inquiry, has given so far. */
interface Leads {
  readonly question: Question | undefined;
  inquiry: Inquiry | undefined;
  list: Lead[];
  taken: number;
  openings: number;
  goals: number;
}

/** One query's. It offers each look once. */
export class Curiosity implements Inquirer {
  /** The goals of the plans that have looked, as they stood when those ended. */
  readonly findings: Structure[] = [];
  private readonly tried = new TermSet();
  private readonly byGoal = new TermMap<Leads>();
  private own: Leads | undefined = undefined;

  /** `frame` is the plan instance that asks, if there is one yet. */
  constructor(
    private readonly executive: Executive,
    private readonly frame: Frame | undefined,
  ) {}

  concerns(literal: Structure): boolean {
    return this.plansFor(literal).length > 0 || this.executive.mind.reasonsAbout(literal);
  }

  nextLook(literal: Structure): Look | undefined {
    const { mind } = this.executive;
    const goal = renumbered(bare(literal));
    let leads = this.byGoal.get(goal);
    if (!leads) {
      const question = mind.reasonsAbout(goal) ? new Question(mind.reasoner, [goal]) : undefined;
      this.byGoal.insert(goal, (leads = newLeads(question, question ? [] : this.byPlans(goal))));
    }
    leads.question?.answers();
    return this.take(leads);
  }

  /** The same, for a question that has just been asked. */
  nextLookFor(question: Question): Look | undefined {
    return this.take((this.own ??= newLeads(question, [])));
  }

  /** Has the frame's intention do a look, and then take its present step again. */
  pauseFor(look: Look, frame: Frame): "left" {
    const { executive } = this;
    const step = frame.step!;
    const { option } = look as Lead;
    const goal = option ? this.goalOf(option) : actGoal(look.act, step.span, executive);
    frame.step = new Step(() => "next", step.form, step.span, step);
    goal.caller = frame;
    executive.post(goal.note({ isOptional: true, looksFor: look.act }), executive.current);
    return "left";
  }

  private goalOf(option: Frame): Event {
    const goal = new Event("+?", option.event.literal, option.event.variableCount);
    const own = new Frame(option.plan, goal, option.view);
    own.restore(option);
    const ended = (end: string, instance: Structure): unknown =>
      end === "achieved" &&
      instance.ground &&
      !option.event.literal.ground &&
      this.findings.push(instance);
    return goal.note({ option: own, observer: { isSilent: true, ended } });
  }

  private take(leads: Leads): Look | undefined {
    const inquiry = leads.question?.inquiry;
    if (inquiry && inquiry !== leads.inquiry)
      Object.assign(leads, newLeads(leads.question, []), { inquiry });
    while (inquiry && leads.openings < inquiry.openings.length)
      leads.list.push(inquiry.openings[leads.openings++]!);
    while (inquiry && leads.goals < inquiry.goals.length && this.executive.plans.hasLooks)
      leads.list.push(...this.byPlans(inquiry.goals[leads.goals++]!));
    while (leads.taken < leads.list.length) {
      const lead = leads.list[leads.taken++]!;
      const isOpen =
        lead.premises.every(({ believed }) => believed) &&
        !isKnown(lead.known, this.executive.mind.beliefs);
      const key = lead.option
        ? listOf([lead.option.plan.label.functor.atom ?? 0, lead.act])
        : lead.act;
      if (isOpen && this.tried.add(key) && !this.isCircular(lead)) return lead;
    }
    return undefined;
  }

  /** To look whether something is so is also to look whether it is not. */
  private plansFor(literal: Structure): readonly Plan[] {
    const { plans } = this.executive;
    return plans.hasLooks
      ? [...plans.candidates("?", literal), ...plans.candidates("?", complement(literal))]
      : [];
  }

  /** One for each solution of a plan's context. The trigger's `_` places stay open, whatever was asked. */
  private byPlans(goal: Structure): Lead[] {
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
      const leads: Lead[] = [];
      for (
        const query = new Query(plan.context, beliefs, frame, 0, surroundings);
        query.next() === "solved";
      ) {
        const known = renumbered(frame.instance(trigger));
        leads.push({ act: known, known, premises: [], option: frame.clone() });
      }
      return leads;
    });
  }

  /** Whether the look is one that this intention is in the middle of. */
  private isCircular({ act, known, option }: Lead): boolean {
    let holder = this.frame;
    while (holder && !equal(holder.event.particulars?.looksFor ?? 0, act)) holder = holder.below;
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

function newLeads(question: Question | undefined, list: Lead[]): Leads {
  return { question, inquiry: undefined, list, taken: 0, openings: 0, goals: 0 };
}
