/* The declarations by which the run state of every room and language is saved. */
import { AGENT_SEARCH_RECORDS } from "../agent/search-records.js";
import type { RecordType } from "../kernel/record-types.js";
import { AGENTSPEAK_RECORDS } from "../languages/agentspeak/records.js";
import { AGENTSPEAK_SEARCH_RECORDS } from "../languages/agentspeak/search-records.js";
import { GRIDWORLD_RECORDS } from "../languages/gridworld/records.js";
import { LISP_RECORDS } from "../languages/lisp/records.js";
import { SEARCH_RECORDS } from "../search/records.js";
import { SOCIETY_RECORDS } from "../society/records.js";

export const RECORD_TYPES: readonly RecordType[] = [
  ...SOCIETY_RECORDS,
  ...AGENTSPEAK_RECORDS,
  ...SEARCH_RECORDS,
  ...AGENT_SEARCH_RECORDS,
  ...AGENTSPEAK_SEARCH_RECORDS,
  ...LISP_RECORDS,
  ...GRIDWORLD_RECORDS,
];
