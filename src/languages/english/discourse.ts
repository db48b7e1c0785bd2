/*
 * What one sentence has spoken of so far, after Kamp's discourse representation theory. An indefinite such
 * as "a block" puts a variable and its conditions in a box; whoever opened the box says how they are quantified.
 */
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import {
  ALL,
  andor,
  bound,
  boundsOf,
  denial,
  ENTAILS,
  EXISTS,
  isAtomic,
  isBound,
  members,
  occurs,
  setOf,
} from "../../logic/formula.js";
import { listOf } from "../../logic/list.js";
import { atomOf } from "../../logic/literal.js";
import { isStructure, Structure, structure, type Term } from "../../logic/term.js";
import { alternativesOf } from "./alternatives.js";
import { Box, type Counted, type Description, type Generic, type Wanted } from "./meaning.js";
import type { Naming } from "./naming.js";

/** What a part of a sentence can change, for as long as it is being interpreted. */
type Setting = Pick<
  Discourse,
  | "mood"
  | "universal"
  | "local"
  | "isInRule"
  | "isNegated"
  | "isInAct"
  | "isObjectOfAct"
  | "isOfSome"
  | "isPast"
  | "time"
  | "modal"
>;

export type Modal = "must" | "can" | "will";

type Mood = "asserted" | "supposed" | "asked" | "requested" | "planned";

interface Referent {
  readonly term: Term;
  readonly noun?: string | undefined;
  /** How the sentence spelt a variable. */
  readonly letter?: string | undefined;
  /** Whether it was introduced in the plural, so that it is no "it". */
  readonly isPlural?: boolean | undefined;
  /** Whether it was introduced as "someone". */
  readonly isPerson?: boolean | undefined;
}

const LETTERS = [..."xyzwvu"];
export const FIRST_VARIABLE = bound(LETTERS[0]!);

export class Discourse {
  mood: Mood = "asserted";
  /** For what is said of every such thing. */
  universal = new Box();
  /** Where indefinites go. */
  local = new Box();
  referents: Referent[] = [];
  /** A question's outermost box. */
  asked: Box | undefined = undefined;
  /** The variable that a question asks for, and how. */
  wanted: Wanted | undefined = undefined;
  /** Whether a rule's conditions have been given, so that the present clause is not the sentence's own. */
  isInRule = false;
  /** In a plan: the one thing that the step before was done to. */
  focus: Term | undefined = undefined;
  isNegated = false;
  isInAct = false;
  /** Whether a noun phrase here becomes an argument of an act, so that nothing can be joined to what is said of it. */
  isObjectOfAct = false;
  /** Whether a bare plural here speaks of some such things, and not of the whole kind. */
  isOfSome = false;
  /** Whether the present clause is in a past tense. */
  isPast = false;
  /** When the present clause is said to hold, if it says. */
  time: Term | undefined = undefined;
  modal: Modal | undefined = undefined;
  /** Whether the present clause says what must hold before an act. */
  isPrecondition = false;
  readonly kinds: Generic[] = [];
  /** The last things that it has joined with "and". */
  several: readonly Term[] | undefined = undefined;
  /** The member of a list of which the rest of the clause is being said. */
  member: Term | undefined = undefined;
  /** Whether the sentence says "each" or "both", so that what it says of a list is so of every member. */
  isDistributive = false;
  /** The variable that an "it" has stood for. */
  it: Term | undefined = undefined;
  described: Description | undefined = undefined;
  counted: Counted | undefined = undefined;
  /** Whether a question in a past tense has been put in words for what holds now. */
  asksOfPast = false;
  /** Whether the present words tell of a thing that a statement brings in, and so are no test, whatever the mood. */
  isIntroducing = false;
  /** Whether "not" holds of whatever cannot be shown, as in a prohibition. */
  isWary = false;
  hasVariables = false;
  /** How many variables the present claim has. Each claim begins at `x`, so that it is the same formula wherever it stands. */
  count = 0;

  constructor(readonly naming: Naming) {}

  /** Whether the present words are to be matched with beliefs, and not believed. */
  get isTesting(): boolean {
    return this.mood === "asked" || (this.mood === "supposed" && !this.isIntroducing);
  }

  /** A new variable in a box. */
  introduce(box: Box, referent: Omit<Referent, "term"> | undefined, span?: Span): Term {
    if (box === this.universal && this.local !== box && this.local.variables.length > 0)
      throw twoWays(
        '"some" may mean one for all of these, or one for each',
        span,
        'Begin with "Every", or name the thing.',
      );
    const term = bound(LETTERS[this.count] ?? `x${this.count}`);
    this.count++;
    this.hasVariables = true;
    box.variables.push(term);
    if (referent) this.referents.push({ term, ...referent });
    return term;
  }

