/* `conatus mcp`. Standard output belongs to the protocol, so all else goes to standard error. */
import { Console } from "node:console";
import { isProject } from "../../library/languages.js";
import { USUAL_TIMEOUT } from "../../library/tools.js";
import { LONGEST_SLEEP } from "../../society/outside.js";
import { AgentTools } from "../mcp/agent-tools.js";
import { mistakesOfGuard } from "../mcp/guard-check.js";
import { Guard } from "../mcp/guard.js";
import { host, type Hosted, type HostingOptions } from "../mcp/hosting.js";
import { type Offer, serve } from "../mcp/serving.js";
import { Upstream } from "../mcp/upstream.js";
import { checkOutput, EXIT, readSources, UsageError } from "./frontend.js";
import type { Terminal } from "./terminal.js";

export interface McpOptions extends HostingOptions {
  readonly check?: boolean;
  readonly timeout?: number;
  readonly trustClient?: boolean;
}

/** `command` is what follows `--`. Returns the exit code. */
export async function mcpCommand(
  paths: readonly string[],
  command: readonly string[],
  options: McpOptions,
  terminal: Terminal,
): Promise<number> {
  checkUsage(paths, command, options);
  // A user's module may well print.
  globalThis.console = new Console(process.stderr);
  const hosted = await host(readSources(paths), options, (line) => terminal.note(line));
  const timeout =
    options.timeout === undefined ? USUAL_TIMEOUT : Math.min(options.timeout * 1000, LONGEST_SLEEP);
  const upstream =
    command.length > 0 ? new Upstream(command, timeout, warner(terminal)) : undefined;
  // Left to itself, a signal would end this process and not the server.
  const signalled = new Promise<number>((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
      process.once(signal, () => resolve(EXIT.ran));
  });
  try {
    const served = upstream
      ? runGuard(hosted, upstream, options, terminal)
      : run(hosted, new AgentTools(hosted, options.trustClient ?? false), terminal);
    return await Promise.race([served, signalled]);
  } finally {
    await hosted.close().finally(() => upstream?.close());
  }
}

async function runGuard(
  hosted: Hosted,
  upstream: Upstream,
  { check }: McpOptions,
  terminal: Terminal,
): Promise<number> {
  const guard = new Guard(hosted, upstream);
  await upstream.connect();
  // Asking has the agent finish loading, and so take on the prohibitions of its English files.
  await hosted.agent.ask("true");
  const { mind } = hosted.live;
  const tools = await upstream.tools();
  const mistakes = mistakesOfGuard(mind, tools);
  for (const each of mistakes) terminal.report(each);
  if (!mind.executive.prohibitions)
    warner(terminal)("there is no prohibition, so every call is passed on");
  if (!check) return run(hosted, guard, terminal);
  for (const { name, inputSchema } of tools)
    terminal.line(`${name}(${Object.keys(inputSchema.properties ?? {}).join(", ")})`);
  return mistakes.length > 0 || !mind.executive.prohibitions ? EXIT.programError : EXIT.ran;
}

/** Until the client goes or the agents stop. */
async function run({ society }: Hosted, offer: Offer, terminal: Terminal): Promise<number> {
  await Promise.race([serve(offer, warner(terminal)), society.run({ keepAlive: true })]);
  return EXIT.ran;
}

function warner(terminal: Terminal): (message: string) => void {
  return (message) => terminal.report({ severity: "warning", message });
}

function checkUsage(
  paths: readonly string[],
  command: readonly string[],
  options: McpOptions,
): void {
  const { guard = false, check, timeout, trustClient, store } = options;
  if (paths.length === 0) throw new UsageError("name the files of an agent");
  if (guard !== command.length > 0)
    throw new UsageError(
      "--guard goes with a server's command, as in: conatus mcp rules.asl --guard -- node server.js",
    );
  if (!guard && (check ?? timeout) !== undefined)
    throw new UsageError("--check and --timeout go with --guard");
  if (guard && trustClient) throw new UsageError("a guard's client cannot talk to its agent");
  if (paths.some(isProject) && (guard || paths.length > 1))
    throw new UsageError("a project is served by itself, and cannot be a guard");
  if (store !== undefined) checkOutput(store, "a store", () => true);
}
