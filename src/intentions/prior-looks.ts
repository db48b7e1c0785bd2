/*
 * The looks that must come before a literal is read. Usually a query looks only when the believed
 * answers have run out. But a stored conclusion may rest on the absence of something that nobody has
 * looked for yet, so the query first goes through whatever the conclusion depends on.
 */
import { bare } from "../logic/annotations.js";
import {
  type BuiltIn,
  builtIn,
  type Conjunct,
  FAIL,
  type Goal,
  match,
  type Scope,
} from "../logic/goal.js";
import { complement, predicateOf } from "../logic/literal.js";
import { TermSet } from "../logic/term-map.js";
import { equal, type Functor, isStructure, type Structure, type Term } from "../logic/term.js";
import { renumbered } from "../logic/variables.js";
import type { Implication } from "../reasoning/implication.js";
import { Question } from "../reasoning/question.js";
import type { Executive, Plan, PlanLibrary } from "./configuration.js";

/** One query's. */
export class PriorLooks {
  /** The goals that have been gone through since the last look. */
  private readonly visited = new TermSet();
  private readonly rulesByPredicate = new Map<Functor, readonly Implication[]>();

  constructor(private readonly executive: Executive) {}

  /** A look may bring new instances within reach of a recursive rule, so each goal is gone through again. */
  noteLook(): void {
    this.visited.clear();
  }

  /** A goal that does the looks and binds nothing, if any could be needed. */
  before(literal: Structure, scope: Scope): Goal | undefined {
    const { mind } = this.executive;
    const rules = this.rulesFor(literal);
    const isInferred = mind.reasonsAbout(literal) && canLook(this.executive);
    if (rules.length === 0 && !isInferred) return undefined;
    const { bindings, base } = scope;
    const instance = bare(bindings.instance(literal, base));
    const goal = renumbered(instance);
    if (!this.visited.add(goal)) return undefined;
    const bodies = rules.map(({ consequent, antecedents, constraints, variableCount }) => {
      const own = bindings.allocate(variableCount);
      const entering = builtIn(new Unification(consequent, instance));
      return exhausting([entering, ...antecedents.map(match), ...constraints], own);
    });
    const premises = isInferred ? this.unsafeGoals(goal) : [];
    const all = [
      ...bodies,
      ...premises.map((each) => exhausting([match(bindings.adopt(each))], 0)),
    ];
    return all.length > 0 ? all : undefined;
  }

  /** The goals of an inference that a default or a clause may have answered too soon. */
  private unsafeGoals(goal: Structure): Structure[] {
    const { reasoner, beliefs } = this.executive.mind;
    const question = curiousQuestion([goal], this.executive);
    const isPresumed =
      reasoner.defaultsBehind(question.answers().map(({ literal }) => literal)).length > 0;
    const byRules = question
      .evaluation!.goals!.filter((each) => !equal(each, goal))
      .filter((each) => beliefs.hasRulesFor(each) || this.rulesFor(each).length > 0);
    return isPresumed ? [...byRules, goal] : byRules;
  }

  /** The implications for a literal's predicate, if anything that they depend on could be looked for. */
  private rulesFor(literal: Structure): readonly Implication[] {
    const { implications } = this.executive.mind;
    if (implications.length === 0) return implications;
    const predicate = predicateOf(literal);
    let rules = this.rulesByPredicate.get(predicate);
    if (!rules) {
      rules = concluding(predicate, implications);
      if (!this.dependOnLooks(rules)) rules = [];
      this.rulesByPredicate.set(predicate, rules);
    }
    return rules;
  }

  private dependOnLooks(rules: readonly Implication[]): boolean {
    const { plans, mind } = this.executive;
    const reached = new Set(rules);
    for (const { antecedents, watched = [] } of reached) {
      for (const each of [...antecedents, ...watched]) {
        // A rule watches a bare variable where it reads what another language infers.
        if (!isStructure(each) || mind.reasonsAbout(each)) return canLook(this.executive);
        if (plans.hasLooks && looksFor(each, plans).length > 0) return true;
        for (const rule of concluding(predicateOf(each), mind.implications)) reached.add(rule);
      }
    }
    return false;
  }
}

/** Unifies a rule's consequent, at the base of the goal that it is in, with a literal of base 0. */
export class Unification implements BuiltIn {
  constructor(
    private readonly consequent: Term,
    private readonly literal: Structure,
  ) {}

  holds({ bindings, base }: Scope): boolean {
    return bindings.unify(this.consequent, base, this.literal, 0);
  }
}

/** Whether the agent has any way to find something out. */
export function canLook({ plans, mind, conduct }: Executive): boolean {
  return plans.hasLooks || (conduct.repertoire !== undefined && mind.reasoner.hasLooks);
}

/** A question that, if the agent can look, lists its goals, with those among them that its plans could look for. */
export function curiousQuestion(patterns: readonly Term[], executive: Executive): Question {
  const { reasoner } = executive.mind;
  const { engine } = reasoner;
  for (const { trigger } of executive.plans.looks)
    for (const each of isStructure(trigger) ? [trigger, complement(trigger)] : [])
      engine.markSought(engine.tables.for(each), true);
  return new Question(reasoner, patterns, canLook(executive));
}

/** The plans that serve to know a literal. To look whether something is so is also to look whether it is not. */
export function looksFor(literal: Structure, plans: PlanLibrary): Plan[] {
  return [...plans.candidates("?", literal), ...plans.candidates("?", complement(literal))];
}

export function concluding(predicate: Functor, rules: readonly Implication[]): Implication[] {
  return rules.filter(
    ({ consequent }) => isStructure(consequent) && predicateOf(consequent) === predicate,
  );
}

/** Goes through all the solutions of a goal, and then holds. */
export function exhausting(goal: Goal, base: number): Conjunct {
  return { kind: "not", base, goal: [...goal, FAIL] };
}
