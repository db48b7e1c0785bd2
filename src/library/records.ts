/* The declarations by which the run state of every room and language is saved. */
import { RATIONAL_ENGINE_RECORDS } from "../agent/act-records.js";
import { AGENT_SEARCH_RECORDS } from "../agent/search-records.js";
import { EXPLANATION_RECORDS } from "../explain/records.js";
import { constants, type RecordType } from "../kernel/record-types.js";
import { AGENTSPEAK_RECORDS } from "../languages/agentspeak/records.js";
import { AGENTSPEAK_SEARCH_RECORDS } from "../languages/agentspeak/search-records.js";
import { GRIDWORLD_RECORDS } from "../languages/gridworld/records.js";
import { LISP_RECORDS } from "../languages/lisp/records.js";
import { ENGLISH_RECORDS } from "../languages/english/records.js";
import { SNEPSLOG_RECORDS } from "../languages/snepslog/records.js";
import { SEARCH_RECORDS } from "../search/records.js";
import { SOCIETY_RECORDS } from "../society/records.js";
import { notation } from "./talk.js";

export const RECORD_TYPES: readonly RecordType[] = [
  ...SOCIETY_RECORDS,
  ...AGENTSPEAK_RECORDS,
  ...SEARCH_RECORDS,
  ...AGENT_SEARCH_RECORDS,
  ...AGENTSPEAK_SEARCH_RECORDS,
  ...LISP_RECORDS,
  ...GRIDWORLD_RECORDS,
  ...RATIONAL_ENGINE_RECORDS,
  ...EXPLANATION_RECORDS,
  ...SNEPSLOG_RECORDS,
  ...ENGLISH_RECORDS,
  ...constants({ "SNePSLOG notation": notation }),
];
