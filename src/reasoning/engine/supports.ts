/* A conclusion keeps only its height. Its supports are found again, on request, by running its rules backwards. */
import { Belief, type Justification, type Supports, UNEXPLAINED } from "../../beliefs/belief.js";
import type { BeliefStore } from "../../beliefs/store.js";
import { TermMap } from "../../logic/term-map.js";
import { ALSO_DERIVED, DEFAULT, type Fact } from "./predicate.js";
import type { Derivation, RuleBase } from "./rule-base.js";
import { NO_ROW } from "./table.js";

/** It is good until the beliefs next change. A premise that has no belief in the store is lent one. */
export class SupportFinder implements Supports {
  private readonly lent = new TermMap<Belief>();
  private readonly found = new Map<Belief, Justification[]>();

  constructor(
    private readonly store: BeliefStore,
    private readonly base: RuleBase,
  ) {}

  heightOf(belief: Belief): number {
    const fact = this.factOf(belief);
    return fact ? fact[0].heightOf(fact[1]) : 0;
  }

  justifications(conclusion: Belief): readonly Justification[] {
    let found = this.found.get(conclusion);
    if (!found) this.found.set(conclusion, (found = this.findAll(conclusion)));
    return found;
  }

  foundation(conclusion: Belief): Justification | undefined {
    const fact = this.factOf(conclusion);
    const shortest = fact && this.shortest(fact);
    if (!shortest) return undefined;
    const shown = (each: Fact): Fact[] =>
      each[0].isHidden ? (this.shortest(each)?.premises.flatMap(shown) ?? []) : [each];
    return this.justification(shortest.rule, shortest.premises.flatMap(shown));
  }

  consequences(premise: Belief): Belief[] {
    const fact = this.factOf(premise);
    const found = new Set<Belief>();
    const unvisited = fact ? [fact] : [];
    for (const each of unvisited) {
      const heads: Fact[] = [];
      this.base.forEachConsequence(each, ({ headStep }) => heads.push(headStep!.fact));
      for (const head of heads.filter(([predicate, row]) => predicate.heightOf(row) > 0)) {
        const { size } = found;
        if (found.add(this.beliefFor(head)).size > size && head[0].isHidden) unvisited.push(head);
      }
    }
    return [...found].filter((each) => !this.factOf(each)![0].isHidden);
  }

  private findAll(conclusion: Belief): Justification[] {
    const fact = this.factOf(conclusion);
    if (!fact) return [];
    const [predicate, row] = fact;
    if (predicate.heightOf(row) === 0 && !(predicate.flags[row]! & ALSO_DERIVED))
      return conclusion.isDerived ? [UNEXPLAINED] : [];
    const all = this.base
      .derivationsOf(fact)
      .map(({ rule, premises }) => this.justification(rule, premises));
    return all.filter(({ premises }) => !premises.includes(conclusion));
  }

  /** A derivation that gives a row its height. */
  private shortest(fact: Fact): Derivation | undefined {
    const [predicate, row] = fact;
    const height = predicate.heightOf(row);
    let found: Derivation | undefined;
    if (height > 0)
      this.base.someDerivation(fact, (join, rule) => {
        if (predicate.heightAbove(join.height) <= height)
          found = { rule, premises: join.premises() };
        return found !== undefined;
      });
    return found;
  }

  private justification(rule: Justification["rule"], facts: readonly Fact[]): Justification {
    return {
      kind: "derived",
      rule,
      premises: [...new Set(facts.map((each) => this.beliefFor(each)))],
    };
  }

  private factOf({ literal, isFact }: Belief): Fact | undefined {
    const predicate = isFact ? this.base.tables.find(literal) : undefined;
    const row = predicate?.rowOf(literal) ?? NO_ROW;
    return row === NO_ROW ? undefined : [predicate!, row];
  }

  private beliefFor([predicate, row]: Fact): Belief {
    const literal = predicate.literalAt(row);
    // Revision may give a default up, so that must be the store's own.
    const isDefault = (predicate.flags[row]! & DEFAULT) !== 0;
    let belief =
      (isDefault ? this.store.find(literal) : this.store.stored(literal)) ?? this.lent.get(literal);
    if (belief) return belief;
    this.lent.insert(literal, (belief = new Belief(literal)));
    return Object.assign(belief, { believed: true, isDerived: true });
  }
}
