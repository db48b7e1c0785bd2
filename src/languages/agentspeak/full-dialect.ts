import { EXPLANATION_ACTIONS } from "./actions/explanations.js";
import { actionGroups } from "./actions/index.js";
import { TESTING_ACTIONS } from "./actions/testing.js";
import type { Dialect } from "./dialect.js";
import { STANDARD_DIALECT } from "./standard-dialect.js";
import { TEST_LIBRARY } from "./test-library.js";

export const ACTION_GROUPS = actionGroups(EXPLANATION_ACTIONS);

export const FULL_DIALECT: Dialect = {
  syntax: STANDARD_DIALECT.syntax,
  actions: Object.values(ACTION_GROUPS).flat(),
  hiddenActions: [...STANDARD_DIALECT.hiddenActions, ...TESTING_ACTIONS],
  builtInFiles: TEST_LIBRARY,
};
