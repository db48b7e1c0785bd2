import type { Belief, Justification } from "../beliefs/belief.js";
import type { BeliefStore, BeliefWatcher } from "../beliefs/store.js";
import { OutOfBudget } from "../kernel/limits.js";
import { Bindings } from "../logic/bindings.js";
import { match } from "../logic/goal.js";
import { PatternIndex } from "../logic/pattern-index.js";
import { TermSet } from "../logic/term-map.js";
import { isGround, isStructure, type Structure, type Term } from "../logic/term.js";
import { anonymous, variablesOf } from "../logic/variables.js";
import { listOf } from "../logic/list.js";
import { type Implication, RuleSet } from "./implication.js";
import { Query } from "./query.js";

type Watchers = PatternIndex<readonly [Implication, Term]>;

/**
 * Keeps a store closed under implications. It is semi-naive: an application is recorded once, when
 * the last of its premises leaves the agenda. Taking back what has lost a premise is the store's own
 * work. Where a constraint reads beliefs, as `not` does, the applications that a change could affect
 * are worked out again.
 */
export class ForwardChainer implements BeliefWatcher {
  rules = new RuleSet([]);
  private readonly agenda = new Set<Belief>();
  /** The beliefs on the agenda that have been there before, so that some of their applications are known. */
  private readonly returning = new Set<Belief>();
  /** The rules by the patterns that they watch. It is made again after the rules have changed. */
  private lazyWatchers: Watchers | undefined = undefined;
  /** The rules whose constraints read something that has changed, each with the values of its variables to test again. */
  private readonly doubts = new Map<Implication, TermSet>();
  /** The applications of rules without antecedents, which no premise keeps. */
  private readonly unpremised = new Map<Implication, Justification[]>();
  private hasWatchers = false;
  /** Where supports may hide a circle, a change is followed by drawing every conclusion afresh. */
  private mayCircle = false;
  private hasLostPremise = false;
  private drawn = 0;

  constructor(
    private readonly store: BeliefStore,
    private readonly inferenceLimit: number,
  ) {
    store.watch(this);
  }

  get isSettled(): boolean {
    return this.agenda.size === 0 && this.doubts.size === 0 && !this.hasLostPremise;
  }

  /** Replaces the rules, and with them all conclusions. */
  adopt(rules: RuleSet, depthLimit: number = this.store.depthLimit): void {
    this.store.retractConclusions();
    this.store.depthLimit = depthLimit;
    this.rules = rules;
    this.lazyWatchers = undefined;
    this.returning.clear();
    for (const belief of this.store.all()) this.added(belief);
  }

  extend(rules: readonly Implication[]): void {
    this.rules = new RuleSet([...this.rules.rules, ...rules]);
    this.lazyWatchers = undefined;
    for (const rule of rules) {
      this.mayCircle ||= rule.mayCircle === true;
      this.hasWatchers ||= rule.watched !== undefined;
      this.doubt(rule, new Bindings(rule.variableCount));
    }
  }

  /** Replaces the rules, and leaves alone what others have concluded. */
  replace(rules: readonly Implication[]): void {
    const old = new Set<Justification["rule"]>(this.rules.rules);
    const drawn = old.size > 0 ? this.store.all().flatMap((each) => each.justifications ?? []) : [];
    for (const each of drawn) if (!each.isCut && old.has(each.rule)) this.store.withdraw(each);
    this.rules = new RuleSet([]);
    for (const each of [this.agenda, this.returning, this.doubts, this.unpremised]) each.clear();
    this.extend(rules);
  }

  reannotated(belief: Belief): void {
    if (this.hasWatchers) this.alert(belief);
  }

  added(belief: Belief): void {
    if (this.rules.isTriggeredBy(belief.literal)) this.agenda.add(belief);
    if (this.hasWatchers) this.alert(belief);
  }

  removed(belief: Belief): void {
    this.agenda.delete(belief);
    this.returning.delete(belief);
    if (this.mayCircle && this.rules.isTriggeredBy(belief.literal)) this.hasLostPremise = true;
    if (this.hasWatchers) this.alert(belief);
  }

  surfaced(belief: Belief): void {
    if (!this.rules.isTriggeredBy(belief.literal)) return;
    this.returning.add(belief);
    this.agenda.add(belief);
  }

  /** Draws every conclusion that the changes since the last run allow. */
  run(): void {
    this.drawn = 0;
    if (this.mayCircle && !this.isSettled) this.replace(this.rules.rules);
    this.drain();
    for (const [rule, cases] of this.doubts) {
      this.doubts.delete(rule);
      for (const values of cases.keys()) this.reconsider(rule, values);
      this.drain();
    }
    this.hasLostPremise = false;
  }

