/* `conatus inspect`. Each form gathers plain data, which is printed as JSON or put into words. */
import { existsSync } from "node:fs";
import type { Agent } from "../../agent/agent.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { explanationOf } from "../../library/explanations.js";
import { Activities } from "../../tools/debugger/activity.js";
import { HeldBeliefs } from "../../tools/debugger/belief-view.js";
import type { StoreViewer } from "../../tools/debugger/store-viewer.js";
import { type GoalRecord, recordIn } from "../../tools/journal/goals.js";
import { readStore } from "../storage/store-reading.js";
import { EXIT, UsageError } from "./frontend.js";
import {
  agentLines,
  datedLine,
  type GoalReport,
  goalLines,
  type Heading,
  headingLine,
  overviewLines,
  whyLines,
} from "./inspect-display.js";
import type { Terminal } from "./terminal.js";

export interface InspectOptions {
  readonly agent?: string;
  readonly goal?: string;
  readonly why?: string;
  readonly outcomes?: boolean;
  readonly json?: boolean;
}

const MOST_OUTCOMES = 100;
/** Control characters, and those that turn the direction of the text after them. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Returns the exit code. */
export async function inspectCommand(
  path: string,
  options: InspectOptions,
  terminal: Terminal,
): Promise<number> {
  if (!existsSync(path)) throw new UsageError(`there is no file ${escaped(path)}`);
  try {
    const [data, lines] = await inspect(path, options);
    for (const line of options.json ? JSON.stringify(data, undefined, 2).split("\n") : lines())
      terminal.line(escaped(line));
    return EXIT.ran;
  } catch (error) {
    if (!(error instanceof ProgramError)) throw error;
    for (const each of error.diagnostics)
      terminal.report({ ...each, message: escaped(each.message) });
    return EXIT.programError;
  }
}

async function inspect(
  path: string,
  { agent: name, goal: id, why, outcomes: wantsAll }: InspectOptions,
): Promise<[data: object, lines: () => string[]]> {
  const { viewer, state, extra } = await readStore(path, (file) =>
    id === undefined
      ? file.latestOutcomes(wantsAll ? Number.MAX_SAFE_INTEGER : MOST_OUTCOMES)
      : (file.outcome(id) ?? []),
  );
  const { replica, checkpoint } = viewer;
  const outcomes = [extra].flat().map(recordIn);
  const written = new Date(replica.date).toISOString();
  const milliseconds = replica.library.now;
  const heading: Heading = { store: path, state, written, milliseconds, writer: checkpoint.writer };
  const report = (data: object, lines: () => string[]): [object, () => string[]] => [
    { ...heading, ...data },
    () => [headingLine(heading), ...lines()],
  ];
  if (wantsAll)
    return report({ outcomes: outcomes.reverse() }, () => ["", ...outcomes.map(datedLine)]);
  if (why !== undefined) {
    const agent = agentNamed(viewer, path, name);
    const explanation = explanationOf(viewer.explain(agent, why));
    return [
      { ...heading, agent: agent.name, why: explanation },
      () => whyLines(heading, explanation.details()),
    ];
  }
  const activities = new Activities(replica);
  if (id !== undefined) {
    const goal = pendingGoal(viewer, activities, id) ?? outcomes[0] ?? unknownGoal(path, id);
    return report({ goal }, () => goalLines(goal));
  }
  if (name !== undefined) {
    const mind = agentNamed(viewer, path, name);
    const { rows } = new HeldBeliefs(mind).view([], "", Infinity);
    const agent = { ...activities.of(mind), beliefs: rows };
    return report({ agent }, () => agentLines(agent));
  }
  const agents = Array.from(replica.society.agents.values(), (each) => activities.of(each));
  return report({ agents, outcomes }, () => overviewLines(agents, outcomes));
}

function agentNamed({ replica }: StoreViewer, path: string, name: string | undefined): Agent {
  const { agents } = replica.society;
  if (name === undefined && agents.size > 1)
    throw new UsageError(`${escaped(path)} has ${agents.size} agents; name one with --agent`);
  const agent = name === undefined ? agents.values().next().value : agents.get(name);
  if (agent) return agent;
  throw new ProgramError(`${path} has no agent${name === undefined ? "" : ` ${name}`}`);
}

/** A plan whose branches run side by side has an intention for each. */
function pendingGoal(
  { replica }: StoreViewer,
  activities: Activities,
  id: string,
): GoalReport | undefined {
  const goal = replica.extensions.goals.pending.get(id);
  if (goal?.text === undefined) return undefined;
  const intentions = activities.of(goal.agent).goals.filter((each) => each.id === id);
  return { ...goal.record, intentions };
}

function unknownGoal(path: string, id: string): GoalRecord {
  throw new ProgramError(`${path} has no goal with the id ${id}`, {
    fix: "If it was over long ago, its outcome may no longer be kept.",
  });
}

/** JSON reads these escapes as the characters themselves. */
function escaped(text: string): string {
  const escape = (each: string): string => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(UNPRINTABLE, escape);
}
