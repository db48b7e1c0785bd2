/* The words of a program's own readings, matched as they were declared: plain, denied, or with the verb first. */
import type { Reading } from "../../agent/readings.js";
import { isPerfect } from "../../explain/wording/filling.js";
import { inflected } from "../../explain/wording/morphology.js";
import { verbOf } from "../../explain/wording/reading-shapes.js";
import type { Span } from "../../kernel/source.js";
import type { Term } from "../../logic/term.js";
import { type Clause, type Predicate, THAT_CLAUSE, type Thing } from "./constituents.js";
import { THING } from "./coordination.js";
import { and, type Discourse } from "./discourse.js";
import { QUALITY } from "./nominals.js";
import {
  before,
  either,
  HERE,
  NOTHING,
  optional,
  priced,
  type Rule,
  sequence,
  words,
} from "./parsing.js";
import { bindAll } from "./things.js";
import { COST } from "./vocabulary.js";

/** Says something of a subject, as any clause does. */
type Predication = (span: Span | undefined, subject: Thing, said: Predicate) => Clause;
/** What a stretch of a pattern has found: a thing for each of its placeholders. */
type Found = readonly Thing[];

/** The agent's words for itself, as they are said to it. */
const ADDRESSED: Readonly<Record<string, string>> = {
  I: "you",
  me: "you",
  my: "your",
  you: "me",
  your: "my",
};
const NOT = optional(words("not"));

/** A word such as "rice" is a name sooner than a plural, and a bare value only as a last resort. */
const FILLER: Rule<Thing> = either<Thing>(
  priced(THING, ({ number }) => (number === "plural" ? COST.likely / 4 : 0)),
  priced(sequence([QUALITY], standingFor), () => COST.possible + COST.likely / 2),
);

const PROPOSITION: Rule<Thing> = sequence([THAT_CLAUSE], (clause) =>
  standingFor((discourse) => and(discourse.statement(() => clause(discourse)))),
);

function standingFor(term: (discourse: Discourse) => Term): Thing {
  return { number: "singular", bind: (discourse, say) => say(term(discourse)) };
}

/** A clause in the words of a reading. As a question it has its verb first, unless it begins with "who" or the like. */
export function declaredClause(mood: "plain" | "question", predication: Predication): Rule<Clause> {
  const plain = anyReading("predicate", (reading) => clauseOf(reading, false, predication));
  if (mood === "plain") return plain;
  const inverted = anyReading("predicate", (reading) => clauseOf(reading, true, predication));
  return (input, at) =>
    (input.lexicon.glossary && /^(what|which|who|how)$/.test(input.tokens[at]?.word ?? "")
      ? plain
      : inverted)(input, at);
}

export function declaredAct(
  form: "base" | "gerund" | "participle",
): Rule<(discourse: Discourse) => Term> {
  return anyReading("act", (reading) => {
    const verb = form === "base" ? verbOf(reading) : inflected(verbOf(reading), form);
    return sequence(
      [words(verb), stretch(reading.parts.slice(1))],
      (_, things) => (discourse: Discourse) =>
        bindAll(things, discourse, (given) => discourse.naming.declaredAct(reading, given)),
    );
  });
}

/** A reading that has one of the grammar's shapes is left to the grammar, if that can read it. */
function anyReading<Value>(
  role: Reading["role"],
  make: (reading: Reading) => Rule<Value>,
): Rule<Value> {
  const rules = new WeakMap<object, Rule<Value>>();
  return (input, at) => {
    const { glossary } = input.lexicon;
    if (!glossary) return [];
    if (!rules.has(glossary)) {
      const own = glossary.readings.filter((each) => each.role === role);
      const ruleFor = (reading: Reading): Rule<Value> =>
        whereSpoken(
          reading,
          priced(make(reading), () =>
            glossary.aliasOf(reading) ? COST.likely / 2 : -COST.possible,
          ),
        );
      rules.set(glossary, either(...own.map(ruleFor)));
    }
    return rules.get(glossary)!(input, at);
  };
}

