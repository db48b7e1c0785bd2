/* What an entry point carries. The library reaches anything large only through this, so a bundler leaves out the rest. */
import type { Agent } from "../../agent/agent.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { RecordType } from "../../kernel/record-types.js";
import type { Source } from "../../kernel/source.js";
import type { Dialect } from "../../languages/agentspeak/dialect.js";
import type { AgentSpeak } from "../../languages/agentspeak/runtime.js";
import type { Term } from "../../logic/term.js";
import type { takeSnapshot } from "../../society/snapshots/snapshot.js";
import type { Society } from "../../society/society.js";
import type { converse } from "../conversation.js";
import type { Explanation } from "../explanations.js";
import type { FrontEnds } from "../front-ends/front-end.js";
import type { restore } from "../restoring.js";

export interface Features {
  readonly dialect: Dialect;
  readonly frontEnds: FrontEnds;
  /** The declarations by which all of this is saved in snapshots. */
  readonly records: readonly RecordType[];
  readonly snapshots?: {
    readonly takeSnapshot: typeof takeSnapshot;
    readonly restore: typeof restore;
  };
  readonly startProject?: (runtime: AgentSpeak, source: Source) => Promise<void>;
  readonly addArtifactClass?: (runtime: AgentSpeak, type: string, exported: unknown) => void;
  readonly keepHistory?: (society: Society) => void;
  readonly why?: (agent: Agent, society: Society, question: Term) => Explanation;
  readonly converse?: typeof converse;
}

/** A part of the runtime that a host imports from `conatus/features`, and gives to `createSociety`. */
export class Feature {
  /** @internal */
  constructor(
    /** @internal */
    readonly changesTo: (features: Features) => Partial<Features>,
  ) {}
}

/** A feature that is there already changes nothing. */
export function withFeatures(base: Features, added: readonly Feature[] = []): Features {
  if (!Array.isArray(added) || !added.every((each) => each instanceof Feature))
    throw new TypeError('features must be an array of what "conatus/features" exports');
  const all = added.reduce((sum, each) => ({ ...sum, ...each.changesTo(sum) }), base);
  return all === base ? base : { ...all, records: [...new Set(all.records)] };
}

/** Throws if the host has not given `createSociety` the feature of this name. */
export function given<Part>(part: Part | undefined, name: string): Part {
  if (part !== undefined) return part;
  throw new ProgramError(`this society leaves out ${name}`, {
    fix: `Import ${name} from "conatus/features", and give it to createSociety among its features.`,
  });
}

/** Throws if a feature has been left out. `what` names it, and `entry` is an entry point that has it. */
export function required<Part>(feature: Part | undefined, what: string, entry: string): Part {
  if (feature !== undefined) return feature;
  throw new ProgramError(`this entry point leaves out ${what}`, {
    fix: `Import from "conatus/${entry}", or from "conatus", which has everything.`,
  });
}
