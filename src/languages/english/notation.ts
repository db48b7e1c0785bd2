/* A formula such as `door(hall, X)` in a sentence, for what has no English. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { atom, type Structure, structure, type Term } from "../../logic/term.js";
import type { Discourse } from "./discourse.js";
import type { Token } from "./tokens.js";

const DEEPEST = 50;

/** A capital letter is a variable where the sentence has made it one, and in a question `_` is any. */
export function formulaIn(
  { spelling, span }: Token,
  discourse: Discourse,
  role: "term" | "act" | "predicate",
): Structure {
  const pieces = spelling.match(/[(),]|"[^"]*"|[^\s(),]+/g)!.reverse();
  const refuse = (): never => {
    throw new ProgramError(`${spelling} is not a formula that a sentence can hold`, {
      span,
      fix: "Write it as name(argument, argument), with names and numbers.",
    });
  };
  const read = (depth: number): Term => {
    const piece = pieces.pop() ?? refuse();
    const name = piece.toLowerCase().normalize();
    if (/^-?\d+(\.\d+)?$/.test(piece)) return Number(piece);
    if (/^".*"$/.test(piece)) return piece.slice(1, -1);
    if (piece === "_" && discourse.mood === "asked")
      return discourse.introduce(discourse.local, undefined);
    if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_+-]*$/u.test(piece) || depth > DEEPEST) refuse();
    if (pieces.at(-1) !== "(")
      return (
        discourse.referents.find(({ letter }) => letter === piece)?.term ??
        discourse.mention(discourse.naming.known(name) ?? atom(name))
      );
    const args: Term[] = [];
    for (pieces.pop(); args.length === 0 || pieces.pop() === ",";) args.push(read(depth + 1));
    const known =
      depth === 0 && role !== "term"
        ? discourse.naming.lexicon
            .named(role, name)
            .find(({ functor }) => functor.arity === args.length)
        : undefined;
    return structure(known?.functor.name ?? name, ...args);
  };
  const formula = read(0) as Structure;
  return pieces.length > 0 ? refuse() : formula;
}
