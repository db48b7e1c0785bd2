import type { Agent } from "../agent/agent.js";
import { type Span, spanLocation } from "../kernel/source.js";
import type { Term } from "../logic/term.js";
import type { History } from "./history.js";
import { sentence, type Wording } from "./wording/wording.js";

/** What a reason rests on. */
export type Ground =
  | "perceived"
  | "told"
  | "assumed"
  | "derived"
  | "rule"
  | "computed"
  | "unknown"
  | "goal"
  | "plan"
  | "planned"
  | "foreseen"
  | "look"
  | "policy"
  | "event"
  | "request"
  | "message"
  | "failed"
  | "forbidden"
  | "dropped"
  | "unmet"
  | "outdone"
  | "waiting"
  | "forgotten"
  | "none";

/** A sentence, and what lies behind it. At the top, the sentence is the short answer. */
export interface Explanation {
  readonly ground: Ground;
  readonly text: string;
  /** The belief, goal or action that it is about. */
  readonly subject?: Term | undefined;
  readonly span?: Span | undefined;
  /** The `id` of the event in the history that it tells of. */
  readonly eventId?: number | undefined;
  readonly because: readonly Explanation[];
}

/** The agent that explains itself, and its means. */
export interface Witness {
  readonly agent: Agent;
  readonly wording: Wording;
  readonly history: History | undefined;
  /** Runs a query as the agent's own, and leaves the run's chance as it was. */
  readonly consult: <Result>(query: () => Result) => Result;
}

export function reason(
  ground: Ground,
  clause: string,
  rest: Partial<Omit<Explanation, "ground" | "text">> = {},
): Explanation {
  return { ground, text: sentence(clause), because: [], ...rest };
}

/** The whole of it, indented, with each place in the source. */
export function inDetail({ text, span, because }: Explanation, indent = ""): string[] {
  return [
    `${indent}${text}${span ? ` (${spanLocation(span)})` : ""}`,
    ...because.flatMap((each) => inDetail(each, `${indent}  `)),
  ];
}

export function moment(microseconds: number): string {
  return `${Math.round(microseconds / 1000)} ms`;
}

/** A clause that admits to gaps in the history, to follow a statement that something has not happened. */
export function asFarAsRecalled({ history }: Witness): string {
  if (!history) return ", but I keep no history";
  return history.horizon === undefined
    ? ""
    : `, but I have forgotten what came before ${moment(history.horizon)}`;
}
