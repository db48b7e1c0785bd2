/* Predicates that are made of a phrase and its objects, and the ways in which one is changed or joined to others. */
import { baseOf, isAdjective } from "../../explain/wording/morphology.js";
import type { Phrasing } from "../../explain/wording/phrasing.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { AMOUNT } from "../../logic/amounts.js";
import { isBound } from "../../logic/formula.js";
import { hasFunctor, Structure, type Term } from "../../logic/term.js";
import type { Predicate, Thing } from "./constituents.js";
import { and, type Discourse, twoWays } from "./discourse.js";
import { literalFor } from "./literals.js";
import { either, optional, type Rule, sequence, series, words } from "./parsing.js";
import { bindAll } from "./things.js";

export interface Relation extends Predicate {
  readonly phrasing: Phrasing;
  readonly arity: number;
}

export const NOT = words("not", "no longer", "never");

const HAVING_OR_MAKING: ReadonlySet<string> = new Set(
  `have own possess contain include hold keep store stock carry wear need want require use lack buy sell get receive
   give send order borrow lend make made build bake cook grow produce write lay consist composed full filled covered`.split(
    /\s+/,
  ),
);
const ATTITUDES: ReadonlySet<string> = new Set(
  "like love adore enjoy hate dislike fear afraid scared fond allergic accept allow avoid".split(
    " ",
  ),
);

export function relation(
  phrasing: Phrasing,
  objects: readonly Thing[],
  isLocation = false,
): Relation {
  const contrary = objects.length === 1 ? objects[0]!.opposite?.() : undefined;
  return {
    phrasing,
    isLocation,
    isEpisodic: phrasing.style === "be" && isProgressive(phrasing.words[0] ?? ""),
    arity: objects.length + 1,
    opposite: contrary && relation(phrasing, [{ number: contrary.number, bind: contrary.bind }]),
    of(discourse, subject) {
      const { style, words } = phrasing;
      if (style === "verb" && (objects[0]?.isAmount || words[0] === "share"))
        refuseCollective(discourse, subject);
      if (words.at(-1) === "between" && objects[0]?.isAmount)
        throw new ProgramError('I cannot read a range with "between"', {
          fix: 'Give each end with "at least" or "at most".',
        });
      return discourse.within(
        { isOfSome: isOfSome(discourse, phrasing, isLocation, subject) },
        () =>
          bindAll(
            objects.map((each) => each.apartFrom?.(subject) ?? each),
            discourse,
            (referents) =>
              literalFor(discourse, phrasing, [
                subject,
                ...withUnit(discourse, phrasing, referents),
              ]),
          ),
      );
    },
  };
}

/** "Ann and Bob weigh 150 kg" need not be so of Ann. */
export function refuseCollective({ member, isDistributive }: Discourse, subject: Term): void {
  if (member === subject && !isDistributive)
    throw twoWays(
      "it may be so of each of them, or of them together",
      undefined,
      'Say "each" or "both", as in "Ann and Bob each have 3 dogs", or give the group a name.',
    );
}

/**
 * A bare plural as an object speaks of the whole kind after an attitude, an ability or a kind's habit: "likes dogs".
 * It speaks only of some after a verb of having or making, in a place, in what was or is being done, and in what one
 * thing does: "has dogs", "ate plums", "Bob teaches children".
 */
function isOfSome(
  { isPast, modal }: Discourse,
  phrasing: Phrasing,
  isLocation: boolean,
  subject: Term,
): boolean {
  const [first = ""] = phrasing.words;
  if (modal === "can" || phrasing.style === "can" || ATTITUDES.has(first)) return false;
  return (
    HAVING_OR_MAKING.has(first) ||
    (phrasing.style === "verb" && !isBound(subject)) ||
    isPast ||
    isLocation ||
    (phrasing.style === "be" && isProgressive(first))
  );
}

/** "is barking", but not "is charming". */
export function isProgressive(word: string): boolean {
  return (
    word.endsWith("ing") && !isAdjective(word, "dictionary") && baseOf(word, "gerund") !== undefined
  );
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
    isEpisodic: said.isEpisodic ?? false,
    of: (discourse, subject) =>
      said.opposite && !discourse.isWary
        ? said.opposite.of(discourse, subject)
        : discourse.not(() => said.of(discourse, subject)),
  };
}

export function inPast(said: Predicate): Predicate {
  return {
    isLocation: said.isLocation ?? false,
    isEpisodic: true,
    opposite: said.opposite && inPast(said.opposite),
    of: (discourse, subject) =>
      discourse.within({ isPast: true }, () => said.of(discourse, subject)),
  };
}

export function joinedBy(rule: Rule<Predicate>, conjunction: Rule<string>): Rule<Predicate> {
  return sequence([series(rule, conjunction)], (parts): Predicate => ({
    isLocation: parts.some((each) => each.isLocation),
    isEpisodic: parts.some((each) => each.isEpisodic),
    of: (discourse, subject) => and(parts.map((each) => each.of(discourse, subject))),
  }));
}

/** "either A or B", and "neither A nor B". */
export function alternatives(rule: Rule<Predicate>): Rule<Predicate> {
  return either(
    sequence([optional(words("either")), series(rule, words("or"))], (_, parts): Predicate => ({
      isLocation: parts.some((each) => each.isLocation),
      isEpisodic: parts.some((each) => each.isEpisodic),
      of: (discourse, subject) =>
        discourse.choice(parts.map((each) => () => each.of(discourse, subject))),
    })),
    sequence([words("neither"), series(rule, words("nor"))], (not, parts): Predicate => ({
      of: (discourse, subject) =>
        and(parts.map((each) => negated(not, each).of(discourse, subject))),
    })),
  );
}
