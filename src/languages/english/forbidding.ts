/*
 * From a sentence that forbids to the agent's prohibitions. Where English leaves room for doubt, the act is forbidden:
 * "not" needs no known denial here, and a thing of no known kind counts as being of the kind that is named.
 */
import type { Agent } from "../../agent/agent.js";
import { keyOf, lexiconOf } from "../../explain/wording/lexicon.js";
import type { Event } from "../../intentions/configuration.js";
import { FailedCall } from "../../intentions/failed-call.js";
import { looksFor } from "../../intentions/prior-looks.js";
import { goalName } from "../../intentions/prohibitions/calls.js";
import { DeedPattern, nameOfDeed } from "../../intentions/prohibitions/deed.js";
import { addProhibitions, type Prohibition } from "../../intentions/prohibitions/prohibition.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { type Span, spanText } from "../../kernel/source.js";
import { AMOUNT, comparisonHolds, isComparison, opposite } from "../../logic/amounts.js";
import { bare } from "../../logic/annotations.js";
import { unifiable } from "../../logic/bindings.js";
import {
  boundsOf,
  EXISTS,
  isAtomic,
  isBound,
  NONDERIVABLE,
  partsOf,
  substitute,
} from "../../logic/formula.js";
import {
  type BuiltIn,
  builtIn,
  type Conjunct,
  type Goal,
  match,
  type Scope,
} from "../../logic/goal.js";
import { atomOf, complement, isNegative } from "../../logic/literal.js";
import {
  equal,
  hasFunctor,
  isGround,
  isStructure,
  isText,
  spellingOf,
  type Structure,
  structure,
  type Term,
  variable,
} from "../../logic/term.js";
import type { Society } from "../../society/society.js";
import type { Forbidding } from "./meaning.js";
import { isMeasure } from "./quantities.js";
import { comparisonsLast } from "./queries.js";

/** A name that an act may have, and the places among its arguments of the sentence's objects. */
interface Placement {
  readonly name: string;
  readonly arity: number;
  readonly places: readonly number[];
}

export function forbid(agent: Agent, society: Society, meaning: Forbidding, span: Span): void {
  const prohibitions = meaning.acts.flatMap((act) =>
    placementsOf(act, meaning, agent).flatMap((each) => {
      const prohibition = prohibitionFor(agent, act, each, meaning, span);
      return meaning.isOnce ? ofRepeats(prohibition, each, agent, society) : prohibition;
    }),
  );
  addProhibitions(agent.executive, prohibitions);
}

/** "Cancel an order" is `cancel` or `cancel_order`. An act with more arguments than objects may have them anywhere, in order. */
function placementsOf(act: Structure, { descriptions }: Forbidding, agent: Agent): Placement[] {
  const { name, arity } = act.functor;
  const noun = descriptions.find((each) => isKind(each, agent) && each.args[0] === act.args[0]) as
    | Structure
    | undefined;
  const first = act.args.map((_, at) => at);
  return [name, ...(noun ? [`${name}_${noun.functor.name}`] : [])].flatMap((each) => [
    { name: each, arity, places: first },
    ...lexiconOf(agent)
      .named("act", each)
      .flatMap(({ functor }) =>
        choices(arity, functor.arity)
          .filter((places) => functor.name !== each || places.join() !== first.join())
          .map((places) => ({ name: functor.name, arity: functor.arity, places })),
      ),
  ]);
}

/** The ways to choose so many of the numbers below `limit`, each in rising order. */
function choices(count: number, limit: number): number[][] {
  if (count === 0) return [[]];
  if (count > limit) return [];
  return [
    ...choices(count, limit - 1),
    ...choices(count - 1, limit - 1).map((each) => [...each, limit - 1]),
  ];
}

