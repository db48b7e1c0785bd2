/* The answer to a question that has a word to which none of the agent's predicates answers. */
import type { Agent } from "../../agent/agent.js";
import type { Coinage, Lexicon } from "../../explain/wording/lexicon.js";
import { baseOf, PREPOSITIONS, singularOf } from "../../explain/wording/morphology.js";
import { type Phrasing, wordsIn } from "../../explain/wording/phrasing.js";
import { listed } from "../../explain/wording/utterance.js";
import { Wording } from "../../explain/wording/wording.js";
import { nearest } from "../../kernel/diagnostic.js";
import { isAtomic, isBound, partsOf } from "../../logic/formula.js";
import { isNegative } from "../../logic/literal.js";
import {
  equal,
  type Functor,
  hasFunctor,
  isStructure,
  Structure,
  type Term,
  variable,
} from "../../logic/term.js";
import { attitudeOf } from "../../reasoning/introspection.js";
import type { Question } from "./meaning.js";
import type { Answer } from "./replies.js";
import { isActVerb } from "./vocabulary.js";

/**
 * That nothing was found for such a word shows nothing, even where the agent would know if it were so. The answer
 * stands only if it is a yes that owes nothing to the word's absence.
 */
export function allowingForWords(
  answer: Answer,
  coined: readonly Coinage[],
  question: Question,
  agent: Agent,
): Answer {
  const { universal, conditions, formula, wanted } = question;
  const parts = [...universal.conditions, ...conditions, formula].flatMap(partsOf);
  const useOf = (head: Functor): Structure | undefined =>
    parts.find((each): each is Structure => hasFunctor(each, head));
  // It needs no predicate to say what it knows, and "where" stands for prepositions that nobody has said.
  const isExcused = (use: Structure | undefined): boolean =>
    use !== undefined &&
    (attitudeOf(use) !== undefined ||
      (wanted?.word === "where" && use.args.at(-1) === wanted.term));
  const unknown = coined.filter(([role, head]) => role === "predicate" && !isExcused(useOf(head)));
  const { truth, subject } = answer;
  if (unknown.length === 0 || (truth === "true" && isFounded(subject, unknown))) return answer;
  const wording = Wording.of(agent);
  const known = wordsOf(wording.voice.lexicon);
  const words = [...new Set(unknown.map(([, , phrasing]) => wordOf(phrasing)))];
  const strange = words.filter(
    (each) => !known.has(each) && !isActVerb(each, wording.voice.lexicon),
  );
  const lacking = strange.length > 0 ? strange : words;
  const near =
    unknown.map(([, head]) => relating(useOf(head), agent)).find(Boolean) ??
    lacking.map((each) => resembling(each, known)).find(Boolean);
  const quoted = listed(lacking.map((each) => `"${each}"`));
  const line =
    `I don't know the word${lacking.length > 1 ? "s" : ""} ${quoted}${strange.length > 0 ? "" : " in that use"}.` +
    (near ? ` The nearest that I have is "${wording.clause(near)}".` : "");
  return { truth: "unknown", subject, lines: [line] };
}

function isFounded(subject: Term, unknown: readonly Coinage[]): boolean {
  const isUnknown = (term: Term): boolean => unknown.some(([, head]) => hasFunctor(term, head));
  return (
    (isStructure(subject) && isAtomic(subject) && !isNegative(subject)) ||
    !partsOf(subject).some(isUnknown)
  );
}

/** The word that carries a phrase: "mother" in "the mother of", "pay" in "have to pay", and "in" only if it stands alone. */
function wordOf({ words }: Phrasing): string {
  const own = words.join(" ").replace(/^(have|going) to (be )?(?=.)/, "");
  return (
    own.split(" ").find((each) => !PREPOSITIONS.has(each) && !/^(an?|the|more|less)$/.test(each)) ??
    own
  );
}

/** The predicates, by each word of their names and readings. A name of one word comes before a longer one. */
function wordsOf(lexicon: Lexicon): Map<string, Functor> {
  const known = new Map<string, Functor>();
  const phrases = [
    ...(lexicon.glossary?.readings ?? []).flatMap(({ role, functor, parts }) =>
      role === "predicate"
        ? { functor, words: parts.filter((each) => typeof each === "string") }
        : [],
    ),
    ...lexicon.all("predicate").map(({ functor, phrasing }) => ({
      functor,
      words: [...wordsIn(functor.name), ...(phrasing?.words ?? [])],
    })),
  ];
  for (const { functor, words } of phrases)
    for (const word of words)
      if (
        !/^(is|am|are|an?|the|there|it|I)$/.test(word) &&
        (!known.has(word) || functor.name === word)
      )
        known.set(word, functor);
  return known;
}

/** A predicate with another form of the word, or else with a word that is spelt much like it. */
function resembling(word: string, known: ReadonlyMap<string, Functor>): Structure | undefined {
  const stems = [
    word,
    baseOf(word, "gerund"),
    baseOf(word, "participle"),
    singularOf(word),
    word.replace(/y$/, ""),
    `${word}s`,
  ];
  const found =
    stems.find((each) => each !== undefined && known.has(each)) ?? nearest(word, known.keys());
  const head = found === undefined ? undefined : known.get(found)!;
  return (
    head &&
    (head.atom ??
      new Structure(
        head,
        Array.from({ length: head.arity }, (_, at) => variable("_", at)),
      ))
  );
}

/** A belief about just the things that the question relates. */
function relating(asked: Structure | undefined, { beliefs }: Agent): Structure | undefined {
  if (!asked || asked.args.length < 2 || asked.args.some(isBound)) return undefined;
  const { args } = asked;
  return args
    .flatMap((each) => beliefs.about(each))
    .map(({ literal }) => literal)
    .find(
      (each) =>
        isAtomic(each) &&
        each.args.length === args.length &&
        args.every((one) => each.args.some((other) => equal(one, other))),
    );
}
