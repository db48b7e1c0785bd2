import type { InternalAction } from "../action.js";
import { AGENT_ACTIONS } from "./agents.js";
import { BELIEF_ACTIONS } from "./beliefs.js";
import { COLLECTION_ACTIONS } from "./collections.js";
import { CONTROL_ACTIONS } from "./control.js";
import { EXPLANATION_ACTIONS } from "./explanations.js";
import { FORESIGHT_ACTIONS } from "./foresight.js";
import { GOAL_ACTIONS } from "./goals.js";
import { INSPECTION_ACTIONS } from "./inspection.js";
import { LIST_ACTIONS } from "./lists.js";
import { KQML_ACTIONS, MESSAGE_ACTIONS } from "./messages.js";
import { PLAN_ACTIONS } from "./plans.js";
import { STRING_ACTIONS } from "./strings.js";
import { SYSTEM_ACTIONS } from "./system.js";
import { TERM_ACTIONS } from "./terms.js";
import { TESTING_ACTIONS } from "./testing.js";
import { TIME_ACTIONS } from "./time.js";

/** By subject, as the reference page lists them. */
export const ACTION_GROUPS: Readonly<Record<string, readonly InternalAction[]>> = {
  Goals: [...INSPECTION_ACTIONS, ...GOAL_ACTIONS],
  "Planning and lookahead": FORESIGHT_ACTIONS,
  Explanations: EXPLANATION_ACTIONS,
  Beliefs: BELIEF_ACTIONS,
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

/** Used by the plans that come with Conatus, and not meant for programs. */
export const HIDDEN_ACTIONS: readonly InternalAction[] = [...KQML_ACTIONS, ...TESTING_ACTIONS];
