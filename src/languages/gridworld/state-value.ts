import { USER } from "../../explain/wording/lexicon.js";
import { equal, isStructure, type Structure, type Term } from "../../logic/term.js";
import type { Change } from "../../reasoning/projected-inference.js";

const NEEDS = new Set(["is_hungry_to_degree", "is_thirsty_to_degree", "is_tired_to_degree"]);

/** The level of a state, for a world that defines no `state-value` of its own. */
export function defaultStateValue({ adds, deletes }: Change, level: number, self: Term): number {
  let reached = level;
  for (const literal of adds) reached += worth(literal, self, true);
  for (const literal of deletes) reached += worth(literal, self, false);
  return reached;
}

function worth(
  { functor: { name }, args: [subject, object] }: Structure,
  self: Term,
  isAdded: boolean,
): number {
  const sign = isAdded ? 1 : -1;
  if (subject === undefined) return 0;
  if (name === "likes") return object !== undefined && equal(object, self) ? sign : 0;
  if (name === "wants")
    return equal(subject, USER) && isTelling(object, self) ? (isAdded ? -20 : 50) : 0;
  if (!equal(subject, self)) return 0;
  if (name === "knows" || name === "has") return isAdded ? 1 : 0;
  if (name === "bored" || name === "is_bored") return -sign;
  return typeof object === "number" && NEEDS.has(name) ? -sign * object : 0;
}

function isTelling(wish: Term | undefined, self: Term): boolean {
  const content = isStructure(wish) ? wish.args[0] : undefined;
  if (!isStructure(content) || content.functor.name !== "tells" || content.args.length < 2)
    return false;
  return equal(content.args[0]!, self) && equal(content.args[1]!, USER);
}
