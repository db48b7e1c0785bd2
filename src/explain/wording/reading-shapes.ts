/* The readings that are of the grammar's own shapes, so that every kind of sentence can have them. */
import type { Reading } from "../../agent/readings.js";
import { baseOf, PARTICLES, PREPOSITIONS } from "./morphology.js";
import type { Phrasing } from "./phrasing.js";

export interface Shape {
  readonly phrasing: Phrasing;
  /** The name that a predicate or an act so phrased would have. */
  readonly name: string;
  /** For the subject and each object: which argument it is, or that it is the agent itself. */
  readonly order: readonly (number | "self")[];
}

/** The base form of a reading's verb. */
export function verbOf({ role, parts, verb }: Reading): string {
  const word = parts[verb] as string;
  if (/^(is|are|am)$/.test(word)) return "be";
  return role === "act" || parts[0] === "I" ? word : (baseOf(word, "present") ?? word);
}

/** Undefined unless it is a subject, a verb or "be", and objects with their prepositions; or an attribute. */
export function shapeOf(reading: Reading): Shape | undefined {
  const { role, parts } = reading;
  const phrasing = role === "thing" ? undefined : phrasingOf(reading);
  if (!phrasing) return undefined;
  const name = phrasing.words.join("_").replace(/^(?:an?|the)_(.+_of)$/, "$1");
  const places = parts.filter((each) => typeof each === "number");
  return {
    phrasing,
    name: phrasing.style === "can" ? `can_${name}` : name,
    order: parts[0] === "I" || parts[0] === "my" ? ["self", ...places] : places,
  };
}

function phrasingOf(reading: Reading): Phrasing | undefined {
  const { role, parts, verb } = reading;
  // In the outline, # is a placeholder.
  const outline = parts.map((each) => (typeof each === "number" ? "#" : each));
  const [, owned, own] = /^(?:the (\S+) of #|my (\S+)) is #$/.exec(outline.join(" ")) ?? [];
  if (owned ?? own) return { style: "attribute", words: [(owned ?? own)!] };
  const [base, rest] = [verbOf(reading), outline.slice(verb + 1)];
  if (role === "act") return verbal("act", base, rest, PARTICLES);
  if (verb !== 1 || !/^[#I]$/.test(outline[0]!)) return undefined;
  if (base === "be") return complement(rest);
  return base === "can"
    ? verbal("can", rest[0] ?? "#", rest.slice(1), PREPOSITIONS)
    : verbal("verb", base, rest, PREPOSITIONS);
}

function complement(rest: readonly string[]): Phrasing | undefined {
  const text = rest.join(" ");
  if (/^an? [^\s#]+$/.test(text)) return { style: "kind", words: [rest[1]!] };
  if (/^[^\s#]+$/.test(text)) return { style: "be", words: rest };
  const words = rest.slice(0, -1);
  const isRelation =
    /^([^\s#]+ing|(an?|the) [^\s#]+ of) #$/.test(text) ||
    (/^([^\s#]+ ){1,2}#$/.test(text) && PREPOSITIONS.has(words.at(-1)!));
  return isRelation ? { style: "be", words } : undefined;
}

/** `joined` are the words that count as part of a verb if they come straight after it. */
function verbal(
  style: Phrasing["style"],
  verb: string,
  rest: readonly string[],
  joined: ReadonlySet<string>,
): Phrasing | undefined {
  const words = joined.has(rest[0] ?? "") ? [verb, rest[0]!] : [verb];
  const markers: string[] = [];
  for (let at = words.length - 1; at < rest.length; at++) {
    const marker = PREPOSITIONS.has(rest[at]!) ? rest[at++]! : "";
    if (rest[at] !== "#" || (marker === "" && markers.length > 0)) return undefined;
    markers.push(marker);
  }
  return verb === "#" ? undefined : { style, words, markers };
}
