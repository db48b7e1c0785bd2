/* Clauses whose "it" stands for nothing: "it is raining". */
import { inflected } from "../../explain/wording/morphology.js";
import { WEATHER } from "../../explain/wording/phrasing.js";
import type { Clause } from "./constituents.js";
import { either, optional, priced, type Rule, sequence, token, words } from "./parsing.js";
import { COST, verb } from "./vocabulary.js";

const FALLING = token("", ({ word }) => WEATHER.test(word) && [word, -COST.likely]);

function falling(word: string, not?: string): Clause {
  const clause: Clause = ({ naming }) => naming.literal({ style: "be", words: [word] }, []);
  return not === undefined ? clause : (discourse) => discourse.not(() => clause(discourse));
}

export function weather(mood: "plain" | "question"): Rule<Clause> {
  const progressive = sequence(
    [words(mood === "plain" ? "it is" : "is it"), optional(words("not")), FALLING],
    (_, not, word) => falling(word, not),
  );
  const gerund = sequence([verb("present", "verb")], (word) => inflected(word, "gerund"));
  const simple = sequence(
    [words("it"), priced(gerund, (word) => (WEATHER.test(word) ? -COST.possible : Infinity))],
    (_, word) => falling(word),
  );
  return mood === "plain" ? either(progressive, simple) : progressive;
}
