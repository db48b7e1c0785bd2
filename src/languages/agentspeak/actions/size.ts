import { isList, PAIR } from "../../../logic/list.js";
import { hasFunctor, type Term } from "../../../logic/term.js";
import { asString } from "../action-arguments.js";
import { collectionOf } from "../collections.js";

export function sizeOf(term: Term): number | undefined {
  const characters = asString(term);
  if (characters !== undefined) return characters.length;
  let count = 0;
  for (let rest: Term = term; hasFunctor(rest, PAIR); rest = rest.args[1]!) count++;
  return isList(term) ? count : collectionOf(term)?.size;
}
