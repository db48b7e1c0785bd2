/* `conatus/english`: English, AgentSpeak and explanations. */
import { ENGLISH_FEATURES } from "../library/features/english.js";
import { compileWith } from "../library/programs.js";
import { createSocietyWith } from "../library/society.js";

export * from "./common.js";
export { formula } from "../library/formula.js";

export const createSociety = /* @__PURE__ */ createSocietyWith(ENGLISH_FEATURES);
export const compile = /* @__PURE__ */ compileWith(ENGLISH_FEATURES);
