/* Formulas in English. What is said of literals, rules and transformers reads back as the same formula. */
import type { Agent } from "../../agent/agent.js";
import { isComparison } from "../../logic/amounts.js";
import {
  ALL,
  boundBy,
  boundsOf,
  denial,
  elementsOf,
  ENTAILS,
  EXISTS,
  isAtomic,
  isBound,
  isPlural,
  isSet,
  membersOf,
  NONDERIVABLE,
  partsOf,
  pluralOf,
} from "../../logic/formula.js";
import { atomOf, isNegative } from "../../logic/literal.js";
import {
  equal,
  functor,
  type Functor,
  hasFunctor,
  isStructure,
  isVariable,
  Structure,
  type Term,
} from "../../logic/term.js";
import { THAT, WHETHER } from "../../reasoning/introspection.js";
import {
  ACT_PLAN,
  EFFECT,
  GOAL_PLAN,
  IFDO,
  PRECONDITION,
  WHENDO,
  WHENEVERDO,
} from "../../reasoning/transformers.js";
import { lexiconOf } from "./lexicon.js";
import { withArticle } from "./morphology.js";
import { type ActForm, listed, Utterance, type Voice } from "./utterance.js";

/** That the agent can do an act. */
export const ABLE = functor("able", 1, "#wording");

const TRANSFORMERS: readonly Functor[] = [
  PRECONDITION,
  EFFECT,
  ACT_PLAN,
  GOAL_PLAN,
  IFDO,
  WHENDO,
  WHENEVERDO,
];
const LETTERS = [..."XYZWVUTSRQP"];

export function isTransformer(
  formula: Term,
): formula is Structure & { readonly transformer: true } {
  return isStructure(formula) && TRANSFORMERS.includes(formula.functor);
}

/** With a capital and a full stop. A formula at its head keeps its case. */
export function sentence(text: string): string {
  return `${text.replace(/^\p{Ll}(?![\p{L}\p{N}_-]*[(_\p{N}])/u, (first) => first.toUpperCase())}.`;
}

export class Wording {
  constructor(readonly voice: Voice) {}

  static of(agent: Agent): Wording {
    const { conduct } = agent.executive;
    const { print } =
      conduct.repertoire && agent.executive.plans.plans.length === 0 ? conduct.repertoire : conduct;
    return new Wording({
      lexicon: lexiconOf(agent),
      print,
      favoursArticles: agent.situation !== undefined,
      phraseFor: agent.situation?.phraseFor.bind(agent.situation),
    });
  }

  /** A rule that was told in English is given in those words. */
  clause(formula: Term, indefinite: "something" | "anything" = "something"): string {
    const told = this.voice.lexicon.sentences.get(formula);
    if (told !== undefined) return told;
    const plain = withPlainTransformers(formula);
    return new Sentence(this.voice, plain, indefinite).clause(plain);
  }

  clauses(formulas: readonly Term[]): string {
    return listed(formulas.map((each) => this.clause(each)));
  }

  act(act: Term, form?: ActForm): string {
    return new Sentence(this.voice, act).act(act, form);
  }

  name(term: Term): string {
    return new Sentence(this.voice, term).name(term);
  }

  /** What is sought, to follow "know": "the color of A", or "whether A is clear". */
  sought(formula: Term): string {
    return new Sentence(this.voice, formula, "anything").sought(formula);
  }
}

class Sentence extends Utterance {
  private readonly atoms = new Set<string>();

  constructor(voice: Voice, whole: Term, indefinite = "something") {
    super(voice);
    this.indefinite = indefinite;
    for (const each of partsOf(whole))
      if (isStructure(each) && each.args.length === 0 && !isBound(each))
        this.atoms.add(each.functor.name);
  }

  clause(formula: Term): string {
    if (!isStructure(formula)) return `${this.name(formula)} holds`;
    const { functor, args } = formula;
    const [least, most, operands] = boundsOf(formula) ?? [];
    if (isTransformer(formula)) return this.transformers([formula]);
    if (isComparison(formula)) return this.literal(formula);
    if (functor === ABLE) return `I can ${this.act(args[0]!)}`;
    if (functor === ALL) return this.universal(formula);
    if (functor === EXISTS) return this.existential(formula);
    if (functor === NONDERIVABLE) return `it cannot be shown that ${this.clause(args[0]!)}`;
    if (functor === ENTAILS && isPlain(formula))
      return this.conditional(membersOf(args[1]), formula);
    if (operands?.every(isSimple) && most === operands.length && (least === 1 || least === most))
      return this.list(operands, least === 1 ? "or" : "and");
    if (operands?.every(isNested) && most === operands.length && (least === 1 || least === most))
      return least === 1
        ? `either ${operands.map((each) => this.clause(each)).join(", or ")}`
        : `both ${operands.map((each) => this.clause(each)).join(", and ")}`;
    if (operands?.every(isSimple) && most === 0) return this.list(operands.map(denial), "and");
    if (isAtomic(atomOf(formula)) && !isTransformer(atomOf(formula))) return this.literal(formula);
    // A module's predicate has words only if it has a reading.
    if (this.voice.lexicon.glossary?.readingFor("predicate", atomOf(formula).functor))
      return this.literal(formula);
    return isNegative(formula) && !operands
      ? `it is not the case that ${this.clause(atomOf(formula))}`
      : `${this.voice.print(formula)} holds`;
  }

