/* `conatus/snepslog`: SNePSLOG, AgentSpeak and explanations. */
import { SNEPSLOG_FEATURES } from "../library/features/snepslog.js";
import { compileWith } from "../library/programs.js";
import { createSocietyWith } from "../library/society.js";

export * from "./common.js";
export { formula } from "../library/formula.js";

export const createSociety = /* @__PURE__ */ createSocietyWith(SNEPSLOG_FEATURES);
export const compile = /* @__PURE__ */ compileWith(SNEPSLOG_FEATURES);
