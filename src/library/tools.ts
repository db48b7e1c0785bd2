/* Another program's tools as actions, through a client of the Model Context Protocol. It imports no SDK. */
import { ActionFailure, type ActionRequest } from "../environments/user-environment.js";
import { describeThrown } from "../kernel/diagnostic.js";
import { checkAmount, checkOptions, checkType } from "../kernel/options.js";
import type { ActionCall, ActionResult } from "../languages/agentspeak/user-actions.js";
import { json, type Termlike } from "../logic/plain.js";
import { LONGEST_SLEEP } from "../society/outside.js";
import type { Society } from "../society/society.js";
import type { Tool } from "../society/tool.js";

export interface ToolDefinition {
  readonly name: string;
  readonly inputSchema: { readonly properties?: object | undefined };
  readonly annotations?:
    | { readonly readOnlyHint?: boolean | undefined; readonly idempotentHint?: boolean | undefined }
    | undefined;
}

interface ToolResult {
  readonly content?: readonly { readonly type: string; readonly text?: unknown }[] | undefined;
  readonly structuredContent?: unknown;
  readonly isError?: boolean | undefined;
}

/** What is used of a connected `Client` from `@modelcontextprotocol/client`. */
export interface ToolClient {
  listTools(
    parameters: undefined,
    options: { cacheMode: "refresh" },
  ): Promise<{ tools: readonly ToolDefinition[] }>;
  callTool(
    parameters: { name: string; arguments: Record<string, unknown> },
    options: {
      signal: AbortSignal;
      timeout: number;
      resetTimeoutOnProgress: true;
      onprogress(): void;
    },
  ): Promise<ToolResult>;
  setNotificationHandler?(method: "notifications/tools/list_changed", handler: () => void): void;
  getProtocolEra?(): string | undefined;
  listen?(filter: { toolsListChanged: true }): Promise<unknown>;
}

export interface ToolOptions {
  /** Put before each tool's name, to tell those of two servers apart. */
  readonly prefix?: string | undefined;
  /** For how long a call may give neither a result nor progress, in real milliseconds. The default is 60,000. */
  readonly timeoutMs?: number | undefined;
}

/** Calls one tool. `token` is the `request` annotation of the action, by which its host can know it again. */
export type ToolCaller = (
  name: string,
  input: Record<string, unknown>,
  signal: AbortSignal,
  token: string | undefined,
) => Promise<ToolResult>;

export type ToolTable = readonly (readonly [name: string, tool: Tool])[];

export const USUAL_TIMEOUT = 60_000;

/** The tools of all of a society's servers. `publish` tells the society which there are. */
export class Toolbox {
  private readonly servers = new Map<object, { table: ToolTable; call: ToolCaller }>();

  constructor(
    private readonly society: Society,
    private readonly publish: (table: ToolTable) => void,
  ) {}

  get table(): ToolTable {
    return [...this.servers.values()].flatMap(({ table }) => table);
  }

  /** The society gives it a tool's name, and as arguments the input, the place for the result and any token. */
  readonly action = async (request: ActionCall): Promise<ActionResult> => {
    const { name, args, signal } = request as ActionRequest;
    const [input, , token] = args as [Record<string, unknown>, unknown, string | undefined];
    const server = [...this.servers.values()].find(({ table }) =>
      table.some(([each]) => each === name),
    );
    if (!server) throw new ActionFailure("action_failed", `no server has the tool ${name}`);
    let result: ToolResult;
    try {
      result = await server.call(name, input, signal, token);
    } catch (error) {
      throw failureFor(name, error);
    }
    const value = valueOf(result);
    if (!result.isError) return [undefined, json(value)];
    const message = textOf(result) || JSON.stringify(value);
    throw Object.assign(new ActionFailure("action_failed", `${name} failed: ${message}`), {
      result: json(value),
    });
  };

