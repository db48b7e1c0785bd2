/* Predicates that are made of a phrase and its objects, and the ways in which one is changed or joined to others. */
import type { Phrasing } from "../../explain/wording/phrasing.js";
import { AMOUNT } from "../../logic/amounts.js";
import { hasFunctor, Structure, type Term } from "../../logic/term.js";
import type { Predicate, Thing } from "./constituents.js";
import { and, type Discourse } from "./discourse.js";
import { literalFor } from "./literals.js";
import { either, optional, type Rule, sequence, series, words } from "./parsing.js";
import { bindAll } from "./things.js";

export interface Relation extends Predicate {
  readonly phrasing: Phrasing;
  readonly arity: number;
}

export const NOT = words("not", "no longer", "never");

export function relation(
  phrasing: Phrasing,
  objects: readonly Thing[],
  isLocation = false,
): Relation {
  const contrary = objects.length === 1 ? objects[0]!.opposite?.() : undefined;
  return {
    phrasing,
    isLocation,
    arity: objects.length + 1,
    opposite: contrary && relation(phrasing, [{ number: contrary.number, bind: contrary.bind }]),
    of: (discourse, subject) =>
      bindAll(
        objects.map((each) => each.apartFrom?.(subject) ?? each),
        discourse,
        (referents) =>
          literalFor(discourse, phrasing, [subject, ...withUnit(discourse, phrasing, referents)]),
      ),
  };
}

/** In "Nina has 12 stamps and Sam has 3", Sam has stamps too. */
function withUnit(discourse: Discourse, { words }: Phrasing, objects: Term[]): Term[] {
  const [first, ...rest] = objects;
  if (hasFunctor(first, AMOUNT)) discourse.counted = { verb: words.join(), unit: first.args[1]! };
  if (typeof first !== "number" || discourse.mood !== "asserted") return objects;
  const counted = discourse.counted ?? discourse.naming.listener.previous?.counted;
  return counted?.verb === words.join()
    ? [new Structure(AMOUNT, [first, counted.unit]), ...rest]
    : objects;
}

/** The relation from the side of its first object: "is owned by Ann", or "that Ann owns". */
export function converse(phrasing: Phrasing, doer: Thing): Predicate {
  return {
    of: (discourse, object) =>
      (doer.apartFrom?.(object) ?? doer).bind(discourse, (subject) =>
        literalFor(discourse, phrasing, [subject, object]),
      ),
  };
}

/** `not` is the word that denies it, if there is one. */
export function negated(not: unknown, said: Predicate): Predicate {
  if (not === undefined) return said;
  return {
    isLocation: said.isLocation ?? false,
    of: (discourse, subject) =>
      said.opposite && !discourse.isWary
        ? said.opposite.of(discourse, subject)
        : discourse.not(() => said.of(discourse, subject)),
  };
}

export function inPast(said: Predicate): Predicate {
  return {
    isLocation: said.isLocation ?? false,
    opposite: said.opposite && inPast(said.opposite),
    of: (discourse, subject) =>
      discourse.within({ isPast: true }, () => said.of(discourse, subject)),
  };
}

export function joinedBy(rule: Rule<Predicate>, conjunction: Rule<string>): Rule<Predicate> {
  return sequence([series(rule, conjunction)], (parts): Predicate => ({
    isLocation: parts.some((each) => each.isLocation),
    of: (discourse, subject) => and(parts.map((each) => each.of(discourse, subject))),
  }));
}

/** "either A or B", and "neither A nor B". */
export function alternatives(rule: Rule<Predicate>): Rule<Predicate> {
  return either(
    sequence([optional(words("either")), series(rule, words("or"))], (_, parts): Predicate => ({
      isLocation: parts.some((each) => each.isLocation),
      of: (discourse, subject) =>
        discourse.choice(parts.map((each) => () => each.of(discourse, subject))),
    })),
    sequence([words("neither"), series(rule, words("nor"))], (not, parts): Predicate => ({
      of: (discourse, subject) =>
        and(parts.map((each) => negated(not, each).of(discourse, subject))),
    })),
  );
}
