/* What a debugger shows. All of it is plain data, so that it can leave a worker. */
import type { Ground } from "../../explain/explanation.js";
import type { Picture, PlacedMark } from "../../kernel/picture.js";
import type { Place } from "../../kernel/source.js";
import type { Role } from "../../library/runs/settings.js";

/** A run at one step, with one agent's mind in full. */
export interface View {
  readonly step: number;
  /** The last step that has been taken. */
  readonly frontier: number;
  readonly milliseconds: number;
  /** What was run in this step, and by whom. */
  readonly place: Place | undefined;
  readonly actor: string | undefined;
  /** Set at a breakpoint, where the place is what is about to run. */
  readonly isAhead?: boolean;
  readonly agents: readonly string[];
  readonly agentCount: number;
  readonly agent: string | undefined;
  readonly beliefs: BeliefsView;
  /** Undefined for an agent that has no plans. */
  readonly agenda: Agenda | undefined;
  readonly world: WorldView | undefined;
  readonly lookahead: Lookahead | undefined;
  readonly messages: readonly MessageView[];
  readonly trends: readonly Trend[];
  readonly lines: readonly Line[];
}

export interface BeliefsView {
  /** Those that changed last come first. */
  readonly rows: readonly BeliefRow[];
  readonly count: number;
  /** How many rows the search would give with no limit. */
  readonly matching: number;
  /** How many of those are of beliefs that have just gone, and so are not among `count`. */
  readonly gone: number;
  /** The step of the marked changes. */
  readonly changedAt: number | undefined;
}

export interface BeliefRow {
  readonly text: string;
  /** Such as `perceived` or `told by bob`. */
  readonly support: string;
  readonly change: "added" | "removed" | undefined;
}

export interface Agenda {
  readonly intentions: readonly IntentionView[];
  readonly intentionCount: number;
  /** Events that have no plan yet, and then messages that have not been read. */
  readonly events: readonly string[];
  readonly eventCount: number;
}

export interface IntentionView {
  readonly id: number;
  readonly state: "running" | "waiting" | "suspended";
  /** In a store: the host's id for its goal, and what it waits for. */
  readonly note?: string | undefined;
  /** From the top down. */
  readonly frames: readonly FrameView[];
  readonly depth: number;
}

export interface FrameView {
  readonly trigger: string;
  /** The step that it is at. */
  readonly step: string | undefined;
  readonly place: Place | undefined;
  readonly bindings: readonly (readonly [name: string, value: string])[];
}

export interface WorldView {
  /** One for each world or environment that has a picture. */
  readonly pictures: readonly PictureView[];
  /** The weather, and whatever else is going on. */
  readonly events: readonly string[];
  /** The events that the agent believes to be going on. */
  readonly believedEvents: readonly string[];
  /** Beliefs that are not so, and facts or things that are not believed; the first of each. */
  readonly mistaken: readonly string[];
  readonly unknown: readonly string[];
  /** What is wrong with the pictures themselves. */
  readonly warnings: readonly string[];
}

export interface PictureView {
  readonly truth: Picture;
  /** What the agent believes to be where, as marks for the same picture. */
  readonly believed: readonly (PlacedMark & { readonly verdict: Accuracy })[];
  /** The indices of the truth's marks that the agent believes in. */
  readonly known: readonly number[];
  /** Whether the run has no picture, so that `truth` is only a sketch of what the agent believes. */
  readonly isSketch?: boolean;
}

/** A belief is `open` if the picture cannot tell whether it is so. */
export type Accuracy = "true" | "false" | "open";

export interface Lookahead {
  readonly step: number;
  readonly summary: string;
  /** What a worth keeps of itself for each step that it lies ahead. */
  readonly discount: number;
  readonly branches: readonly Branch[];
  /** How many more were weighed beside those. */
  readonly omitted: number;
}

/** Its `worth` is the sum of `value`, `state` and `later`. A step of a plan for a goal has none of the four. */
export interface Branch {
  readonly action: string;
  /** The action's own. */
  readonly value?: number | undefined;
  /** What the state after it earns. In deep search, that is how much more it earns than the state searched from. */
  readonly state?: number | undefined;
  /** What the best future after that is worth, with the discount. */
  readonly later?: number | undefined;
  /** Whether the search ended here, so that `later` is only what the agent hopes for. */
  readonly isHope?: boolean | undefined;
  readonly worth?: number | undefined;
  readonly isChosen: boolean;
  readonly branches: readonly Branch[];
  readonly omitted: number;
}

export interface MessageView {
  /** For `Debugger.whyDid`. */
  readonly deed: number;
  readonly step: number;
  readonly sender: string;
  readonly receiver: string;
  readonly performative: string;
  readonly content: string;
}

export interface Trend {
  readonly name: string;
  readonly steps: readonly number[];
  readonly values: readonly number[];
}

export interface Line {
  /** How many lines came before it. */
  readonly number: number;
  readonly step: number;
  readonly text: string;
  readonly role: Role | "action" | "said" | "warning" | "error";
  readonly speaker: string | undefined;
  readonly place: Place | undefined;
  /** For `Debugger.whyDid`, if an agent had reasons for it. */
  readonly deed: number | undefined;
}

export interface Reasons {
  readonly text: string;
  readonly ground: Ground;
  readonly place: Place | undefined;
  /** The step in which what it tells of happened, unless that was before the first. */
  readonly step: number | undefined;
  /** The `deed` of the message that it tells of. */
  readonly message: number | undefined;
  readonly because: readonly Reasons[];
}

/** The first node is the belief itself. Each edge leads from a support to what it supports. */
export interface SupportGraph {
  readonly nodes: readonly SupportNode[];
  readonly edges: readonly (readonly [from: number, to: number])[];
}

export interface SupportNode {
  readonly kind: "belief" | "rule" | "source";
  readonly text: string;
  readonly place: Place | undefined;
}

/** What to look at. */
export interface Focus {
  /** By default, the first. */
  readonly agent?: string | undefined;
  readonly search?: string | undefined;
  readonly beliefLimit?: number | undefined;
  /** How many of the latest lines to give. */
  readonly lineLimit?: number | undefined;
  /** The number of the line to give them from, in place of the latest. */
  readonly firstLine?: number | undefined;
}

/** How a run came to take no more steps. It is solved if it has met its stop condition, or if all its agents have arrived. */
export interface RunOutcome {
  readonly kind: "solved" | "ended" | "failed" | "stopped";
  readonly step: number;
}
