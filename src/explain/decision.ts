import { rounded } from "../logic/arithmetic.js";
import type { Structure } from "../logic/term.js";
import type { Decision, Prospect } from "../search/motivation.js";

const MOST_SHOWN = 10;

/** The actions foreseen, beginning with the prospect's own. */
export function planOf(prospect: Prospect): Structure[] {
  const plan: Structure[] = [];
  for (let step: Prospect | undefined = prospect; step; step = step.next)
    plan.push(step.action.term);
  return plan;
}

/** What settled the choice between two futures of the same worth. Deep search does not say. */
export function tieBreak(best: Prospect, other: Prospect): "chance" | "haste" | "unknown" {
  if (best.haste === undefined) return "unknown";
  return rounded(best.haste - other.haste!) === 0 ? "chance" : "haste";
}

/** Why lookahead chose as it did: the future it foresaw, and the next best. */
export function explainDecision(
  { best, alternatives, motive }: Decision,
  print: (action: Structure) => string,
): string[] {
  if (!best) return [];
  const [runnerUp] = alternatives;
  const steps = planOf(best).map(print);
  const shown =
    steps.length > MOST_SHOWN
      ? [...steps.slice(0, MOST_SHOWN - 2), `${steps.length - MOST_SHOWN + 2} more`]
      : steps;
  if (motive === "plan") return [`goes on with its plan: ${shown.join(" > ")}`];
  if (motive === "curiosity")
    return [`sees no reward, and would learn something by ${shown.join(" > ")}`];
  if (motive === "wandering") return ["sees no reward and nothing to learn, so wanders"];
  const foreseen = `foresees ${shown.join(" > ")}, worth ${best.worth}`;
  if (!runnerUp) return [foreseen, "nothing else was possible"];
  const other = print(runnerUp.action.term);
  if (runnerUp.worth !== best.worth)
    return [foreseen, `next best was ${other}, worth ${runnerUp.worth}`];
  const tie = {
    chance: `chosen by the seed over ${other}, worth the same`,
    haste: `${other} was worth the same, but later`,
    unknown: `${other} was worth the same`,
  };
  return [foreseen, tie[tieBreak(best, runnerUp)]];
}
