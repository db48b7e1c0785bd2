/* `conatus/node`: what needs Node. The types of formulas, programs and actions are in `conatus`. */
export type { StoredGoal } from "./storage/awaited-goals.js";
export type { StoredAgent, StoredGoalOptions } from "./storage/stored-agent.js";
export {
  type CloseOptions,
  openSociety,
  type StoredSociety,
  type StoreOptions,
} from "./storage/stored-society.js";
