/* A verb with its objects. */
import { type Lexicon } from "../../explain/wording/lexicon.js";
import { isAdjective } from "../../explain/wording/morphology.js";
import { Structure, type Term } from "../../logic/term.js";
import { THAT, WHETHER } from "../../reasoning/introspection.js";
import { AFTER_BE, whereIs } from "./complements.js";
import { type Predicate, THAT_CLAUSE, type Thing } from "./constituents.js";
import { THING } from "./coordination.js";
import { and, type Discourse } from "./discourse.js";
import { saying } from "./literals.js";
import { HAVING_MEASURE } from "./measures.js";
import { under } from "./modality.js";
import { QUALITY } from "./nominals.js";
import {
  before,
  either,
  optional,
  priced,
  remembered,
  repeated,
  type Rule,
  sequence,
  token,
  words,
} from "./parsing.js";
import { isKnown } from "./phrase-names.js";
import { type Relation, relation } from "./relations.js";
import { bindAll, SIMPLE_THING } from "./things.js";
import { TIME, timed } from "./times.js";
import { COST, knownPhrase, NUMERALS, PARTICLE, PREPOSITION, verb } from "./vocabulary.js";

/** An object with the preposition before it. */
export interface Oblique {
  readonly marker: string;
  readonly thing: Thing;
  readonly isTime?: boolean;
}

/** "Of" goes with a noun, if it can, and after a number it picks out a part, which the grammar cannot mean. */
const MARKER = either(
  priced(either(PREPOSITION, words("as")), (marker) => (marker === "of" ? Infinity : 0)),
  sequence(
    [
      before(
        (_, { tokens }, at) =>
          tokens[at - 1]!.kind !== "number" && !NUMERALS.includes(tokens[at - 1]!.word),
        2 * COST.unlikely,
      ),
      words("of"),
    ],
    (_, marker) => marker,
  ),
);

export const OBLIQUES: Rule<Oblique[]> = repeated(
  either<Oblique>(
    sequence([MARKER, THING], (marker, thing) => ({ marker, thing })),
    sequence([words("as"), QUALITY], (marker, value) => ({
      marker,
      thing: { number: "singular", bind: (discourse, say) => say(value(discourse)) },
    })),
  ),
);

/** What follows cannot be the rest of the noun phrase before it. */
const BEFORE_SECOND_OBJECT = before(
  ({ word, kind, spelling }, { tokens }, at) =>
    kind === "number" ||
    kind === "string" ||
    /^(an?|the|some|any|my|your|our|his|her|their|its|anything|something|one|two|three|\p{Sc})$/u.test(
      word,
    ) ||
    /^(me|us|him|them)$/.test(tokens[at - 1]!.word) ||
    (/^(give|send|show|lend|serve|feed|offer|owe)s?$|^(gave|sent|lent|fed)$/.test(
      tokens[at - 2]?.word ?? "",
    ) &&
      /^\p{Lu}/u.test(tokens[at - 1]!.spelling) &&
      spelling === word),
  COST.likely,
);

/** "Ann a book", which is "a book to Ann". */
export const TWO_OBJECTS: Rule<(verb: string) => readonly [Thing, Oblique]> = remembered(() => {
  const uncounted = before(({ kind, word }) => kind !== "number" && !NUMERALS.includes(word));
  return sequence(
    [uncounted, SIMPLE_THING, BEFORE_SECOND_OBJECT, THING],
    (_, receiver, __, object) => (word) => {
      // The receiver is bound first, as it is said first, since the object may refer to it.
      let received: Term;
      const first: Thing = {
        number: object.number,
        bind: (discourse, say) =>
          receiver.bind(discourse, (each) => {
            received = each;
            return object.bind(discourse, say);
          }),
      };
      const marker = /^(buy|make|get|cook|book|find|order|build|bake|fetch)$/.test(word)
        ? "for"
        : "to";
      return [
        first,
        { marker, thing: { number: receiver.number, bind: (_, say) => say(received) } },
      ];
    },
  );
});

interface Proposition {
  /** "that", "whether" or "if". */
  readonly opening: string;
  of(discourse: Discourse): Term;
}

export const PROPOSITION: Rule<Proposition> = remembered(() =>
  sequence([words("that", "whether", "if"), THAT_CLAUSE], (opening, clause): Proposition => ({
    opening,
    of: (discourse) =>
      new Structure(opening === "that" ? THAT : WHETHER, [
        and(discourse.statement(() => clause(discourse))),
      ]),
  })),
);

const INTENDING =
  /^(want|like|love|hope|plan|intend|try|decide|agree|refuse|promise|forget|learn)$/;
/** After any other verb, "if" begins a condition. */
const TAKES_IF = /^(know|ask|wonder|see|tell|check|remember|say|learn|decide|care)$/;

/** "Do" is a verb of its own only before such a word: "Jake does the dishes". */
const BEFORE_TASK = before(
  ({ word }) => /^(the|an?|my|your|our|his|her|their|wh(o|at|ich))$/.test(word),
  COST.possible,
);

/** "Has planted leeks" is a perfect sooner than leeks that are planted. */
const NO_PERFECT: Rule<undefined> = (input, at) => {
  const [have, next] = [input.tokens[at - 1]!.word, input.tokens[at]?.word ?? ""];
  const isPerfect = /^ha(s|ve|d)$/.test(have) && next.endsWith("ed");
  return [{ value: undefined, end: at, cost: isPerfect ? COST.possible : 0 }];
};