  sought(formula: Term): string {
    const [owner, value] = isStructure(formula) ? formula.args : [];
    const isOpen =
      value !== undefined && (isVariable(value) || (isBound(value) && !this.mentions.has(value)));
    const phrasing = isOpen
      ? this.voice.lexicon.phrasingOf("predicate", formula as Structure)
      : undefined;
    return phrasing?.style === "attribute"
      ? `the ${phrasing.words.join(" ")} of ${this.name(owner!)}`
      : `whether ${this.clause(formula)}`;
  }

  /** A comma closes a clause that has another inside it. */
  private list(
    formulas: readonly Term[],
    conjunction: string,
    say = (each: Term): string => this.clause(each),
  ): string {
    const clauses = formulas.map(say);
    return clauses.length === 2 && hasInnerClause(formulas[0]!)
      ? clauses.join(`, ${conjunction} `)
      : listed(clauses, conjunction);
  }

  private conditional(
    conditions: readonly Term[],
    { args: [count, all, consequents] }: Structure,
  ): string {
    const condition = this.list(conditions, count === membersOf(all).length ? "and" : "or");
    return `if ${condition} then ${this.consequences(membersOf(consequents))}`;
  }

  /** Transformers come last, since each takes in the clauses after it. */
  private consequences(formulas: readonly Term[]): string {
    const [plain, transformers] = [
      formulas.filter((each) => !isTransformer(each)),
      formulas.filter(isTransformer),
    ];
    return [
      plain.length > 0 && this.list(plain, "and"),
      transformers.length > 0 && this.transformers(transformers),
    ]
      .filter(Boolean)
      .join(", and ");
  }

  private transformers([first, ...rest]: readonly Structure[]): string {
    const { functor, args } = first!;
    const [left, right] = args as [Term, Term];
    const isAlike = (other: Structure): boolean =>
      (functor === PRECONDITION || functor === EFFECT) &&
      other.functor === functor &&
      equal(other.args[0]!, left);
    const said = this.transformer(
      functor,
      left,
      right,
      [first!, ...rest.filter(isAlike)].flatMap(({ args: [, each] }) => elementsOf(each!)),
    );
    const others = rest.filter((each) => !isAlike(each));
    return others.length > 0 ? `${said}, and ${this.transformers(others)}` : said;
  }

  private transformer(
    functor: Functor,
    left: Term,
    right: Term,
    conditions: readonly Term[],
  ): string {
    if (functor === ACT_PLAN) return `to ${this.act(left)}, ${this.act(right)}`;
    if (functor === GOAL_PLAN)
      return `a plan to achieve that ${this.clause(left)} is to ${this.act(right)}`;
    if (functor === IFDO) return `if you want to know ${this.sought(left)}, ${this.act(right)}`;
    if (functor === WHENDO || functor === WHENEVERDO)
      return `${functor === WHENDO ? "the next time" : "whenever"} ${this.clause(left)}, ${this.act(right)}`;
    const doing = this.act(left, "gerund");
    const isNeeded = functor === PRECONDITION;
    this.allowsPronouns = true;
    const said = this.list(conditions, "and", (each) =>
      isNeeded && isStructure(each) && isAtomic(atomOf(each))
        ? this.literal(each, true)
        : this.clause(each),
    );
    return `${isNeeded ? "before" : "after"} ${doing}, ${said}`;
  }

  private existential(formula: Structure): string {
    return `for some ${this.lettered(boundBy(formula))}, ${this.clause(formula.args[1]!)}`;
  }

  private universal(formula: Structure): string {
    const variables = boundBy(formula);
    const body = formula.args[1]!;
    const natural =
      hasFunctor(body, ENTAILS) &&
      body.args[0] === membersOf(body.args[1]).length &&
      this.topics.size === 0 &&
      this.byKinds(variables, body);
    if (natural && !this.needsLetters) return natural;
    if (natural) for (const said of [this.mentions, this.topics]) said.clear();
    const [sought] = hasFunctor(body, IFDO) ? body.args : [];
    const [, value] =
      isStructure(sought) &&
      this.voice.lexicon.phrasingOf("predicate", sought)?.style === "attribute"
        ? sought.args
        : [];
    const named = variables.filter(
      (each) => each !== value || partsOf(body).filter((part) => part === each).length > 1,
    );
    return named.length > 0
      ? `for all ${this.lettered(named)}, ${this.clause(body)}`
      : this.clause(body);
  }

