/*
 * From a sentence that forbids to the agent's prohibitions. Where English leaves room for doubt, the act is forbidden:
 * "not" needs no known denial here, and a thing of no known kind counts as being of the kind that is named.
 */
import type { Agent } from "../../agent/agent.js";
import { keyOf, lexiconOf } from "../../explain/wording/lexicon.js";
import { isAdjective } from "../../explain/wording/morphology.js";
import type { Event } from "../../intentions/configuration.js";
import { FailedCall } from "../../intentions/failed-call.js";
import { looksFor } from "../../intentions/prior-looks.js";
import { goalName } from "../../intentions/prohibitions/calls.js";
import { DeedPattern, nameOfDeed } from "../../intentions/prohibitions/deed.js";
import { addProhibitions, type Prohibition } from "../../intentions/prohibitions/prohibition.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { type Span, spanText } from "../../kernel/source.js";
import { AMOUNT, amount, comparisonHolds, isComparison, opposite } from "../../logic/amounts.js";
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
  isVariable,
  spellingOf,
  type Structure,
  structure,
  type Term,
  variable,
} from "../../logic/term.js";
import type { Society } from "../../society/society.js";
import type { Forbidding } from "./meaning.js";
import { descriptionsFor, isKind, type Placement, placementsOf } from "./placements.js";
import { isMeasure } from "./quantities.js";
import { comparisonsLast } from "./queries.js";

/** Said again, it takes in the acts that the agent has learnt since. */
export function forbid(agent: Agent, society: Society, whole: Forbidding, span: Span): void {
  const prohibitions = whole.acts.flatMap((act) => {
    const meaning = { ...whole, descriptions: descriptionsFor(act, whole) };
    return placementsOf(act, meaning, lexiconOf(agent)).flatMap((each, _, all) => {
      const prohibition = prohibitionFor(agent, act, each, meaning, span);
      return meaning.isOnce ? ofRepeats(prohibition, each, all, agent, society) : prohibition;
    });
  });
  const former = agent.executive.prohibitions?.all.filter((each) => each.span === span);
  addProhibitions(agent.executive, prohibitions, former);
}

function prohibitionFor(
  agent: Agent,
  act: Structure,
  { name, arity, places, isReworded = false }: Placement,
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
    if (!isInPlace || !isKind(each, lexiconOf(agent)) || !act.args.includes(each.args[0]!))
      return goalOf(each, opened);
    return [
      {
        kind: "any",
        alternatives: [goalOf(each, opened), [builtIn(new Unclassified(agent, kind as Structure))]],
      },
    ];
  });
  const objects = act.args.map((each, at) => {
    const mayBeAbsent = isReworded && places[at]! >= act.args.length;
    return builtIn(new Reference(agent, given[places[at]!]!, opened(each), mayBeAbsent));
  });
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
    variableCount: arity + quantified.length,
    grounds: [],
    reason: [spanText(span).replace(/\s+/g, " ")],
    form: undefined,
    span,
  };
}

/**
 * An act has been done if its action has started, in any wording, or a plan for it. The plan may itself do the action,
 * so an earlier plan counts only against the same goal.
 */
function ofRepeats(
  prohibition: Prohibition,
  own: Placement,
  all: readonly Placement[],
  agent: Agent,
  society: Society,
): Prohibition[] {
  const { head, condition, variableCount: spare } = prohibition;
  const variableCount = spare + Math.max(...all.map(({ arity }) => arity));
  return [false, true].map((isOfGoals) => {
    const alternatives = (isOfGoals ? [own] : all).map(({ name, arity, places }): Goal => {
      const deed = nameOfDeed(structure(name));
      const called = isOfGoals ? goalName(deed) : deed;
      const args: Term[] = Array.from({ length: arity }, (_, at) => variable("_", spare + at));
      places.forEach((place, at) => (args[place] = head.args[own.places[at]!]!));
      society.keepCalls(called, "calls");
      return [builtIn(new Repeat(agent, structure(called, ...args)))];
    });
    const repeat: Conjunct = { kind: "any", alternatives };
    return { ...prohibition, isOfGoals, variableCount, condition: [...condition, repeat] };
  });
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
  if (isStructure(formula) && isAtomic(formula)) {
    const literal = opened(formula) as Structure;
    const [, stem] = /^un(\p{L}+)$/u.exec(literal.functor.name) ?? [];
    if (stem === undefined || !isAdjective(stem)) return [match(literal)];
    // What is known not to be paid is unpaid.
    const denied = complement(structure(stem, ...literal.args));
    return [{ kind: "any", alternatives: [[match(literal)], [match(denied)]] }];
  }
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
    private readonly mayBeAbsent: boolean,
  ) {}

  holds({ bindings, base }: Scope): boolean {
    const value = bindings.resolve(this.argument, base);
    if (this.mayBeAbsent && isVariable(value)) return false;
    if (!isGround(value)) throw new FailedCall("nothing says what the act is to be done to");
    // A deed has texts for its strings, and a unit is a string.
    const restored =
      hasFunctor(value, AMOUNT) && amount(value.args[0]!, spellingOf(value.args[1]!));
    if (restored) return bindings.unify(this.object, base, restored, 0);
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
    return !agent.beliefs
      .about(kind.args[0]!)
      .some(({ literal }) => isKind(literal, lexiconOf(agent)));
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
    const unit = hasFunctor(right, AMOUNT) ? (right.args[1] as string) : undefined;
    // Red pills are pills.
    if (unit && hasFunctor(left, AMOUNT) && spellingOf(left.args[1]!)?.endsWith(` ${unit}`))
      return comparisonHolds(instance.functor.name, left.args[0]!, right);
    if ((unit !== undefined && !isMeasure(unit)) || instance.functor.name === "\\==") return false;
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
    // A shorter call is like this one only if it has at least the first of its objects.
    const first = pattern.leaves.find((leaf) => isGround(leaf.pattern));
    return (surroundings.calls?.candidates(name, action) ?? []).some((call) =>
      pattern.leaves.every((leaf) => {
        const value = pattern.valueFor(leaf, call);
        return value === undefined ? leaf !== first : unifiable(leaf.pattern, value);
      }),
    );
  }
}

/** A plan that posts its own goal again is still doing it for the first time. A failure plan that does so is not. */
function isRecursion({ literal, caller }: Event): boolean {
  for (let frame = caller; frame && !frame.event.isFailure; frame = frame.below)
    if (frame.event.isGoal && equal(bare(frame.event.instance), bare(literal))) return true;
  return false;
}
