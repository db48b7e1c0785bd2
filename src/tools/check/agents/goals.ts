/* Goals that no plan serves, and plans that can never be chosen. */
import {
  AND,
  isLiteral,
  planParts,
  type PlanParts,
  triggerOf,
  TRUE,
} from "../../../languages/agentspeak/forms.js";
import { print } from "../../../languages/agentspeak/printer.js";
import { bare } from "../../../logic/annotations.js";
import { atomOf, predicateOf } from "../../../logic/literal.js";
import { PatternIndex } from "../../../logic/pattern-index.js";
import {
  equal,
  type Functor,
  hasFunctor,
  isStructure,
  isVariable,
  type Structure,
  type Term,
} from "../../../logic/term.js";
import type { Item } from "../../../program/program.js";
import { type Findings, narrowed } from "../finding.js";
import { suggestion } from "../near-miss.js";
import {
  callsOf,
  committedGoals,
  itemsOf,
  labelAnnotations,
  type Mention,
} from "../../../languages/agentspeak/survey.js";

/** The goals that a program has plans for. A failure plan counts, since it may be there for a goal that has no other. */
export class Repertoire {
  private readonly triggers = new Map<Functor, Structure[]>();
  private readonly reactions: ReadonlySet<Functor>;
  private readonly isOpen: boolean;

  constructor(mentions: readonly Mention[]) {
    const triggers = mentions.filter(({ as }) => as === "trigger +!" || as === "trigger -!");
    for (const { term } of triggers)
      if (isLiteral(term) && !this.triggers.get(predicateOf(term))?.push(term))
        this.triggers.set(predicateOf(term), [term]);
    this.reactions = new Set(
      mentions.flatMap(({ as, term }) =>
        as === "trigger +" && isLiteral(term) ? predicateOf(term) : [],
      ),
    );
    this.isOpen = triggers.some(({ term }) => !isLiteral(term));
  }

  serves(goal: Term): boolean {
    if (this.isOpen || !isLiteral(goal) || goal.functor.name === "kqml_received") return true;
    return (
      this.triggers.get(predicateOf(goal))?.some((trigger) => couldMatch(goal, trigger)) ?? false
    );
  }

  /** `whose` names another agent. */
  check(
    { term: goal, span }: Pick<Mention, "term" | "span">,
    whose: string | undefined,
    findings: Findings,
  ): void {
    if (this.serves(goal) || !isLiteral(goal) || !span) return;
    const { name, arity } = atomOf(goal).functor;
    const isKnown = this.triggers.has(predicateOf(goal));
    const written = print(bare(goal));
    const fix = isKnown
      ? `The plans for ${name} have other arguments.`
      : this.reactions.has(predicateOf(goal))
        ? `The plan for +${name} reacts to a belief. For a goal, write +!${name}.`
        : suggestion(name, arity, [...this.triggers.keys()]);
    findings.warn(
      "no-plan",
      narrowed(span, name),
      `${whose === undefined ? "there is" : `${whose} has`} no plan for !${written}`,
      fix ?? `Add one: +!${written} <- ...`,
    );
  }
}

/** Anything that is worked out as the agent runs could. */
function couldMatch(one: Term, other: Term): boolean {
  const isOpen = (term: Term): boolean =>
    isVariable(term) || (isStructure(term) && term.functor.behaviour !== undefined);
  if (isOpen(one) || isOpen(other)) return true;
  if (!isStructure(one) || !isStructure(other)) return one === other;
  return (
    one.functor.name === other.functor.name &&
    one.args.length === other.args.length &&
    one.args.every((each, at) => couldMatch(each, other.args[at]!))
  );
}

export function findShadowedPlans(
  items: readonly Item[],
  mentions: readonly Mention[],
  findings: Findings,
): void {
  const choosesOtherwise = mentions.some(
    ({ as, term }) =>
      as === "belief" && isStructure(term) && term.functor.name === "select__option",
  );
  if (
    choosesOtherwise ||
    callsOf(mentions, /^\.(remove_plan|relevant_plans?|plan_label)$/).length > 0
  )
    return;
  const retried = new Set(committedGoals(items).map(predicateOf));
  const earlier = new PatternIndex<Item>();
  for (const plan of itemsOf(items, "plan")) {
    const { span, form } = plan;
    const trigger = triggerOf(planParts(form).trigger)!.literal;
    // Any other annotation may be there for something that chooses among plans.
    const isPlain = labelAnnotations(form).every(
      (each) => isStructure(each) && /^(source|url|atomic)$/.test(each.functor.name),
    );
    if (!isPlain || (isLiteral(trigger) && retried.has(predicateOf(trigger)))) continue;
    const first = earlier
      .generalising(trigger)
      .find(
        (other) =>
          other.span.source === span.source && covers(planParts(other.form), planParts(form)),
      );
    if (!first) earlier.add(trigger, plan);
    else
      findings.warn(
        "shadowed-plan",
        {
          ...span,
          end: narrowed(span, "<-").start > span.start ? narrowed(span, "<-").start - 1 : span.end,
        },
        "this plan is never chosen, since an earlier one applies whenever it does",
        "Put the more particular plan first, or give the earlier one a context.",
        { notes: [{ message: "the earlier plan", span: first.span }] },
      );
  }
}

function covers(general: PlanParts, particular: PlanParts): boolean {
  const values = new Map<number, Term>();
  const subsumes = (pattern: Term, term: Term, mayBind: boolean): boolean => {
    if (isVariable(pattern)) {
      if (!values.has(pattern.slot) && (mayBind || isVariable(term)))
        values.set(pattern.slot, term);
      return values.has(pattern.slot) && equal(values.get(pattern.slot)!, term);
    }
    if (!isStructure(pattern) || !isStructure(term)) return pattern === term;
    const [own, others] = [pattern, term].map(({ annotations }) => annotations?.items ?? []) as [
      Term[],
      Term[],
    ];
    return (
      pattern.functor === term.functor &&
      !pattern.annotations?.tail &&
      pattern.args.every((each, at) => subsumes(each, term.args[at]!, mayBind)) &&
      (mayBind ? own.length <= others.length : own.length === others.length) &&
      own.every((each, at) => subsumes(each, others[at]!, mayBind))
    );
  };
  const [own, others] = [conjunctsOf(general.context), conjunctsOf(particular.context)];
  return (
    subsumes(general.trigger, particular.trigger, true) &&
    own.length <= others.length &&
    own.every((each, at) => !/random/.test(print(each)) && subsumes(each, others[at]!, false))
  );
}

function conjunctsOf(context: Term): Term[] {
  return hasFunctor(context, AND)
    ? context.args.flatMap(conjunctsOf)
    : context === TRUE
      ? []
      : [context];
}
