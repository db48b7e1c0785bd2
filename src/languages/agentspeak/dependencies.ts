/* What the verdicts of prohibitions depend on, through any rules and looks. Where that is in doubt, it counts. */
import type { Agent } from "../../agent/agent.js";
import type { Belief } from "../../beliefs/belief.js";
import type { Plan } from "../../intentions/configuration.js";
import type { Findings } from "../../intentions/findings.js";
import { concluding, looksFor } from "../../intentions/prior-looks.js";
import type { Prohibition } from "../../intentions/prohibitions/prohibition.js";
import { addIfNew } from "../../kernel/sets.js";
import { isInternal, partsOf } from "../../logic/formula.js";
import type { Goal } from "../../logic/goal.js";
import { atomOf, complement, predicateOf } from "../../logic/literal.js";
import {
  type Functor,
  functor,
  isStructure,
  isVariable,
  Structure,
  type Term,
} from "../../logic/term.js";
import { anonymous } from "../../logic/variables.js";
import { premisesOf } from "../../reasoning/conditions.js";
import { isInternalAction, isLiteral, prefixOf } from "./forms.js";
import { isOpenFormula } from "./formulas.js";

/** For each internal action that takes a formula, its place among the arguments. */
export const FORMULA_PLACES = new Map([
  [".belief", 0],
  [".count", 0],
  [".findall", 1],
  [".setof", 1],
  [".eval", 1],
]);

export class Dependencies {
  /** Whether they read what a look finds, or what came of earlier calls. */
  areVolatile = false;
  /** Without their signs, since a denial keeps a look from being done. */
  private readonly predicates = new Set<Functor>();
  private readonly plans = new Set<Plan>();
  private readsAnything = false;

  constructor(
    private readonly agent: Agent,
    prohibitions: readonly Prohibition[] = agent.executive.prohibitions?.all ?? [],
  ) {
    for (const { condition } of prohibitions) this.meetGoal(condition);
  }

  include(literal: Structure): boolean {
    return this.readsAnything || this.predicates.has(atomOf(literal).functor);
  }

  /** Whether a look has found this, and a check would look again. A copy would pass for a fact that needs no look. */
  wouldLookAgainFor(belief: Belief): boolean {
    const findings = this.agent.executive.findings as Findings | undefined;
    return findings?.has(belief) === true && this.include(belief.literal);
  }

  private meetGoal(goal: Goal): void {
    for (const each of goal) {
      if (each.kind === "match") this.meetLiteral(each.literal);
      else if (each.kind === "not") this.meetGoal(each.goal);
      else if (each.kind === "any") each.alternatives.forEach((one) => this.meetGoal(one));
      else if (each.kind === "test" && each.form !== undefined) this.meetCode(each.form);
    }
  }

  /** Any literal in it may be asked. */
  private meetCode(code: Term): void {
    if (isOpenFormula(code)) this.readsAnything = this.areVolatile = true;
    for (const part of partsOf(code).filter(isStructure)) {
      const { name, arity, behaviour } = part.functor;
      if (isVariable(part.args[FORMULA_PLACES.get(name) ?? -1]))
        this.readsAnything = this.areVolatile = true;
      if (name === ".returned" || (name === ".called" && arity > 1)) this.areVolatile = true;
      const prefix = prefixOf(part);
      if (prefix === "!" || prefix === "!!" || prefix === "?") this.meetSubgoal(part.args[0]!);
      if (behaviour?.rule) this.meetPredicate(functor(behaviour.rule, arity + 1));
      else if (isLiteral(part) && !isInternalAction(part)) this.meetLiteral(part);
    }
  }

  /** A look may leave its work to other plans, which then decide what it finds. */
  private meetSubgoal(goal: Term): void {
    if (!isLiteral(goal)) return void (this.readsAnything = true);
    for (const kind of ["+!", "-!", "+?", "-?"] as const)
      for (const plan of this.agent.executive.plans.candidates(kind, goal)) this.meetPlan(plan);
  }

  private meetPlan(plan: Plan): void {
    if (plan.form && addIfNew(this.plans, plan)) this.meetCode(plan.form);
  }

  private meetLiteral(literal: Structure): void {
    this.meetPredicate(atomOf(literal).functor);
  }

  private meetPredicate(predicate: Functor): void {
    if (!addIfNew(this.predicates, predicate)) return;
    const { agent } = this;
    const args = Array.from({ length: predicate.arity }, (_, at) => anonymous(at));
    const positive = predicate.atom ?? new Structure(predicate, args);
    for (const plan of looksFor(positive, agent.executive.plans)) {
      this.areVolatile = true;
      this.meetPlan(plan);
    }
    for (const literal of [positive, complement(positive)]) {
      if (agent.beliefs.hasRulesFor(literal))
        for (const { body = [] } of agent.beliefs.storedLike(literal)) this.meetGoal(body);
      const implications = [...agent.implications, ...agent.inference.rules.rules];
      for (const rule of concluding(predicateOf(literal), implications)) {
        for (const each of [...rule.antecedents, ...(rule.watched ?? [])]) this.meetCode(each);
        this.meetGoal(rule.constraints);
      }
      if (agent.reasonsAbout(literal)) this.meetInference(literal);
    }
  }

  private meetInference(literal: Structure): void {
    const { reasoner } = this.agent;
    this.areVolatile ||= reasoner.hasLooks;
    for (const { conditions } of reasoner.rulesFor(literal))
      for (const premise of premisesOf(conditions))
        for (const part of partsOf(premise).filter(isStructure))
          if (isLiteral(part) && !isInternal(part)) this.meetLiteral(part);
  }
}
