import { EXPLANATION_ACTIONS } from "../languages/agentspeak/actions/explanations.js";
import { actionGroups } from "../languages/agentspeak/actions/index.js";
import { SEARCH_ACTIONS } from "../languages/agentspeak/actions/search.js";
import { TESTING_ACTIONS } from "../languages/agentspeak/actions/testing.js";
import type { Dialect } from "../languages/agentspeak/dialect.js";
import { JACAMO_LIBRARY } from "../languages/agentspeak/jacamo-library.js";
import { SET_CURRENT_WORKSPACE } from "../languages/agentspeak/project-artifacts.js";
import { SEARCH_FACULTY } from "../languages/agentspeak/search-faculty.js";
import { STANDARD_DIALECT } from "../languages/agentspeak/standard-dialect.js";
import { readTable } from "../languages/agentspeak/tables/table.js";
import { TEST_LIBRARY } from "../languages/agentspeak/test-library.js";
import { PDDL } from "./pddl-programs.js";

export const ACTION_GROUPS = actionGroups(SEARCH_ACTIONS, EXPLANATION_ACTIONS);

export const FULL_DIALECT: Dialect = {
  ...STANDARD_DIALECT,
  actions: Object.values(ACTION_GROUPS).flat(),
  hiddenActions: [...STANDARD_DIALECT.hiddenActions, ...TESTING_ACTIONS, SET_CURRENT_WORKSPACE],
  search: SEARCH_FACULTY,
  readTable,
  pddl: PDDL,
  builtInFiles: new Map([...TEST_LIBRARY, ...JACAMO_LIBRARY]),
};
