/* What a stored society has besides the state of any other. */
import type { AgentSpeak } from "../../languages/agentspeak/runtime.js";
import type { CompiledProgram } from "../../library/programs.js";
import type { Boundary, Handlers } from "./boundary.js";
import { Deployment } from "./deployment.js";
import { Goals } from "./goals.js";
import { HistoryArchive } from "./history-archive.js";
import type { Archive } from "./store.js";

/** Adds participants to a society that is yet to be restored, and returns the handlers of further kinds of input. */
export type Extension = (runtime: AgentSpeak) => Handlers;

export interface Extensions {
  readonly runtime: AgentSpeak;
  readonly goals: Goals;
  readonly deployment: Deployment;
  readonly history: HistoryArchive;
  /** By their texts: the programs that the host has given since the checkpoint. Agents with the same one share its code. */
  readonly compiled: Map<string, CompiledProgram>;
}

export function extend(
  runtime: AgentSpeak,
  boundary: Boundary,
  archive: Archive | undefined,
  extension: Extension | undefined,
): Extensions {
  const { society } = runtime;
  const goals = new Goals();
  const deployment = new Deployment();
  const history = new HistoryArchive(society, archive);
  society.participants.set("stored goals", goals);
  society.participants.set("deployment", deployment);
  society.participants.set("history archive", history);
  boundary.define(extension?.(runtime) ?? {});
  return { runtime, goals, deployment, history, compiled: new Map() };
}