/** Tries a rule only in a sentence that has the reading's words, but for those that change with its form. */
function whereSpoken<Value>({ parts, verb }: Reading, rule: Rule<Value>): Rule<Value> {
  const needed = parts.filter(
    (each, at) =>
      typeof each === "string" && at !== verb && !/^(an?|some|the|I|me|my|your?)$/.test(each),
  );
  return (input, at) =>
    needed.every((each) => input.tokens.some(({ word }) => word === each)) ? rule(input, at) : [];
}

function clauseOf(reading: Reading, isInverted: boolean, predication: Predication): Rule<Clause> {
  const { parts, verb } = reading;
  const base = verbOf(reading);
  const isAuxiliary = base === "be" || base === "can" || isPerfect(reading);
  const finite =
    base === "be"
      ? words("is", "are", "am")
      : words(base, ...(base === "can" ? [] : [inflected(base, "present")]));
  const subject = stretch(parts.slice(0, verb));
  const isExistential =
    parts[0] === "there" && typeof parts[verb + 1] === "string" && parts[verb + 1] !== "no";
  const article = isExistential
    ? optional(words("no", "a", "an", "any", "some"))
    : optional(either<string>());
  const skipped = isExistential && /^(an?|some)$/.test(parts[verb + 1] as string) ? 2 : 1;
  const rest = (isInverted ? withGap : stretch)(parts.slice(verb + skipped));
  const does = words("does", "do");
  const head: Rule<readonly [Found, unknown]> = isInverted
    ? isAuxiliary
      ? sequence([finite, NOT, subject, NOT], (_, __, found, not) => [found, not] as const)
      : sequence(
          [does, NOT, subject, NOT, words(base)],
          (_, __, found, not) => [found, not] as const,
        )
    : sequence(
        [
          subject,
          either(
            sequence([finite, isAuxiliary ? NOT : optional(either<string>())], (_, not) => not),
            sequence([words("must", "does", "do"), NOT, words(base)], (_, not) => not),
          ),
        ],
        (found, not) => [found, not] as const,
      );
  return sequence([HERE, head, article, rest], (span, [subjects, not], word, after): Clause => {
    const [only] = verb === 1 ? subjects : [];
    const say = (discourse: Discourse, given: Term[]): Term => {
      const things = [...subjects, ...after];
      const open = (): Term => discourse.introduce(discourse.local, undefined);
      const affirm = (): Term =>
        bindAll(
          things,
          discourse,
          (all) =>
            discourse.naming.declaredLiteral(
              reading,
              all,
              discourse.mood === "asserted" ? undefined : open,
            ),
          given,
        );
      return (not !== undefined) !== (word === "no") ? discourse.not(affirm) : affirm();
    };
    return only
      ? predication(span, only, { of: (discourse, referent) => say(discourse, [referent]) })
      : (discourse) => say(discourse, []);
  });
}

/** The reader moves a question's "what" to its end, from where it may stand for any of the placeholders. */
function withGap(parts: Reading["parts"]): Rule<Found> {
  const places = parts.filter((each) => typeof each === "number");
  const moved = either(
    ...places
      .filter((place) => place !== parts.at(-1))
      .map((place) =>
        sequence(
          [stretch(parts.filter((each) => each !== place)), FRONTED, THING],
          (found, _, asked) => found.toSpliced(places.indexOf(place), 0, asked),
        ),
      ),
  );
  return either(stretch(parts), moved);
}

const FRONTED = before(({ isFirst }) => isFirst);

function stretch(parts: Reading["parts"]): Rule<Found> {
  if (parts.length === 0) return sequence([NOTHING], () => []);
  const rules = parts.map((each, at): Rule<Thing | string> => {
    if (typeof each === "number")
      return /^(that|whether)$/.test(String(parts[at - 1])) ? PROPOSITION : FILLER;
    return words(Object.hasOwn(ADDRESSED, each) ? ADDRESSED[each]! : each);
  });
  return sequence(rules, (...found) => found.filter((each) => typeof each !== "string"));
}
