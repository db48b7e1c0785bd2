import { type RecordType, state } from "../kernel/record-types.js";
import { Agent } from "./agent.js";
import { Message } from "./message.js";
import { BeliefMaintenance } from "./belief-maintenance.js";

export const AGENT_RECORDS: readonly RecordType[] = [
  state("agent", Agent),
  state("message", Message),
  state("belief maintenance", BeliefMaintenance),
];
