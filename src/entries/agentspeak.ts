/* `conatus/agentspeak`: AgentSpeak, without explanations or anything in `conatus/features`. */
import { AGENTSPEAK_FEATURES } from "../library/features/agentspeak.js";
import { compileWith } from "../library/programs.js";
import { createSocietyWith } from "../library/society.js";

export * from "./common.js";
export { formula } from "../library/formula.js";

export const createSociety = /* @__PURE__ */ createSocietyWith(AGENTSPEAK_FEATURES);
export const compile = /* @__PURE__ */ compileWith(AGENTSPEAK_FEATURES);
