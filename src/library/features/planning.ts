import { AGENT_SEARCH_RECORDS } from "../../agent/search-records.js";
import { SEARCH_ACTIONS } from "../../languages/agentspeak/actions/search.js";
import { SEARCH_FACULTY } from "../../languages/agentspeak/search-faculty.js";
import { AGENTSPEAK_SEARCH_RECORDS } from "../../languages/agentspeak/search-records.js";
import { SEARCH_RECORDS } from "../../search/records.js";
import { Feature } from "./features.js";

/** Plans as operators, `.achieve` and `.deliberate`. */
export const planning = /* @__PURE__ */ new Feature(({ dialect, records }) => ({
  dialect: { ...dialect, search: SEARCH_FACULTY, actions: [...dialect.actions, ...SEARCH_ACTIONS] },
  records: [...records, ...SEARCH_RECORDS, ...AGENT_SEARCH_RECORDS, ...AGENTSPEAK_SEARCH_RECORDS],
}));
