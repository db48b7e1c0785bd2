/* What `conatus inspect` finds, in words. Each list is cut short at a length that can be read. */
import { print } from "../../languages/agentspeak/printer.js";
import { fromPlain } from "../../logic/plain.js";
import {
  type AgentActivity,
  awaitedText,
  dateText,
  dueText,
  type GoalActivity,
} from "../../tools/debugger/activity.js";
import { shortened } from "../../tools/debugger/step-view.js";
import type { BeliefRow } from "../../tools/debugger/views.js";
import type { Checkpoint } from "../../tools/journal/format.js";
import type { GoalRecord } from "../../tools/journal/goals.js";
import type { StoreState } from "../storage/store-reading.js";

export interface Heading {
  readonly store: string;
  readonly state: StoreState;
  readonly written: string;
  /** The logical time at that date. */
  readonly milliseconds: number;
  readonly writer: Checkpoint["writer"];
}

export interface GoalReport extends GoalRecord {
  readonly intentions?: readonly GoalActivity[];
}

const MOST = { agents: 20, goalsEach: 5, outcomes: 10, goalsOfOne: 50, beliefs: 200 };

export function headingLine({ store, state, written, writer: { host, pid } }: Heading): string {
  const phrase = {
    running: `is open in process ${pid}`,
    closed: "is closed",
    ended: "holds a run that has ended",
    crashed: `was left open by process ${pid}, which has gone`,
    unclosed: `is open, or was left open, in process ${pid} on ${host}`,
  }[state];
  return `${store} ${phrase}. It was last written at ${dateText(written)}.`;
}

/** The agents that have something to do come first. */
export function overviewLines(
  agents: readonly AgentActivity[],
  outcomes: readonly GoalRecord[],
): string[] {
  const goalCount = agents.reduce((sum, { goals }) => sum + goals.length, 0);
  const idle = agents.filter(isIdle);
  const busy = agents.filter((each) => !isIdle(each));
  const blockOf = (agent: AgentActivity): string[] => [
    "",
    ...activityLines(agent, MOST.goalsEach, "--agent shows more"),
  ];
  const names = idle.slice(0, MOST.agents).map(({ name }) => name);
  const others =
    idle.length > names.length ? ` and ${figure(idle.length - names.length)} more` : "";
  return [
    `It has ${counted(agents.length, "agent")}, with ${counted(goalCount, "goal")}.`,
    ...busy.slice(0, MOST.agents).flatMap(blockOf),
    ...(busy.length > MOST.agents
      ? ["", rest(busy.length - MOST.agents, "busy agent", "--agent shows one, and --json all")]
      : []),
    ...(idle.length > 0 ? ["", `Idle: ${names.join(", ")}${others}`] : []),
    ...(outcomes.length > 0 ? ["", "Latest outcomes:"] : []),
    ...indented(outcomes.slice(0, MOST.outcomes).map(outcomeLine)),
  ];
}

export function agentLines(
  agent: AgentActivity & { readonly beliefs: readonly BeliefRow[] },
): string[] {
  const { name, beliefs } = agent;
  const lineOf = ({ text, support }: BeliefRow): string[] => [`${shortened(text)}  (${support})`];
  return [
    "",
    ...(isIdle(agent) ? [`${name} is idle.`] : activityLines(agent, MOST.goalsOfOne)),
    "",
    beliefs.length > 0 ? "Beliefs:" : "It has no beliefs.",
    ...indented(listed(beliefs, MOST.beliefs, "belief", lineOf)),
  ];
}

export function goalLines(goal: GoalReport): string[] {
  const { agent: name, intentions: goals } = goal;
  if (!goals) return ["", outcomeLine(goal)];
  return ["", ...activityLines({ name, goals, scheduled: [], unreadMessages: 0 }, MOST.goalsOfOne)];
}

/** An explanation tells logical time, which says little about a society that has run for weeks. */
export function whyLines({ written, milliseconds }: Heading, details: string[]): string[] {
  if (!details.some((line) => /\d ms\b/.test(line))) return details;
  const start = new Date(Date.parse(written) - milliseconds).toISOString();
  return [...details, "", `Times in ms count from ${dateText(start)}.`];
}

function isIdle({ goals, scheduled, unreadMessages }: AgentActivity): boolean {
  return goals.length + scheduled.length + unreadMessages === 0;
}

function activityLines(agent: AgentActivity, most: number, remedy?: string): string[] {
  const { name, goals, scheduled, unreadMessages } = agent;
  const scheduledLine = ({ event, due }: AgentActivity["scheduled"][number]): string[] => [
    `${shortened(event)} is ${due ? `scheduled for ${dueText(due, Date.now())}` : "never due"}`,
  ];
  return [
    `${name}:${unreadMessages > 0 ? ` ${counted(unreadMessages, "unread message")}` : ""}`,
    ...indented(listed(goals, most, "goal", intentionLines, remedy)),
    ...indented(listed(scheduled, most, "scheduled event", scheduledLine, remedy)),
  ];
}

function intentionLines(activity: GoalActivity): string[] {
  const { goal, id, state, subgoal, waitsFor, deadline, step, at } = activity;
  const details = [
    subgoal && `in ${subgoal}`,
    state === "pending" && "has not been started",
    state === "suspended" && "is suspended",
    state === "running" && "is ready to go on",
    waitsFor && `waits ${awaitedText(waitsFor, Date.now())}`,
    deadline && `fails unless it is over by ${dueText(deadline, Date.now())}`,
    at && `at ${at}${step ? `  ${step}` : ""}`,
  ].filter((each) => typeof each === "string");
  return [shortened(goal) + (id === undefined ? "" : `  (id ${id})`), ...indented(details)];
}

export function datedLine(record: GoalRecord): string {
  return [record.ended ?? [], outcomeLine(record)].flat().join(" ");
}

function outcomeLine({ id, agent, goal, outcome }: GoalRecord): string {
  const { status, bindings, error, message } = outcome!;
  const values = Object.entries(bindings).map(
    ([name, value]) => `, ${name} = ${shortened(print(fromPlain(value)))}`,
  );
  const cause = error === undefined ? "" : ` with ${error}: ${shortened(message ?? "")}`;
  return `${agent}: ${shortened(goal)}  (id ${id})  ${status}${values.join("")}${cause}`;
}

function listed<Item>(
  items: readonly Item[],
  most: number,
  noun: string,
  linesOf: (item: Item) => string[],
  remedy = "--json shows all",
): string[] {
  const lines = items.slice(0, most).flatMap((each) => linesOf(each));
  return items.length > most ? [...lines, rest(items.length - most, noun, remedy)] : lines;
}

function rest(count: number, noun: string, remedy: string): string {
  return `and ${counted(count, `more ${noun}`)}; ${remedy}`;
}

function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function figure(count: number): string {
  return count.toLocaleString("en");
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
