import { prepareProject, startProject } from "../../languages/agentspeak/project.js";
import { Feature } from "./features.js";

/** `society.project`, which reads a `.mas2j` file. */
export const projects = /* @__PURE__ */ new Feature(() => ({
  startProject: (runtime, source) => startProject(runtime, prepareProject(runtime, source)),
}));
