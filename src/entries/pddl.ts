/* `conatus/pddl`: the planner alone, with no agent. */
export { ProgramError, type Diagnostic } from "../kernel/diagnostic.js";
export {
  plan,
  type PddlOptions,
  type PddlProgress,
  type PddlResult,
} from "../library/pddl-plans.js";
