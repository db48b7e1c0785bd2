import { AGENT_SEARCH_RECORDS } from "../../agent/search-records.js";
import type { RecordType } from "../../kernel/record-types.js";
import { AGENTSPEAK_RECORDS } from "../../languages/agentspeak/records.js";
import { AGENTSPEAK_SEARCH_RECORDS } from "../../languages/agentspeak/search-records.js";
import { SEARCH_RECORDS } from "../../search/records.js";
import { SOCIETY_RECORDS } from "../../society/records.js";

/** The declarations that every entry point needs. A language's own are among its features. */
export const RUNTIME_RECORDS: readonly RecordType[] = [
  ...SOCIETY_RECORDS,
  ...AGENTSPEAK_RECORDS,
  ...SEARCH_RECORDS,
  ...AGENT_SEARCH_RECORDS,
  ...AGENTSPEAK_SEARCH_RECORDS,
];
