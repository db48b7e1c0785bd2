/* What a host can do to a stored society, as the handlers of inputs. Their names and data are part of the format of stores. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { print } from "../../languages/agentspeak/printer.js";
import type { OutsideQuestion } from "../../languages/agentspeak/questions.js";
import { checkUpgrade, originOf, upgrade } from "../../languages/agentspeak/upgrading.js";
import type { Agent } from "../../library/agent.js";
import { goalOfAction } from "../../library/deeds.js";
import type { Formula } from "../../library/formula.js";
import { drop, type HostGoal } from "../../library/goals.js";
import type { CompiledProgram } from "../../library/programs.js";
import type { Society } from "../../library/society.js";
import type { ToolTable } from "../../library/tools.js";
import { Inquiry } from "../../library/verdicts.js";
import { fromPlain } from "../../logic/plain.js";
import type { Structure } from "../../logic/term.js";
import { checksumOf } from "../../society/snapshots/graph.js";
import type { Extensions } from "./extensions.js";
import { StoredGoal } from "./goals.js";
import { codeIn, programIn, type StoredCode, type StoredProgram } from "./stored-code.js";

type Given = readonly [agent: string, code: StoredCode];
type Asked = readonly [agent: string, code: StoredCode, most: number | null];
type Posted = readonly [agent: string, code: StoredCode, id: string, text: string];

export interface HostOperations {
  agent(data: readonly [name: string, program: StoredProgram, agentClass: string | null]): void;
  load(data: readonly [agent: string, program: StoredProgram]): void;
  remove(agent: string): void;
  tell(data: Given): void;
  forget(data: Given): void;
  reads(data: readonly [...Given, pattern: string]): void;
  post(data: Posted): void;
  do(data: Posted): void;
  perform(data: readonly [...Posted, refusal: string | null]): void;
  cancel(id: string): void;
  /** Reading is an input too, since it may draw conclusions. */
  beliefs(agent: string): ReturnType<Agent["beliefs"]>;
  query(data: Asked): ReturnType<Agent["query"]>;
  why(data: Given): ReturnType<Agent["why"]>;
  /** Its verdict is there at once, or when the goal with this id is over. */
  permits(data: readonly [...Given, id: string]): Inquiry;
  /** With `areKept`, the calls of those that change something are put on record, for rules that are yet to be written. */
  tools(data: readonly [table: ToolTable, areKept: boolean]): void;
  /** Returns nothing if the agent has no way to find anything out. */
  ask(data: readonly [...Asked, id: string]): OutsideQuestion | undefined;
}

export function hostOperations(
  society: Society,
  { goals, deployment, compiled }: Extensions,
): HostOperations & Record<string, (data: never) => unknown> {
  const { host } = society;
  const named = (name: string): Agent => {
    const agent = society.find(name);
    if (agent) return agent;
    throw new ProgramError(`the agent ${name} has been removed`);
  };
  const compile = (stored: StoredProgram): CompiledProgram => {
    const text = JSON.stringify(stored);
    return compiled.get(text) ?? compiled.set(text, programIn(stored)).get(text)!;
  };
  const pursue = ({ mind }: Agent, { goal, start }: HostGoal, id: string, text?: string): void => {
    const observer = new StoredGoal(goals, id, mind, goal, text);
    goals.pending.set(id, observer);
    if (host.society.isStopped) observer.ended("dropped", undefined, undefined);
    else start(observer);
  };
  const swap = (agent: Agent, program: CompiledProgram, isEdited: boolean): void => {
    const { mind } = agent;
    // Only AgentSpeak can be swapped. Its text being the same, a file that it includes may still have been edited.
    if (!isEdited && (program.language !== "agentspeak" || !originOf(mind))) return;
    checkUpgrade(mind, host.link(mind.name, program));
    upgrade(host.runtime, [mind], program.data);
  };
  return {
    agent([name, stored, agentClass]) {
      const agent = society.find(name);
      const digest = checksumOf([stored[0]]);
      if (agent)
        host.reporting(() => swap(agent, compile(stored), digest !== deployment.digests.get(name)));
      else society.agent(name, compile(stored), { agentClass: agentClass ?? undefined });
      deployment.digests.set(name, digest);
    },
    load: ([name, stored]) => named(name).load(compile(stored)),
    remove(name) {
      society.find(name)?.remove();
      deployment.digests.delete(name);
    },
    tell: ([name, code]) => named(name).tell(codeIn(code)),
    forget: ([name, code]) => named(name).forget(codeIn(code)),
    reads: ([name, code, pattern]) => named(name).reads(codeIn(code), pattern),
    post: ([name, code, id, text]) =>
      pursue(named(name), named(name).readGoal(codeIn(code)), id, text),
    do: ([name, code, id, text]) =>
      pursue(named(name), named(name).readSteps(codeIn(code)), id, text),
    perform([name, code, id, text, refusal]) {
      const [action] = (codeIn(code) as Formula).values as [Structure];
      pursue(named(name), goalOfAction(named(name).mind, action, refusal ?? undefined), id, text);
    },
    cancel(id) {
      const goal = goals.pending.get(id);
      if (goal) drop(goal.agent, goal);
    },
    beliefs: (name) => named(name).beliefs(),
    query: ([name, code, most]) => named(name).query(codeIn(code), { most: most ?? undefined }),
    why: ([name, code]) => named(name).why(codeIn(code)),
    permits([name, code, id]) {
      const agent = named(name);
      const inquiry = new Inquiry(agent.mind, ...agent.readDeed(codeIn(code)));
      if (!agent.verdictAtOnce(inquiry))
        pursue(agent, { goal: 0, start: (observer) => inquiry.findOut(observer) }, id);
      return inquiry;
    },
    tools([table, areKept]) {
      host.society.tools = new Map(table);
      if (areKept)
        for (const [name, { isRepeatable }] of table)
          if (!isRepeatable) host.society.keepCalls(name, "calls");
    },
    ask([name, code, most, id]) {
      const agent = named(name);
      if (agent.answersAtOnce()) return undefined;
      const asked = host.reporting(() => agent.question(codeIn(code), most ?? undefined));
      pursue(agent, { goal: 0, start: (observer) => asked.findOut(observer) }, id);
      return asked;
    },
  };
}

/** As a store lists it, and compares it with another under the same id. */
export function goalText(stored: StoredCode): string {
  const code = codeIn(stored);
  if (typeof code === "string") return code.trim();
  const values = code.values.map((each) => print(fromPlain(each)));
  return code.pieces.reduce((text, piece, at) => text + values[at - 1] + piece).trim();
}
