/* What agents print and log, and the warnings about their programs. All of it goes to the trace. */
import type { Agent } from "../../agent/agent.js";
import type { Details } from "../../kernel/diagnostic.js";
import { spanLocation } from "../../kernel/source.js";
import { stateIfAny } from "./agent-state.js";
import type { Trace } from "../../kernel/trace.js";

declare module "../../kernel/trace.js" {
  interface EventKinds {
    log: { readonly level: string; readonly text: string };
  }
}

/** The least verbosity at which each level of `.log` shows. */
const VERBOSITIES = new Map([
  ["severe", -Infinity],
  ["warning", 0],
  ["fine", 2],
  ["finer", Infinity],
  ["finest", Infinity],
]);

/** A warning may quote data, so a long run can give any number of different ones. */
const MOST_WARNINGS_KEPT = 10_000;

export function log(agent: Agent, level: string, text: string): void {
  const verbosity = stateIfAny(agent)?.verbosity ?? 1;
  if (verbosity < (VERBOSITIES.get(level) ?? 1)) return;
  const span = agent.executive.current?.top?.step?.span;
  agent.surroundings.trace.emit("log", {
    level,
    text,
    agent: agent.name,
    cause: agent.cause,
    span,
  });
}

/** Logs a line. At verbosity 0 the text is instead printed without the agent's name, followed by `ending`. */
export function say(agent: Agent, text: string, ending: "" | "\n"): void {
  if (stateIfAny(agent)?.verbosity !== 0) return log(agent, "info", text);
  agent.surroundings.trace.emit("output", {
    text: text + ending,
    agent: agent.name,
    cause: agent.cause,
  });
}

/** Reports a warning unless it is among those already `given`, and adds it to them. */
export function warnOnce(
  trace: Trace,
  given: Set<string>,
  message: string,
  details: Details,
): void {
  const key = `${details.span && spanLocation(details.span)} ${message}`;
  if (given.has(key)) return;
  if (given.size >= MOST_WARNINGS_KEPT) given.clear();
  given.add(key);
  trace.emit("warning", {
    diagnostic: { ...details, severity: "warning", message },
    span: details.span,
  });
}
