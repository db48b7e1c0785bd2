/* What an agent does for one goal, told to the client that waits for it. */
import type { Progress } from "@modelcontextprotocol/server";
import type { Society } from "../../library/society.js";

/** In real milliseconds: the least time between two reports. */
const INTERVAL = 50;

/**
 * Reports the actions and printed lines that the next goal from outside leads to. It must be called just before
 * that goal is given, and returns the function that ends the reports.
 */
export function reportProgress(
  { host }: Society,
  report: (progress: Progress) => void,
): () => void {
  const { trace, agents } = host.society;
  const first = trace.emitted;
  const own = new Set<number>();
  let [progress, last] = [0, -Infinity];
  return trace.subscribe(
    (event) => {
      const isRoot =
        own.size === 0 && event.kind === "goal" && event.state === "pending" && event.id >= first;
      if (!isRoot && !own.has(event.cause ?? -1)) return;
      if (event.kind !== "action" && event.kind !== "log") return void own.add(event.id);
      progress++;
      if (event.kind === "action" && performance.now() - last < INTERVAL) return;
      last = performance.now();
      const { print } = agents.get(event.agent!)!.executive.conduct;
      report({ progress, message: event.kind === "log" ? event.text : print(event.action) });
    },
    ["goal", "plan", "planned", "look", "act", "decision", "action", "log"],
  );
}
