/* What "it", "he", "she" and "they" refer to. */
import { POSSESSION, USER } from "../../explain/wording/lexicon.js";
import { isPersonNoun, pronounOf } from "../../explain/wording/morphology.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import { boundBy, EXISTS, isBound, substitute } from "../../logic/formula.js";
import { atom, hasFunctor, type Structure, type Term } from "../../logic/term.js";
import { conjuncts, type Discourse, twoWays } from "./discourse.js";
import { isNamedPerson } from "./reference.js";

/** What follows an "it" that stands for nothing, in a tense that the grammar lacks for the weather. */
const FORECAST = /^\S* ((is|was|will|did|has|not|going|to|been) )*(rain|snow)(ed|ing)?\b/;

/** `excluded` is the subject of the clause whose object the pronoun is. */
export function pronoun(discourse: Discourse, word: string, span: Span, excluded?: Term): Term {
  const isIt = /^its?$/.test(word);
  const { focus, isInAct } = discourse;
  if (word === "it" && FORECAST.test(span.source.text.slice(span.end, span.end + 30)))
    throw new ProgramError("I can be told only what the weather is now", {
      span,
      fix: 'For example: "It is raining."',
    });
  // After "close its window", "its heater" is not the window's.
  const isPart =
    focus !== undefined &&
    (hasFunctor(focus, POSSESSION) || discourse.local.variables.includes(focus));
  if (focus !== undefined && isInAct && isIt && !(word === "its" && isPart)) return focus;
  const { it, referents } = discourse;
  if (word === "its" && it !== excluded && referents.some(({ term }) => term === it)) return it!;
  const isTheme = discourse.mood !== "asked" && discourse.mood !== "requested";
  const [only, other] =
    (isTheme ? themeOf(discourse, isIt, excluded) : undefined) ??
    candidates(discourse, word, excluded);
  if (isIt && other === undefined && only !== undefined && isBound(only)) discourse.it = only;
  const isOneOfList = only !== undefined && only === discourse.member && !word.startsWith("the");
  if (other !== undefined || isOneOfList)
    throw twoWays(
      `there are two that "${word}" could be`,
      span,
      'Repeat the name, or say "the block", "the former block" or "the latter block".',
    );
  return discourse.mention(
    only ?? (isIt ? introduced(discourse) : undefined) ?? nothingFor(word, span),
  );
}

function nothingFor(word: string, span: Span): never {
  throw new ProgramError(`no one thing has just been spoken of that "${word}" could be`, {
    span,
    fix: "Name the thing.",
  });
}

/** Outside a rule, "they" are those whom this sentence, or else the last, has joined with "and". */
export function pluralPronoun(
  discourse: Discourse,
  word: string,
  span: Span,
  excluded?: Term,
): Term[] {
  const { referents, naming } = discourse;
  const isInRule = referents.some(({ term }) => isBound(term));
  const several = isInRule ? undefined : (discourse.several ?? naming.listener.previous?.several);
  // After "Ann has 3 cats", "they" are not Ann.
  if (!several && referents.length === 0 && naming.listener.previous?.counted)
    nothingFor(word, span);
  if (!several || several.includes(excluded!)) return [pronoun(discourse, word, span, excluded)];
  discourse.several = several;
  return several.map((each) => discourse.mention(each));
}

/** What the last sentence brought in, as "Ann owns a car" does. */
function introduced({ naming: { listener } }: Discourse): Term | undefined {
  const { meaning, described } = listener.previous ?? {};
  const [formula, other] = meaning?.kind === "statement" ? meaning.formulas : [];
  if (!described || other || !hasFunctor(formula, EXISTS) || boundBy(formula).length > 1)
    return undefined;
  const found = listener.identify(described.variable, conjuncts(formula.args[1]!));
  // A text that is only being checked has no things yet.
  return found ? (found.length === 1 ? found[0] : undefined) : atom(described.noun);
}

/** "One" is a thing of the kind that was last described. */
export function anotherSuch(discourse: Discourse, span: Span): Term {
  const { noun, variable, conditions } =
    discourse.described ?? discourse.naming.listener.previous?.described ?? nothingFor("one", span);
  const thing = discourse.introduce(discourse.local, { noun }, span);
  const own = conditions.map((each) => substitute(each, new Map([[variable, thing]])));
  discourse.local.conditions.push(...own);
  discourse.described = { noun, variable: thing, conditions: own };
  return thing;
}

/** The thing that a rule is about is the one that it begins with. Where it has several variables, a person tells them apart. */
function themeOf(
  { referents }: Discourse,
  isIt: boolean,
  excluded: Term | undefined,
): Term[] | undefined {
  const [first] = referents;
  if (!first || !isBound(first.term)) return undefined;
  const variables = referents.filter(({ term }) => isBound(term) && term !== excluded);
  if (isIt && variables.every(({ isPlural }) => isPlural)) return undefined;
  const isPerson = ({ isPerson, noun = "" }: (typeof referents)[number]): boolean =>
    isPerson === true || isPersonNoun(noun);
  const fitting = variables.filter((each) => isPerson(each) !== isIt);
  if (fitting.length === 1) return [fitting[0]!.term];
  const isAlone = variables.length === 1 && !(isIt && isPerson(first) && referents.length > 1);
  return first.term !== excluded && (isAlone || !isIt) ? [first.term] : undefined;
}

/** Those of this sentence; or else the last one's topic; or else, for "he" and "she", those last named who could be. */
function candidates(
  { referents, naming, mood }: Discourse,
  word: string,
  excluded: Term | undefined,
): Term[] {
  const { lexicon, listener } = naming;
  const isIt = /^its?$/.test(word);
  const gender = /^(he|him|his)$/.test(word) ? "he" : /^(she|her)$/.test(word) ? "she" : undefined;
  const agrees = (term: Term): boolean =>
    term !== excluded &&
    (gender === undefined ||
      !isNamedPerson(term) ||
      (pronounOf((term as Structure).functor.name.split("_")[0]!) ?? gender) === gender);
  const all = referents
    .filter(({ isPlural }) => !(isIt && isPlural))
    .filter(
      ({ term, noun = "person" }) =>
        gender === undefined ||
        !isBound(term) ||
        noun === "thing" ||
        isPersonNoun(noun) ||
        mood !== "asked",
    )
    .map(({ term }) => term)
    .filter((each) => each !== lexicon.self && each !== USER && agrees(each));
  const fitting = all.filter((each) => isNamedPerson(each) !== isIt);
  if (fitting.length > 0) return fitting;
  // A subject whose name the dictionary lacks is still nearer than anyone in an earlier sentence.
  const [subject] = referents;
  if (gender && subject && subject.noun === undefined && all.includes(subject.term))
    return [subject.term];
  const topic = listener.topic !== undefined && agrees(listener.topic) ? [listener.topic] : [];
  if (isIt && all.every(isNamedPerson) && topic.some((each) => !isNamedPerson(each))) return topic;
  const people = gender
    ? listener.people?.map((each) => each.filter(agrees)).find((each) => each.length > 0)
    : undefined;
  const isSure = (term: Term): boolean =>
    pronounOf((term as Structure).functor.name.split("_")[0]!) === gender;
  if (people?.some(isSure)) return people.filter(isSure);
  // A name that the dictionary lacks may be a person's or not, so one who was named earlier may be meant.
  if (people)
    return [
      ...people,
      ...(people.some(isNamedPerson) ? [] : listener.people!.flat().filter(isSure)),
    ];
  if (all.length > 0) return all;
  return isIt || gender ? topic : topic.filter(isNamedPerson);
}
