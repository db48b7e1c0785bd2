import { STANDARD_DIALECT } from "../../languages/agentspeak/standard-dialect.js";
import type { Features } from "./features.js";

export const AGENTSPEAK_FEATURES: Features = {
  dialect: STANDARD_DIALECT,
  frontEnds: {},
  records: [],
};
