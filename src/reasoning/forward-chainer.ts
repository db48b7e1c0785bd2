import type { Belief } from "../beliefs/belief.js";
import type { BeliefStore, BeliefWatcher } from "../beliefs/store.js";
import { OutOfBudget } from "../kernel/limits.js";
import { type Implication, RuleSet } from "./implication.js";

/**
 * Keeps a store closed under implications. It is semi-naive: an application is recorded once, when
 * the last of its premises leaves the agenda. Taking conclusions back is the store's own work.
 */
export class ForwardChainer implements BeliefWatcher {
  rules = new RuleSet([]);
  private readonly agenda = new Set<Belief>();
  /** Those on the agenda that have been there before, so some of their applications are known. */
  private readonly returning = new Set<Belief>();

  constructor(
    private readonly store: BeliefStore,
    private readonly inferenceLimit: number,
  ) {
    store.watch(this);
  }

  /** Replaces the rules, and with them all conclusions. */
  adopt(rules: RuleSet, depthLimit: number = this.store.depthLimit): void {
    this.store.retractConclusions();
    this.store.depthLimit = depthLimit;
    this.rules = rules;
    this.returning.clear();
    for (const belief of this.store.all()) this.added(belief);
  }

  added(belief: Belief): void {
    if (this.rules.isTriggeredBy(belief.literal)) this.agenda.add(belief);
  }

  removed(belief: Belief): void {
    this.agenda.delete(belief);
    this.returning.delete(belief);
  }

  surfaced(belief: Belief): void {
    if (!this.rules.isTriggeredBy(belief.literal)) return;
    this.returning.add(belief);
    this.agenda.add(belief);
  }

  /** Draws every conclusion that the changes since the last run allow. */
  run(): void {
    let drawn = 0;
    for (const belief of this.agenda) {
      this.agenda.delete(belief);
      const returning = this.returning.delete(belief);
      for (const application of this.rules.applications(belief.literal, this.store)) {
        const { rule, conclusion, position } = application;
        const premises = application.premises.map((premise) => this.store.find(premise)!);
        if (premises.indexOf(belief) !== position) continue;
        if (premises.some((premise) => premise !== belief && this.agenda.has(premise))) continue;
        if (returning && isRecorded(this.store.find(conclusion), rule, premises)) continue;
        if (++drawn > this.inferenceLimit) throw tooManyInferences(this.inferenceLimit, rule);
        this.store.derive(conclusion, rule, premises);
      }
    }
  }
}

export function tooManyInferences(limit: number, rule: Implication): OutOfBudget {
  const fix = "Look for a rule whose conclusion is a larger form of its own premise.";
  return new OutOfBudget("the number of inferences from one change", limit, fix).locate(rule.span);
}

function isRecorded(
  conclusion: Belief | undefined,
  rule: Implication,
  premises: Belief[],
): boolean {
  return (conclusion?.justifications ?? []).some(
    (known) =>
      !known.isCut &&
      known.rule === rule &&
      known.premises.every((premise, i) => premise === premises[i]),
  );
}
