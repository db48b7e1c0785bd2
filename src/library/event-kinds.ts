/* Every file that adds kinds of event. The published types would lack the kinds of any that is not reached from here. */
import type { EventKind } from "../kernel/trace.js";

export type { EventKind };

export type {} from "../agent/achieving.js";
export type {} from "../agent/agent.js";
export type {} from "../agent/deliberating.js";
export type {} from "../agent/repertoire.js";
export type {} from "../agent/skills.js";
export type {} from "../explain/history.js";
export type {} from "../intentions/act-events.js";
export type {} from "../intentions/curiosity.js";
export type {} from "../intentions/goal-states.js";
export type {} from "../intentions/prohibitions/objection.js";
export type {} from "../languages/agentspeak/actions/testing.js";
export type {} from "../languages/agentspeak/logging.js";
export type {} from "../languages/english/conversation.js";
export type {} from "../languages/gridworld/answers.js";
export type {} from "../languages/gridworld/events.js";
export type {} from "../languages/gridworld/execution.js";
export type {} from "../languages/gridworld/gridworld.js";
export type {} from "../languages/gridworld/simulation.js";
export type {} from "../languages/snepslog/interpreter.js";
export type {} from "../languages/snepslog/snepslog.js";
export type {} from "../reasoning/reasoner.js";
export type {} from "../society/society.js";

/** The type checker sees to it that no kind is missing. */
const KINDS: Readonly<Record<EventKind, true>> = {
  act: true,
  action: true,
  "action-ended": true,
  "action-failed": true,
  "action-started": true,
  answer: true,
  arrived: true,
  assertion: true,
  "belief-added": true,
  "belief-removed": true,
  branch: true,
  command: true,
  decision: true,
  "event-ended": true,
  "event-started": true,
  forbidden: true,
  goal: true,
  log: true,
  look: true,
  message: true,
  "no-plan": true,
  output: true,
  plan: true,
  "plan-rejected": true,
  planned: true,
  reaction: true,
  recall: true,
  reply: true,
  request: true,
  revision: true,
  reward: true,
  sentence: true,
  warning: true,
  "step-failed": true,
  wonder: true,
};

export const EVENT_KINDS = Object.keys(KINDS);
