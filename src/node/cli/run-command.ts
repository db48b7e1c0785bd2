import { warnBriefly } from "./brief-check.js";
import {
  languageFor,
  type Options,
  readSources,
  runToEnd,
  sessionFor,
  UsageError,
} from "./frontend.js";
import type { Terminal } from "./terminal.js";

export interface RunOptions extends Options {
  readonly record?: string;
  readonly check: boolean;
  readonly nats?: string;
  readonly only?: readonly string[];
  readonly run?: string;
  readonly wait?: number;
  readonly stay?: boolean;
}

/** Returns the exit code. */
export async function runCommand(
  paths: readonly string[],
  options: RunOptions,
  terminal: Terminal,
): Promise<number> {
  if (options.check) await warnBriefly(readSources(paths), languageFor(paths)!, terminal);
  if (options.nats !== undefined)
    return (await import("./nats-command.js")).runOnNats(paths, options, terminal);
  const stray = (["only", "run", "wait", "stay"] as const).find(
    (name) => options[name] !== undefined,
  );
  if (stray) throw new UsageError(`--${stray} goes with --nats`);
  if (options.record !== undefined)
    return (await import("./recording-command.js")).record(
      paths,
      options,
      options.record,
      terminal,
    );
  const [session, sources] = await sessionFor(paths, options, terminal);
  await runToEnd(session, sources, options, terminal);
  return session.exitCode;
}
