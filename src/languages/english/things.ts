/* Noun phrases. Each is given what is said of its referent, since "every block" and "A and B" say it more than once. */
import { USER } from "../../explain/wording/lexicon.js";
import { isProperName } from "../../explain/wording/morphology.js";
import type { Span } from "../../kernel/source.js";
import { isBound } from "../../logic/formula.js";
import { type Structure, type Term } from "../../logic/term.js";
import { type GrammaticalNumber, type Nominal, RELATIVE, type Thing } from "./constituents.js";
import { type Discourse } from "./discourse.js";
import { HEAD, NOMINAL, pronominal, suchThat } from "./nominals.js";
import { formulaIn } from "./notation.js";
import {
  before,
  either,
  HERE,
  optional,
  priced,
  remembered,
  repeated,
  type Rule,
  sequence,
  token,
  withTokens,
  words,
} from "./parsing.js";
import { allPossessed, belonging, possessed } from "./possession.js";
import { anotherSuch, pluralPronoun, pronoun } from "./pronouns.js";
import { quantified, QUANTITY } from "./quantities.js";
import {
  counted,
  definite,
  described,
  indefinite,
  labelled,
  none,
  proper,
  TITLE,
  universal,
} from "./reference.js";
import { MOMENT } from "./times.js";
import type { Token } from "./tokens.js";
import { COST, isOpen, isOpenWord, knownAs, NAME, NOUN } from "./vocabulary.js";

export const single = (
  refer: (discourse: Discourse) => Term,
  number: GrammaticalNumber = "singular",
): Thing => ({ number, bind: (discourse, say) => say(refer(discourse)) });
const withNumber = <Value>(make: (number: GrammaticalNumber) => Rule<Value>): Rule<Value> =>
  either(make("singular"), make("plural"));

const isCapitalised = (each: Token): boolean =>
  isOpen(each) && /^\p{Lu}\p{Ll}/u.test(each.spelling);
const CAPITALISED = token(
  "",
  (each) => !each.isFirst && isCapitalised(each) && [each, COST.likely],
  isOpenWord,
);
const FORENAME = token(
  "",
  (each) => {
    const isName = !each.isFirst || isProperName(each.word) || TITLE.test(each.word);
    return isCapitalised(each) && [each, isName ? COST.likely : COST.unlikely];
  },
  isOpenWord,
);
export const LABEL = token(
  "",
  (each) =>
    (each.kind === "number" ||
      (each.kind === "word" && /^(\d*\p{Lu}|\p{L}{1,3}-?\d+)$/u.test(each.spelling))) &&
    each.word !== "i" && [each, 0],
);

const isPluralName = ({ word }: Token): number => (word.endsWith("s") ? -COST.likely : Infinity);

export const NAMED: Rule<Thing> = remembered(() => {
  const surnamed = sequence([FORENAME, CAPITALISED, optional(CAPITALISED)], (...parts) =>
    parts.filter((each) => each !== undefined),
  );
  // A noun that the agent does not know for a kind may be a verb, as in "Order o1".
  const kind = priced(NOUN.singular, (word, lexicon) =>
    knownAs(lexicon, word, "kind")
      ? COST.likely
      : word.endsWith("ed") && word.length > 4
        ? Infinity
        : COST.possible,
  );
  return either(
    sequence([NAME], (name) => single((discourse) => proper(discourse, [name]))),
    sequence([surnamed], (parts) => single((discourse) => proper(discourse, parts))),
    sequence([words("the"), surnamed], (_, parts) =>
      single((discourse) => proper(discourse, parts, "the ")),
    ),
    // "the Scouts"
    sequence([words("the"), priced(CAPITALISED, isPluralName)], (_, name) =>
      single((discourse) => proper(discourse, [name], "the "), "plural"),
    ),
    sequence([kind, LABEL], (noun, label) =>
      single((discourse) => labelled(discourse, noun, label)),
    ),
    // "free delivery", which has no article.
    sequence(
      [
        priced(withTokens(HEAD.singular), ([{ adjectives, isPlain }, tokens]) =>
          isPlain &&
          adjectives.length > 0 &&
          tokens.every(
            ({ word, spelling, isFirst }) => (isFirst || word === spelling) && !/\d/.test(word),
          )
            ? 3.5
            : Infinity,
        ),
      ],
      ([{ adjectives, noun }]) => {
        const parts = [...adjectives, noun];
        return single((discourse) =>
          discourse.mention(discourse.naming.individual(parts.join("_"), parts.join(" ")), noun),
        );
      },
    ),
  );
});

