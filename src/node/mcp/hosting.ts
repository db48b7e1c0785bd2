/* The agent that `conatus mcp` serves or guards with, in a society that may be kept in a store. */
import type { Source } from "../../kernel/source.js";
import type { Agent } from "../../library/agent.js";
import { ALL_FEATURES } from "../../library/features/all.js";
import { formula, joined } from "../../library/formula.js";
import { agentNameOf, isProject } from "../../library/languages.js";
import { Society } from "../../library/society.js";
import type { Toolbox } from "../../library/tools.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { nodeFiles } from "../files.js";
import type { StoredAgent } from "../storage/stored-agent.js";
import type { StoredSociety } from "../storage/stored-society.js";

export interface HostingOptions {
  readonly store?: string | undefined;
  readonly agent?: string | undefined;
  readonly guard?: boolean | undefined;
}

export interface Hosted {
  readonly society: Society | StoredSociety;
  readonly agent: Agent | StoredAgent;
  /** The same agent, for reading its program. With a store, what is changed through this is not kept. */
  readonly live: Agent;
  /** Its society, on the same terms. */
  readonly library: Society;
  readonly toolbox: Toolbox;
  /** For work that must change the live agent itself. */
  directly<Result>(work: (agent: Agent) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

/** `note` is given what agents print, and their warnings. */
export async function host(
  sources: readonly Source[],
  options: HostingOptions,
  note: (line: string) => void,
): Promise<Hosted> {
  const settings = { files: nodeFiles, console: { log: note, warn: note } };
  const project = sources.find(({ name }) => isProject(name));
  if (options.store === undefined) {
    // A guard's history could be read by nobody.
    const society = new Society({ ...settings, history: !options.guard }, ALL_FEATURES);
    if (project) await society.project(project.text, project.name);
    const agent = project ? chosen(society, options) : addAgent(society, sources, options);
    return {
      ...{ society, agent, live: agent, library: society, toolbox: society.toolbox },
      directly: (work) => work(agent),
      close: () => Promise.resolve(society.stop()),
    };
  }
  const { openSociety } = await import("../storage/stored-society.js");
  const society = await openSociety({
    ...settings,
    store: options.store,
    project: project?.name,
    // A guard's outcomes are its audit trail.
    keptOutcomes: options.guard ? Number.MAX_SAFE_INTEGER : undefined,
  });
  try {
    const agent = society.batch(() =>
      project ? chosen(society, options) : addAgent(society, sources, options),
    );
    society.keepsToolCalls = options.guard ?? false;
    return {
      ...{ society, agent, live: agent.live(), library: society.library, toolbox: society.toolbox },
      directly: (work) => agent.directly(work),
      close: () => society.close(),
    };
  } catch (error) {
    await society.close();
    throw error;
  }
}

interface Agents<Member> {
  readonly agents: readonly Member[];
  find(name: string): Member | undefined;
  agent(...args: Parameters<StoredSociety["agent"]>): Member;
}

function chosen<Member extends { name: string }>(
  society: Agents<Member>,
  { agent: name }: HostingOptions,
): Member {
  const { agents } = society;
  const agent = name === undefined ? agents.length === 1 && agents[0] : society.find(name);
  if (agent) return agent;
  throw new ProgramError(
    `the project has ${name ? `no agent ${name}` : `${agents.length} agents`}`,
    {
      fix: `Give --agent with one of: ${agents.map((each) => each.name).join(", ")}.`,
    },
  );
}

/**
 * A guard begins afresh at each start, so that its files are the whole truth about its rules and facts. Its calls
 * go by its name, and so stay.
 */
function addAgent<Member extends { remove(): void }>(
  society: Agents<Member>,
  sources: readonly Source[],
  { agent, guard }: HostingOptions,
): Member {
  const [first, second] = sources as [Source, Source?];
  const name = agent ?? (guard ? "guard" : agentNameOf(first.name));
  const inclusions = sources.map((each) => formula`{ include(${{ text: each.name }}) }`);
  const [program, file] = second
    ? [joined("", inclusions, "\n", ""), "the command line"]
    : [first.text, first.name];
  if (guard) society.find(name)?.remove();
  return society.agent(name, program, { file });
}
