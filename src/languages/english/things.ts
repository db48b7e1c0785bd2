/* Noun phrases. Each is given what is said of its referent, since "every block" and "A and B" say it more than once. */
import { USER } from "../../explain/wording/lexicon.js";
import { isAdjective, isProperName } from "../../explain/wording/morphology.js";
import type { Span } from "../../kernel/source.js";
import { setOf } from "../../logic/formula.js";
import { structure, type Term } from "../../logic/term.js";
import {
  type GrammaticalNumber,
  LOCATION,
  type Nominal,
  type Predicate,
  RELATIVE,
  type Thing,
} from "./constituents.js";
import { conjuncts, type Discourse, or } from "./discourse.js";
import { formulaIn } from "./notation.js";
import {
  either,
  optional,
  priced,
  remembered,
  repeated,
  type Rule,
  sequence,
  series,
  token,
  words,
} from "./parsing.js";
import { definite, indefinite, none, pronoun, proper, universal, wanted } from "./reference.js";
import { ADJECTIVE, ATTRIBUTIVE, COST, isOpen, NAME, noun } from "./vocabulary.js";

/** The span of the next token. */
export const HERE: Rule<Span> = ({ tokens }, at) => [
  { value: (tokens[at] ?? tokens.at(-1)!).span, end: at, cost: 0 },
];

/** The value of an attribute, which no pronoun can refer to. */
export const QUALITY: Rule<(discourse: Discourse) => Term> = token<(discourse: Discourse) => Term>(
  "a value",
  (each) => {
    if (each.kind === "number") return [() => Number(each.word), COST.known];
    return (
      isOpen(each) &&
      !(each.isFirst && isProperName(each.word)) &&
      !/^\p{Lu}./u.test(each.isFirst ? "" : each.spelling) &&
      !(each.word.endsWith("ly") && isAdjective(each.word.slice(0, -2), "dictionary")) &&
      each.word.length > 1 && [
        ({ naming }) => naming.individual(each.word, undefined),
        isAdjective(each.word) ? COST.known : COST.likely,
      ]
    );
  },
);

const MODIFIER: Rule<Predicate & { readonly word: string }> = either(
  sequence([ADJECTIVE], (word) => ({
    word,
    of: (discourse: Discourse, referent: Term) =>
      discourse.naming.literal({ style: "be", words: [word] }, [referent]),
  })),
  priced(
    sequence([QUALITY, ATTRIBUTIVE], (value, name) => ({
      word: "",
      of: (discourse: Discourse, referent: Term) =>
        discourse.naming.literal({ style: "attribute", words: [name], isParticiple: true }, [
          referent,
          value(discourse),
        ]),
    })),
    () => COST.likely / 2,
  ),
);

function nominalOf(number: GrammaticalNumber): Rule<Nominal> {
  const relative = sequence([words("that", "which", "who"), RELATIVE[number]], (_, said) => said);
  return remembered(() =>
    sequence(
      [repeated(MODIFIER), noun(number), optional(either(relative, LOCATION))],
      (modifiers, name, rest) => ({
        noun: name,
        adjectives: modifiers.map(({ word }) => word),
        isPlain: rest === undefined && modifiers.every(({ word }) => word !== ""),
        conditions: (discourse, referent) => [
          ...(name === "thing"
            ? []
            : [discourse.naming.literal({ style: "kind", words: [name] }, [referent])]),
          ...[...modifiers, ...(rest ? [rest] : [])].flatMap((each) =>
            conjuncts(each.of(discourse, referent)),
          ),
        ],
      }),
    ),
  );
}

export const NOMINAL = { singular: nominalOf("singular"), plural: nominalOf("plural") };

const single = (
  refer: (discourse: Discourse) => Term,
  number: GrammaticalNumber = "singular",
): Thing => ({ number, bind: (discourse, say) => say(refer(discourse)) });
const CAPITALISED = token(
  "",
  (each) =>
    isOpen(each) && !each.isFirst && /^\p{Lu}\p{Ll}/u.test(each.spelling) && [each, COST.likely],
);
const SURNAMED = sequence(
  [
    token(
      "",
      (each) =>
        isOpen(each) &&
        /^\p{Lu}\p{Ll}/u.test(each.spelling) && [
          each,
          each.isFirst && !isProperName(each.word) ? COST.unlikely : COST.likely,
        ],
    ),
    CAPITALISED,
  ],
  (...parts) => parts,
);
const LABELLED = sequence(
  [
    token(
      "",
      (each, lexicon) =>
        lexicon
          .named("predicate", each.word)
          .some(({ phrasing }) => phrasing?.style === "kind") && [each, COST.likely],
    ),
    token("", (each) => /^\p{Lu}\d*$/u.test(each.spelling) && each.word !== "i" && [each, 0]),
  ],
  (_, name) => [name],
);
const withNumber = <Value>(make: (number: GrammaticalNumber) => Rule<Value>): Rule<Value> =>
  either(make("singular"), make("plural"));

