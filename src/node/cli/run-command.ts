import { warnBriefly } from "./brief-check.js";
import { languageFor, readSources, runToEnd, runFor, UsageError } from "./frontend.js";
import type { NatsOptions } from "./nats-command.js";
import type { SavingOptions } from "./saving-command.js";
import type { StoreOptions } from "./store-command.js";
import type { Terminal } from "./terminal.js";

export interface RunOptions extends SavingOptions, NatsOptions, StoreOptions {
  readonly check: boolean;
}

/** Returns the exit code. */
export async function runCommand(
  paths: readonly string[],
  options: RunOptions,
  terminal: Terminal,
): Promise<number> {
  const isSaving = options.save !== undefined || options.resume !== undefined;
  if (paths.length === 0 && options.resume === undefined)
    throw new UsageError("name a file to run, or give --resume");
  if (options.check && paths.length > 0)
    await warnBriefly(readSources(paths), languageFor(paths)!, terminal);
  if (options.nats !== undefined)
    return (await import("./nats-command.js")).runOnNats(paths, options, terminal);
  const stray = (["only", "run", "wait", "fresh"] as const).find(
    (name) => options[name] !== undefined,
  );
  if (stray) throw new UsageError(`--${stray} goes with --nats`);
  if (options.store !== undefined)
    return (await import("./store-command.js")).runStored(paths, options, terminal);
  if (options.stay) throw new UsageError("--stay goes with --nats or --store");
  if (isSaving) return (await import("./saving-command.js")).runSaving(paths, options, terminal);
  if (options.record !== undefined)
    return (await import("./recording-command.js")).record(
      paths,
      options,
      options.record,
      terminal,
    );
  const [run, sources] = await runFor(paths, options, terminal);
  await runToEnd(run, sources, options, terminal);
  return run.exitCode;
}
