import { type RecordType, state } from "../kernel/record-types.js";
import { Agent } from "./agent.js";
import { Message } from "./message.js";
import { Upkeep } from "./upkeep.js";

export const AGENT_RECORDS: readonly RecordType[] = [
  state("agent", Agent),
  state("message", Message),
  state("upkeep", Upkeep),
];
