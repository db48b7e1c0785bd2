import type { InternalAction } from "../action.js";
import { AGENT_ACTIONS } from "./agents.js";
import { BELIEF_ACTIONS } from "./beliefs.js";
import { CALL_ACTIONS } from "./calls.js";
import { COLLECTION_ACTIONS } from "./collections.js";
import { CONTROL_ACTIONS } from "./control.js";
import { GOAL_ACTIONS } from "./goals.js";
import { INSPECTION_ACTIONS } from "./inspection.js";
import { LIST_ACTIONS } from "./lists.js";
import { MESSAGE_ACTIONS } from "./messages.js";
import { PLAN_ACTIONS } from "./plans.js";
import { STRING_ACTIONS } from "./strings.js";
import { SYSTEM_ACTIONS } from "./system.js";
import { TERM_ACTIONS } from "./terms.js";
import { TIME_ACTIONS } from "./time.js";

/** By subject, as the reference page lists them. */
export function actionGroups(
  searches: readonly InternalAction[],
  explanations: readonly InternalAction[],
): Record<string, readonly InternalAction[]> {
  return {
    Goals: [...INSPECTION_ACTIONS, ...GOAL_ACTIONS],
    "Planning and lookahead": searches,
    Explanations: explanations,
    Beliefs: BELIEF_ACTIONS,
    "Earlier calls": CALL_ACTIONS,
    Plans: PLAN_ACTIONS,
    "Messages and agents": [...MESSAGE_ACTIONS, ...AGENT_ACTIONS],
    Time: TIME_ACTIONS,
    Lists: LIST_ACTIONS,
    Strings: STRING_ACTIONS,
    Terms: TERM_ACTIONS,
    Control: CONTROL_ACTIONS,
    System: SYSTEM_ACTIONS,
    "Maps, sets and queues": COLLECTION_ACTIONS,
  };
}
