import { prepareProject, startProject } from "../../languages/agentspeak/project.js";
import { STANDARD_DIALECT } from "../../languages/agentspeak/standard-dialect.js";
import type { Features } from "./features.js";
import { RUNTIME_RECORDS } from "./runtime-records.js";

export const AGENTSPEAK_FEATURES: Features = {
  dialect: STANDARD_DIALECT,
  frontEnds: {},
  records: RUNTIME_RECORDS,
  startProject: (runtime, source) => startProject(runtime, prepareProject(runtime, source)),
};
