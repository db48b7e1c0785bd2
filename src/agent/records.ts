import { type RecordType, state } from "../kernel/record-types.js";
import { ForwardChainer } from "../reasoning/forward-chainer.js";
import { RuleSet } from "../reasoning/implication.js";
import { Agent } from "./agent.js";
import { Message } from "./message.js";
import { BeliefMaintenance } from "./belief-maintenance.js";

export const AGENT_RECORDS: readonly RecordType[] = [
  state("agent", Agent),
  state("message", Message),
  state("belief maintenance", BeliefMaintenance),
  state("rule set", RuleSet, { transient: { lazyIndex: () => undefined } }),
  state("forward chainer", ForwardChainer, { transient: { lazyWatchers: () => undefined } }),
];
