/* Noun phrases. Each is given what is said of its referent, since "every block" and "A and B" say it more than once. */
import { USER } from "../../explain/wording/lexicon.js";
import { isAdjective, isProperName, withArticle } from "../../explain/wording/morphology.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import { bound, isBound, setOf } from "../../logic/formula.js";
import { type Structure, structure, type Term } from "../../logic/term.js";
import { type Box, conjuncts, type Discourse, or, twoWays } from "./discourse.js";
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
import { type GrammaticalNumber, located, type Predicate, predicate } from "./predicates.js";
import type { Token } from "./tokens.js";
import { ADJECTIVE, ATTRIBUTIVE, COST, isOpen, NAME, noun } from "./vocabulary.js";

export interface Thing {
  readonly number: GrammaticalNumber;
  /** Whether it is "a ...", which as a sentence's subject may mean any or some. */
  readonly isIndefinite?: boolean;
  bind(discourse: Discourse, say: (referent: Term) => Term): Term;
}

/** A noun with its modifiers. */
export interface Nominal {
  readonly noun: string;
  readonly adjectives: readonly string[];
  readonly isPlain: boolean;
  conditions(discourse: Discourse, referent: Term): Term[];
}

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
  const relative = sequence(
    [words("that", "which", "who"), remembered(() => predicate(number))],
    (_, said) => said,
  );
  return remembered(() =>
    sequence(
      [repeated(MODIFIER), noun(number), optional(either(relative, located))],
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

function described(discourse: Discourse, box: Box, nominal: Nominal | undefined, span: Span): Term {
  const referent = discourse.introduce(box, { noun: nominal?.noun }, span);
  const mood = discourse.mood === "asked" ? "asked" : "supposed";
  box.conditions.push(
    ...discourse.within(
      { local: box, mood, isInAct: false, isNegated: false },
      () => nominal?.conditions(discourse, referent) ?? [],
    ),
  );
  return referent;
}

function indefinite(
  span: Span,
  nominal: Nominal | undefined,
  number: GrammaticalNumber = "singular",
): Thing {
  return {
    number,
    bind(discourse, say) {
      const { naming, mood } = discourse;
      // An agent that has no such kind may have the word as a name: "a beer".
      const isName =
        nominal?.isPlain &&
        nominal.adjectives.length === 0 &&
        nominal.noun !== "thing" &&
        !naming.isKind(nominal.noun) &&
        (mood === "requested" || (mood === "asked" && naming.known(nominal.noun)));
      return say(
        isName
          ? discourse.mention(naming.individual(nominal.noun, undefined))
          : described(discourse, discourse.local, nominal, span),
      );
    },
  };
}

function universal(
  span: Span,
  nominal: Nominal | undefined,
  number: GrammaticalNumber,
  isBare = false,
): Thing {
  return {
    number,
    bind(discourse, say) {
      const { mood, isNegated } = discourse;
      if (isBare && (mood === "supposed" || (mood === "asked" && discourse.referents.length > 0)))
        return indefinite(span, nominal).bind(discourse, say);
      if (mood === "supposed")
        throw new ProgramError("a condition cannot speak of every such thing", {
          span,
          fix: 'Say "a" or "something", as in "If a block is red then it is wooden."',
        });
      if (isNegated && !isBare)
        throw twoWays(
          '"not" may mean "none" or "not all"',
          span,
          'Say "not ... any", or "Some ... is not".',
        );
      return say(described(discourse, discourse.universal, nominal, span));
    },
  };
}

function none(span: Span, nominal: Nominal | undefined, number: GrammaticalNumber): Thing {
  return {
    number,
    bind: (discourse, say) =>
      discourse.not(() => say(described(discourse, discourse.local, nominal, span))),
  };
}

function wanted(
  span: Span,
  word: string,
  nominal: Nominal | undefined,
  number: GrammaticalNumber,
): Thing {
  return {
    number,
    bind(discourse, say) {
      if (discourse.mood !== "asked" || discourse.wanted)
        throw new ProgramError(`"${word}" can only begin a question`, {
          span,
          fix: 'For example: "What is on the table?"',
        });
      const term = described(discourse, discourse.local, nominal, span);
      discourse.wanted = { term, word };
      return say(term);
    },
  };
}

function definite(
  discourse: Discourse,
  span: Span,
  ordinal: string | undefined,
  nominal: Nominal,
): Term {
  const { naming, mood } = discourse;
  const { noun: name, adjectives } = nominal;
  const phrase = ["the", ordinal, ...adjectives, name].filter(Boolean).join(" ");
  const earlier = discourse.referents.filter((each) => each.noun === name && isBound(each.term));
  const chosen =
    ordinal === undefined
      ? undefined
      : /former|first/.test(ordinal)
        ? earlier[0]
        : earlier[ordinal === "second" ? 1 : earlier.length - 1];
  if (chosen ?? earlier.length === 1) return (chosen ?? earlier[0]!).term;
  if (earlier.length > 1)
    throw twoWays(
      `there are two that "${phrase}" could be`,
      span,
      `Say "the former ${name}" or "the latter ${name}".`,
    );
  const compound = [ordinal, ...adjectives, name].filter(Boolean).join("_");
  const numbered = adjectives.length === 0 && !naming.isKind(name) ? naming.numbered(name) : [];
  const before = naming.coined.length;
  const conditions = discourse.within({ mood: "supposed", isInAct: false }, () =>
    nominal.conditions(discourse, THAT_ONE),
  );
  const isDescription = naming.coined.splice(before).length === 0 && ordinal === undefined;
  const named = nominal.isPlain ? naming.known(compound) : undefined;
  const found = named
    ? [named]
    : numbered.length > 0
      ? numbered
      : isDescription
        ? naming.listener.identify(THAT_ONE, conditions)
        : [];
  if (found && found.length > 1)
    throw twoWays(
      `there are ${found.length} that "${phrase}" could be`,
      span,
      `Name the one that you mean, or say "${withArticle(phrase.slice(4))}".`,
    );
  if (found?.[0] !== undefined && !named) return discourse.mention(found[0], name);
  const isQualified = adjectives.length > 0 || !nominal.isPlain;
  if (!named && isQualified && isDescription && mood !== "asserted" && mood !== "supposed")
    return described(discourse, discourse.local, nominal, span);
  if (!named && (!nominal.isPlain || (isQualified && isDescription)) && found)
    throw new ProgramError(`I know of nothing that "${phrase}" could be`, {
      span,
      fix: 'Name it first, as in "A is a red block."',
    });
  const term = naming.individual(compound, phrase);
  if (!named)
    naming.presupposed.push(
      conditions[0] === undefined || name === "thing"
        ? structure("thing", term)
        : naming.literal({ style: "kind", words: [name] }, [term]),
    );
  return discourse.mention(term, name);
}

const THAT_ONE: Structure = bound("it");

function pronoun(discourse: Discourse, word: string, span: Span): Term {
  const { lexicon, listener } = discourse.naming;
  if (discourse.focus !== undefined && discourse.isInAct && /^its?$/.test(word))
    return discourse.focus;
  const all = discourse.referents
    .map(({ term }) => term)
    .filter((each) => each !== lexicon.self && each !== USER);
  const isPerson = (term: Term): boolean =>
    !isBound(term) && isProperName((term as Structure).functor.name);
  const fitting = all.filter((each) => isPerson(each) === !/^its?$/.test(word));
  const [only = listener.topic, other] =
    fitting.length > 0 ||
    (/^its?$/.test(word) &&
      all.every(isPerson) &&
      listener.topic !== undefined &&
      !isPerson(listener.topic))
      ? fitting
      : all;
  if (other !== undefined)
    throw twoWays(
      `there are two that "${word}" could be`,
      span,
      'Repeat the name, or say "the block", "the former block" or "the latter block".',
    );
  if (only === undefined)
    throw new ProgramError(`nothing has been spoken of that "${word}" could be`, {
      span,
      fix: "Name the thing.",
    });
  return discourse.mention(only);
}

export function proper(discourse: Discourse, parts: readonly Token[]): Term {
  const name = parts.map(({ word }) => word).join("_");
  const [{ spelling, isFirst }] = parts as [Token];
  const variable = discourse.referents.find(({ letter }) => letter === spelling);
  if (variable) return variable.term;
  // In a rule, these letters are variables unless they name something already.
  if (/^[XYZ]$/.test(spelling) && discourse.mood === "supposed" && !discourse.naming.known(name))
    return discourse.introduce(discourse.local, { letter: spelling });
  const isSpelt = /^\p{Lu}/u.test(spelling) && (!isFirst || !discourse.naming.known(name));
  return discourse.mention(
    discourse.naming.individual(
      name,
      isSpelt ? parts.map((each) => each.spelling).join(" ") : undefined,
    ),
  );
}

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
    sequence([HERE, words("it", "he", "she", "him", "her", "they", "them")], (span, word) =>
      single(
        (discourse) => pronoun(discourse, word, span),
        /^the/.test(word) ? "plural" : "singular",
      ),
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
        sequence([words("that", "which", "who"), predicate("singular")], (_, said) => said),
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
