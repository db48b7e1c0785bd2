import { EXPLANATION_ACTIONS } from "./actions/explanations.js";
import { actionGroups } from "./actions/index.js";
import { SEARCH_ACTIONS } from "./actions/search.js";
import { TESTING_ACTIONS } from "./actions/testing.js";
import type { Dialect } from "./dialect.js";
import { PddlReader } from "./pddl.js";
import { SEARCH_FACULTY } from "./search-faculty.js";
import { STANDARD_DIALECT } from "./standard-dialect.js";
import { readTable } from "./tables/table.js";
import { TEST_LIBRARY } from "./test-library.js";

export const ACTION_GROUPS = actionGroups(SEARCH_ACTIONS, EXPLANATION_ACTIONS);

export const FULL_DIALECT: Dialect = {
  ...STANDARD_DIALECT,
  actions: Object.values(ACTION_GROUPS).flat(),
  hiddenActions: [...STANDARD_DIALECT.hiddenActions, ...TESTING_ACTIONS],
  search: SEARCH_FACULTY,
  readTable,
  PddlReader,
  builtInFiles: TEST_LIBRARY,
  omissions: undefined,
};
