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
  isBound,
  members,
  occurs,
  setOf,
} from "../../logic/formula.js";
import { listOf } from "../../logic/list.js";
import { Structure, structure, type Term } from "../../logic/term.js";
import type { Naming } from "./naming.js";

type Mood = "asserted" | "supposed" | "asked" | "requested" | "planned";

export class Box {
  readonly variables: Term[] = [];
  readonly conditions: Term[] = [];
  /** Conditions of which any one will do. */
  alternatives: readonly Term[] = [];
}

interface Referent {
  readonly term: Term;
  readonly noun?: string | undefined;
  /** How the sentence spelt a variable. */
  readonly letter?: string | undefined;
}

const LETTERS = [..."xyzwvu"];

export class Discourse {
  mood: Mood = "asserted";
  /** For what is said of every such thing. */
  universal = new Box();
  /** Where indefinites go. */
  local = new Box();
  referents: Referent[] = [];
  /** The variable that a question asks for, and how. */
  wanted: { readonly term: Term; readonly word: string } | undefined = undefined;
  /** Whether a rule's conditions have been given, so that the present clause is not the sentence's own. */
  isInRule = false;
  /** In a plan: the one thing that the step before was done to. */
  focus: Term | undefined = undefined;
  isNegated = false;
  isInAct = false;
  private count = 0;

  constructor(readonly naming: Naming) {}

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
    box.variables.push(term);
    if (referent) this.referents.push({ term, ...referent });
    return term;
  }

  /** The formulas that a clause asserts: itself, or rules if it speaks of every such thing. */
  statement(body: () => Term): Term[] {
    const box = new Box();
    const consequent = this.within(
      { mood: "asserted", universal: box, isInRule: false, isNegated: false, isInAct: false },
      () => this.some(body),
    );
    this.forget(box);
    const { variables, conditions, alternatives } = box;
    const rule = (count: number, antecedents: readonly Term[]): Term[] => {
      const parts = conjuncts(consequent);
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
    if (alternatives.length === 0) return rule(conditions.length, conditions);
    if (conditions.length === 0 && alternatives.every((each) => conjuncts(each).length === 1))
      return rule(1, alternatives);
    return alternatives
      .map((each) => [...conditions, ...conjuncts(each)])
      .flatMap((all) => rule(all.length, all));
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
    if (operands && least === 1 && most === operands.length) this.universal.alternatives = operands;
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
    return described("withall", universal, described("withsome", local, act));
  }

  /** What "A and B" comes to, given what is said of each. */
  join(parts: readonly Term[]): Term {
    return this.isInAct ? inSequence(parts) : and(parts);
  }

  within<Result>(
    changes: Partial<
      Pick<Discourse, "mood" | "universal" | "local" | "isInRule" | "isNegated" | "isInAct">
    >,
    body: () => Result,
  ): Result {
    const former = Object.fromEntries(
      Object.keys(changes).map((name) => [name, this[name as keyof typeof changes]]),
    );
    Object.assign(this, changes);
    const result = body();
    Object.assign(this, former);
    return result;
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