/** One that is not a list. */
export const SIMPLE_THING: Rule<Thing> = remembered(() =>
  either<Thing>(
    sequence(
      [
        either(
          sequence([NAME], (name) => [name]),
          SURNAMED,
          LABELLED,
        ),
      ],
      (parts) => single((discourse) => proper(discourse, parts)),
    ),
    token("", (each) => {
      const { kind, word } = each;
      return (
        kind !== "word" &&
        kind !== "mark" && [
          single((discourse) =>
            kind === "number"
              ? Number(word)
              : kind === "string"
                ? word.slice(1, -1)
                : formulaIn(each, discourse, "term"),
          ),
          0,
        ]
      );
    }),
    sequence([words("you", "yourself")], () =>
      single(({ naming }) => naming.lexicon.self, "plural"),
    ),
    sequence([words("i", "me")], () => single(() => USER, "plural")),
    sequence(
      [HERE, words("it", "he", "she", "him", "her", "they", "them")],
      (span, word): Thing => {
        const apartFrom = (subject?: Term): Thing =>
          single(
            (discourse) => pronoun(discourse, word, span, subject),
            /^the/.test(word) ? "plural" : "singular",
          );
        return { ...apartFrom(), apartFrom };
      },
    ),
    sequence(
      [HERE, words("a", "an", "another", "any", "some"), NOMINAL.singular],
      (span, word, nominal) => ({ ...indefinite(span, nominal), isIndefinite: word !== "some" }),
    ),
    sequence([HERE, words("some", "any"), NOMINAL.plural], (span, _, nominal) =>
      indefinite(span, nominal, "plural"),
    ),
    sequence(
      [
        HERE,
        words("something", "someone", "somebody", "anything", "anyone", "anybody"),
        optional(RESTRICTION),
      ],
      (span, word, nominal) => ({
        ...indefinite(span, nominal),
        isIndefinite: word.startsWith("any"),
      }),
    ),
    sequence(
      [
        HERE,
        words("the"),
        optional(words("former", "latter", "first", "second", "other")),
        NOMINAL.singular,
      ],
      (span, _, ordinal, nominal) =>
        single((discourse) => definite(discourse, span, ordinal, nominal)),
    ),
    sequence([HERE, words("every", "each"), NOMINAL.singular], (span, _, nominal) =>
      universal(span, nominal, "singular"),
    ),
    sequence(
      [HERE, words("everything", "everyone", "everybody"), optional(RESTRICTION)],
      (span, _, nominal) => universal(span, nominal, "singular"),
    ),
    sequence(
      [HERE, optional(words("all", "all the", "the")), NOMINAL.plural],
      (span, all, nominal) => universal(span, nominal, "plural", all === undefined),
    ),
    withNumber((number) =>
      sequence([HERE, words("no"), NOMINAL[number]], (span, _, nominal) =>
        none(span, nominal, number),
      ),
    ),
    sequence([HERE, words("nothing", "nobody", "no one")], (span) =>
      none(span, undefined, "singular"),
    ),
    withNumber((number) =>
      sequence([HERE, words("what", "which", "how many"), NOMINAL[number]], (span, word, nominal) =>
        wanted(span, word, nominal, number),
      ),
    ),
    sequence([HERE, words("what", "who", "whom")], (span, word) =>
      wanted(span, word, undefined, "singular"),
    ),
  ),
);

/** What may follow "something". */
const RESTRICTION: Rule<Nominal> = remembered(() =>
  sequence(
    [
      either<Predicate>(
        sequence([words("that", "which", "who"), RELATIVE.singular], (_, said) => said),
        priced(MODIFIER, () => COST.possible),
      ),
    ],
    (said) => ({
      noun: "thing",
      adjectives: [],
      isPlain: false,
      conditions: (discourse, referent) => [...conjuncts(said.of(discourse, referent))],
    }),
  ),
);

export const THING: Rule<Thing> = remembered(() =>
  either<Thing>(
    SIMPLE_THING,
    sequence([series(SIMPLE_THING, words("and"))], (things) => ({
      number: "plural",
      bind: (discourse, say) => discourse.join(things.map((each) => each.bind(discourse, say))),
    })),
    sequence([series(SIMPLE_THING, words("or"))], (things) => ({
      number: things.at(-1)!.number,
      bind(discourse, say) {
        const parts = things.map((each) => each.bind(discourse, say));
        return discourse.isInAct ? structure("do-one", setOf(parts)) : or(parts);
      },
    })),
  ),
);

/** Binds each in turn. */
export function bindAll(
  things: readonly Thing[],
  discourse: Discourse,
  say: (referents: Term[]) => Term,
  bound: Term[] = [],
): Term {
  const next = things[bound.length];
  return next
    ? next.bind(discourse, (referent) => bindAll(things, discourse, say, [...bound, referent]))
    : say(bound);
}

/** "its", "your", "my" or "Ann's". */
export const OWNER: Rule<Thing> = remembered(() =>
  either<Thing>(
    sequence([HERE, words("its", "his", "her")], (span, word) =>
      single((discourse) => pronoun(discourse, word, span)),
    ),
    sequence([words("your", "my")], (word) =>
      single(({ naming }) => (word === "my" ? USER : naming.lexicon.self)),
    ),
    sequence([SIMPLE_THING, words("'s")], (thing) => thing),
  ),
);
