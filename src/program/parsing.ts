/* What the parsers of all languages have in common. */
import { type Diagnostic, ProgramError, throwAll } from "../kernel/diagnostic.js";
import { Overflow } from "../kernel/limits.js";
import type { Source } from "../kernel/source.js";

/**
 * A parser that remembers its result for as long as the source lives. Sources never change, so a check, the
 * language server and any number of runs share one parse.
 */
export function oncePerSource<Result>(
  parse: (source: Source) => Result,
): (source: Source) => Result {
  const results = new WeakMap<Source, Result>();
  return (source) => {
    if (!results.has(source)) results.set(source, parse(source));
    return results.get(source)!;
  };
}

/** The mistakes that a parser has thrown. Anything else, such as a lack of memory, is thrown again. */
export function mistakesOf(thrown: unknown): Diagnostic[] {
  if (thrown instanceof ProgramError && !(thrown instanceof Overflow)) return thrown.diagnostics;
  throw thrown;
}

/** Throws all of a program's errors together, if it has any. */
export function refuseErrors<Parsed extends { readonly diagnostics: readonly Diagnostic[] }>(
  program: Parsed,
): Parsed {
  throwAll(program.diagnostics.filter(({ severity }) => severity === "error"));
  return program;
}
