/* The sentence that gives a reading: holds(Place, Thing) reads "Thing is in Place". */
import { type Reading, readingOf } from "../../agent/readings.js";
import type { Lexicon } from "../../explain/wording/lexicon.js";
import { atom, structure, variable } from "../../logic/term.js";
import type { Context, Meaning } from "./meaning.js";
import { type Listener, Naming } from "./naming.js";
import type { Written } from "./tokens.js";

/** Undefined for any other sentence. The name is that of a predicate or an act that the agent has, if one matches. */
export function readingIn({ tokens, span, mark }: Written, lexicon: Lexicon): Reading | undefined {
  const [head, verb, pattern] = tokens;
  if (tokens.length !== 3 || head!.kind !== "formula" || mark === "?") return undefined;
  if (verb!.word !== "reads" || pattern!.kind !== "string") return undefined;
  const [, written, inner] = /^([^(]+)\((.*)\)$/.exec(head!.spelling) as unknown as [
    string,
    string,
    string,
  ];
  const args = (inner.trim() === "" ? [] : inner.split(",")).map((each, at) =>
    /^\s*[\p{Lu}_][\p{L}\p{N}_]*\s*$/u.test(each) ? variable(each.trim(), at) : atom(each),
  );
  const words = pattern!.spelling.slice(1, -1);
  const known = lexicon
    .named(/^to /i.test(words) ? "act" : "predicate", written)
    .find((each) => !("reading" in each) && each.functor.arity === args.length);
  const name = known?.functor.name ?? written.toLowerCase().normalize();
  return readingOf(args.length > 0 ? structure(name, ...args) : atom(name), words, span);
}

/** As a sentence that has been understood, it is a statement of nothing, from which the agent learns the reading. */
export function declarationIn(
  written: Written,
  listener: Listener,
): { meaning: Meaning; naming: Naming; context: Context } | undefined {
  const reading = written.tokens.length === 3 && readingIn(written, listener.lexicon);
  if (!reading) return undefined;
  const naming = new Naming(listener);
  naming.declare(reading);
  return {
    meaning: { kind: "statement", formulas: [] },
    naming,
    context: { topic: undefined, people: listener.people },
  };
}
