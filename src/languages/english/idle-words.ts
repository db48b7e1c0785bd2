/* Words that change nothing which the agent could keep: "already", "by the way", an opening "OK,". */
import type { Lexicon } from "../../explain/wording/lexicon.js";
import type { Token } from "./tokens.js";

/** What may open a sentence and is no part of it. */
const ASIDE =
  "((well|so|now|hi|hello|thanks|thank you|also|sorry|right|great|no|yes|by the way|i got that wrong|i was wrong|my mistake|i made a mistake|whatever happens|from now on|i beg your pardon|correction|update|note|remember) [,:] " +
  "|(ok|okay|oh|yeah|oops) (, )?(?!(is|are|has|was) )(?!$))";

/** Each matches a sentence's words with a space before and after each, where a number is "0". */
const IDLE = new RegExp(
  [
    "(?<= )(still|yet|already|(?<!not )just|now|currently|also|really|ever|actually) ",
    `(?<=^ (${ASIDE})*)${ASIDE}`,
    `(?<=^ (${ASIDE})*)(and(?! ([^ ]+ ){1,2}$)|but|then|so(?! (is|are|was|were|does|do|did|has|have|can) ([^ ]+ ){1,2}$)) `,
    "(?<= )(, )?(too|as well|by the way|though|then) (?=$|(, )?please $)",
    "(?<=\\S )(?<! (is|are|am|was|were|not) )(?<!^ (is|are|am|was|were) (the )?\\S+ )here (?!(is|'s) )",
    "(, )?(sadly|obviously|unfortunately|luckily|altogether|of course) (, )?",
    "(?<=\\S (has|have|with) (\\S+ )+)in (it|them) ",
    "(?<=^ (please|can|could|would|will) .*)for me (?=$|(, )?please $)",
    "(?<= (0|one|two|three|four|five|six|seven|eight|nine|ten) (\\S+ ){0,2})each $",
    "(?<= (was|were) )last (?=\\S+(ed|en) )",
    "(?<=\\S )(?<! (you|not|never|,|then|please|first|to|must|should|will|agent|you are) )always ",
    "(?<= (not|never) .*)(, )?(anymore|any more|either) $",
    "(?<= )(at the moment|at present|so far|right now|in fact) ",
    "(?<=\\S (are|were) |\\S have (?=\\S+ \\S+(ed|id|en) ))(both|all) (?!the |of )(?!(\\S+ )+and )",
    "(?<= )right (?=(next|now|behind|above|below|beside) )",
    // "We have three eggs left", and not "Ann has left".
    "(?<=\\S (have|has|got) (?!not |never )(\\S+ )+| there (\\S+ )+|^ how many .* have )left $",
    // "Ben only owes 3", and not "You may only pay 3".
    "(?<=\\S )(?<! (you|may|can|must|should|please|to) )only (?=([a-z]+(s|ed)|got) (0|one|two|three|four|five) )",
  ].join("|"),
  "g",
);
const CUE =
  /^(still|yet|already|just|now|currently|also|really|ever|actually|ok|okay|well|so|hi|hello|thanks|sorry|oh|way|but|too|anymore|more|either|right|left|only|moment|far|both|all|though|here|each|last|always|present|fact|yeah|oops|wrong|mistake|happens|pardon|:|sadly|obviously|unfortunately|luckily|altogether|course)$/;

/** A word stays if the agent has a use for it. */
export function withoutIdleWords(tokens: readonly Token[], lexicon: Lexicon): readonly Token[] {
  const isFramed =
    /^(and|then|great|no|yes|thank|note|remember)$/.test(tokens[0]!.word) ||
    tokens.at(-1)!.word === "then";
  const isCue = ({ word }: Token, at: number): boolean =>
    CUE.test(word) ||
    (/^(in|for)$/.test(word) && /^(it|them|me)$/.test(tokens[at + 1]?.word ?? ""));
  if (!isFramed && !tokens.some(isCue)) return tokens;
  const words = tokens.map(({ word, kind }) => (kind === "word" || kind === "mark" ? word : "0"));
  const text = ` ${words.join(" ")} `;
  const idle = new Set<number>();
  for (const { 0: found, index } of text.matchAll(IDLE)) {
    const first = text.slice(0, index).split(" ").length - 2;
    const phrase = found.trim();
    if (lexicon.named("predicate", phrase).length > 0 || lexicon.individuals.has(phrase)) continue;
    phrase.split(" ").forEach((_, offset) => idle.add(first + offset));
  }
  // A capital that does not begin the sentence shows a name.
  return tokens
    .filter((_, at) => !idle.has(at))
    .map((each, at) =>
      at === 0 && !/^\p{Lu}/u.test(each.spelling) ? { ...each, isFirst: true } : each,
    );
}
