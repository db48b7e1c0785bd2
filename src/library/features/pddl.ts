import { PDDL } from "../pddl-programs.js";
import { Feature } from "./features.js";

/** PDDL domains as operators, and problems as beliefs and goals. It needs `planning` too. */
export const pddl = /* @__PURE__ */ new Feature(({ dialect }) => ({
  dialect: { ...dialect, pddl: PDDL },
}));
