import { actionGroups } from "./actions/index.js";
import { KQML_ACTIONS } from "./actions/messages.js";
import type { Dialect } from "./dialect.js";
import { KQML_PLANS, receive } from "./messages.js";
import { applyPattern } from "./patterns.js";
import { readSteps, readTerm } from "./syntax/fragments.js";
import { readFile, readProgram } from "./syntax/program-reader.js";

/** All of AgentSpeak but planning, the plans for tests, and `.why`, which needs a dictionary of English. */
export const STANDARD_DIALECT: Dialect = {
  syntax: { readProgram, readFile, readTerm, readSteps },
  actions: Object.values(actionGroups([], [])).flat(),
  hiddenActions: KQML_ACTIONS,
  applyPattern,
  messages: { receive, plans: KQML_PLANS },
  omission: (name) => (name === ".why" ? 'Import from "conatus/english".' : undefined),
};