  /** Gives one server these tools, in place of those that it had. */
  offer(server: object, tools: readonly ToolDefinition[], call: ToolCaller, prefix = ""): void {
    const table = tools.map((each) => [prefix + each.name, toolOf(each)] as const);
    const others = [...this.servers].flatMap(([key, each]) => (key === server ? [] : each.table));
    const [taken] = others.find(([name]) => table.some(([own]) => own === name)) ?? [];
    if (taken !== undefined)
      throw new TypeError(`two servers have the tool ${taken}; give one of them a prefix`);
    this.servers.set(server, { table, call });
    this.publish(this.table);
  }

  /** Offers a client's tools, and again whenever they change. */
  async follow(
    client: ToolClient,
    { prefix = "", timeoutMs = USUAL_TIMEOUT }: ToolOptions,
  ): Promise<void> {
    const timeout = Math.min(timeoutMs, LONGEST_SLEEP);
    const call: ToolCaller = (name, input, signal) =>
      client.callTool(
        { name: name.slice(prefix.length), arguments: input },
        // A server reports progress only to a caller that listens for it.
        { signal, timeout, resetTimeoutOnProgress: true, onprogress: () => undefined },
      );
    const list = async (): Promise<void> => {
      // The client reads every page itself, and stops a server whose pages never end.
      const { tools } = await client.listTools(undefined, { cacheMode: "refresh" });
      this.offer(client, tools, call, prefix);
    };
    // One listing at a time, so that an earlier list cannot replace a later one.
    let listing: Promise<void> = Promise.resolve();
    client.setNotificationHandler?.("notifications/tools/list_changed", () => {
      listing = listing.then(list, list).catch((error) => {
        const message = `a server's new list of tools could not be taken on: ${describeThrown(error)}`;
        this.society.trace.emit("warning", { diagnostic: { severity: "warning", message } });
      });
    });
    // From the protocol's revision of 2026, changes are sent only to those who ask.
    if (client.getProtocolEra?.() === "modern") await client.listen?.({ toolsListChanged: true });
    await (listing = listing.then(list));
  }
}

export function checkToolOptions(client: ToolClient, options: ToolOptions): void {
  if (typeof client?.listTools !== "function" || typeof client.callTool !== "function")
    throw new TypeError("tools takes a connected client of the Model Context Protocol");
  checkOptions("option", options, ["prefix", "timeoutMs"]);
  checkType("prefix", options.prefix, "string");
  checkAmount("timeoutMs", options.timeoutMs, 1);
}

function toolOf({ inputSchema, annotations }: ToolDefinition): Tool {
  return {
    parameters: Object.keys(inputSchema.properties ?? {}),
    isRepeatable: annotations?.readOnlyHint === true || annotations?.idempotentHint === true,
  };
}

function textOf({ content = [] }: ToolResult): string {
  return content.flatMap(({ type, text }) => (type === "text" ? String(text) : [])).join("\n");
}

/** Many servers give their JSON only as text. */
function valueOf(result: ToolResult): Termlike {
  const { structuredContent, content = [] } = result;
  if (structuredContent !== undefined) return structuredContent;
  if (content.some(({ type }) => type !== "text")) return content;
  const text = textOf(result);
  if (text === "") return text;
  try {
    const value = JSON.parse(text) as Termlike;
    // An id such as 1234567890123456789 or 123e4567 must not be rounded.
    return typeof value === "number" &&
      Math.abs(value) > Number.MAX_SAFE_INTEGER &&
      !/\.|e\+/i.test(text)
      ? text
      : value;
  } catch {
    return text;
  }
}

/** A server's own refusal has a JSON-RPC code. After any other error, nobody knows whether the tool has acted. */
function failureFor(name: string, error: unknown): ActionFailure {
  if (error instanceof ActionFailure) return error;
  const { code, message } = Object(error) as { code?: unknown; message?: unknown };
  return typeof code === "number" &&
    [-32600, -32601, -32602].includes(code) &&
    !/output ?schema|structured content/i.test(String(message))
    ? new ActionFailure("action_failed", `${name} failed: ${String(message)}`)
    : new ActionFailure(
        "interrupted",
        `${name} gave no answer, and may or may not have been done: ${String(message)}`,
      );
}
