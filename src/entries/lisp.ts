/* `conatus/lisp`: worlds, AgentSpeak and explanations. */
import { LISP_FEATURES } from "../library/features/lisp.js";
import { compileWith } from "../library/programs.js";
import { createSocietyWith } from "../library/society.js";

export * from "./common.js";
export { formula } from "../library/formula.js";

export const createSociety = /* @__PURE__ */ createSocietyWith(LISP_FEATURES);
export const compile = /* @__PURE__ */ compileWith(LISP_FEATURES);
