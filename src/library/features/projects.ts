import { JACAMO_LIBRARY } from "../../languages/agentspeak/jacamo-library.js";
import { prepareProject, startProject } from "../../languages/agentspeak/project.js";
import { Feature } from "./features.js";

/** `society.project`, which reads a `.mas2j` or `.jcm` file. */
export const projects = /* @__PURE__ */ new Feature(({ dialect }) => ({
  dialect: {
    ...dialect,
    builtInFiles: new Map([...(dialect.builtInFiles ?? []), ...JACAMO_LIBRARY]),
  },
  startProject: (runtime, source) => startProject(runtime, prepareProject(runtime, source)),
}));
