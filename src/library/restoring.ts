/* `society.restore`. Everything that can go wrong is tried before anything changes. */
import type { Agent } from "../agent/agent.js";
import { EnvironmentAdapter, type SavedEnvironment } from "../environments/adapter.js";
import { ProgramError } from "../kernel/diagnostic.js";
import type { RecordType } from "../kernel/record-types.js";
import type { LinkedProgram } from "../languages/agentspeak/linked-program.js";
import type { AgentSpeak } from "../languages/agentspeak/runtime.js";
import { checkUpgrade, originOf, upgrade } from "../languages/agentspeak/upgrading.js";
import type { Program } from "../program/program.js";
import { checkSnapshot, readCopy, readSnapshot } from "../society/snapshots/snapshot.js";

/** The programs that are to be swapped in, each under the name of an agent or of a file. */
interface Edits {
  readonly names: readonly string[];
  /** Throws for a mistake in the program. `file` is the one that its agents started from. */
  compile(name: string, file: string | undefined): [Program, LinkedProgram];
}

export function restore(
  runtime: AgentSpeak,
  records: readonly RecordType[],
  value: unknown,
  edits: Edits,
): void {
  const { society } = runtime;
  const snapshot = checkSnapshot(value);
  const { agents, commit } = readSnapshot(society, records, snapshot);
  const upgrades = edits.names.map((name) => {
    const takers = agentsUnder(name, agents, edits.names);
    const [program, linked] = edits.compile(name, originOf(takers[0]!)?.file);
    for (const agent of takers) checkUpgrade(agent, linked);
    return { takers, program };
  });
  const adapters = [...society.participants.values()]
    .filter((each) => each instanceof EnvironmentAdapter)
    .filter(({ original }) => original?.restore !== undefined);
  if (adapters.length > 0) {
    const { copy, saved } = readCopy(society, records, snapshot);
    for (const adapter of adapters) {
      const state = saved.get(adapter.name) as SavedEnvironment | undefined;
      if (state) adapter.tryRestoring(copy, state);
    }
  }
  commit();
  for (const { takers, program } of upgrades) upgrade(runtime, takers, program);
}

/** The agent of this name, or else those that started from the file of this name and have no edit of their own. */
function agentsUnder(name: string, agents: readonly Agent[], edited: readonly string[]): Agent[] {
  const named = agents.find((each) => each.name === name);
  if (named) return [named];
  const own = new Set(edited);
  const started = agents.filter((each) => originOf(each)?.file === name && !own.has(each.name));
  if (started.length > 0) return started;
  throw new ProgramError(
    `the snapshot has no agent that is named ${name}, or that started from a file of that name`,
  );
}
