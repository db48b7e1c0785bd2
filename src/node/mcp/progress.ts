/* What an agent does for one goal, told to the client that waits for it. */
import type { Progress } from "@modelcontextprotocol/server";
import { print as printTerm } from "../../languages/agentspeak/printer.js";
import type { Society } from "../../library/society.js";

/** In real milliseconds: the least time between two reports. */
const INTERVAL = 50;

/**
 * Reports the actions and printed lines that a goal leads to, until it is over. `pursue` must give the goal before it
 * returns: nothing else runs in that time, which is how the goal is told from those of other calls.
 */
export async function withProgress<Result>(
  { host }: Society,
  report: ((progress: Progress) => void) | undefined,
  pursue: () => Promise<Result>,
): Promise<Result> {
  if (!report) return pursue();
  const { trace, agents } = host.society;
  let own = new Set<number | undefined>();
  let [isGiving, progress, last] = [true, 0, -Infinity];
  const unsubscribe = trace.subscribe(
    (event) => {
      // A store first catches up with the clock, so it is the last such goal.
      if (isGiving && event.kind === "goal" && event.state === "pending")
        return void (own = new Set([event.id]));
      if (!own.has(event.cause)) return;
      if (event.kind !== "action" && event.kind !== "log") return void own.add(event.id);
      progress++;
      if (event.kind === "action" && performance.now() - last < INTERVAL) return;
      last = performance.now();
      const { print } = agents.get(event.agent!)?.executive.conduct ?? { print: printTerm };
      report({ progress, message: event.kind === "log" ? event.text : print(event.action) });
    },
    ["goal", "plan", "planned", "look", "act", "decision", "action", "log"],
  );
  try {
    const outcome = pursue();
    isGiving = false;
    return await outcome;
  } finally {
    unsubscribe();
  }
}
