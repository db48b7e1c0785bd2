import { type RecordType, state } from "../kernel/record-types.js";
import { ENGINE_RECORDS } from "../reasoning/engine/records.js";
import { ConstraintSolver, Implications } from "../reasoning/implications.js";
import { Constraint, RuleSet } from "../reasoning/implication.js";
import { Agent } from "./agent.js";
import { Message } from "./message.js";
import { BeliefMaintenance } from "./belief-maintenance.js";

export const AGENT_RECORDS: readonly RecordType[] = [
  state("agent", Agent),
  state("message", Message),
  state("belief maintenance", BeliefMaintenance),
  ...ENGINE_RECORDS,
  state("rule set", RuleSet),
  state("implications", Implications, { transient: { lazyWatchers: () => undefined } }),
  state("constraint", Constraint),
  state("constraint solver", ConstraintSolver),
];