  /** Calls each variable by its kind, where that leaves no doubt. */
  private byKinds(variables: readonly Term[], rule: Structure): string | undefined {
    const [conditions, consequents] = [membersOf(rule.args[1]), membersOf(rule.args[2])];
    const [only] = consequents;
    const whole =
      variables.length === 1 && consequents.length === 1 && isSimple(only!)
        ? this.nominal(variables[0]!, conditions)
        : undefined;
    const isSubjectAlone =
      whole &&
      atomOf(only as Structure).args[0] === variables[0] &&
      partsOf(only!).filter(isBound).length === 1;
    if (
      isSubjectAlone &&
      !isNegative(only as Structure) &&
      this.phrasesPlainly(only!) &&
      !this.atoms.has(whole.noun)
    ) {
      this.mentions.set(variables[0]!, { first: `every ${whole.words}`, later: "it" });
      return this.clause(only!);
    }
    const kinds = variables.map((each) =>
      conditions.find((condition) => this.nominal(each, [condition])),
    );
    const nouns = kinds.map((kind, at) =>
      kind === undefined ? undefined : this.nominal(variables[at]!, [kind])!.noun,
    );
    if (
      nouns.some(
        (noun, at) => noun === undefined || nouns.indexOf(noun) < at || this.atoms.has(noun),
      )
    )
      return undefined;
    const rest = conditions.filter((each) => !kinds.includes(each));
    const isAboutAct =
      rest.length === 0 &&
      consequents.every(
        (each) =>
          (hasFunctor(each, PRECONDITION) ||
            hasFunctor(each, EFFECT) ||
            hasFunctor(each, ACT_PLAN)) &&
          equal(each.args[0]!, (only as Structure).args[0]!),
      );
    // Each must be first named where "a" means "any".
    const introducing = isAboutAct ? [(only as Structure).args[0]!] : rest;
    if (
      !introducing.every((each) =>
        isAboutAct
          ? isStructure(each) && this.voice.lexicon.phrasingOf("act", each)
          : isStructure(each) &&
            !isNegative(each) &&
            !hasInnerClause(each) &&
            this.phrasesPlainly(each),
      )
    )
      return undefined;
    if (
      !variables.every((each) => introducing.some((one) => (one as Structure).args.includes(each)))
    )
      return undefined;
    if (!isAboutAct && !consequents.every((each) => isSimple(each) && this.phrasesPlainly(each)))
      return undefined;
    for (const [at, each] of variables.entries())
      this.mentions.set(each, { first: withArticle(nouns[at]!), later: `the ${nouns[at]!}` });
    return isAboutAct ? this.consequences(consequents) : this.conditional(rest, rule);
  }

  private phrasesPlainly(formula: Term): boolean {
    const phrasing = isSimple(formula)
      ? this.voice.lexicon.phrasingOf("predicate", atomOf(formula as Structure))
      : undefined;
    return (
      phrasing !== undefined &&
      (phrasing.style !== "attribute" || !partsOf(formula).slice(2).some(isBound))
    );
  }

  private lettered(variables: readonly Term[]): string {
    const taken = (letter: string): boolean =>
      this.atoms.has(letter.toLowerCase()) ||
      [...this.mentions.values()].some(({ later }) => later === letter);
    const letters = variables.map((each, at) => {
      const later = LETTERS.find((letter) => !taken(letter)) ?? `X${this.mentions.size + at}`;
      this.mentions.set(each, { first: undefined, later });
      return later;
    });
    return listed(letters);
  }
}

/** A precondition or an effect that is a set has a functor of its own, and is said as any other is. */
function withPlainTransformers(formula: Term): Term {
  if (!isStructure(formula) || formula.args.length === 0) return formula;
  const own =
    isPlural(formula) && [PRECONDITION, EFFECT].find((each) => pluralOf(each) === formula.functor);
  const whole: Structure = formula;
  if (own && !isSet(whole.args[0])) return new Structure(own, whole.args);
  if (isAtomic(formula)) return formula;
  const args = whole.args.map(withPlainTransformers);
  return args.every((each, at) => each === whole.args[at])
    ? whole
    : new Structure(whole.functor, args);
}

/** Whether it is made of literals by "and", "or" and "it cannot be shown that", to any depth. */
function isNested(formula: Term): boolean {
  if (hasFunctor(formula, NONDERIVABLE)) return isNested(formula.args[0]!);
  const [least, most, operands] = boundsOf(formula) ?? [];
  if (!operands) return isSimple(formula);
  return most === operands.length && (least === 1 || least === most) && operands.every(isNested);
}

function isSimple(formula: Term): boolean {
  if (hasFunctor(formula, NONDERIVABLE)) return isSimple(formula.args[0]!);
  if (isComparison(formula)) return true;
  return isStructure(formula) && isAtomic(atomOf(formula)) && !isTransformer(atomOf(formula));
}

/** Whether it is an entailment that needs one antecedent or all, and has no rule inside. */
function isPlain({ args: [count, antecedents, consequents] }: Structure): boolean {
  const conditions = membersOf(antecedents);
  return (
    (count === 1 || count === conditions.length) &&
    conditions.every((each) => isSimple(each) || hasFunctor(each, EXISTS)) &&
    membersOf(consequents).every(
      (each, _, all) => all.length === 1 || isSimple(each) || isTransformer(each),
    )
  );
}

function hasInnerClause(formula: Term): boolean {
  return partsOf(formula).some((each) =>
    [THAT, WHETHER, NONDERIVABLE, EXISTS].some((head) => hasFunctor(each, head)),
  );
}
