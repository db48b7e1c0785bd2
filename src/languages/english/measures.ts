/* What is said of a thing by a measure of it: "is 14", "is 4 metres tall", "is heavier than 23 kg", "how old is". */
import type { Phrasing } from "../../explain/wording/phrasing.js";
import { CURRENCIES } from "../../explain/wording/amount-words.js";
import { comparison } from "../../logic/amounts.js";
import { isBound } from "../../logic/formula.js";
import { isStructure, type Term } from "../../logic/term.js";
import type { Quantity, Predicate } from "./constituents.js";
import { and, type Discourse, or } from "./discourse.js";
import { literalFor } from "./literals.js";
import { either, priced, remembered, type Rule, sequence, token, words } from "./parsing.js";
import { isKnown } from "./phrase-names.js";
import { quantified, QUANTITY } from "./quantities.js";
import { isNamedPerson } from "./reference.js";
import { SIMPLE_THING } from "./things.js";
import { COST, NOUN } from "./vocabulary.js";

/** An attribute; then the adjectives that ask for it, the comparatives for more of it, and those for less. */
const SCALES = [
  ["age", "old", "older", "younger"],
  ["height", "tall high", "taller", "shorter"],
  ["length", "long", "longer", ""],
  ["width", "wide", "wider", "narrower"],
  ["depth", "deep", "deeper", "shallower"],
  ["weight", "heavy", "heavier", "lighter"],
  ["size", "big large", "bigger larger", "smaller"],
  ["speed", "fast", "faster", "slower"],
  ["temperature", "hot warm cold", "hotter warmer", "colder cooler"],
  ["price", "expensive much", "dearer pricier", "cheaper"],
] as const;

const MEASURABLE = new Set([
  ...SCALES.map(([scale]) => scale),
  ..."value total score balance rating level salary limit capacity".split(" "),
]);

function column(at: 1 | 2 | 3): Rule<{ readonly scale: string; readonly word: string }> {
  const scales = new Map(
    SCALES.flatMap((row) => row[at].split(" ").map((word) => [word, row[0]] as const)),
  );
  return token(
    "",
    ({ word }) => scales.has(word) && [{ scale: scales.get(word)!, word }, 0],
    (word) => scales.has(word),
  );
}

const attribute = (name: string): Phrasing => ({ style: "attribute", words: [name] });

/** The attributes that a quantity could give, with no adjective to say which. */
function scalesOf({ unit }: Quantity, subject: Term, { referents }: Discourse): string[] {
  // "The temperature" has no temperature.
  if (
    isStructure(subject) &&
    SCALES.some(([scale]) => subject.functor.name.split("_").includes(scale))
  )
    return ["value"];
  const isPlainName =
    isStructure(subject) &&
    /^\p{L}{2,}$/u.test(subject.functor.name) &&
    referents.some(({ term, noun }) => term === subject && noun === undefined);
  const [first = ""] = unit?.split(" ") ?? [];
  if (first === "")
    return isBound(subject)
      ? ["age", "value"]
      : [isNamedPerson(subject) || isPlainName ? "age" : "value"];
  if ([...CURRENCIES.values(), "cents"].includes(first)) return ["price", "value", "total"];
  if (first === "years") return ["age"];
  if (first === "degrees") return ["temperature"];
  return /grams$/.test(first) ? ["weight"] : ["value"];
}

/** An age is a plain number of years. */
function measuring(
  quantity: Quantity,
  scales: (subject: Term, discourse: Discourse) => string[],
): Predicate {
  const say =
    (thing: ReturnType<typeof quantified>): Predicate["of"] =>
    (discourse, subject) =>
      thing.bind(discourse, (value) =>
        anyOf(discourse, scales(subject, discourse), subject, value),
      );
  const thing = quantified(quantity.unit === "years" ? { ...quantity, unit: undefined } : quantity);
  return { of: say(thing), opposite: thing.opposite && { of: say(thing.opposite()) } };
}

