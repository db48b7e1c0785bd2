import type { Artifact } from "../../environments/artifacts/artifact.js";
import type { AgentClassExport } from "../../languages/agentspeak/agent-classes/agent-class.js";
import type { UserAction } from "../../languages/agentspeak/user-actions.js";
import type { UserFunction } from "../../languages/agentspeak/user-functions.js";
import type { Society } from "../../library/society.js";
import { type Call, type Exports, standInModule } from "../replay/stand-ins.js";
import type { HostCode } from "./format.js";

/** Registers stand-ins for a host's code, by which each use of it is a `call`. A replay has no real code. */
export function giveHostCode(
  society: Society,
  outlines: HostCode,
  real: Partial<Record<keyof HostCode, Exports | undefined>>,
  call: Call,
): void {
  const each = <Code>(kind: keyof HostCode): [string, Code][] =>
    Object.entries(standInModule(outlines[kind] ?? [], real[kind], call) as Record<string, Code>);
  for (const [name, run] of each<UserAction>("actions")) society.action(name, run);
  for (const [name, compute] of each<UserFunction>("functions")) society.function(name, compute);
  for (const [name, made] of each<AgentClassExport>("agentClasses")) society.agentClass(name, made);
  for (const [name, made] of each<new () => Artifact>("artifacts")) society.artifact(name, made);
}
