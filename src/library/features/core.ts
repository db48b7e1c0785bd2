import { SEARCH_ACTIONS } from "../../languages/agentspeak/actions/search.js";
import { PRINT } from "../../languages/agentspeak/actions/print.js";
import { TIME_ACTIONS } from "../../languages/agentspeak/actions/time.js";
import { BUILT_SYNTAX } from "../built-syntax.js";
import type { Features } from "./features.js";
import { RUNTIME_RECORDS } from "./runtime-records.js";

export const CORE_FEATURES: Features = {
  dialect: {
    syntax: BUILT_SYNTAX,
    actions: [PRINT, ...SEARCH_ACTIONS, ...TIME_ACTIONS],
    hiddenActions: [],
    omissions: 'For more than printing, time and planning, import from "conatus/agentspeak".',
  },
  frontEnds: {},
  records: RUNTIME_RECORDS,
};
