/* How a program says that its predicates and acts read in English: `holds(Place, Thing)` as "Thing is in Place". */
import { nearest, ProgramError } from "../kernel/diagnostic.js";
import type { Span } from "../kernel/source.js";
import { isConnective } from "../logic/formula.js";
import { isList } from "../logic/list.js";
import { isNegative } from "../logic/literal.js";
import { type Functor, isStructure, isVariable, type Term } from "../logic/term.js";
import type { Agent } from "./agent.js";

export interface Reading {
  /** A clause says a predicate, a phrase with "to" an act, and a noun phrase a term that stands for a thing. */
  readonly role: "predicate" | "act" | "thing";
  readonly functor: Functor;
  /** Its words, less an act's "to". A number stands for the argument in that place. */
  readonly parts: readonly (string | number)[];
  /** Where the verb is among the parts; -1 for a thing. */
  readonly verb: number;
  readonly span: Span | undefined;
}

const NONE: readonly Reading[] = [];
const AUXILIARY = /^(is|are|am|has|have|can)$/;
const DETERMINER = /^(the|an?|my|no|some|'s|of)$/;
const EXAMPLE = 'such as "Thing is in Place", or for an act "to put Thing in Place"';

/** The array is another whenever they have changed. Of two for one predicate, the later stands. */
export function readingsOf(agent: Agent): readonly Reading[] {
  return (agent.attachment("readings") as readonly Reading[] | undefined) ?? NONE;
}

/** `former` are those of a program that the agent gives up. */
export function addReadings(agent: Agent, added: readonly Reading[], former = NONE): void {
  if (added.length + former.length === 0) return;
  const kept = readingsOf(agent).filter(
    (own) =>
      !added.some((each) => isRival(each, own)) &&
      !former.some((each) => isRival(each, own) && each.parts.join() === own.parts.join()),
  );
  agent.attachments.set("readings", kept.length > 0 ? [...kept, ...added] : added);
}

export function isRival(one: Reading, other: Reading): boolean {
  return one.functor === other.functor && one.role === other.role;
}

/** Each argument of `head` is a variable, which the pattern names once unless its name begins with `_`. */
export function readingOf(head: Term, pattern: Term, span: Span | undefined): Reading {
  const refuse = (message: string, fix: string): never => {
    throw new ProgramError(message, { span, fix });
  };
  if (!isStructure(head) || isList(head) || isNegative(head) || isConnective(head))
    return refuse("a reading is for one predicate or act", "Give its name and its variables.");
  if (typeof pattern !== "string")
    return refuse("a reading needs its words in quotes", `Write a pattern ${EXAMPLE}.`);
  const names = head.args.map((each, at) =>
    isVariable(each)
      ? each.name
      : refuse(
          `argument ${at + 1} of ${head.functor.name} is not a variable`,
          "Give each argument a variable, or _ to leave it unsaid.",
        ),
  );
  const all = partsIn(pattern, names, refuse);
  const isAct = all[0] === "to";
  const parts = isAct ? all.slice(1) : all;
  const verb = isAct ? (typeof parts[0] === "string" ? 0 : -1) : verbIn(parts);
  const role = isAct ? "act" : verb < 0 ? "thing" : "predicate";
  if (verb < 0 && (isAct || !/^(the|an?)$/.test(String(parts[0]))))
    refuse(
      `"${pattern}" has no ${isAct ? 'verb after its "to"' : "subject with a verb in the present"}`,
      `Write a pattern ${EXAMPLE}.`,
    );
  return { role, functor: head.functor, parts, verb, span };
}

/** A placeholder has a capital, as in AgentSpeak, or a question mark, as in Lisp and SNePSLOG. */
function partsIn(
  pattern: string,
  names: readonly string[],
  refuse: (message: string, fix: string) => never,
): (string | number)[] {
  const keyOf = (name: string): string => (name.startsWith("?") ? name.toLowerCase() : name);
  const keys = names.map(keyOf);
  const said = names.filter((name) => !/^\??_/.test(name));
  const pieces = pattern.replace(/\.\s*$/, "").match(/\??[\p{L}\p{N}_][\p{L}\p{N}_-]*|'s|\S/gu);
  const parts = (pieces ?? []).map((piece, at) => {
    if (said.map(keyOf).includes(keyOf(piece))) return keys.indexOf(keyOf(piece));
    if (piece === "I" || /^([\p{Ll}\p{Lo}\p{N}]|'s$|,$)/u.test(piece)) return piece;
    if (at === 0 && /^(It|There|The|An|My|To)$/.test(piece)) return piece.toLowerCase();
    if (!/^\??[\p{L}_]/u.test(piece))
      return refuse(`a reading cannot have ${piece} in it`, "Use words, numbers and commas.");
    const guess = nearest(piece, said);
    return refuse(
      `the placeholder ${piece} is not one of the arguments`,
      guess ? `Did you mean ${guess}?` : "Name it as an argument, or write it as a small word.",
    );
  });
  for (const name of said) {
    const at = keys.indexOf(keyOf(name));
    if (at !== keys.lastIndexOf(keyOf(name)))
      refuse(`two arguments are called ${name}`, "Give each a name of its own.");
    if (!parts.includes(at))
      refuse(`the reading leaves out ${name}`, "Put it in the pattern, or write _ in its place.");
    if (parts.indexOf(at) !== parts.lastIndexOf(at))
      refuse(`the reading has ${name} twice`, "Name each argument once.");
  }
  return parts;
}

/** The finite verb: that which follows a subject of one word, or else an auxiliary, or else a word in -s. */
function verbIn(parts: Reading["parts"]): number {
  const words = parts.map((each) => (typeof each === "string" ? each : ""));
  const isPresent = (word: string, at: number): boolean =>
    at > 0 && /^\p{L}+[^s]s$/u.test(word) && word !== "was" && !DETERMINER.test(words[at - 1]!);
  if (parts[0] === "I") return words[1] && !/[^e]ed$|^was$/.test(words[1]) ? 1 : -1;
  if ((words[0] === "" || words[0] === "it") && isPresent(words[1] ?? "", 1)) return 1;
  const auxiliary = words.findIndex((word, at) => at > 0 && AUXILIARY.test(word));
  return auxiliary > 0 ? auxiliary : words.findIndex(isPresent);
}