  /** The formulas that a clause asserts: itself, or rules if it speaks of every such thing. */
  statement(body: () => Term): Term[] {
    const box = new Box();
    const [consequent, isRule] = this.within(
      { mood: "asserted", universal: box, isInRule: false, isNegated: false, isInAct: false },
      () => [this.apart(() => this.some(body)), this.isInRule] as const,
    );
    this.forget(box);
    const { variables, conditions, alternatives } = box;
    const rule = (
      count: number,
      antecedents: readonly Term[],
      parts = conjuncts(consequent),
    ): Term[] => {
      if (antecedents.length === 0)
        return parts.map((each) =>
          quantified(
            ALL,
            variables.filter((one) => occurs(one, each)),
            each,
          ),
        );
      const whole = new Structure(ENTAILS, [count, members(antecedents), members(parts)]);
      return [
        quantified(
          ALL,
          variables.filter((one) => occurs(one, whole)),
          whole,
        ),
      ];
    };
    const rules = (antecedents: readonly Term[], parts?: readonly Term[]): Term[] =>
      alternativesOf(antecedents).flatMap((all) => rule(all.length, all, parts));
    // "Dogs and cats are animals" says nothing of dogs that depends on there being cats.
    const needs =
      isRule || conditions.length === 0 || conjuncts(consequent).length === 1
        ? []
        : conjuncts(consequent).map((part) => linkedTo(part, conditions, variables));
    if (needs.some((each) => each.length < conditions.length))
      return conjuncts(consequent).flatMap((part, at) => rules(needs[at]!, [part]));
    if (alternatives.length === 0) return rules(conditions);
    const isLiteral = (each: Term): boolean => isStructure(each) && isAtomic(atomOf(each));
    if (conditions.length === 0 && alternatives.every(isLiteral)) return rule(1, alternatives);
    return alternatives.flatMap((each) => rules([...conditions, ...conjuncts(each)]));
  }

  /** Where "a" means "some". */
  some(body: () => Term): Term {
    const box = new Box();
    const formula = this.within({ local: box }, body);
    this.forget(box);
    return quantified(EXISTS, box.variables, and([...box.conditions, formula]));
  }

  /** Where "a" means "any". */
  any<Result>(body: () => Result): Result {
    const result = this.within({ mood: "supposed", local: this.universal }, body);
    this.isInRule = true;
    return result;
  }

  suppose(body: () => Term): void {
    const condition = this.any(body);
    const [least, most, operands] = boundsOf(condition) ?? [];
    const isChoice = operands && least === 1 && most === operands.length;
    if (isChoice && this.universal.alternatives.length === 0)
      this.universal.alternatives = operands;
    else this.universal.conditions.push(...conjuncts(condition));
  }

  /** What is denied of "a support" is denied of every one. */
  not(body: () => Term): Term {
    const isGeneral = this.mood === "asserted" && this.local.variables.length === 0;
    return denial(
      this.within({ isNegated: true }, () =>
        isGeneral ? this.within({ local: this.universal }, body) : this.some(body),
      ),
    );
  }

  /** An act, which finds the objects that it only describes. */
  act(mood: Mood, body: () => Term): Term {
    const [local, universal] = [new Box(), new Box()];
    const act = this.within({ mood, local, universal, isInAct: true }, body);
    this.forget(local);
    this.forget(universal);
    const described = (name: string, { variables, conditions }: Box, inner: Term): Term =>
      variables.length === 0
        ? inner
        : structure(
            name,
            setOf(variables),
            conditions.length > 0 ? and(conditions) : this.undescribed(),
            inner,
          );
    const steps =
      isStructure(act) && act.functor.name === "snsequence" && local.variables.length === 0
        ? act.args
        : [];
    const isAboutEach = (step: Term): boolean =>
      universal.variables.some((each) => occurs(each, step));
    const [first, last] = [steps.findIndex(isAboutEach), steps.findLastIndex(isAboutEach)];
    if (first < 0) return described("withall", universal, described("withsome", local, act));
    // "Wash every cup and then rest" rests once.
    const repeated = described("withall", universal, inSequence(steps.slice(first, last + 1)));
    return inSequence(steps.toSpliced(first, last + 1 - first, repeated));
  }

