import type { Span } from "../kernel/source.js";
import { Bindings } from "../logic/bindings.js";
import { type Goal, match, type View } from "../logic/goal.js";
import { predicateOf } from "../logic/literal.js";
import { type Functor, isStructure, type Structure, type Term } from "../logic/term.js";
import { Query } from "./query.js";

/** A rule whose conclusions are stored. Each variable of the consequent is in an antecedent. */
export interface Implication {
  readonly antecedents: readonly Structure[];
  /** Tests that an application must also pass. */
  readonly constraints: Goal;
  /** A variable here concludes whatever proposition it is bound to. */
  readonly consequent: Term;
  /** If the constraints read beliefs, as `not` does, these are patterns for the beliefs whose coming or going may matter. */
  readonly watched?: readonly Term[] | undefined;
  /** Whether what the constraints read may rest on the consequent, in a circle that supports do not show. */
  readonly mayCircle?: boolean | undefined;
  readonly variableCount: number;
  readonly span: Span | undefined;
}

/** A rule as entered at one of its literals. */
interface Entry {
  readonly rule: Implication;
  readonly pattern: Term;
  /** Which antecedent the pattern is; -1 for the consequent. */
  readonly position: number;
  readonly rest: Goal;
}

interface Application {
  readonly rule: Implication;
  readonly premises: readonly Structure[];
  readonly conclusion: Structure;
  /** Which premise led to it. */
  readonly position: number;
}

const NO_ENTRIES: readonly Entry[] = [];

interface RuleIndex {
  readonly byAntecedent: Map<Functor, Entry[]>;
  /** Rules that conclude a variable are filed under `undefined`. */
  readonly byConsequent: Map<Functor | undefined, Entry[]>;
}

/** Implications, indexed by the predicates that trigger them and those they conclude. */
export class RuleSet {
  private lazyIndex: RuleIndex | undefined = undefined;

  constructor(readonly rules: readonly Implication[]) {}

  private get index(): RuleIndex {
    return (this.lazyIndex ??= indexOf(this.rules));
  }

  /** Whether a literal of this predicate can be a premise. */
  isTriggeredBy(literal: Structure): boolean {
    return this.index.byAntecedent.has(predicateOf(literal));
  }

  concludes(literal: Structure): boolean {
    return this.index.byConsequent.has(predicateOf(literal));
  }

  /** The applications, in a view, that have `premise` among their premises. */
  applications(premise: Structure, view: View): Application[] {
    const found: Application[] = [];
    for (const { rule, pattern, position, rest } of this.entries(premise)) {
      const bindings = new Bindings(rule.variableCount);
      if (!bindings.unify(pattern, 0, premise, 0)) continue;
      const query = new Query(rest, view, bindings);
      while (query.next() === "solved") {
        const conclusion = bindings.resolve(rule.consequent);
        if (!isStructure(conclusion) || !conclusion.ground) continue;
        const premises = rule.antecedents.map((antecedent) => bindings.instance(antecedent));
        found.push({ rule, premises, conclusion, position });
      }
    }
    return found;
  }

  /** Whether one application of a rule gives this literal from what the view holds. */
  yields(literal: Structure, view: View): boolean {
    return [predicateOf(literal), undefined].some((predicate) =>
      this.index.byConsequent.get(predicate)?.some(({ rule, pattern, rest }) => {
        const bindings = new Bindings(rule.variableCount);
        if (!bindings.unify(pattern, 0, literal, 0)) return false;
        return new Query(rest, view, bindings).next() === "solved";
      }),
    );
  }

  private entries(premise: Structure): readonly Entry[] {
    return this.index.byAntecedent.get(predicateOf(premise)) ?? NO_ENTRIES;
  }
}

function indexOf(rules: readonly Implication[]): RuleIndex {
  const index: RuleIndex = { byAntecedent: new Map(), byConsequent: new Map() };
  for (const rule of rules) {
    const { antecedents, consequent } = rule;
    antecedents.forEach((antecedent, position) => {
      file(index.byAntecedent, predicateOf(antecedent), entry(rule, antecedent, position));
    });
    const concluded = isStructure(consequent) ? predicateOf(consequent) : undefined;
    file(index.byConsequent, concluded, entry(rule, consequent, -1));
  }
  return index;
}

function entry(rule: Implication, pattern: Term, position: number): Entry {
  const others = rule.antecedents.filter((_, other) => other !== position);
  return { rule, pattern, position, rest: [...others.map(match), ...rule.constraints] };
}

function file<Key>(index: Map<Key, Entry[]>, key: Key, item: Entry): void {
  const entries = index.get(key);
  if (entries) entries.push(item);
  else index.set(key, [item]);
}
