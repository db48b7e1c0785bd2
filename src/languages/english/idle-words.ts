/* Words that change nothing which the agent could keep: "already", "by the way", an opening "OK,". */
import type { Lexicon } from "../../explain/wording/lexicon.js";
import type { Token } from "./tokens.js";

/** Each matches a sentence's words with a space before and after each, where a number is "0". */
const IDLE = new RegExp(
  [
    "(?<= )(still|yet|already|just|now|currently|also|really|ever|actually) ",
    "(?<=^ )(ok|okay|well|so|now|hi|hello|thanks|also|sorry|oh|by the way) , ",
    "(?<=^ )(and|but|so)(?! is [^ ]+ $| are ) ",
    "(?<= )(, )?(too|as well|by the way) (?=$|(, )?please $)",
    "(?<= (not|never) .*)(, )?(anymore|any more|either) $",
    "(?<= )(at the moment|so far|right now) ",
    "(?<=\\S (are|were) |\\S have (?=\\S+ \\S+(ed|id|en) ))(both|all) (?!the |of )(?!(\\S+ )+and )",
    "(?<= )right (?=(next|now|behind|above|below|beside) )",
    // "We have three eggs left", and not "Ann has left".
    "(?<=\\S (have|has|got) (?!not |never )(\\S+ )+| there (\\S+ )+|^ how many .* have )left $",
    // "Ben only owes 3", and not "You may only pay 3".
    "(?<=\\S )(?<! (you|may|can|must|should|please|to) )only (?=[a-z]+(s|ed) 0 )",
  ].join("|"),
  "g",
);
const CUE =
  /^(still|yet|already|just|now|currently|also|really|ever|actually|ok|okay|well|so|hi|hello|thanks|sorry|oh|way|but|too|anymore|more|either|right|left|only|moment|far|both|all)$/;

/** A word stays if the agent has a use for it. */
export function withoutIdleWords(tokens: readonly Token[], lexicon: Lexicon): readonly Token[] {
  if (tokens[0]!.word !== "and" && !tokens.some(({ word }) => CUE.test(word))) return tokens;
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
