/* Why no plan was found: the part of the goal that cannot be reached, and what is missing for it. */
import type { TraceEvent } from "../kernel/trace.js";
import { unifiable } from "../logic/bindings.js";
import { equal, isStructure, type Structure, type Term } from "../logic/term.js";
import type { Witness } from "./explanation.js";

/** As a clause. */
export function lackOfPlan(
  { wording }: Witness,
  { goal, obstacle }: TraceEvent<"no-plan">,
): string {
  const { part = { literal: goal, isNegated: false }, needs = [], isUnachievable } = obstacle ?? {};
  const aim = `${part.isNegated ? "make it false" : "bring about"} that ${wording.clause(part.literal)}`;
  if (obstacle && obstacle.part === undefined)
    return `I found no way to ${aim}, though there is one to each part of that`;
  if (needs.length === 0)
    return isUnachievable ? `nothing that I can do would ${aim}` : `I found no way to ${aim}`;
  const links = needs.map(
    ({ action, literal, isNegated }) =>
      `to ${wording.act(action)} it must ${isNegated ? "not " : ""}be that ${wording.clause(literal)}`,
  );
  const end = isUnachievable ? "nothing that I can do would change" : "I cannot change either";
  return `I found no way to ${aim}: ${links.join(", and ")}, which ${end}`;
}

/** The latest search for a goal that has this literal in it, if that found no plan. */
export function failedSearchFor(
  { history, agent }: Witness,
  literal: Structure,
): TraceEvent<"no-plan"> | undefined {
  const has = (term: Term): boolean =>
    isStructure(term) &&
    (unifiable(term, literal) || (/^[&|]$/.test(term.functor.name) && term.args.some(has)));
  const latest = history?.latest(
    agent.name,
    (event) =>
      ((event.kind === "no-plan" || event.kind === "planned") && has(event.goal)) ||
      (event.kind === "belief-added" && equal(event.literal, literal)),
  );
  return latest?.kind === "no-plan" ? latest : undefined;
}
