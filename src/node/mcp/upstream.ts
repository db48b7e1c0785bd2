/* The server behind a guard. If it dies, it is started again for the next call. */
import {
  type CallToolRequestParams,
  type CallToolResult,
  Client,
  type Progress,
  type Tool,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { ActionFailure } from "../../environments/user-environment.js";
import { describeThrown, ProgramError } from "../../kernel/diagnostic.js";
import { version } from "../package.js";
import { Relay } from "./relay.js";

interface Connection {
  readonly client: Client;
  readonly relay: Relay;
}

export class Upstream {
  instructions: string | undefined = undefined;
  /** Called with each list of its tools, the first included. */
  onTools: (tools: readonly Tool[]) => void = () => undefined;
  private connection: Promise<Connection> | undefined = undefined;
  /** One listing at a time, so that an earlier list cannot replace a later one. */
  private listing: Promise<readonly Tool[]> = Promise.resolve([]);
  /** The latest that was started. It is held from the first, so that a server which never answers can be ended. */
  private transport: StdioClientTransport | undefined = undefined;
  private isClosing = false;

  constructor(
    private readonly command: readonly string[],
    /** In real milliseconds. */
    private readonly timeout: number,
    private readonly warn: (message: string) => void,
  ) {}

  /** The latest list, once any change that has been announced has been read. */
  tools(): Promise<readonly Tool[]> {
    return this.listing;
  }

  /** Throws a `ProgramError` if it does not come up. */
  connect(): Promise<Connection> {
    return (this.connection ??= this.start().catch((error: unknown) => {
      this.connection = undefined;
      throw new ProgramError(`the server ${this.command[0]!} did not start: ${messageOf(error)}`, {
        fix: "Run its command by itself, and see that it speaks MCP on standard input and output.",
      });
    }));
  }

  async call(
    params: CallToolRequestParams,
    signal: AbortSignal,
    onprogress?: (progress: Progress) => void,
  ): Promise<CallToolResult> {
    const { relay } = await this.connect().catch((error: unknown) => {
      throw new ActionFailure("action_failed", messageOf(error));
    });
    return relay.call(params, signal, onprogress);
  }

  async close(): Promise<void> {
    this.isClosing = true;
    await this.transport?.close().catch(() => undefined);
  }

  private async start(): Promise<Connection> {
    if (this.isClosing) throw new Error("the guard is ending");
    const [command, ...args] = this.command as [string, ...string[]];
    const client = new Client({ name: "conatus", version });
    client.setNotificationHandler("notifications/tools/list_changed", () => {
      this.list(client).catch((error) =>
        this.warn(`the server's tools could not be listed: ${messageOf(error)}`),
      );
    });
    try {
      // The SDK would pass on only a few variables, but those that the guard is given are meant for the server.
      const env = process.env as Record<string, string>;
      this.transport = new StdioClientTransport({ command, args, env });
      await client.connect(this.transport, { timeout: this.timeout });
      await this.list(client);
    } catch (error) {
      await client.close();
      throw error;
    }
    this.instructions = client.getInstructions();
    client.onerror = (error) =>
      this.warn(`the server has sent what is not MCP: ${messageOf(error).slice(0, 200)}`);
    client.onclose = () => {
      this.connection = undefined;
      if (!this.isClosing)
        this.warn("the server has ended. It is started again for the next call.");
    };
    return { client, relay: new Relay(client.transport!, this.timeout) };
  }

  /** If it fails, the list stays as it was. */
  private list(client: Client): Promise<unknown> {
    const former = this.listing;
    const listed = former.then(async () => {
      const { tools } = await client.listTools(undefined, {
        cacheMode: "refresh",
        timeout: this.timeout,
      });
      this.onTools(tools);
      return tools;
    });
    this.listing = listed.catch(() => former);
    return listed;
  }
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : describeThrown(error);
}
