/* What a sentence leaves for the next to refer to. */
import { USER } from "../../explain/wording/lexicon.js";
import { isBound } from "../../logic/formula.js";
import { atom, type Term } from "../../logic/term.js";
import type { Discourse } from "./discourse.js";
import type { Context, Meaning } from "./meaning.js";
import { isNamedPerson } from "./reference.js";
import type { Token } from "./tokens.js";

const MOST_RECALLED = 8;

export function contextAfter(
  earlier: Context,
  meaning: Meaning,
  { referents, naming, hasVariables, several, described, counted }: Discourse,
  first: Token,
): Context {
  const things = referents
    .map(({ term }) => term)
    .filter((term) => !isBound(term) && typeof term === "object" && term !== naming.lexicon.self);
  const named = things.filter(isNamedPerson);
  const isSubject = (each: Term): boolean =>
    /^\p{Lu}\p{Ll}+$/u.test(first.spelling) &&
    each === (naming.known(first.word) ?? atom(first.word));
  const people = things.filter((each) => named.includes(each) || isSubject(each));
  // People have their own pronouns, so they leave no doubt about an "it".
  const others = things.filter((each) => each !== USER && !named.includes(each));
  const [only, other] = others.length === 1 ? others : things;
  // After "Ann has a dog", "it" is not Ann.
  const isOpen = other !== undefined || (hasVariables && (only === USER || named.includes(only!)));
  const { previous } = earlier;
  return {
    topic: isOpen ? undefined : (only ?? earlier.topic),
    people:
      people.length > 0
        ? [people, ...(earlier.people ?? [])].slice(0, MOST_RECALLED)
        : earlier.people,
    previous:
      meaning.kind === "why" || meaning.kind === "more"
        ? previous
        : {
            meaning,
            things,
            several,
            counted: counted ?? (meaning.kind === "question" ? previous?.counted : undefined),
            described: described ?? (meaning.kind === "question" ? previous?.described : undefined),
            request: meaning.kind === "request" ? meaning : previous?.request,
          },
  };
}
