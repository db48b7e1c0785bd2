/* How a predicate or an act is said. English gives the phrasing of what it names; that of others is guessed. */
import { isStructure, type Structure, type Term } from "../../logic/term.js";
import { baseOf, isAdjective, isVerb, PARTICLES, PREPOSITIONS } from "./morphology.js";

export interface Phrasing {
  /**
   * With A for the first argument: A is a `kind`; A is (`be`) clear or on B; A likes B (`verb`); A `can` talk;
   * the `attribute` of A is B. An `act` is an imperative.
   */
  readonly style: "kind" | "be" | "verb" | "can" | "attribute" | "act";
  /** A verb is in its base form. */
  readonly words: readonly string[];
  /** The preposition before each object, or "". */
  readonly markers?: readonly string[] | undefined;
  /** For an attribute: whether it reads "A is colored red". */
  readonly isParticiple?: boolean | undefined;
  /** Whether the subject is the agent itself, which no argument names. */
  readonly isOwn?: boolean | undefined;
  /** Whether it tells what was done, or what held. */
  readonly isPast?: boolean | undefined;
  /** Whether one more argument, the last, says when: "on Monday". */
  readonly isTimed?: boolean | undefined;
}

/** What "it" is said to be, or be doing, where "it" stands for nothing. */
export const WEATHER =
  /^(?:is_)?(raining|snowing|hailing|sleeting|drizzling|thundering|summer|autumn|winter|daytime|nighttime)$/;
const MOTIONS = new Set("go walk move travel drive fly ride run swim return".split(" "));

export function wordsIn(name: string): string[] {
  return name.split(/[-_?\s]+/).filter(Boolean);
}

/** Undefined where English would be a wild guess, and might say what the literal does not. */
export function guessPhrasing({ functor: { name, arity }, args }: Structure): Phrasing | undefined {
  if (!/^\p{L}[\p{L}\p{N}_-]*$/u.test(name)) return undefined;
  const words = name === "isa" ? ["is", "a"] : wordsIn(name);
  const [first, ...rest] = words as [string, ...string[]];
  const last = words.at(-1)!;
  const hasSubject = (needed: number): Pick<Phrasing, "isOwn"> | undefined =>
    arity === needed ? {} : arity === needed - 1 ? { isOwn: true } : undefined;
  const said = (
    style: Phrasing["style"],
    own: readonly string[],
    needed = Math.min(2, Math.max(1, arity)),
  ): Phrasing | undefined => {
    const subject = hasSubject(needed);
    return subject && { style, words: own, ...subject };
  };
  const withObject =
    PREPOSITIONS.has(last) && !(arity < 2 && PARTICLES.has(last) && rest.length > 0)
      ? 2
      : undefined;
  if (first === "is" && rest.length > 0) return said("be", rest, withObject);
  if (first === "can" && rest.length > 0) return said("can", rest, withObject);
  if (withObject && arity === 1 && last === "on" && rest.length === 0) return said("be", words, 1);
  const verb = baseOf(first, "present");
  if (verb && isVerb(verb) && arity > 0)
    return said("verb", [verb, ...rest], first === "has" && rest.length === 0 ? 2 : withObject);
  if (withObject)
    return said("be", last === "of" && !isAdjective(first) ? ["a", ...words] : words, 2);
  if (arity === 2)
    return isQuality(args[1]!) || /^(colou?r|shape|size|weight|age|price|cost|state)$/.test(name)
      ? { style: "attribute", words, isParticiple: /^(colou?r|shape|flavou?r)$/.test(name) }
      : undefined;
  if (arity === 0) return rest.length > 0 && isAdjective(last) ? said("be", words) : undefined;
  if (arity > 1) return undefined;
  if (typeof args[0] === "number") return { style: "attribute", words, isOwn: true };
  return { style: isAdjective(last) || baseOf(last, "gerund") ? "be" : "kind", words };
}

export function guessActPhrasing({ functor: { name, arity } }: Structure): Phrasing | undefined {
  if (!/^\p{L}[\p{L}\p{N}_-]*$/u.test(name)) return undefined;
  const [, verb, particle] = /^(\p{L}{3,}?)(up|down|off|at)$/u.exec(name) ?? [];
  const words = verb && isVerb(verb) && !isVerb(name) ? [verb, particle!] : wordsIn(name);
  const isMotion = MOTIONS.has(name);
  if (arity === 0) return { style: "act", words, markers: [] };
  if (arity === 1)
    return { style: "act", words, markers: [isMotion ? "to" : name === "look" ? "at" : ""] };
  if (arity > 2) return undefined;
  return isMotion || name === "put"
    ? { style: "act", words, markers: isMotion ? ["from", "to"] : ["", "on"] }
    : undefined;
}

/** Whether it is the sort of thing that an attribute has for its value. */
export function isQuality(term: Term): boolean {
  return (
    typeof term === "number" ||
    (isStructure(term) && term.args.length === 0 && isAdjective(term.functor.name, "dictionary"))
  );
}
