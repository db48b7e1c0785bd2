/* What a noun phrase refers to, given what has been said so far. */
import { USER } from "../../explain/wording/lexicon.js";
import { isProperName, withArticle } from "../../explain/wording/morphology.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import { bound, isBound } from "../../logic/formula.js";
import { type Structure, structure, type Term } from "../../logic/term.js";
import { type Thing, type Nominal, type GrammaticalNumber } from "./constituents.js";
import { type Box, type Discourse, twoWays } from "./discourse.js";
import type { Token } from "./tokens.js";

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

export function indefinite(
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

export function universal(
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

export function none(span: Span, nominal: Nominal | undefined, number: GrammaticalNumber): Thing {
  return {
    number,
    bind: (discourse, say) =>
      discourse.not(() => say(described(discourse, discourse.local, nominal, span))),
  };
}

export function wanted(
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

export function definite(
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

export function pronoun(discourse: Discourse, word: string, span: Span, excluded?: Term): Term {
  const { lexicon, listener } = discourse.naming;
  const topic = listener.topic === excluded ? undefined : listener.topic;
  if (discourse.focus !== undefined && discourse.isInAct && /^its?$/.test(word))
    return discourse.focus;
  const all = discourse.referents
    .map(({ term }) => term)
    .filter((each) => each !== lexicon.self && each !== USER && each !== excluded);
  const isPerson = (term: Term): boolean =>
    !isBound(term) && isProperName((term as Structure).functor.name);
  const fitting = all.filter((each) => isPerson(each) === !/^its?$/.test(word));
  const [only = topic, other] =
    fitting.length > 0 ||
    (/^its?$/.test(word) && all.every(isPerson) && topic !== undefined && !isPerson(topic))
      ? fitting
      : all;
  if (other !== undefined)
    throw twoWays(
      `there are two that "${word}" could be`,
      span,
      'Repeat the name, or say "the block", "the former block" or "the latter block".',
    );
  if (only === undefined)
    throw new ProgramError(`no one thing has just been spoken of that "${word}" could be`, {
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