  private drain(): void {
    for (const belief of this.agenda) {
      this.agenda.delete(belief);
      const returning = this.returning.delete(belief);
      for (const application of this.rules.applications(belief.literal, this.store)) {
        const { rule, conclusion, position } = application;
        const premises = application.premises.map((premise) => this.store.find(premise)!);
        if (premises.indexOf(belief) !== position || premises.includes(undefined!)) continue;
        if (premises.some((premise) => premise !== belief && this.agenda.has(premise))) continue;
        if (
          (returning || rule.watched) &&
          this.recorded(rule, premises).some(
            (each) => each.conclusion === this.store.find(conclusion),
          )
        )
          continue;
        this.count(rule);
        this.store.derive(conclusion, rule, premises);
      }
    }
  }

  private alert({ literal, variableCount }: Belief): void {
    this.lazyWatchers ??= watchersOf(this.rules);
    for (const [rule, pattern] of this.lazyWatchers.unifiable(literal)) {
      const bindings = new Bindings(rule.variableCount + variableCount);
      if (bindings.unify(pattern, 0, literal, rule.variableCount)) this.doubt(rule, bindings);
    }
  }

  private doubt(rule: Implication, bindings: Bindings): void {
    const values = variablesOf(listOf(rule.antecedents)).map((each) => bindings.resolve(each));
    if (!this.doubts.has(rule)) this.doubts.set(rule, new TermSet());
    this.doubts
      .get(rule)!
      .add(listOf(values.map((each, at) => (isGround(each) ? each : anonymous(at)))));
  }

  /** Brings what is recorded for a rule into line with what now follows, for some values of its variables. */
  private reconsider(rule: Implication, values: Term): void {
    const { store } = this;
    const bindings = new Bindings(rule.variableCount);
    bindings.unify(listOf(variablesOf(listOf(rule.antecedents))), 0, bindings.adopt(values), 0);
    const cases: [Belief[], TermSet][] = [];
    for (
      const join = new Query(rule.antecedents.map(match), store, bindings);
      join.next() === "solved";
    ) {
      const conclusions = new TermSet();
      for (const test = new Query(rule.constraints, store, bindings); test.next() === "solved";)
        conclusions.add(bindings.resolve(rule.consequent));
      cases.push([
        rule.antecedents.map((each) => store.find(bindings.instance(each))!),
        conclusions,
      ]);
    }
    for (const [premises, conclusions] of cases) {
      const isIntact = (): boolean => premises.every((each) => each?.believed);
      const known = isIntact() ? this.recorded(rule, premises) : [];
      const held = new TermSet(known.map(({ conclusion }) => conclusion.literal));
      for (const each of known) if (!conclusions.has(each.conclusion.literal)) store.withdraw(each);
      const news = conclusions
        .keys()
        .filter((each): each is Structure => isStructure(each) && each.ground && !held.has(each));
      const drawn = (isIntact() ? news : []).map((each) => {
        this.count(rule);
        return store.justify(store.find(each) ?? store.entryFor(each), rule, premises);
      });
      if (premises.length === 0) this.unpremised.set(rule, [...known, ...drawn]);
    }
  }

  private recorded(rule: Implication, premises: readonly Belief[]): Justification[] {
    const lists =
      premises.length > 0
        ? premises.map(({ consequences }) => consequences ?? [])
        : [this.unpremised.get(rule) ?? []];
    const shortest = lists.reduce((best, each) => (each.length < best.length ? each : best));
    return shortest.filter(
      (known) =>
        !known.isCut &&
        known.rule === rule &&
        known.premises.every((each, at) => each === premises[at]),
    );
  }

  private count(rule: Implication): void {
    if (++this.drawn > this.inferenceLimit) throw tooManyInferences(this.inferenceLimit, rule);
  }
}

function watchersOf({ rules }: RuleSet): Watchers {
  const watchers: Watchers = new PatternIndex();
  for (const rule of rules)
    for (const pattern of rule.watched ?? []) watchers.add(pattern, [rule, pattern]);
  return watchers;
}

export function tooManyInferences(limit: number, rule: Implication): OutOfBudget {
  const fix = "Look for a rule whose conclusion is a larger form of its own premise.";
  return new OutOfBudget("the number of inferences from one change", limit, fix).locate(rule.span);
}
