import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Tinypool } from "tinypool";
import type { Status, Trial } from "../../tools/experiments/design.js";
import { PACKAGE_ROOT } from "../package.js";
import type { WorkerResult, Task } from "./worker.js";

/** Somewhere for trials to run. */
export interface Pool {
  /** How many it should be given at once. */
  readonly width: number;
  run(trial: Trial): Promise<WorkerResult>;
  close(): Promise<void>;
  /** The process is about to exit: takes back the trials that would outlast it. None of them is reported. */
  abandon(): Promise<void>;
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

  /** The controller is aborted when the time is up. The caller may abort it sooner. */
  async run(
    task: Task,
    seconds: number,
    controller = new AbortController(),
  ): Promise<WorkerResult> {
    const timer = setTimeout(() => controller.abort(), Math.min(seconds * 1000, 2 ** 31 - 1));
    try {
      return (await this.pool.run(task, { signal: controller.signal })) as WorkerResult;
    } catch (error) {
      return controller.signal.aborted
        ? withoutValues("unfinished", `it passed its limit of ${seconds} s`)
        : withoutValues("failed", String(error));
    } finally {
      clearTimeout(timer);
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}

/** For a run that was ended from outside, or never began. */
function withoutValues(status: Status, message: string): WorkerResult {
  return { result: { status, values: {}, message, warnings: [] } };
}

export async function openThreads(width: number, seconds: number): Promise<Pool> {
  const threads = await Threads.open(width);
  return {
    width,
    run: (trial) => threads.run({ trial }, seconds),
    close: () => threads.close(),
    abandon: () => Promise.resolve(),
  };
}
