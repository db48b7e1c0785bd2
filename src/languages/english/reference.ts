/* What a noun phrase refers to, given what has been said so far. */
import { isPersonNoun, isProperName, withArticle } from "../../explain/wording/morphology.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import { GROUP } from "../../logic/amounts.js";
import { bound, isAtomic, isBound, occurs, partsOf, substitute } from "../../logic/formula.js";
import { isStructure, Structure, structure, type Term } from "../../logic/term.js";
import { type Thing, type Nominal, type GrammaticalNumber } from "./constituents.js";
import { and, conjuncts, type Discourse, or, twoWays } from "./discourse.js";
import type { Box, Wanted } from "./meaning.js";
import { unitOf } from "./nominals.js";
import type { Token } from "./tokens.js";

export function described(
  discourse: Discourse,
  box: Box,
  nominal: Nominal | undefined,
  span: Span,
  isPlural = false,
): Term {
  if (nominal?.name)
    throw new ProgramError('"called" can follow only "a ..."', {
      span,
      fix: "Use the name alone.",
    });
  const { noun, isPerson } = nominal ?? {};
  const referent = discourse.introduce(box, { noun, isPerson, isPlural }, span);
  const mood = discourse.mood === "asked" ? "asked" : "supposed";
  const { isIntroducing } = discourse;
  discourse.isIntroducing ||=
    discourse.mood === "asserted" &&
    box === discourse.local &&
    box !== discourse.universal &&
    !discourse.isNegated;
  box.conditions.push(
    ...discourse.within({ local: box, mood, isInAct: false, isNegated: false }, () =>
      discourse.apart(() => nominal?.conditions(discourse, referent) ?? []),
    ),
  );
  discourse.isIntroducing = isIntroducing;
  return referent;
}

/** "a brother called Josh" is Josh, who is a brother. */
export function called(
  discourse: Discourse,
  nominal: Nominal,
  name: Thing,
  say: (referent: Term) => Term,
): Term {
  return name.bind(discourse, (referent) => {
    const conditions = discourse.apart(() => nominal.conditions(discourse, referent));
    if (discourse.isObjectOfAct || discourse.isNegated) return say(referent);
    return and([...conditions, say(referent)]);
  });
}

function unclearNegation(span: Span): ProgramError {
  return twoWays(
    '"not" may mean "none" or "not all"',
    span,
    'Say "not ... any", or "Some ... is not".',
  );
}

export function indefinite(
  span: Span,
  nominal: Nominal | undefined,
  number: GrammaticalNumber = "singular",
  determiner?: string,
): Thing {
  return {
    number,
    bind(discourse, say) {
      const { naming, mood } = discourse;
      if (nominal?.name) return called(discourse, nominal, nominal.name, say);
      if (
        determiner === "any" &&
        mood === "asserted" &&
        !discourse.isNegated &&
        discourse.local.variables.length === 0
      )
        return say(described(discourse, discourse.universal, nominal, span));
      if (determiner === "several" && mood === "asserted" && discourse.isNegated)
        throw unclearNegation(span);
      // An agent that has no such kind may have the word as a name: "a beer".
      const isName =
        nominal?.isPlain &&
        (nominal.adjectives.length === 0 || mood === "requested") &&
        nominal.noun !== "thing" &&
        !naming.isKind(nominal.noun) &&
        (mood === "requested" || (mood === "asked" && naming.known(nominal.noun)));
      if (isName) {
        const name = [...nominal.adjectives, nominal.noun].join("_");
        return say(discourse.mention(naming.individual(name, undefined)));
      }
      const thing = described(discourse, discourse.local, nominal, span);
      if (!/^an?$/.test(determiner ?? "")) return say(thing);
      noteKind(discourse, nominal!, thing);
      const conditions = discourse.local.conditions.filter((each) => occurs(thing, each));
      if (nominal!.isPlain)
        discourse.described = { noun: nominal!.noun, variable: thing, conditions };
      return say(thing);
    },
  };
}

/** In a question, "a latte" or "lattes" is about the kind, if the agent knows of none. */
function noteKind(discourse: Discourse, nominal: Nominal, variable: Term): void {
  const { mood, naming, isObjectOfAct } = discourse;
  if (mood !== "asked" || isObjectOfAct || !nominal.isPlain || !naming.isKind(nominal.noun)) return;
  if (hasMembers(discourse, nominal)) return;
  const conditions = discourse.apart(() => nominal.conditions(discourse, variable));
  discourse.kinds.push({ variable, conditions, group: new Structure(GROUP, [unitOf(nominal)]) });
}

