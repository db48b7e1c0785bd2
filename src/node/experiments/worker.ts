/* What a worker thread does. */
import { createRequire } from "node:module";
import type { Result, Trial } from "../../experiments/design.js";
import { runTrial } from "../../experiments/trial.js";
import type { Files } from "../../kernel/source.js";
import { nodeFiles } from "../files.js";
import { type Given, withFiles } from "./given-files.js";
import { digestOf } from "./journal.js";

export interface Outcome extends Result {
  /** The digest of each file that the run read. */
  readonly inputs: Readonly<Record<string, string>>;
}

const { cache } = createRequire(import.meta.url);
const own = new Set(Object.keys(cache));

export interface Task {
  readonly trial: Trial;
  /** In place of this machine's files. */
  readonly given?: Given;
}

export default async function work({ trial, given }: Task): Promise<Outcome> {
  const inputs = new Map<string, string>();
  const files: Files = {
    read(path, from) {
      const source = nodeFiles.read(path, from);
      if (source) inputs.set(source.name, digestOf(source.text));
      return source;
    },
    list: nodeFiles.list,
    import: nodeFiles.import,
  };
  const result = await (given
    ? withFiles(given, (own) => runTrial(trial, own))
    : runTrial(trial, files));
  // A user's module is loaded afresh for each run, or what it keeps would pass from one to the next.
  for (const path of Object.keys(cache).filter(
    (each) => !own.has(each) && !/[\\/]node_modules[\\/]/.test(each),
  )) {
    inputs.set(path, digestOf(nodeFiles.read(path)?.text ?? ""));
    delete cache[path];
  }
  return { ...result, inputs: Object.fromEntries(inputs) };
}
