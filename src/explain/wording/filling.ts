/* A reading with its placeholders filled, and its verb made to agree. */
import type { Reading } from "../../agent/readings.js";
import { baseOf, inflected, PARTICLES, PREPOSITIONS } from "./morphology.js";
import { verbOf } from "./reading-shapes.js";

/** Where a placeholder stands. After "that" or "whether" it is a clause, and after a noun or "is" it takes no article. */
type Place = "subject" | "object" | "prepositional" | "clause" | "bare";

/** Says the argument with this index. */
export type Filler = (argument: number, place: Place) => string;

export interface Manner {
  readonly isDenied: boolean;
  /** For a precondition. */
  readonly must: boolean;
  /** The form of "be" that goes with an argument. */
  readonly personOf: (argument: number) => "am" | "are" | "is";
}

/** An act with its verb in the given form, or a thing. */
export function filledPhrase(
  reading: Reading,
  fill: Filler,
  form: (verb: string) => string = String,
): string {
  const words = filled(reading, fill);
  return joined(reading.verb < 0 ? words : words.with(0, form(words[0]!)));
}

export function filledClause(reading: Reading, fill: Filler, manner: Manner): string {
  const { parts, verb } = reading;
  const { isDenied, must } = manner;
  if (isDenied && parts.some((each) => /^(no|not|never)$/.test(String(each))))
    return `it ${must ? "must not be" : "is not"} the case that ${filledClause(reading, fill, { ...manner, isDenied: false, must: false })}`;
  const words = filled(reading, fill);
  const [subject, rest] = [words.slice(0, verb), words.slice(verb + 1)];
  if (isDenied && parts[0] === "there" && typeof parts[verb + 1] === "string") {
    const noun = /^(an?|some)$/.test(rest[0]!) ? rest.slice(1) : rest;
    return joined([...subject, verbFor(reading, { ...manner, isDenied: false }), "no", ...noun]);
  }
  return joined([...subject, verbFor(reading, manner), ...rest]);
}

/** Whether the verb is "have" before a participle, so that it takes "not" and begins a question by itself. */
export function isPerfect(reading: Reading): boolean {
  const next = reading.parts[reading.verb + 1];
  return (
    verbOf(reading) === "have" &&
    typeof next === "string" &&
    (next === "been" || baseOf(next, "participle") !== undefined)
  );
}

function verbFor(reading: Reading, { isDenied, must, personOf }: Manner): string {
  const { parts, verb } = reading;
  const [base, written] = [verbOf(reading), parts[verb] as string];
  const not = isDenied ? " not" : "";
  const person = verb === 1 && typeof parts[0] === "number" ? personOf(parts[0]) : undefined;
  if (base === "can") return isDenied ? "cannot" : "can";
  if (must) return `must${not} ${base}`;
  if (base === "be") return (person === "is" ? written : (person ?? written)) + not;
  const isSingular = person ? person === "is" : written !== base;
  if (isDenied && !isPerfect(reading)) return `${isSingular ? "does" : "do"} not ${base}`;
  return (isSingular ? inflected(base, "present") : base) + not;
}

function filled({ parts, verb }: Reading, fill: Filler): string[] {
  const placeOf = (at: number): Place => {
    const before = String(parts[at - 1]);
    if (at === 0) return verb === 1 ? "subject" : "object";
    if (before === "that" || before === "whether") return "clause";
    // In "3 units of rice", what is measured has no article.
    if (before === "of" && typeof parts[at - 3] === "number" && at - 2 !== verb) return "object";
    if (PREPOSITIONS.has(before)) return "prepositional";
    const isObject = at === verb + 1 ? !/^(is|are|am)$/.test(before) : PARTICLES.has(before);
    return isObject || before === "and" || before.endsWith("ing") ? "object" : "bare";
  };
  const words = parts.map((each, at) =>
    typeof each === "number" ? fill(each, placeOf(at)) : each,
  );
  // An article before a placeholder gives way to one that its filling has.
  const isDoubled = (at: number): boolean =>
    /^(the|an?)$/.test(String(parts[at])) &&
    /^(something$|anything$|(the|an?|every) )/.test(words[at + 1] ?? "");
  return words.map((word, at) => (isDoubled(at) ? "" : word));
}

function joined(words: readonly string[]): string {
  return words
    .filter(Boolean)
    .reduce((text, word) =>
      word === "'s" && /^(me|you)$/.test(text)
        ? { me: "my", you: "your" }[text]!
        : `${text}${word === "," || word === "'s" ? "" : " "}${word}`,
    );
}
