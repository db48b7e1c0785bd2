/*
 * A world's rules in a projected state. There a conclusion goes with its last support even if it was also observed,
 * and what an effect denies is not derived again, so conclusions are taken back by deleting and rederiving (Gupta,
 * Mumick and Subrahmanian 1993). The joins are the engine's, on tables that mirror the state.
 */
import type { Mirror, Projection } from "../beliefs/projection.js";
import { TermSet } from "../logic/term-map.js";
import { isStructure, type Structure } from "../logic/term.js";
import { instanceIn, RuleBase } from "./engine/rule-base.js";
import type { Rule } from "./engine/rule.js";
import { DORMANT, NO_ROW } from "./engine/table.js";
import { type Source, Tables } from "./engine/tables.js";
import type { Growth } from "./engine/growth.js";
import { type RuleSet, ruleOf } from "./implication.js";
import { instances } from "./solve.js";

export interface Change {
  readonly adds: readonly Structure[];
  readonly deletes: readonly Structure[];
}

export interface Inference {
  readonly rules: RuleSet;
  /** How many rule applications away from a change its consequences are followed. */
  readonly depthLimit: number;
  readonly growth: Growth;
}

interface Application {
  readonly rule: Rule;
  readonly premise: Structure;
  readonly conclusion: Structure;
}

/** The rules, over the rows of a projected state. A row that has ceased to hold is dormant, and returns in its place. */
export class ProjectedRules implements Mirror, Source {
  private readonly tables = new Tables(this);
  private readonly base = new RuleBase(this.tables, false);

  constructor(
    readonly view: Projection,
    readonly rules: RuleSet,
  ) {
    for (const each of rules.rules) this.base.add(ruleOf(each));
  }

  static of(state: Projection, rules: RuleSet): ProjectedRules {
    const { mirror } = state;
    return mirror instanceof ProjectedRules && mirror.rules === rules
      ? mirror
      : (state.mirror = new ProjectedRules(state, rules));
  }

  factsLike(pattern: Structure): Structure[] {
    return instances(pattern, this.view).filter(({ ground }) => ground);
  }

  samples(): Structure[] {
    return [];
  }

  meet(): void {}

  set(literal: Structure, isHeld: boolean): void {
    const predicate = this.tables.find(literal);
    if (!predicate) return;
    const key = predicate.keyFor(literal);
    const row = predicate.find(key);
    predicate.setHeight(row === NO_ROW ? predicate.append(key, 0) : row, isHeld ? 0 : DORMANT);
  }

  /** The applications that have this literal, which must hold, among their premises. */
  applications(premise: Structure): Application[] {
    const predicate = this.rules.isTriggeredBy(premise) ? this.tables.for(premise) : undefined;
    const row = predicate?.rowOf(premise) ?? NO_ROW;
    const found: Application[] = [];
    if (row !== NO_ROW)
      this.base.forEachConsequence([predicate!, row], (join, rule) => {
        const conclusion = instanceIn(join, rule.head);
        if (isStructure(conclusion) && conclusion.ground) found.push({ rule, premise, conclusion });
      });
    return found;
  }

  /** Whether one application of a rule gives this literal, which must not hold. */
  yields(literal: Structure): boolean {
    const predicate = this.tables.for(literal);
    this.set(literal, false);
    return this.base.someDerivation(
      [predicate, predicate.find(predicate.keyFor(literal))],
      () => true,
    );
  }
}

/** Makes a change in a projected state, with all that follows from it. */
export function project(state: Projection, { adds, deletes }: Change, inference: Inference): void {
  const { rules } = inference;
  const suspects = consequencesOf(deletes, state, rules);
  for (const literal of deletes) {
    // Otherwise each value that a counter has passed through would stay in the state, as a denial.
    const isUndone = state.standing(literal) === "asserted" && !rules.concludes(literal);
    state.set(literal, isUndone ? "absent" : "denied");
  }
  for (const literal of suspects) {
    if (state.standing(literal) === "held") state.set(literal, "absent");
  }
  const fresh = adds.filter((literal) => rules.isTriggeredBy(literal) && !state.has(literal));
  for (const literal of adds) state.set(literal, "asserted");
  for (const literal of suspects) {
    if (state.standing(literal) !== "absent" || !ProjectedRules.of(state, rules).yields(literal))
      continue;
    state.set(literal, "held");
    fresh.push(literal);
  }
  chainForward(fresh, state, inference);
}

/** All that the state holds on the strength of these literals, whatever else may support it. */
function consequencesOf(
  lost: readonly Structure[],
  state: Projection,
  rules: RuleSet,
): Structure[] {
  const premises = lost.filter((literal) => rules.isTriggeredBy(literal) && state.has(literal));
  if (premises.length === 0) return premises;
  const seen = new TermSet(premises);
  const lostCount = premises.length;
  for (const premise of premises) {
    for (const { conclusion } of ProjectedRules.of(state, rules).applications(premise)) {
      state.hasInferred = true;
      if (state.standing(conclusion) === "held" && seen.add(conclusion)) premises.push(conclusion);
    }
  }
  return premises.slice(lostCount);
}

function chainForward(fresh: Structure[], state: Projection, inference: Inference): void {
  const { rules, depthLimit, growth } = inference;
  if (fresh.length > 0) growth.renew();
  for (let round = 0; round < depthLimit && fresh.length > 0; round++) {
    const applications = fresh.flatMap((premise) =>
      ProjectedRules.of(state, rules).applications(premise),
    );
    fresh = [];
    for (const { rule, premise, conclusion } of applications) {
      state.hasInferred = true;
      if (
        state.standing(conclusion) !== "absent" ||
        !growth.allows(conclusion, () => [premise], rule)
      )
        continue;
      growth.countConclusions(rule, 1);
      state.set(conclusion, "held");
      fresh.push(conclusion);
    }
  }
}
