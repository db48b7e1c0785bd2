import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Trial } from "../../experiments/design.js";
import { PACKAGE_ROOT } from "../package.js";
import type { Outcome } from "./worker.js";

/** Somewhere for trials to run. */
export interface Pool {
  /** How many it should be given at once. */
  readonly width: number;
  /** A trial that was cut off from outside has no `inputs`, since it might go otherwise another time. */
  run(trial: Trial): Promise<Partial<Outcome> & Omit<Outcome, "inputs">>;
  close(): Promise<void>;
}

const MOST_MEMORY = 4096;

export async function openThreads(width: number, seconds: number): Promise<Pool> {
  const { Tinypool } = await import("tinypool");
  const filename = pathToFileURL(join(PACKAGE_ROOT, "dist/node/experiments/worker.js")).href;
  const pool = new Tinypool({
    filename,
    minThreads: width,
    maxThreads: width,
    resourceLimits: { maxOldGenerationSizeMb: MOST_MEMORY },
  });
  // A worker that dies fails its trial, which is where that is reported.
  pool.on("error", () => undefined);
  return {
    width,
    async run(trial) {
      const controller = new AbortController();
      const timer = setTimeout(() => controller.abort(), Math.min(seconds * 1000, 2 ** 31 - 1));
      try {
        return (await pool.run(trial, { signal: controller.signal })) as Outcome;
      } catch (error) {
        if (controller.signal.aborted)
          return {
            status: "unfinished",
            values: {},
            message: `it passed its limit of ${seconds} s`,
          };
        return { status: "failed", values: {}, message: String(error) };
      } finally {
        clearTimeout(timer);
      }
    },
    close: () => pool.destroy(),
  };
}
