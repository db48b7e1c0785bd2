/* Questions about acts: how one is done, what it needs and brings about, whether it may be done, and whether it was. */
import type { Structure } from "../../logic/term.js";
import { type Act, ACT, DOING, DONE } from "./acts.js";
import type { Discourse } from "./discourse.js";
import type { ActQuestion } from "./meaning.js";
import { either, optional, priced, remembered, type Rule, sequence, words } from "./parsing.js";
import { BEFORE_KNOWN_ACT, COST } from "./vocabulary.js";

type Meant = (discourse: Discourse) => ActQuestion;

const known = (rule: Rule<Act>): Rule<Act> => sequence([BEFORE_KNOWN_ACT, rule], (_, act) => act);

function asking(asks: ActQuestion["asks"], opening: Rule<unknown>, rule: Rule<Act>): Rule<Meant> {
  return sequence([opening, rule], (_, act): Meant => (discourse) => ({
    kind: "act-question",
    asks,
    act: discourse.within({ mood: "asked", isInAct: true }, () => act(discourse)) as Structure,
    mentioned: discourse.naming.latestAct,
    conditions: [...discourse.universal.conditions, ...discourse.local.conditions],
    universal: discourse.universal.variables,
  }));
}

const phrases = (...choices: string[][]): Rule<unknown> =>
  sequence(
    choices.map((each) => words(...each)),
    () => 0,
  );

function ofAnyAct(asks: ActQuestion["asks"], ...said: string[]): Rule<Meant> {
  const none = { act: undefined, mentioned: undefined, conditions: [] };
  return sequence([words(...said)], (): Meant => () => ({ kind: "act-question", asks, ...none }));
}

/** Those that are put as a command. */
export const TOLD_OF_ACTS: Rule<Meant> = remembered(() =>
  priced(
    either(
      asking("plans", phrases(["tell", "remind", "show"], ["me how to", "me how you"]), ACT),
      ofAnyAct("what was done", "tell me what you did", "tell me what you have done"),
    ),
    () => -2 * COST.unlikely,
  ),
);

export const ABOUT_ACTS: Rule<Meant> = remembered(() => {
  const who = ["you", "i", "we"];
  const doing = either(
    DOING,
    sequence([words(...who), optional(words("can")), ACT], (_, __, act) => act),
  );
  const needed = [
    "must be true",
    "has to be true",
    "needs to be true",
    "must hold",
    "is needed",
    "do you need",
  ];
  return priced(
    either<Meant>(
      asking("plans", phrases(["how"], ["do", "would", "can", "should"], who), ACT),
      asking("preconditions", phrases(["what"], needed, ["before"]), doing),
      asking("preconditions", phrases(["what"], needed, ["to", "in order to"]), ACT),
      asking("preconditions", words("what are the preconditions of"), DOING),
      asking(
        "effects",
        phrases(["what"], ["happens", "is true", "will be true", "holds"], ["after", "when", "if"]),
        doing,
      ),
      asking("effects", words("what are the effects of", "what is the effect of"), DOING),
      asking("ability", words("can you", "are you able to"), known(ACT)),
      asking("permission", phrases(["can", "may"], ["i", "we"]), known(ACT)),
      asking(
        "permission",
        words(
          "may you",
          "are you allowed to",
          "am i allowed to",
          "are we allowed to",
          "is it ok to",
          "is it okay to",
          "is it allowed to",
        ),
        known(ACT),
      ),
      asking("whether done", words("did you", "did not you"), known(ACT)),
      asking("whether done", words("have you", "have not you"), known(DONE)),
      ofAnyAct("what was done", "what did you do", "what have you done"),
      ofAnyAct(
        "what is forbidden",
        "what are you not allowed to do",
        "what must you never do",
        "what must you not do",
      ),
    ),
    () => -2 * COST.unlikely,
  );
});
