import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Tinypool } from "tinypool";
import type { Result, Trial } from "../../experiments/design.js";
import { PACKAGE_ROOT } from "../package.js";
import type { Outcome, Task } from "./worker.js";

/** A trial that was cut off from outside has no `inputs`, since it might go otherwise another time. */
export type Ending = Result & Partial<Outcome>;

/** Somewhere for trials to run. */
export interface Pool {
  /** How many it should be given at once. */
  readonly width: number;
  run(trial: Trial): Promise<Ending>;
  close(): Promise<void>;
}

const MOST_MEMORY = 4096;

export class Threads {
  private constructor(private readonly pool: Tinypool) {
    // A worker that dies fails its trial, which is where that is reported.
    pool.on("error", () => undefined);
  }

  static async open(width: number): Promise<Threads> {
    const { Tinypool } = await import("tinypool");
    const filename = pathToFileURL(join(PACKAGE_ROOT, "dist/node/experiments/worker.js")).href;
    return new Threads(
      new Tinypool({
        filename,
        minThreads: width,
        maxThreads: width,
        resourceLimits: { maxOldGenerationSizeMb: MOST_MEMORY },
      }),
    );
  }

  async run(task: Task, seconds: number): Promise<Ending> {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), Math.min(seconds * 1000, 2 ** 31 - 1));
    try {
      return (await this.pool.run(task, { signal: controller.signal })) as Outcome;
    } catch (error) {
      if (controller.signal.aborted)
        return { status: "unfinished", values: {}, message: `it passed its limit of ${seconds} s` };
      return { status: "failed", values: {}, message: String(error) };
    } finally {
      clearTimeout(timer);
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}

export async function openThreads(width: number, seconds: number): Promise<Pool> {
  const threads = await Threads.open(width);
  return { width, run: (trial) => threads.run({ trial }, seconds), close: () => threads.close() };
}
