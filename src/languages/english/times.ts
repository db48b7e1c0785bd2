/* Phrases that say when. Each is a name, such as `on_monday`: the agent keeps no calendar. */
import type { Term } from "../../logic/term.js";
import type { Predicate } from "./constituents.js";
import { and, type Discourse } from "./discourse.js";
import {
  either,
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
import { NUMBER, UNIT } from "./quantities.js";
import { COST } from "./vocabulary.js";

export interface Time {
  /** Whether it takes in the present, so that what holds then holds now. */
  readonly isNow: boolean;
  refer(discourse: Discourse): Term;
}

const matching = (pattern: RegExp): Rule<unknown> =>
  token(
    "",
    ({ word }) => pattern.test(word) && [word, 0],
    (word) => pattern.test(word),
  );

const DAY = matching(/^((mon|tues|wednes|thurs|fri|satur|sun)days?|weekdays|weekends)$/);
const MONTHS =
  /^(january|february|march|april|may|june|july|august|september|october|november|december)$/;
const MONTH = token(
  "",
  ({ word, spelling }) => MONTHS.test(word) && word !== spelling && [word, 0],
  (word) => MONTHS.test(word),
);
const PERIOD = words(
  ..."week weekend month year night morning afternoon evening season term summer winter".split(" "),
);
const ORDINAL = matching(/^([12]?\d|3[01])(st|nd|rd|th)?$/);
const YEAR = matching(/^(1[5-9]|20)\d\d$/);
const CLOCK = either<unknown>(
  token(
    "",
    ({ kind }) => kind === "clock" && [kind, 0],
    (word) => /^\d/.test(word),
  ),
  words("noon", "midnight"),
);
const parts = (...rules: Rule<unknown>[]): Rule<unknown> => sequence(rules, () => 0);

const DATE = either(
  DAY,
  parts(optional(words("the")), ORDINAL, optional(words("of")), MONTH, optional(YEAR)),
  parts(MONTH, ORDINAL),
);

const PHRASE = either(
  words("yesterday", "today", "tonight", "tomorrow"),
  parts(words("last", "this", "next", "every"), either(PERIOD, DAY, words("day"))),
  parts(NUMBER, UNIT, words("ago")),
  parts(words("on"), DATE),
  parts(words("on the"), ORDINAL),
  parts(words("in"), either(MONTH, YEAR, parts(MONTH, YEAR), parts(words("the"), PERIOD))),
  parts(words("at"), either(CLOCK, words("night"))),
  parts(words("before", "after", "since", "until", "by"), either(DATE, CLOCK, MONTH)),
);

/** A name that is spelt as the sentence has it. */
function named(rule: Rule<unknown>): Rule<Time> {
  const time = sequence([withTokens(rule)], ([, tokens]): Time => {
    const name = tokens.map(({ word }) => word.replace(/[: ]/g, "_")).join("_");
    const spelling = tokens.map((each) => (each.isFirst ? each.word : each.spelling)).join(" ");
    return {
      isNow: /^(today|this_[^d]*$)/.test(name),
      refer: ({ naming }) => naming.individual(name, spelling),
    };
  });
  return priced(time, () => -COST.likely);
}

export const TIME: Rule<Time> = remembered(() =>
  either<Time>(
    named(parts(PHRASE, repeated(PHRASE))),
    priced(
      sequence([words("when", "what time", "at what time")], (): Time => ({
        isNow: false,
        refer: (discourse) => discourse.ask("when"),
      })),
      () => -COST.likely,
    ),
  ),
);

/** A date or a time of day where a noun phrase would be: "The deadline is 3 May". */
export const MOMENT: Rule<Time> = remembered(() =>
  priced(named(either(CLOCK, DATE)), () => 1.5 * COST.likely),
);

export function timed(said: Predicate, time: Time | undefined): Predicate {
  if (!time) return said;
  return {
    of(discourse, subject) {
      const then = discourse.within({ time: time.refer(discourse) }, () =>
        said.of(discourse, subject),
      );
      const isAlsoNow =
        time.isNow && discourse.mood === "asserted" && !discourse.isPast && !discourse.isNegated;
      return isAlsoNow ? and([then, said.of(discourse, subject)]) : then;
    },
  };
}