const LITERAL = token<Thing>(
  "",
  (each) => {
    if (each.kind === "string") return [single(() => each.word.slice(1, -1)), 0];
    return (
      each.kind === "formula" && [single((discourse) => formulaIn(each, discourse, "term")), 0]
    );
  },
  (word) => /["“‘(]/.test(word),
);

function anaphor(span: Span, word: string): Thing {
  const apartFrom = (subject?: Term): Thing =>
    /^the[ym]$/.test(word)
      ? {
          number: "plural",
          bind: (discourse, say) =>
            discourse.join(
              pluralPronoun(discourse, word, span, subject).map((each, _, all) =>
                all.length > 1 ? discourse.ofMember(each, say) : say(each),
              ),
            ),
        }
      : single((discourse) => pronoun(discourse, word, span, subject));
  return { ...apartFrom(), apartFrom };
}

const PRONOUN: Rule<Thing> = remembered(() =>
  either<Thing>(
    sequence([words("you", "yourself")], () =>
      single(({ naming }) => naming.lexicon.self, "plural"),
    ),
    sequence([words("i", "me", "we", "us")], () => single(() => USER, "plural")),
    sequence([HERE, words("it", "he", "she", "him", "her", "they", "them")], anaphor),
    sequence([words("both of", "all of"), HERE, words("them")], (_, span, word) =>
      anaphor(span, word),
    ),
    sequence([HERE, words("that one")], (span) => anaphor(span, "it")),
    priced(
      sequence([HERE, words("one", "another")], (span): Thing => ({
        number: "singular",
        bind: (discourse, say) => say(anotherSuch(discourse, span)),
      })),
      () => COST.unlikely,
    ),
  ),
);

export const DETERMINED: Rule<Thing> = remembered(() =>
  either<Thing>(
    sequence(
      [HERE, words("a", "an", "another", "any", "some"), NOMINAL.singular],
      (span, word, nominal) => ({
        ...indefinite(span, nominal, "singular", word),
        isIndefinite: word !== "some",
        isAny: word === "any",
        isRestricted: nominal.restricted !== undefined,
        nominal,
      }),
    ),
    sequence(
      [HERE, words("some", "any", "any of the", "some of the", "a few", "several"), NOMINAL.plural],
      (span, word, nominal) =>
        indefinite(span, nominal, "plural", word.startsWith("any") ? undefined : "several"),
    ),
    sequence(
      [HERE, pronominal("something", "someone", "somebody", "anything", "anyone", "anybody")],
      (span, [word, nominal]) => ({
        ...indefinite(span, nominal, "singular", word.startsWith("any") ? "any" : "some"),
        isIndefinite: word.startsWith("any"),
        isAny: true,
      }),
    ),
    sequence(
      [
        HERE,
        words("the", "this"),
        optional(words("former", "latter", "first", "second", "other")),
        // What follows the noun goes with the verb, if it can.
        priced(NOMINAL.singular, ({ restricted }) => (restricted ? COST.likely / 2 : 0)),
      ],
      (span, _, ordinal, nominal) =>
        single((discourse) => definite(discourse, span, ordinal, nominal)),
    ),
    sequence([HERE, words("whoever", "whatever"), RELATIVE.singular], (span, word, said) => ({
      ...indefinite(span, suchThat(word === "whoever", said), "singular", "any"),
      isIndefinite: true,
      isAny: true,
    })),
    sequence(
      [
        HERE,
        words("every", "each"),
        priced(NOMINAL.singular, ({ noun }) => (/day$/.test(noun) ? COST.unlikely : 0)),
      ],
      (span, _, nominal) => universal(span, nominal, "singular"),
    ),
    sequence([HERE, pronominal("everything", "everyone", "everybody")], (span, [, nominal]) =>
      universal(span, nominal, "singular"),
    ),
    sequence(
      [
        HERE,
        optional(words("all", "all the", "all of the", "the")),
        priced(NOMINAL.plural, ({ restricted }) =>
          restricted?.by.isLocation ? COST.likely / 8 : 0,
        ),
      ],
      (span, all, nominal) => universal(span, nominal, "plural", all),
    ),
    sequence(
      [
        HERE,
        words("no", "none of the"),
        before(({ word }) => word !== "longer"),
        withNumber((number) => sequence([NOMINAL[number]], (nominal) => ({ nominal, number }))),
      ],
      (span, _, __, { nominal, number }) => none(span, nominal, number),
    ),
    sequence([HERE, pronominal("nothing", "nobody", "no one")], (span, [, nominal]) =>
      none(span, nominal, "singular"),
    ),
  ),
);

const INTERROGATIVE: Rule<Thing> = remembered(() =>
  either<Thing>(
    withNumber((number) =>
      sequence([words("what", "which"), HERE, NOMINAL[number]], (word, span, nominal) =>
        single(
          (discourse) =>
            discourse.ask(word, span, () => described(discourse, discourse.local, nominal, span)),
          number,
        ),
      ),
    ),
    sequence([words("how many"), HERE, NOMINAL.plural], (_, span, nominal) =>
      single((discourse) => counted(discourse, span, nominal), "plural"),
    ),
    sequence(
      [HERE, words("what", "who", "whom", "how much", "how long", "how far")],
      (span, word) =>
        single((discourse) =>
          discourse.ask(word, span, () => described(discourse, discourse.local, undefined, span)),
        ),
    ),
  ),
);

/** One that has no owner. */
const PLAIN_THING: Rule<Thing> = remembered(() =>
  either<Thing>(
    NAMED,
    LITERAL,
    PRONOUN,
    DETERMINED,
    INTERROGATIVE,
    // A bare "one" stands for something that was said before.
    sequence(
      [
        priced(withTokens(QUANTITY), ([, tokens]) =>
          tokens.length === 1 && tokens[0]!.word === "one" ? Infinity : 0,
        ),
      ],
      ([quantity]) => quantified(quantity),
    ),
    sequence([MOMENT], (time) => single((discourse) => time.refer(discourse))),
  ),
);

/** "its", "your", "Ann's" or "Ann's mother's". */
export const OWNER: Rule<Thing> = remembered(() => {
  const first = either<Thing>(
    sequence([HERE, words("its", "his", "her", "their")], anaphor),
    sequence([words("your", "my", "our")], (word) =>
      single(({ naming }) => (word === "your" ? naming.lexicon.self : USER)),
    ),
    sequence([HERE, words("whose")], (span, word) =>
      single((discourse) =>
        discourse.ask(word, span, () => described(discourse, discourse.local, undefined, span)),
      ),
    ),
    sequence([PLAIN_THING, words("'s")], (thing) => thing),
  );
  const further = sequence([HERE, HEAD.singular, words("'s")], (span, nominal) => ({
    span,
    nominal,
  }));
  return sequence([first, repeated(further)], (owner, rest) => rest.reduce(ownedBy, owner));
});

/** An owner with no noun after it. */
export const POSSESSOR: Rule<Thing> = remembered(() =>
  either(
    sequence([words("mine", "ours", "yours")], (word) =>
      single(({ naming }) => (word === "yours" ? naming.lexicon.self : USER)),
    ),
    sequence([NAMED, words("'s")], (thing) => thing),
  ),
);

function ownedBy(owner: Thing, { span, nominal }: Owned): Thing {
  return {
    number: "singular",
    isIndefinite: owner.isIndefinite ?? false,
    bind: (discourse, say) =>
      owner.bind(discourse, (each) => say(possessed(discourse, span, nominal, each))),
  };
}

interface Owned {
  readonly span: Span;
  readonly nominal: Nominal;
}

/** One that is not a list. "The age of Ann is 30" is an attribute's value before it is a claim about a thing. */
export const SIMPLE_THING: Rule<Thing> = remembered(() =>
  either<Thing>(
    PLAIN_THING,
    priced(
      sequence([OWNER, HERE, HEAD.plural], (owner, span, nominal): Thing => ({
        number: "plural",
        bind: (discourse, say) =>
          owner.bind(discourse, (each) => say(allPossessed(discourse, span, nominal, each))),
      })),
      () => 2.75,
    ),
    sequence(
      [words("any of", "some of", "one of"), OWNER, HERE, HEAD.plural],
      (word, owner, span, nominal): Thing => ({
        number: word === "one of" ? "singular" : "plural",
        bind: (discourse, say) =>
          owner.bind(discourse, (each) =>
            say(
              described(
                discourse,
                discourse.local,
                {
                  ...nominal,
                  conditions: (_, thing) => belonging(discourse, nominal, each, thing, true),
                },
                span,
              ),
            ),
          ),
      }),
    ),
    // "my friend Noor"
    sequence([OWNER, HEAD.singular, CAPITALISED], (owner, nominal, name): Thing => ({
      number: "singular",
      bind: (discourse, say) =>
        owner.bind(discourse, (each) => {
          const person = proper(discourse, [name]);
          const facts = discourse.apart(() => belonging(discourse, nominal, each, person));
          if (!isBound(each)) discourse.naming.presupposed.push(...(facts as Structure[]));
          return say(person);
        }),
    })),
    priced(
      either(
        sequence([OWNER, HERE, HEAD.singular], (owner, span, nominal) =>
          ownedBy(owner, { span, nominal }),
        ),
        sequence(
          [words("the"), HERE, HEAD.singular, words("of"), SIMPLE_THING],
          (_, span, nominal, __, owner) => ownedBy(owner, { span, nominal }),
        ),
      ),
      () => 2.75,
    ),
  ),
);

/** Binds each in turn. */
export function bindAll(
  things: readonly Thing[],
  discourse: Discourse,
  say: (referents: Term[]) => Term,
  bound: Term[] = [],
): Term {
  const given = things[bound.length];
  // An act's pronoun is never the object before it.
  const next =
    (bound.length > 0 && discourse.isObjectOfAct && given?.apartFrom?.(bound.at(-1)!)) || given;
  return next
    ? next.bind(discourse, (referent) => bindAll(things, discourse, say, [...bound, referent]))
    : say(bound);
}
