/* What a worker thread does. */
import { createRequire } from "node:module";
import type { Result, Trial } from "../../tools/experiments/design.js";
import { runTrial } from "../../tools/experiments/trial.js";
import { filesOn, loadModule } from "../files.js";
import { type Given, givenFiles } from "./given-files.js";
import { type Inputs, WatchedDisk } from "./inputs.js";

export interface Task {
  readonly trial: Trial;
  /** In place of this machine's files. */
  readonly given?: Given;
}

export interface WorkerResult {
  readonly result: Result;
  /** What the result rests on. A run that was ended from outside has none, since it might go otherwise another time. */
  readonly inputs?: Inputs | undefined;
  /** A path that the run asked about, and that was not among the given files. */
  readonly lacks?: string | undefined;
}

const { cache } = createRequire(import.meta.url);
const own = new Set(Object.keys(cache));

export default async function work({ trial, given }: Task): Promise<WorkerResult> {
  const disk = new WatchedDisk();
  const modules: string[] = [];
  let lacks: string | undefined;
  const files = given
    ? givenFiles(given, (path) => (lacks ??= path))
    : filesOn(disk, (name) => {
        modules.push(name);
        return loadModule(name);
      });
  try {
    const result = await runTrial(trial, files);
    return { result, lacks, inputs: disk.inputs([...modules, ...loadedModules()]) };
  } finally {
    // A user's module is loaded afresh for each run, or what it keeps would pass from one to the next.
    for (const path of loadedModules()) delete cache[path];
  }
}

function loadedModules(): string[] {
  return Object.keys(cache).filter(
    (each) => !own.has(each) && !/[\\/]node_modules[\\/]/.test(each),
  );
}
