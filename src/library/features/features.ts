/* What an entry point carries. The library reaches anything large only through this, so a bundler leaves out the rest. */
import type { Agent } from "../../agent/agent.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { RecordType } from "../../kernel/record-types.js";
import type { Source } from "../../kernel/source.js";
import type { Dialect } from "../../languages/agentspeak/dialect.js";
import type { AgentSpeak } from "../../languages/agentspeak/runtime.js";
import type { Term } from "../../logic/term.js";
import type { Society } from "../../society/society.js";
import type { converse } from "../conversation.js";
import type { Explanation } from "../explanations.js";
import type { FrontEnds } from "../front-ends/front-end.js";

export interface Features {
  readonly dialect: Dialect;
  readonly frontEnds: FrontEnds;
  /** The declarations by which all of this is saved in snapshots. */
  readonly records: readonly RecordType[];
  readonly startProject?: (runtime: AgentSpeak, source: Source) => Promise<void>;
  readonly keepHistory?: (society: Society) => void;
  readonly why?: (agent: Agent, society: Society, question: Term) => Explanation;
  readonly converse?: typeof converse;
}

/** Throws if a feature has been left out. `what` names it, and `entry` is an entry point that has it. */
export function required<Feature>(
  feature: Feature | undefined,
  what: string,
  entry: string,
): Feature {
  if (feature !== undefined) return feature;
  throw new ProgramError(`this entry point leaves out ${what}`, {
    fix: `Import from "conatus/${entry}", or from "conatus", which has everything.`,
  });
}
