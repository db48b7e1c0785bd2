import type { Structure } from "../logic/term.js";
import type { Decision, Prospect } from "../lookahead/beam-search.js";

/** The actions foreseen, beginning with the prospect's own. */
export function planOf(prospect: Prospect): Structure[] {
  const plan: Structure[] = [];
  for (let step: Prospect | undefined = prospect; step; step = step.next)
    plan.push(step.action.term);
  return plan;
}

/** Why lookahead chose as it did: the future it foresaw, and the next best. */
export function explainDecision(
  { best, alternatives }: Decision,
  print: (action: Structure) => string,
): string[] {
  if (!best) return [];
  const [runnerUp] = alternatives;
  const foreseen = `foresees ${planOf(best).map(print).join(" > ")}, worth ${best.worth}`;
  if (!runnerUp) return [foreseen, "nothing else was possible"];
  const other = print(runnerUp.action.term);
  return [
    foreseen,
    runnerUp.worth === best.worth
      ? `chosen by the seed over ${other}, worth the same`
      : `next best was ${other}, worth ${runnerUp.worth}`,
  ];
}
