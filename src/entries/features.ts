/* `conatus/features`: what `conatus/core` and `conatus/agentspeak` carry only if `createSociety` is given it. */
export { pddl } from "../library/features/pddl.js";
export { planning } from "../library/features/planning.js";
export { projects } from "../library/features/projects.js";
export { snapshots } from "../library/features/snapshots.js";
export { tables } from "../library/features/tables.js";
