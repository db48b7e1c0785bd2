/*
 * The state that users' environments, artifacts and agent classes keep for themselves. A replay does not run their
 * code, so it could not work that out: each commit has whatever of it has changed.
 */
import type { Artifacts } from "../../environments/artifacts/artifacts.js";
import type { SavedObject } from "../../environments/artifacts/objects.js";
import type { EnvironmentAdapter } from "../../environments/adapter.js";
import type { Environments } from "../../environments/environments.js";
import type { SavedOwnState } from "../../environments/own-state.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { KERNEL_RECORDS } from "../../kernel/records.js";
import { ClassSelectors } from "../../languages/agentspeak/agent-classes/class-selectors.js";
import type { Graph } from "../../society/snapshots/graph.js";
import { readGraph } from "../../society/snapshots/reader.js";
import { Unsavable, writeGraph } from "../../society/snapshots/writer.js";
import type { Society } from "../../society/society.js";
import type { OwnStateText } from "./format.js";

interface Holder {
  readonly key: string;
  readonly save: () => object | undefined;
  readonly carry: (saved: never) => void;
}

export function adaptersOf({ environment }: Society): EnvironmentAdapter[] {
  const { adapters = [] } = (environment ?? {}) as Partial<Environments>;
  return adapters.filter(({ number }) => number > 0);
}

export function artifactsIn(society: Society): Artifacts | undefined {
  return society.participants.get("artifacts") as Artifacts | undefined;
}

/**
 * Throws a `ProgramError` for a state that cannot be saved. `known` has the texts that are on record, and is kept up to date.
 * An environment can change without the society's having called it, since the host and its own servers hold it too.
 */
export function changedStates(
  society: Society,
  known: Map<string, string>,
  among: "all" | "environments" = "all",
): OwnStateText[] {
  const holders = among === "all" ? holdersIn(society) : environmentsIn(society);
  return [...holders].flatMap(({ key, save }): OwnStateText[] => {
    const saved = save();
    const text = saved && textOf(key, saved);
    if (text === undefined || text === known.get(key)) return [];
    known.set(key, text);
    return [[key, text]];
  });
}

/** Has a replay pass these on in its next snapshot. */
export function carryStates(replica: Society, texts: ReadonlyMap<string, string>): void {
  for (const { key, carry } of holdersIn(replica))
    if (texts.has(key))
      carry(readGraph<never>(JSON.parse(texts.get(key)!) as Graph, KERNEL_RECORDS).root);
}

function textOf(key: string, saved: object): string {
  try {
    return JSON.stringify(writeGraph(saved, KERNEL_RECORDS));
  } catch (error) {
    if (!(error instanceof Unsavable)) throw error;
    throw new ProgramError(`the run cannot be saved, since the ${key} holds ${error.message}`);
  }
}

function* environmentsIn(society: Society): Generator<Holder> {
  for (const adapter of adaptersOf(society))
    yield {
      key: adapter.name,
      save: () => adapter.saveOwn(),
      carry: (saved: SavedOwnState) => void (adapter.carried = saved),
    };
}

function* holdersIn(society: Society): Generator<Holder> {
  yield* environmentsIn(society);
  const artifacts = artifactsIn(society);
  for (const artifact of artifacts?.places.artifacts() ?? [])
    yield {
      key: `artifact ${artifact.id}`,
      save: () => artifacts!.saveOwn(artifact),
      carry: (saved: SavedObject) => void artifacts!.carried.set(artifact.id, saved),
    };
  for (const { name, executive } of society.agents.values()) {
    const { selectors } = executive.conduct;
    if (!(selectors instanceof ClassSelectors)) continue;
    for (const [at, instance] of selectors.instances.entries())
      yield {
        key: `class ${at} of ${name}`,
        save: () => instance.save(),
        carry: (saved: SavedOwnState) => void (instance.unrestored = saved),
      };
  }
}
