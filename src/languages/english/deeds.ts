/* The actions and goals that a sentence speaks of. */
import type { Witness } from "../../explain/explanation.js";
import type { Omission } from "../../explain/plan-instances.js";
import { deedsLike } from "../../explain/witness.js";
import { keyOf } from "../../explain/wording/lexicon.js";
import { isBound } from "../../logic/formula.js";
import { equal, isGround, isStructure, Structure, type Term } from "../../logic/term.js";
import { opened } from "./queries.js";
import type { Mentioned } from "./sentences.js";
import { namesFor } from "./vocabulary.js";

/** The acts that have this verb, and these things among their arguments. What one goes "to" is not where one starts. */
export function deedsNamed(
  act: Structure,
  mentioned: Mentioned | undefined,
  witness: Witness,
): Omission {
  if (mentioned?.whole) return deedsNamed(mentioned.whole, undefined, witness);
  if (!mentioned) return deedsLike(opened(freeIn(act), [act])[0] as Structure, witness);
  const { phrasing, args } = mentioned;
  const keys = [...namesFor(phrasing), act.functor.name].map(keyOf);
  const given = args.flatMap((term, at) =>
    isBound(term) ? [] : { term, marker: phrasing.markers![at]! },
  );
  const within = (head: Structure, rest = given, from = 0): Structure[] => {
    const [next, ...others] = rest;
    if (!keys.includes(keyOf(head.functor.name))) return [];
    if (!next) return [head];
    return head.args.flatMap((each, at) => {
      const isAllowed = at >= from && !(next.marker === "to" && at === 0 && head.args.length > 1);
      const fits = isGround(each) ? equal(each, next.term) : !isStructure(each);
      return isAllowed && fits
        ? within(new Structure(head.functor, head.args.with(at, next.term)), others, at + 1)
        : [];
    });
  };
  const objects = args.flatMap((each, at) => [
    phrasing.markers![at]!,
    isBound(each) ? "anything" : witness.wording.name(each),
  ]);
  return {
    description: [...phrasing.words, ...objects].filter(Boolean).join(" "),
    includes: (deed) => within(deed).length > 0,
    within: (head) => within(head),
  };
}

function freeIn(term: Term): Term[] {
  return isBound(term) ? [term] : isStructure(term) ? [...new Set(term.args.flatMap(freeIn))] : [];
}
