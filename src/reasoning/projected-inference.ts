/*
 * Inference in a projected state, which keeps no supports. Conclusions are taken back by deleting
 * and rederiving (Gupta, Mumick and Subrahmanian 1993).
 */
import type { Projection } from "../beliefs/projection.js";
import { TermSet } from "../logic/term-map.js";
import type { Structure } from "../logic/term.js";
import { tooManyInferences } from "./forward-chainer.js";
import type { RuleSet } from "./implication.js";

export interface Change {
  readonly adds: readonly Structure[];
  readonly deletes: readonly Structure[];
}

export interface Inference {
  readonly rules: RuleSet;
  /** How many rule applications away from a change its consequences are followed. */
  readonly depthLimit: number;
  readonly inferenceLimit: number;
}

/** Makes a change in a projected state, with all that follows from it. */
export function project(state: Projection, { adds, deletes }: Change, inference: Inference): void {
  const { rules } = inference;
  const suspects = consequencesOf(deletes, state, rules);
  for (const literal of deletes) state.set(literal, "denied");
  for (const literal of suspects) {
    if (state.standing(literal) === "held") state.set(literal, "absent");
  }
  const fresh = adds.filter((literal) => rules.isTriggeredBy(literal) && !state.has(literal));
  for (const literal of adds) state.set(literal, "asserted");
  for (const literal of suspects) {
    if (state.standing(literal) !== "absent" || !rules.yields(literal, state)) continue;
    state.set(literal, "held");
    fresh.push(literal);
  }
  chainForward(fresh, state, inference);
}

/** All that the state holds on the strength of these literals, whatever else may support it. */
function consequencesOf(
  lost: readonly Structure[],
  state: Projection,
  rules: RuleSet,
): Structure[] {
  const premises = lost.filter((literal) => rules.isTriggeredBy(literal) && state.has(literal));
  if (premises.length === 0) return premises;
  const seen = new TermSet(premises);
  const lostCount = premises.length;
  for (const premise of premises) {
    for (const { conclusion } of rules.applications(premise, state)) {
      state.hasInferred = true;
      if (state.standing(conclusion) === "held" && seen.add(conclusion)) premises.push(conclusion);
    }
  }
  return premises.slice(lostCount);
}

function chainForward(fresh: Structure[], state: Projection, inference: Inference): void {
  const { rules, depthLimit, inferenceLimit } = inference;
  let drawn = 0;
  for (let round = 0; round < depthLimit && fresh.length > 0; round++) {
    const applications = fresh.flatMap((premise) => rules.applications(premise, state));
    fresh = [];
    for (const { rule, conclusion } of applications) {
      state.hasInferred = true;
      if (++drawn > inferenceLimit) throw tooManyInferences(inferenceLimit, rule);
      if (state.standing(conclusion) !== "absent") continue;
      state.set(conclusion, "held");
      fresh.push(conclusion);
    }
  }
}