function prohibitionFor(
  agent: Agent,
  act: Structure,
  { name, arity, places }: Placement,
  { descriptions, conditions, isExclusive }: Forbidding,
  span: Span,
): Prohibition {
  const quantified = [
    ...new Set([act, ...descriptions, ...conditions].flatMap(partsOf).filter(isBound)),
  ];
  const variables = new Map<Term, Term>(
    quantified.map((each, at) => [each, variable("X", arity + at)]),
  );
  const opened = (term: Term): Term => substitute(term, variables);
  const given = Array.from({ length: arity }, (_, at) => variable("_", at));
  const head = structure(name, ...given);
  // An object is guessed at only in the place where the sentence has it.
  const isInPlace =
    places.every((place, at) => place === at) && !(isExclusive && descriptions.length === 1);
  const described = comparisonsLast(descriptions).flatMap((each): Goal => {
    const kind = opened(each);
    if (!isInPlace || !isKind(each, agent) || !act.args.includes(each.args[0]!))
      return goalOf(each, opened);
    return [
      {
        kind: "any",
        alternatives: [goalOf(each, opened), [builtIn(new Unclassified(agent, kind as Structure))]],
      },
    ];
  });
  const objects = act.args.map((each, at) =>
    builtIn(new Reference(agent, given[places[at]!]!, opened(each))),
  );
  return {
    head: head.functor.atom ?? head,
    isOfGoals: false,
    isWhole: false,
    coversLonger: true,
    condition: [
      ...objects,
      ...(isExclusive ? [{ kind: "not", goal: described } as const] : negationsLast(described)),
      ...negationsLast(comparisonsLast(conditions).flatMap((each) => goalOf(each, opened))),
    ],
    variableCount: 2 * arity + quantified.length,
    grounds: [],
    reason: [spanText(span).replace(/\s+/g, " ")],
    form: undefined,
    span,
  };
}

/**
 * An act has been done if its action has started, or a plan for it. The plan may itself do the action, so an earlier
 * plan counts only against a goal.
 */
function ofRepeats(
  prohibition: Prohibition,
  { places }: Placement,
  agent: Agent,
  society: Society,
): Prohibition[] {
  const { head, condition, variableCount } = prohibition;
  const spare = variableCount - head.args.length;
  const args = head.args.map((each, at) =>
    places.includes(at) ? each : variable("_", spare + at),
  );
  return [false, true].map((isOfGoals) => {
    const name = isOfGoals ? goalName(nameOfDeed(head)) : nameOfDeed(head);
    society.keepCalls(name, "calls");
    const repeat = builtIn(new Repeat(agent, structure(name, ...args)));
    return { ...prohibition, isOfGoals, condition: [...condition, repeat] };
  });
}

function isKind(formula: Term, agent: Agent): formula is Structure & { readonly isKind: true } {
  return (
    isStructure(formula) &&
    formula.args.length === 1 &&
    !isNegative(formula) &&
    lexiconOf(agent).phrasingOf("predicate", formula)?.style === "kind"
  );
}

/** `opened` gives a literal a query's variables in place of quantified ones. */
function goalOf(formula: Term, opened: (literal: Term) => Term): Goal {
  const inner = (part: Term): Goal => goalOf(part, opened);
  const not = (part: Term): Conjunct => ({ kind: "not", goal: inner(part) });
  const [least, most, operands] = boundsOf(formula) ?? [];
  if (isComparison(formula)) return [builtIn(new Threshold(opened(formula) as Structure))];
  if (hasFunctor(formula, EXISTS)) return inner(formula.args[1]!);
  if (hasFunctor(formula, NONDERIVABLE)) return [not(formula.args[0]!)];
  if (isStructure(formula) && isNegative(formula)) return [not(atomOf(formula))];
  if (isStructure(formula) && isAtomic(formula)) return [match(opened(formula) as Structure)];
  if (operands && most === 0) return operands.map(not);
  if (operands && least === operands.length)
    return negationsLast(comparisonsLast(operands).flatMap(inner));
  if (operands && least === 1 && most === operands.length)
    return [{ kind: "any", alternatives: operands.map(inner) }];
  if (operands && least === 0 && most === operands.length - 1)
    return [{ kind: "not", goal: negationsLast(comparisonsLast(operands).flatMap(inner)) }];
  throw new ProgramError("a prohibition's condition cannot hold a rule", {
    fix: "State the rule in a sentence of its own.",
  });
}