/** To grow slowly is a predicate of its own. */
const MANNER = token(
  "",
  ({ word }) =>
    /^(well|fast|hard|late|early)$/.test(word) ||
    (word.endsWith("ly") && isAdjective(word.slice(0, -2), "dictionary"))
      ? [word, COST.likely]
      : false,
  (word) => /ly$|^(well|fast|hard|late)$/.test(word),
);

/** A price that lets only some verbs through. */
function only(verbs: RegExp, cost = 0): (verb: string) => number {
  return (word) => (verbs.test(word) ? cost : Infinity);
}

function verbal(
  form: "base" | "present" | "past" | "participle",
  style: "verb" | "can",
): Rule<Predicate> {
  const isPast = form === "past" || form === "participle";
  return remembered(() => {
    const doing = words({ base: "do", present: "does", past: "did", participle: "done" }[form]);
    const word = either(
      verb(form, style),
      sequence([doing, BEFORE_TASK], () => "do"),
    );
    const known = knownPhrase(style, form);
    const particle = priced(PARTICLE, () => COST.likely / 2);
    // "wants to buy" is one verb.
    const intending = sequence(
      [priced(word, only(INTENDING, -COST.likely)), words("to"), verb("base", "verb")],
      (...parts) => parts,
    );
    const head = remembered(() =>
      either(
        intending,
        sequence([priced(word, only(/^look$/)), words("after")], (...parts) => parts),
        sequence([word, optional(either(PREPOSITION, words("as"), particle))], (first, next) =>
          next ? [first, next] : [first],
        ),
        priced(
          sequence([word, PARTICLE, PREPOSITION], (...parts) => parts),
          () => COST.likely / 2,
        ),
        known,
      ),
    );
    const withObjects = (phrase: string[], object: Thing, rest: readonly Oblique[]): Relation =>
      relation({ style, words: phrase, markers: ["", ...rest.map(({ marker }) => marker)] }, [
        object,
        ...rest.map(({ thing }) => thing),
      ]);
    const relations = either(
      sequence(
        [
          priced(head, ([first, next]) => (first === "have" && next === "to" ? Infinity : 0)),
          NO_PERFECT,
          THING,
          OBLIQUES,
        ],
        (phrase, _, object, rest) => withObjects(phrase, object, rest),
      ),
      sequence([word, TWO_OBJECTS], (first, objects) => {
        const [object, receiver] = objects(first);
        return withObjects([first], object, [receiver]);
      }),
      sequence(
        [
          either(
            sequence([word, optional(particle)], (first, next) => (next ? [first, next] : [first])),
            sequence([word, MANNER], (...parts) => parts),
            intending,
            known,
          ),
        ],
        (phrase) => relation({ style, words: phrase }, []),
      ),
    );
    const attitude = sequence(
      [
        priced(
          sequence([word, optional(SIMPLE_THING), PROPOSITION], (...parts) => parts),
          ([first, hearer, { opening }]) =>
            opening !== "if" ||
            (TAKES_IF.test(first) && !(hearer && first !== "tell" && first !== "ask"))
              ? 0
              : Infinity,
        ),
      ],
      ([first, hearer, proposition]): Predicate => ({
        of: (discourse, subject) =>
          bindAll(hearer ? [hearer] : [], discourse, (others) =>
            saying(discourse, { style, words: [first] }, [
              subject,
              ...others,
              proposition.of(discourse),
            ]),
          ),
      }),
    );
    const where = sequence([word, words("where")], (first): Predicate => ({
      of: (discourse, subject) => whereIs(discourse, subject, "verb", [first]),
    }));
    // Of two readings, that with a verb that the agent has, in just this way, is the one.
    const price = ({ phrasing, arity }: Relation, lexicon: Lexicon): number =>
      isKnown(lexicon, isPast ? { ...phrasing, isPast } : phrasing, arity) ? -COST.likely / 4 : 0;
    return either<Predicate>(
      sequence([either<Predicate>(priced(relations, price), where), optional(TIME)], (said, time) =>
        timed(said, time),
      ),
      attitude,
      sequence(
        [priced(word, only(/^(have|need)$/, -COST.possible)), words("to"), INFINITIVE],
        (_, __, said) => under("must", said),
      ),
      sequence(
        [
          priced(word, (first) => (first === "have" && style === "verb" ? 0 : Infinity)),
          HAVING_MEASURE,
        ],
        (_, said) => said,
      ),
    );
  });
}

export const VERBAL = {
  base: verbal("base", "verb"),
  present: verbal("present", "verb"),
  past: verbal("past", "verb"),
  participle: verbal("participle", "verb"),
};
const BEING: Rule<Predicate> = remembered(() =>
  sequence(
    [
      words("be"),
      either(
        AFTER_BE.singular,
        priced(AFTER_BE.plural, () => COST.likely / 8),
      ),
    ],
    (_, said) => said,
  ),
);
/** What follows "to", "must" or "will". */
export const INFINITIVE: Rule<Predicate> = either(VERBAL.base, BEING);
export const AFTER_CAN = either(
  verbal("base", "can"),
  sequence([BEING], (said) => under("can", said)),
);