  /** What "A or B" comes to. A thing that only one of them brings in need not exist for the other to hold. */
  choice(parts: readonly (() => Term)[]): Term {
    const { variables, conditions } = this.local;
    const [variableCount, conditionCount] = [variables.length, conditions.length];
    const said = parts.map((each) => each());
    if (this.isObjectOfAct || (this.isNegated && this.mood === "asserted")) return or(said);
    const [fresh, described] = [variables.slice(variableCount), conditions.splice(conditionCount)];
    const whole = said.map((each) => and([...linkedTo(each, described, fresh), each]));
    this.referents = this.referents.filter(
      ({ term }) => !fresh.includes(term) || whole.every((each) => occurs(term, each)),
    );
    return or(whole);
  }

  /** What is said of one member of a list. */
  ofMember(member: Term, say: (member: Term) => Term): Term {
    this.member = member;
    const said = say(member);
    this.member = undefined;
    return said;
  }

  /** What "A and B" comes to, given what is said of each. */
  join(parts: readonly Term[]): Term {
    return this.isInAct ? inSequence(parts) : and(parts);
  }

  within<Result>(changes: Partial<Setting>, body: () => Result): Result {
    const { mood, universal, local, isInRule, isNegated, isInAct, isObjectOfAct } = this;
    const { isOfSome, isPast, time, modal } = this;
    Object.assign(this, changes);
    const result = body();
    this.mood = mood;
    this.universal = universal;
    this.local = local;
    this.isNegated = isNegated;
    this.isInAct = isInAct;
    this.isObjectOfAct = isObjectOfAct;
    this.isOfSome = isOfSome;
    this.isPast = isPast;
    this.time = time;
    this.modal = modal;
    // Once a rule's conditions have been given, they stay given.
    if ("isInRule" in changes) this.isInRule = isInRule;
    return result;
  }

  /** For a phrase inside a clause, to which the clause's tense, time, modal and act do not reach. */
  apart<Result>(body: () => Result): Result {
    if (!this.isPast && this.time === undefined && !this.isObjectOfAct && !this.modal)
      return body();
    const plain = { isPast: false, time: undefined, isObjectOfAct: false, modal: undefined };
    return this.within(plain, body);
  }

  /** The variable that a question is about. */
  ask(word: string, span?: Span, make = (): Term => this.introduce(this.local, undefined)): Term {
    if (this.mood !== "asked" || this.wanted)
      throw new ProgramError(`"${word}" can only begin a question`, {
        span,
        fix: 'For example: "What is on the table?"',
      });
    // Under a "not", it is still the whole question's.
    const term = this.isNegated && this.asked ? this.within({ local: this.asked }, make) : make();
    return (this.wanted = { term, word }).term;
  }

  /** What is said of a value that the sentence does not name. A question keeps the value, for its answer to give. */
  measured(say: (value: Term) => Term): Term {
    const body = (): Term => say(this.introduce(this.local, undefined));
    return this.mood === "asked" ? body() : this.some(body);
  }

  mention(term: Term, noun?: string): Term {
    if (!this.referents.some((each) => each.term === term)) this.referents.push({ term, noun });
    return term;
  }

  private forget({ variables }: Box): void {
    this.referents = this.referents.filter(
      ({ term }) => !isBound(term) || !variables.includes(term),
    );
  }

  private undescribed(): never {
    throw new ProgramError("nothing says which thing this act is to be done to", {
      fix: 'Give its kind, as in "Pick up a block."',
    });
  }
}

/** The conditions that share a variable with a formula, or with another of them that does. */
export function linkedTo(
  formula: Term,
  conditions: readonly Term[],
  variables: readonly Term[],
): Term[] {
  const linked = [formula];
  for (const each of linked)
    linked.push(
      ...conditions.filter(
        (other) =>
          !linked.includes(other) &&
          variables.some((one) => occurs(one, each) && occurs(one, other)),
      ),
    );
  return conditions.filter((each) => linked.includes(each));
}

export function twoWays(why: string, span: Span | undefined, fix: string): ProgramError {
  return new ProgramError(`this can be read in two ways: ${why}`, { span, fix });
}

export function and(formulas: readonly Term[]): Term {
  const parts = formulas.flatMap(conjuncts);
  return andor(parts.length, parts.length, parts);
}

export function or(formulas: readonly Term[]): Term {
  return andor(1, formulas.length, formulas);
}

export function conjuncts(formula: Term): readonly Term[] {
  const [least, , operands] = boundsOf(formula) ?? [];
  return operands && least === operands.length ? operands : [formula];
}

export function inSequence(acts: readonly Term[]): Term {
  return acts.length === 1 ? acts[0]! : structure("snsequence", ...acts);
}

function quantified(
  quantifier: Structure["functor"],
  variables: readonly Term[],
  body: Term,
): Term {
  return variables.length === 0 ? body : new Structure(quantifier, [listOf(variables), body]);
}
