/* The formulas of a question as a query, which infers and looks as the agent would for a plan. */
import type { Agent } from "../../agent/agent.js";
import { isWitness } from "../../explain/wording/lexicon.js";
import { pluralOf } from "../../explain/wording/morphology.js";
import { curiousQuery } from "../../intentions/asking.js";
import type { Executive, Frame, Pause } from "../../intentions/configuration.js";
import { comparisonHolds, GROUP, isComparison } from "../../logic/amounts.js";
import { Bindings } from "../../logic/bindings.js";
import {
  boundBy,
  boundsOf,
  partsOf,
  denial,
  EXISTS,
  NONDERIVABLE,
  normalised,
  substitute,
} from "../../logic/formula.js";
import {
  type BuiltIn,
  builtIn,
  type Goal,
  match,
  type Scope,
  type View,
} from "../../logic/goal.js";
import { TermSet } from "../../logic/term-map.js";
import { hasFunctor, isStructure, Structure, type Term, variable } from "../../logic/term.js";
import { slotCount } from "../../logic/variables.js";
import { Query } from "../../reasoning/query.js";
import { and } from "./discourse.js";

export const MOST_ANSWERS = 100;
/** The first slot that a question's variables take. The one before it is the frame's own. */
export const FIRST_SLOT = 1;

/** Formulas with slots in place of their quantified variables. */
export function opened(variables: readonly Term[], formulas: readonly Term[]): Term[] {
  const values = new Map(
    variables.map((each, at) => [each, variable("something", FIRST_SLOT + at)]),
  );
  return formulas.map((each) => substitute(each, values));
}

/** A comparison in a query. */
export class ComparisonTest implements BuiltIn {
  constructor(private readonly form: Structure) {}

  holds({ bindings, base }: Scope): boolean {
    const [left, right] = bindings.instance(this.form, base).args as [Term, Term];
    return comparisonHolds(this.form.functor.name, left, right);
  }
}

/** A comparison binds nothing, so it must come after whatever gives its variables their values. */
export function comparisonsLast(formulas: readonly Term[]): Term[] {
  return formulas.toSorted((one, other) => Number(isComparison(one)) - Number(isComparison(other)));
}

export function goalFor(formulas: readonly Term[]): [goal: Goal, slots: number] {
  let slots = Math.max(FIRST_SLOT, ...formulas.map(slotCount));
  const compile = (formula: Term): Goal => {
    const [least, most, operands] = boundsOf(formula) ?? [];
    const inner = (existential: Structure): Goal =>
      compile(
        substitute(
          existential.args[1]!,
          new Map(boundBy(existential).map((each) => [each, variable("_", slots++)])),
        ),
      );
    if (isComparison(formula)) return [builtIn(new ComparisonTest(formula))];
    if (operands && least === operands.length) return comparisonsLast(operands).flatMap(compile);
    if (operands && most === 0) return operands.map(denial).flatMap(compile);
    if (operands && least === 1 && most === operands.length)
      return [
        { kind: "any", alternatives: [...operands.map(compile), [match(formula as Structure)]] },
      ];
    if (hasFunctor(formula, NONDERIVABLE))
      return [{ kind: "not", goal: compile(formula.args[0]!) }];
    return hasFunctor(formula, EXISTS) ? inner(formula) : [match(formula as Structure)];
  };
  const goal = comparisonsLast(formulas).flatMap(compile);
  return [goal, slots];
}

/** The instances of `template` for which the formulas hold, by inference alone. */
export function recall(
  { beliefs, surroundings }: Pick<Agent, "surroundings"> & { readonly beliefs: View },
  formulas: readonly Term[],
  template: Term,
  most = MOST_ANSWERS,
  accepts: (instance: Term) => boolean = () => true,
): Term[] {
  const [goal, slots] = goalFor(formulas);
  const query = new Query(goal, beliefs, new Bindings(slots), 0, surroundings);
  const found = new TermSet();
  while (found.size < most && query.next() === "solved") {
    const instance = normalised(query.bindings.resolve(template));
    if (accepts(instance)) found.add(instance);
  }
  return found.keys();
}

/** What a query is to find: up to `most` instances of `template` for which the formulas hold. */
export interface Sought {
  readonly formulas: readonly Term[];
  readonly template: Term;
  readonly most: number;
}

/** Finds what is sought as a step of an intention, so that it can stop to look. */
export class Seeking {
  readonly found = new TermSet();

  constructor(private readonly sought: Sought) {}

  /** After `left` it is to be called again. It throws `FailedLook` if answers may be missing because a look has failed. */
  advance(
    frame: Frame,
    executive: Executive,
    accepts: (instance: Term) => boolean = () => true,
  ): Term[] | "left" {
    const { found } = this;
    const { formulas, template, most } = this.sought;
    if (!frame.pause) {
      const [goal, slots] = goalFor(formulas);
      if (frame.size < slots) frame.allocate(slots - frame.size);
      frame.pause = curiousQuery(goal, frame, executive);
    }
    const { asked, curiosity } = frame.pause as Pause<Query>;
    for (let progress; found.size < most && (progress = asked.next()) !== "exhausted";) {
      if (progress === "paused") return curiosity.pauseFor(asked.look!, frame);
      const instance = normalised(asked.bindings.resolve(template));
      if (accepts(instance)) found.add(instance);
    }
    frame.pause = undefined;
    return found.keys();
  }
}

function isOfGroupAlone(formula: Term): boolean {
  const [group, other] = isStructure(formula) ? formula.args : [];
  if (other !== undefined || !hasFunctor(group, GROUP)) return false;
  return (group.args[0] as string).endsWith(pluralOf((formula as Structure).functor.name));
}

/** Gives what makes a formula hold: of a disjunction the part that does, and of a comparison the measures alone. */
export function holding(agent: Agent, formula: Term): Term {
  const [least, most, operands] = boundsOf(formula) ?? [];
  if (operands && least === operands.length) {
    const parts = operands
      // That the cats are cats goes without saying.
      .filter((each) => !isComparison(each) && !isOfGroupAlone(each))
      .map((each) => holding(agent, each));
    return parts.length > 0 ? and(parts) : formula;
  }
  if (least !== 1 || most === 1) return formula;
  const holders = operands!.flatMap((each) => recall(agent, [each], each, 1));
  // "Ann has cats" says more than "Ann has a cat".
  const found = holders.find((each) => !partsOf(each).some(isWitness)) ?? holders[0];
  return found === undefined ? formula : holding(agent, found);
}
