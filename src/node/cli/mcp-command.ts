/* `conatus mcp`. Standard output belongs to the protocol, so all else goes to standard error. */
import { Console } from "node:console";
import { isProject } from "../../library/languages.js";
import { USUAL_TIMEOUT } from "../../library/tools.js";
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
  const warn = (message: string): void => terminal.report({ severity: "warning", message });
  const hosted = await host(readSources(paths), options, (line) => terminal.note(line));
  const timeout = options.timeout === undefined ? USUAL_TIMEOUT : options.timeout * 1000;
  const upstream = command.length > 0 ? new Upstream(command, timeout, warn) : undefined;
  try {
    if (!upstream)
      return await run(hosted, new AgentTools(hosted, options.trustClient ?? false), warn);
    const guard = new Guard(hosted, upstream);
    await upstream.connect();
    // Asking has the agent finish loading, and so take on the prohibitions of its English files.
    await hosted.agent.ask("true");
    const { mind } = hosted.live;
    const tools = await upstream.tools();
    const mistakes = mistakesOfGuard(mind, tools);
    for (const each of mistakes) terminal.report(each);
    if (!mind.executive.prohibitions) warn("there is no prohibition, so every call is passed on");
    if (!options.check) return await run(hosted, guard, warn);
    for (const { name, inputSchema } of tools)
      terminal.line(`${name}(${Object.keys(inputSchema.properties ?? {}).join(", ")})`);
    return mistakes.length > 0 || !mind.executive.prohibitions ? EXIT.programError : EXIT.ran;
  } finally {
    await hosted.close().finally(() => upstream?.close());
  }
}

/** Until the client goes, a signal comes or the agents stop. */
async function run(
  { society }: Hosted,
  offer: Offer,
  warn: (message: string) => void,
): Promise<number> {
  const signalled = new Promise((resolve) =>
    process.once("SIGINT", resolve).once("SIGTERM", resolve),
  );
  await Promise.race([serve(offer, warn), signalled, society.run({ keepAlive: true })]);
  return EXIT.ran;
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
