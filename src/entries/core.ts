/* `conatus/core`: agents from builders, with no parser. */
import { CORE_FEATURES } from "../library/features/core.js";
import { compileWith } from "../library/programs.js";
import { createSocietyWith } from "../library/society.js";

export * from "./common.js";

export const createSociety = /* @__PURE__ */ createSocietyWith(CORE_FEATURES);
export const compile = /* @__PURE__ */ compileWith(CORE_FEATURES);
