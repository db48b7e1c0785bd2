import type { IsOutOfTime } from "../search/pacing.js";
import { Outside } from "../society/outside.js";

/** Goes on with some work until it has a result, and lets the host's event loop have a turn every few milliseconds. */
export async function inTurns<Result>(
  advance: (isOutOfTime: IsOutOfTime) => Result | undefined,
  signal: AbortSignal | undefined,
): Promise<Result> {
  const outside = new Outside();
  for (;;) {
    signal?.throwIfAborted();
    const result = advance(() => outside.hasBeenBusyLong());
    if (result !== undefined) return result;
    if (outside.hasBeenBusyLong()) await outside.takeTurn();
  }
}