/** A negation binds nothing, so it must come after whatever gives its variables their values. */
function negationsLast(goal: Goal): Goal {
  return goal.toSorted((one, other) => Number(one.kind === "not") - Number(other.kind === "not"));
}

/** Gives one of the sentence's objects the act's argument. English folds names, so the text "Mary Ann" is `mary_ann`. */
export class Reference implements BuiltIn {
  constructor(
    private readonly agent: Agent,
    private readonly argument: Term,
    private readonly object: Term,
  ) {}

  holds({ bindings, base }: Scope): boolean {
    const value = bindings.resolve(this.argument, base);
    if (!isGround(value)) throw new FailedCall("nothing says what the act is to be done to");
    const key = spellingOf(value)?.toLowerCase().replaceAll(" ", "_");
    const named = key === undefined ? undefined : lexiconOf(this.agent).individuals.get(keyOf(key));
    const isNamed = named !== undefined && !isText(named) && named.functor.name === key;
    return bindings.unify(this.object, base, isNamed ? named : value, 0);
  }
}

/** Holds if nothing tells what kind of thing the subject of a literal is, nor is there a look for that kind. */
export class Unclassified implements BuiltIn {
  constructor(
    private readonly agent: Agent,
    private readonly kind: Structure,
  ) {}

  holds({ bindings, base }: Scope): boolean {
    const { agent } = this;
    const kind = bindings.instance(this.kind, base);
    if (looksFor(kind, agent.executive.plans).length > 0 || agent.beliefs.has(complement(kind)))
      return false;
    return !agent.beliefs.about(kind.args[0]!).some(({ literal }) => isKind(literal, agent));
  }
}

/** A comparison. If it cannot be made, the prohibition is undecided, unless what was found counts something else. */
export class Threshold implements BuiltIn {
  constructor(private readonly form: Structure) {}

  holds({ bindings, base }: Scope): boolean {
    const instance = bindings.instance(this.form, base);
    const [left, right] = instance.args as [Term, Term];
    if (comparisonHolds(instance.functor.name, left, right)) return true;
    if (comparisonHolds(opposite(instance).functor.name, left, right)) return false;
    const isCount = hasFunctor(right, AMOUNT) && !isMeasure(right.args[1] as string);
    if (isCount || instance.functor.name === "\\==") return false;
    throw new FailedCall("an amount cannot be compared with the rule's");
  }
}

/** Holds if the agent has started an action like this before or, under a `goalName`, a plan for such a goal. */
export class Repeat implements BuiltIn {
  constructor(
    private readonly agent: Agent,
    private readonly action: Structure,
  ) {}

  holds({ bindings, base }: Scope): boolean {
    const { name, surroundings, executive } = this.agent;
    const action = bindings.instance(this.action, base);
    const isOfGoals = action.functor.name.startsWith(goalName(""));
    if (isOfGoals && executive.selecting && isRecursion(executive.selecting)) return false;
    const pattern = new DeedPattern(action);
    return (surroundings.calls?.candidates(name, action) ?? []).some((call) =>
      pattern.leaves.every((leaf) =>
        unifiable(leaf.pattern, pattern.valueFor(leaf, call) ?? leaf.pattern),
      ),
    );
  }
}

/** A plan that posts its own goal again is still doing it for the first time. A failure plan that does so is not. */
function isRecursion({ literal, caller }: Event): boolean {
  for (let frame = caller; frame && !frame.event.isFailure; frame = frame.below)
    if (frame.event.isGoal && equal(bare(frame.event.instance), bare(literal))) return true;
  return false;
}
