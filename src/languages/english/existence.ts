/* What follows "there is". */
import { ProgramError } from "../../kernel/diagnostic.js";
import { amount, GROUP, THERE_ARE } from "../../logic/amounts.js";
import { bound, denial } from "../../logic/formula.js";
import { Structure, type Term } from "../../logic/term.js";
import type { Clause, Nominal, Thing } from "./constituents.js";
import { and, type Discourse } from "./discourse.js";
import { withMembers } from "./members.js";
import { NOMINAL, pronominal, unitOf } from "./nominals.js";
import {
  either,
  HERE,
  optional,
  priced,
  remembered,
  type Rule,
  sequence,
  words,
} from "./parsing.js";
import { quantified, QUANTITY } from "./quantities.js";
import { counted, indefinite, none } from "./reference.js";
import { COST } from "./vocabulary.js";
import { AFTER_NOUN } from "./postmodifiers.js";

function existence(word: string | undefined, nominal: Nominal, isPlural: boolean): Clause {
  const [isDenied, isBare] = [word?.startsWith("no"), word === undefined && !isPlural];
  return (discourse) => {
    const { naming, mood } = discourse;
    const { head = nominal, by } = nominal.restricted ?? {};
    const phrase = [...nominal.adjectives, nominal.noun];
    const [entry] = ["there_is_a", "there_is_an", "there_is", "there_are"].flatMap((start) =>
      naming.lexicon.named("predicate", [start, ...phrase].join("_")),
    );
    if (entry?.functor.atom && nominal.isPlain)
      return isDenied ? denial(entry.functor.atom) : entry.functor.atom;
    // "There is beer in the fridge" speaks of beer by name.
    const name = phrase.join("_");
    if (by && head.isPlain && !naming.isKind(nominal.noun) && (naming.known(name) ?? isBare)) {
      const say = (): Term =>
        by.of(discourse, discourse.mention(naming.individual(name, phrase.join(" "))));
      return isDenied ? discourse.not(say) : say();
    }
    const describe = (): Term =>
      and(
        nominal.conditions(discourse, discourse.introduce(discourse.local, { noun: nominal.noun })),
      );
    if (isDenied) return denial(discourse.some(describe));
    if (mood !== "asserted" || discourse.isInRule) return describe();
    if (!isPlural) return introduction(discourse, nominal);
    // The group shows that nobody has said how many there are.
    const group = new Structure(GROUP, [unitOf(head)]);
    return and([describe(), by ? by.of(discourse, group) : new Structure(THERE_ARE, [group])]);
  };
}

/** The first of its kind can be called "the table" from then on. */
function introduction(discourse: Discourse, nominal: Nominal): Term {
  const { naming } = discourse;
  const { noun, adjectives, isPlain } = nominal;
  const isSame = isPlain && adjectives.length === 0;
  const name = isSame
    ? noun
    : ([noun, [...adjectives, noun].join("_")].find((each) => !naming.known(each)) ??
      naming.unused(noun));
  const spelling = /\d$/.test(name) ? undefined : `the ${name.replaceAll("_", " ")}`;
  return and(
    nominal.conditions(discourse, discourse.mention(naming.individual(name, spelling), noun)),
  );
}

/** Holds of whatever a question counts, so that the question is its description alone. */
const conditionsAlone = (discourse: Discourse): Term => and(discourse.local.conditions.splice(0));

const SO_MANY: Rule<Clause> = remembered(() =>
  sequence(
    [QUANTITY, optional(priced(AFTER_NOUN, () => COST.unlikely))],
    (quantity, after): Clause =>
      (discourse) => {
        const { nominal, count, comparator } = quantity;
        const head = nominal?.restricted?.head ?? nominal;
        const unit = head ? unitOf(head) : quantity.unit;
        const by = after ?? nominal?.restricted?.by;
        if (discourse.mood === "asked" && nominal && !after)
          return quantified(quantity).bind(discourse, () => conditionsAlone(discourse));
        if (discourse.mood !== "asserted") {
          // A rule's condition is met by an amount, or by things that have been described as such.
          const isThing = (each: Term): boolean =>
            discourse.referents.some(({ term }) => term === each);
          return quantified({
            ...quantity,
            comparator: comparator ?? ">=",
            nominal: head,
            unit,
          }).bind(discourse, (each) => {
            if (by) return by.of(discourse, each);
            return head && isThing(each)
              ? and(head.conditions(discourse, each))
              : new Structure(THERE_ARE, [each]);
          });
        }
        head?.conditions(discourse, bound("it"));
        const value = amount(count, unit, comparator);
        if (!by) return new Structure(THERE_ARE, [value]);
        return withMembers(
          discourse,
          { ...quantity, unit, nominal: head },
          by.of(discourse, value),
        );
      },
  ),
);

export const EXISTENT: Rule<Clause> = remembered(() =>
  either<Clause>(
    sequence(
      [
        optional(words("a", "an", "no", "not a", "not an", "not any", "any", "some")),
        NOMINAL.singular,
      ],
      (word, nominal) => existence(word, nominal, false),
    ),
    sequence([optional(words("no", "not any", "any", "some")), NOMINAL.plural], (word, nominal) =>
      existence(word, nominal, true),
    ),
    sequence(
      [HERE, pronominal("nothing", "nobody", "no one", "anything", "anyone", "anybody")],
      (span, [word, nominal]): Clause =>
        (discourse) => {
          if (!nominal.restricted || (discourse.mood === "asserted" && !word.startsWith("no")))
            throw new ProgramError(`nothing says what "${word}" is about`, {
              fix: 'For example: "There is nothing in the box."',
            });
          const thing: Thing = (word.startsWith("no") ? none : indefinite)(
            span,
            nominal.restricted.head,
            "singular",
          );
          return thing.bind(discourse, (each) => nominal.restricted!.by.of(discourse, each));
        },
    ),
    SO_MANY,
    sequence(
      [words("how many"), HERE, NOMINAL.plural],
      (_, span, nominal): Clause =>
        (discourse) => {
          counted(discourse, span, nominal);
          return conditionsAlone(discourse);
        },
    ),
  ),
);
