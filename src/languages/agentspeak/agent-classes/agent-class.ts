/*
 * The counterpart of a Java class that extends Jason's `Agent`: AgentSpeak's selection functions, and its
 * social acceptance function (Bordini, Hübner and Wooldridge 2007, sections 4.1 and 7.2), over plain values.
 */
import type { World } from "../../../environments/world.js";
import type { TriggerKind } from "../../../intentions/plan-library.js";
import type { Plain, PlainStructure, Termlike } from "../../../logic/plain.js";

/** One of the things that an agent chooses among. */
export interface Candidate {
  /** Its place among them. */
  readonly index: number;
}

/** A change of belief, or a goal. */
export interface TriggeringEvent {
  readonly kind: TriggerKind;
  readonly name: string;
  readonly args: readonly Plain[];
  /** An atom is a structure with no arguments here. */
  readonly annotations: readonly PlainStructure[];
}

/** A plan, as it applies to an event. */
export interface PlanInstance {
  readonly event: TriggeringEvent;
  readonly label: string;
  /** Those of its label. */
  readonly annotations: readonly PlainStructure[];
}

export interface PlanOption extends Candidate, PlanInstance {
  /** As it is written. Undefined if the plan has none. */
  readonly context: string | undefined;
  /** The values that the event and the context have given, by the variables' names. */
  readonly variables: Readonly<Record<string, Plain>>;
}

export interface PendingEvent extends Candidate, TriggeringEvent {
  /** The plans that wait for it, the one that posted it first. It is empty for an event that begins an intention. */
  readonly plans: readonly PlanInstance[];
}

export interface ReadyIntention extends Candidate {
  readonly id: number;
  /** The one that would take the step is first. */
  readonly plans: readonly PlanInstance[];
}

export interface UnreadMessage extends Candidate {
  readonly sender: string;
  readonly performative: string;
  readonly content: Plain;
  /** That of the content, if it is a literal. */
  readonly name: string | undefined;
  readonly args: readonly Plain[];
}

/**
 * Every method is optional. One that selects returns one of its candidates, or `undefined` for the first. Events,
 * intentions and messages come oldest first, and only when there are several.
 */
export interface AgentClass {
  /** Called before the agent's first cycle, with its options in the project file. */
  init?(agent: string, world: World, options: Readonly<Record<string, string>>): void;
  /** The options are in the order of their plans. With `null`, no plan applies. */
  selectOption?(
    options: readonly PlanOption[],
    agent: string,
    world: World,
  ): PlanOption | null | undefined;
  selectEvent?(
    events: readonly PendingEvent[],
    agent: string,
    world: World,
  ): PendingEvent | undefined;
  selectIntention?(
    intentions: readonly ReadyIntention[],
    agent: string,
    world: World,
  ): ReadyIntention | undefined;
  selectMessage?(
    messages: readonly UnreadMessage[],
    agent: string,
    world: World,
  ): UnreadMessage | undefined;
  /** Whether to take notice of a message. It is not asked about an answer that `.send` waits for. */
  socAcc?(message: UnreadMessage, agent: string, world: World): boolean;
  /** Its state as a JSON value, for a snapshot. Without this method, its fields are saved. */
  save?(): Termlike | undefined;
  restore?(saved: Plain): void;
}

/** A class, of which each agent gets an instance, or one object for all. */
export type AgentClassExport = AgentClass | (new () => AgentClass);

/** Those by which an agent calls its class. */
export const AGENT_METHODS = [
  "init",
  "selectOption",
  "selectEvent",
  "selectIntention",
  "selectMessage",
  "socAcc",
] as const satisfies readonly (keyof AgentClass)[];

export type AgentMethod = (typeof AGENT_METHODS)[number];