export function universal(
  span: Span,
  nominal: Nominal | undefined,
  number: GrammaticalNumber,
  determiner?: string,
): Thing {
  const isBare = number === "plural" && determiner === undefined;
  const isDefinite = determiner?.endsWith("the");
  return {
    number,
    isRestricted: nominal?.restricted !== undefined,
    nominal: isBare ? nominal : undefined,
    bind(discourse, say) {
      const { mood, isNegated, naming } = discourse;
      // "Buy eggs" is not about each egg that the agent knows, if it knows of none.
      if (isBare && mood === "requested" && nominal!.isPlain && !hasMembers(discourse, nominal!)) {
        const spelling = unitOf(nominal!);
        return say(discourse.mention(naming.individual(spelling.replaceAll(" ", "_"), spelling)));
      }
      const group =
        number === "plural" && nominal?.isPlain
          ? new Structure(GROUP, [unitOf(nominal)])
          : undefined;
      // The group answers "What does Ann have?" better than one of its members would.
      if (isBare && discourse.isOfSome && mood === "asserted" && !isNegated)
        return and([
          indefinite(span, nominal, number).bind(discourse, say),
          ...(group ? [say(group)] : []),
        ]);
      const isObject = discourse.referents.length > 0 && !discourse.isObjectOfAct;
      // "Who feeds the cats?" asks who feeds any.
      const isSome = isBare || (determiner === "the" && discourse.wanted !== undefined);
      if (isSome && (mood === "supposed" || (mood === "asked" && discourse.referents.length > 0))) {
        return group && isObject && !isNegated && !discourse.wanted?.units
          ? or([
              discourse.measured((each) => {
                noteKind(discourse, nominal!, each);
                const such = discourse.apart(() => nominal!.conditions(discourse, each));
                return and([...such, say(each)]);
              }),
              say(group),
            ])
          : indefinite(span, nominal).bind(discourse, say);
      }
      // With no tomatoes known, "the tomatoes" brings some in.
      if (
        isDefinite &&
        group &&
        (mood === "asserted" || mood === "requested") &&
        !hasMembers(discourse, nominal!)
      ) {
        const these = new Structure(GROUP, [`the ${unitOf(nominal!)}`]);
        if (mood === "requested") return say(these);
        naming.presupposed.push(
          ...(discourse.apart(() => nominal!.conditions(discourse, these)) as Structure[]),
        );
      }
      if (mood === "supposed")
        throw new ProgramError("a condition cannot speak of every such thing", {
          span,
          fix: 'Say "a" or "something", as in "If a block is red then it is wooden."',
        });
      if (isNegated && !isBare) throw unclearNegation(span);
      const each = described(discourse, discourse.universal, nominal, span, number === "plural");
      if (isBare || determiner === "the") noteKind(discourse, nominal!, each);
      const said = isDefinite && mood === "asserted" ? discourse.ofMember(each, say) : say(each);
      // "Ann likes cats" answers "What does Ann like?" though no cat is known.
      const ofGroup =
        group && isBare && isObject && mood === "asserted" && !isNegated && !discourse.isInRule
          ? conjuncts(substitute(said, new Map([[each, group]])))
          : [];
      naming.entailed.push(
        ...ofGroup.filter(isAtomic).filter((part) => !partsOf(part).some(isBound)),
      );
      return said;
    },
  };
}

/** Whether the agent knows of any such thing. A text that is only being checked is taken to have none. */
export function hasMembers(discourse: Discourse, nominal: Nominal): boolean {
  const conditions = discourse.apart(() => nominal.conditions(discourse, THAT_ONE));
  return (discourse.naming.listener.identify(THAT_ONE, conditions) ?? []).length > 0;
}

export function none(span: Span, nominal: Nominal | undefined, number: GrammaticalNumber): Thing {
  return {
    number,
    isNegative: true,
    bind: (discourse, say) =>
      discourse.not(() => say(described(discourse, discourse.local, nominal, span))),
  };
}

/** The things that a question counts. */
export function counted(
  discourse: Discourse,
  span: Span,
  nominal: Nominal,
  limit?: Wanted["limit"],
): Term {
  const term = discourse.ask("how many", span, () =>
    described(discourse, discourse.local, nominal, span),
  );
  const units = [nominal, ...(nominal.restricted ? [nominal.restricted.head] : [])].map((each) => ({
    name: unitOf(each),
    conditions: discourse.apart(() => each.conditions(discourse, term)),
  }));
  discourse.wanted = { term, word: "how many", units, limit };
  return term;
}