/** A statement gives the first. A question asks for those that the agent has, and a rule waits for any. */
function anyOf(discourse: Discourse, scales: string[], subject: Term, value: Term): Term {
  const known = scales.filter((each) => isKnown(discourse.naming.lexicon, attribute(each), 2));
  const meant =
    discourse.mood === "supposed" && discourse.isTesting
      ? scales
      : discourse.mood === "asked" && known.length > 0
        ? known
        : scales.slice(0, 1);
  return or(meant.map((each) => literalFor(discourse, attribute(each), [subject, value])));
}

/** "older than Bob" is a relation that can be told, and that follows from two ages. */
function comparing(
  discourse: Discourse,
  { scale, word, isMore }: { scale: string; word: string; isMore: boolean },
  subject: Term,
  object: Term,
): Term {
  const relation: Phrasing = { style: "be", words: [...word.split(" "), "than"] };
  const told = (): Term => literalFor(discourse, relation, [subject, object]);
  const { lexicon } = discourse.naming;
  const isMeasured = discourse.isTesting && isKnown(lexicon, attribute(scale), 2);
  if (!isMeasured) return told();
  const measured = discourse.measured((own) =>
    discourse.measured((theirs) =>
      and([
        literalFor(discourse, attribute(scale), [subject, own]),
        literalFor(discourse, attribute(scale), [object, theirs]),
        comparison(isMore ? ">" : "<", own, theirs),
      ]),
    ),
  );
  return isKnown(lexicon, relation, 2) ? or([told(), measured]) : measured;
}

const UNCOUNTED = priced(QUANTITY, ({ nominal }) => (nominal ? Infinity : 0));

const COMPARATIVE = either(
  sequence([column(2)], (found) => ({ ...found, isMore: true })),
  sequence([column(3)], (found) => ({ ...found, isMore: false })),
  sequence([words("more", "less"), column(1)], (degree, { scale, word }) => ({
    scale,
    word: `${degree} ${word}`,
    isMore: degree === "more",
  })),
);

/** After "is", or after a noun. */
export const MEASURE: Rule<Predicate> = remembered(() =>
  priced(
    either<Predicate>(
      sequence([UNCOUNTED], (quantity) =>
        measuring(quantity, (subject, discourse) => scalesOf(quantity, subject, discourse)),
      ),
      sequence([UNCOUNTED, column(1)], (quantity, { scale }) => measuring(quantity, () => [scale])),
      sequence(
        [words("at"), priced(UNCOUNTED, ({ unit }) => (unit === "degrees" ? 0 : Infinity))],
        (_, quantity) => measuring(quantity, () => ["temperature"]),
      ),
      sequence([words("aged"), UNCOUNTED], (_, quantity) => measuring(quantity, () => ["age"])),
      sequence([COMPARATIVE, words("than"), UNCOUNTED], ({ scale, isMore }, _, quantity) =>
        measuring({ ...quantity, comparator: isMore ? ">" : "<" }, () => [scale]),
      ),
      priced(
        sequence(
          [COMPARATIVE, words("than"), SIMPLE_THING],
          (comparative, _, thing): Predicate => ({
            of: (discourse, subject) =>
              thing.bind(discourse, (object) => comparing(discourse, comparative, subject, object)),
          }),
        ),
        () => COST.likely,
      ),
    ),
    () => -2 * COST.likely,
  ),
);

/** "How old", which asks for an attribute. */
export const HOW_MUCH: Rule<Predicate> = remembered(() =>
  priced(
    sequence([words("how"), column(1)], (how, { scale, word }): Predicate => ({
      of: (discourse, subject) =>
        anyOf(
          discourse,
          word === "much" ? [scale, "value", "total"] : [scale],
          subject,
          discourse.ask(how),
        ),
    })),
    () => -COST.likely,
  ),
);

/** "a temperature of 38", after "has" or "with". */
export const HAVING_MEASURE: Rule<Predicate> = remembered(() => {
  const amount = either(
    sequence([words("of"), UNCOUNTED], (_, quantity) => quantity),
    priced(UNCOUNTED, ({ comparator }) => (comparator ? 0 : Infinity)),
  );
  const name = priced(NOUN.singular, (word, lexicon) =>
    MEASURABLE.has(word) || isKnown(lexicon, attribute(word), 2) ? -COST.unlikely : Infinity,
  );
  return sequence([words("a", "an"), name, amount], (_, scale, quantity) =>
    measuring(quantity, () => [scale]),
  );
});
