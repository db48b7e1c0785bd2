import { JACAMO_LIBRARY } from "../../languages/agentspeak/jacamo-library.js";
import {
  artifactsOf,
  SET_CURRENT_WORKSPACE,
} from "../../languages/agentspeak/project-artifacts.js";
import { prepareProject, startProject } from "../../languages/agentspeak/project.js";
import { Feature } from "./features.js";

/** `society.project`, which reads a `.mas2j` or `.jcm` file, and `society.artifact`. */
export const projects = /* @__PURE__ */ new Feature(({ dialect }) => ({
  dialect: {
    ...dialect,
    hiddenActions: [...dialect.hiddenActions, SET_CURRENT_WORKSPACE],
    builtInFiles: new Map([...(dialect.builtInFiles ?? []), ...JACAMO_LIBRARY]),
  },
  addArtifactClass: (runtime, type, exported) =>
    artifactsOf(runtime).operations.classes.register(type, exported),
  startProject: (runtime, source) => startProject(runtime, prepareProject(runtime, source)),
}));