export function definite(
  discourse: Discourse,
  span: Span,
  ordinal: string | undefined,
  nominal: Nominal,
): Term {
  const { naming, mood } = discourse;
  const { noun: name, adjectives } = nominal;
  if (nominal.name) return nominal.name.bind(discourse, (referent) => referent);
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
  const named = nominal.isPlain ? naming.known(compound) : undefined;
  if (named) return discourse.mention(naming.individual(compound, phrase), name);
  const numbered = adjectives.length === 0 && !naming.isKind(name) ? naming.numbered(name) : [];
  const before = naming.coined.length;
  const conditions = discourse.within({ mood: "supposed", isInAct: false }, () =>
    discourse.apart(() => nominal.conditions(discourse, THAT_ONE)),
  );
  const coined = naming.coined.splice(before);
  const isDescription = coined.length === 0 && ordinal === undefined;
  const found =
    numbered.length > 0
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
  if (found?.[0] !== undefined) {
    const [thing] = found;
    if (
      (isNamedPerson(thing) || isPersonNoun(name)) &&
      discourse.referents.some(({ term }) => isBound(term)) &&
      mood === "planned"
    )
      throw twoWays(
        `"${phrase}" may be one person, or whoever is concerned each time`,
        span,
        "Name the person, or make them an object of the act.",
      );
    return discourse.mention(thing, name);
  }
  const isQualified = adjectives.length > 0 || !nominal.isPlain;
  if (isQualified && isDescription && mood !== "asserted" && mood !== "supposed")
    return described(discourse, discourse.local, nominal, span);
  const isStated = conditions.every((each) =>
    partsOf(each).every((part) => part === THAT_ONE || !isBound(part)),
  );
  if (found && (!isStated || (!nominal.isPlain && mood !== "asserted")))
    throw new ProgramError(`I know of nothing that "${phrase}" could be`, {
      span,
      fix: 'Name it first, as in "A is a red block."',
    });
  const term = naming.individual(nominal.isPlain ? compound : naming.unused(compound), phrase);
  // A new thing is what it is called.
  naming.coined.push(...coined);
  const facts = conditions.map(
    (each) => substitute(each, new Map([[THAT_ONE, term]])) as Structure,
  );
  naming.presupposed.push(...(facts.length > 0 ? facts : [structure("thing", term)]));
  return discourse.mention(term, name);
}

export const TITLE = /^(mrs?|ms|miss|dr|prof)$/;
const THAT_ONE: Structure = bound("it");

export function proper(discourse: Discourse, parts: readonly Token[], article = ""): Term {
  const name = parts.map(({ word }) => word).join("_");
  const [{ spelling, isFirst }] = parts as [Token];
  const variable = discourse.referents.find(({ letter }) => letter === spelling);
  if (variable) return variable.term;
  // In a rule, these letters are variables unless they name something already.
  if (/^[XYZ]$/.test(spelling) && discourse.mood === "supposed" && !discourse.naming.known(name))
    return discourse.introduce(discourse.local, { letter: spelling });
  const [person, another] =
    parts.length === 1 && !discourse.naming.known(name) ? discourse.naming.forenamed(name) : [];
  if (person && !another) return discourse.mention(person);
  const isSpelt = /^\p{Lu}/u.test(spelling) && (!isFirst || !discourse.naming.known(name));
  const term = discourse.naming.individual(
    name,
    isSpelt ? article + parts.map((each) => each.spelling).join(" ") : undefined,
  );
  const isStuff =
    /^\p{Ll}{2,}$/u.test(spelling) && discourse.referents.length > 0 && !discourse.isObjectOfAct;
  // In "The claim needs approval", only the claim could be "it".
  return isStuff && !isProperName(name) ? term : discourse.mention(term);
}

/** "order o1" is `o1`, and "room 5" is `room5`. Either is of that kind. */
export function labelled(discourse: Discourse, noun: string, label: Token): Term {
  const { naming } = discourse;
  const isNumber = label.kind === "number";
  const name = isNumber ? noun + label.word : label.word;
  const isNew = !naming.known(name);
  const term = isNumber
    ? discourse.mention(naming.individual(name, `${noun} ${label.word}`), noun)
    : proper(discourse, [label]);
  if (isNew && !isBound(term))
    naming.presupposed.push(naming.literal({ style: "kind", words: [noun] }, [term]));
  return term;
}

/** Whether it has a person's name, or a title. */
export function isNamedPerson(term: Term): boolean {
  if (!isStructure(term) || isBound(term)) return false;
  const [first] = term.functor.name.split("_") as [string];
  return (isProperName(first) || TITLE.test(first)) && !term.functor.name.includes("_of_");
}
