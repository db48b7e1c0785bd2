/* Clauses whose "it" or "there" stands for nothing: "it is raining", "there is beer in the fridge". */
import { keyOf } from "../../explain/wording/lexicon.js";
import { WEATHER } from "../../explain/wording/phrasing.js";
import { type Clause, LOCATION } from "./constituents.js";
import { either, optional, type Rule, sequence, token, words } from "./parsing.js";
import { COST, isKnown } from "./vocabulary.js";

const FALLING = token("", ({ word }) => WEATHER.test(word) && [word, -COST.likely]);

/** A noun that the agent has as the name of a thing, and not as a kind. */
const STUFF = token(
  "",
  ({ word }, lexicon) =>
    lexicon.individuals.has(keyOf(word)) &&
    !isKnown(lexicon, { style: "kind", words: [word] }, 1) && [word, -COST.likely],
);

function signed(isDenied: boolean, clause: Clause): Clause {
  return isDenied ? (discourse) => discourse.not(() => clause(discourse)) : clause;
}

export function withDummySubject(mood: "plain" | "question"): Rule<Clause> {
  const isPlain = mood === "plain";
  const rule = either(
    sequence(
      [words(isPlain ? "it is" : "is it"), optional(words("not")), FALLING],
      (_, not, word) =>
        signed(not !== undefined, ({ naming }) =>
          naming.literal({ style: "be", words: [word] }, []),
        ),
    ),
    sequence(
      [words("is there"), optional(words("a", "an", "any", "some", "no")), STUFF, LOCATION],
      (_, article, name, place) =>
        signed(article === "no", (discourse) =>
          place.of(discourse, discourse.mention(discourse.naming.individual(name, undefined))),
        ),
    ),
  );
  return (input, at) => (input.tokens[at]?.word === (isPlain ? "it" : "is") ? rule(input, at) : []);
}
