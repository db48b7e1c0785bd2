/* What a question asks for, and which of its answers are shown. */
import { boundsOf, denial, isPlural, normalised, pluralOf } from "../../logic/formula.js";
import { Bindings } from "../../logic/bindings.js";
import type { BeliefStore } from "../../beliefs/store.js";
import { forEachMatch, reductions } from "../../logic/matching.js";
import { hasOpenPredicate } from "../../logic/pattern-index.js";
import {
  equal,
  isGround,
  isVariable,
  Structure,
  type Term,
  type Variable,
} from "../../logic/term.js";
import { anonymous, mapVariables, slotCount } from "../../logic/variables.js";
import type { Answer } from "../../reasoning/question.js";

export type Signs = "both" | "positive" | "negative";

/** Whether a question's answers are shown as formulas, or as the values of its variables. */
export type Wanted = "instances" | "substitutions";

/** How many answers will do: of either sign, or so many positive and so many negative. */
export type Quota = readonly [either: number] | readonly [positive: number, negative: number];

export class Asked {
  /** The formula if its instances are wanted, then whatever would show that it is false. */
  readonly patterns: readonly Term[];
  private readonly positiveCount: number;

  constructor(
    readonly formula: Term,
    private readonly variables: readonly Variable[],
    signs: Signs,
    private readonly quota: Quota = [isGround(formula) ? 1 : Infinity],
  ) {
    const positive = signs === "negative" ? [] : [formula];
    this.positiveCount = positive.length;
    this.patterns = [...positive, ...(signs === "positive" ? [] : refutations(formula))];
  }

  /** Whether it asks for every instance of its formula, and for nothing else. */
  get wantsAll(): boolean {
    return this.patterns.length === 1 && this.positiveCount === 1 && this.quota[0] === Infinity;
  }

  isEnough(answers: readonly Answer[]): boolean {
    const [first, second] = this.quota;
    const [positive, negative] = this.bySign(answers);
    return second === undefined
      ? answers.length >= first
      : positive.length >= first && negative.length >= second;
  }

  instances(answers: readonly Answer[]): Structure[] {
    const [first, second] = this.quota;
    const [positive, negative] = this.bySign(answers);
    const limit = isGround(this.formula) ? Infinity : first;
    const kept =
      second === undefined
        ? answers.slice(0, limit)
        : [...positive.slice(0, first), ...negative.slice(0, second)];
    return kept
      .map(({ pattern, literal, values }) => {
        if (pattern < this.positiveCount || boundsOf(this.formula)?.[1] !== 0) return literal;
        return normalised(
          mapVariables(denial(this.formula), (each) => values[each.slot] ?? each),
        ) as Structure;
      })
      .filter(isGround);
  }

  /** Gives the variables' values in each answer. The last variable comes first, as in SNePS. */
  substitutions(answers: readonly Answer[]): [string, Term][][] {
    return answers.map(({ values }) =>
      this.variables
        .map((each): [string, Term] => {
          const value = values[each.slot] ?? each;
          return [each.name, isVariable(value) ? each : value];
        })
        .reverse(),
    );
  }

  private bySign(answers: readonly Answer[]): [Answer[], Answer[]] {
    return [
      answers.filter(({ pattern }) => pattern < this.positiveCount),
      answers.filter(({ pattern }) => pattern >= this.positiveCount),
    ];
  }
}

/** A true member refutes a `nor`. Nothing is sought against a disjunction. */
function refutations(formula: Term): readonly Term[] {
  const [least, most, operands] = boundsOf(formula) ?? [];
  if (operands && most === 0) return operands;
  return operands && least === 1 && most === operands.length ? [] : [denial(formula)];
}

/** The beliefs that match a pattern as they stand, or that say as much of a set. */
export function lookUp(pattern: Structure, beliefs: BeliefStore): Structure[] {
  const count = slotCount(pattern);
  const bindings = new Bindings(count);
  const wholes = beliefs.candidates(
    new Structure(
      pluralOf(pattern.functor),
      pattern.args.map((_, at) => anonymous(count + at)),
    ),
    bindings,
    0,
  );
  const candidates = hasOpenPredicate(pattern)
    ? beliefs.all()
    : isPlural(pattern)
      ? []
      : beliefs.candidates(pattern, bindings, 0);
  const matching = candidates.filter(({ believed, literal }) => {
    let isMatch = false;
    if (believed)
      forEachMatch(pattern, literal, bindings, () => (isMatch ||= areDistinct(bindings, count)));
    return isMatch;
  });
  const covering = wholes.filter(
    ({ believed, literal }) => believed && reductions(pattern, literal, bindings, 1).length > 0,
  );
  return [...matching, ...covering].map(({ literal }) => literal);
}

function areDistinct(bindings: Bindings, count: number): boolean {
  const values = Array.from({ length: count }, (_, slot) => bindings.resolve(anonymous(slot)));
  return values.every((value, at) => values.findIndex((other) => equal(value, other)) === at);
}
