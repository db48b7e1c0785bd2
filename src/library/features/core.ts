import { PRINT } from "../../languages/agentspeak/actions/print.js";
import { TIME_ACTIONS } from "../../languages/agentspeak/actions/time.js";
import { BUILT_SYNTAX } from "../built-syntax.js";
import type { Features } from "./features.js";

export const CORE_FEATURES: Features = {
  dialect: {
    syntax: BUILT_SYNTAX,
    actions: [PRINT, ...TIME_ACTIONS],
    hiddenActions: [],
    omission: () => 'For more than printing and time, import from "conatus/agentspeak".',
  },
  frontEnds: {},
  records: [],
};
