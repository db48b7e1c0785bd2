/* A string that is computed from a text is a text too, so that it still matches names. */
import { LONGEST_TEXT, tooLong } from "../../kernel/limits.js";
import { mindMemory } from "../../kernel/memory.js";
import { isStructure, isText, type Term, text } from "../../logic/term.js";

/** The characters as a text if one of the operands is or holds a text, and otherwise as a string. */
export function computedFrom(operands: readonly Term[], characters: string): Term {
  if (!operands.some(holdsText)) return characters;
  if (characters.length > LONGEST_TEXT) throw tooLong("text");
  mindMemory(characters.length >> 5);
  return text(characters);
}

function holdsText(term: Term): boolean {
  // Looping on the last argument keeps long lists off the call stack.
  for (let link: Term | undefined = term; isStructure(link); link = link.args.at(-1)) {
    if (isText(link)) return true;
    for (let at = 0; at < link.args.length - 1; at++) if (holdsText(link.args[at]!)) return true;
  }
  return false;
}
