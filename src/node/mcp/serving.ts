/* Offers some tools on standard input and output, by the Model Context Protocol. */
import {
  type CallToolRequestParams,
  type CallToolResult,
  fromJsonSchema,
  type JsonSchemaType,
  type Progress,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type Tool,
} from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { describeThrown } from "../../kernel/diagnostic.js";
import { version } from "../package.js";
import { withAllowedValues } from "./allowed-values.js";

export interface ToolRequest {
  readonly params: CallToolRequestParams;
  /** Fires if the client cancels, or goes. */
  readonly signal: AbortSignal;
  /** Undefined unless the client has asked to hear of progress. */
  readonly report: ((progress: Progress) => void) | undefined;
}

export interface Offer {
  readonly instructions: string | undefined;
  /** To be called when the tools have changed. `serve` sets it. */
  onChange?: (() => void) | undefined;
  tools(): Promise<readonly Tool[]> | readonly Tool[];
  call(tool: Tool, request: ToolRequest): Promise<CallToolResult>;
}

/** Resolves when the client has closed its end. */
export function serve(offer: Offer, warn: (message: string) => void): Promise<void> {
  const onerror = (error: unknown): void => warn(describeThrown(error));
  serveStdio(
    () => {
      const server = new Server(
        { name: "conatus", version },
        {
          capabilities: { tools: { listChanged: true } },
          ...(offer.instructions !== undefined && { instructions: offer.instructions }),
        },
      );
      offer.onChange = () => void server.sendToolListChanged().catch(onerror);
      server.setRequestHandler("tools/list", async () => ({ tools: [...(await offer.tools())] }));
      server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
        // A lenient server might take another spelling for a tool that the rules know by its listed name.
        const tool = (await offer.tools()).find(({ name }) => name === params.name);
        if (!tool)
          throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Tool ${params.name} not found`);
        const progressToken = mcpReq._meta?.progressToken;
        const report = (progress: Progress): void =>
          void mcpReq
            .notify({ method: "notifications/progress", params: { ...progress, progressToken } })
            .catch(onerror);
        const result = await offer.call(tool, {
          params,
          signal: mcpReq.signal,
          report: progressToken === undefined ? undefined : report,
        });
        return server.projectCallToolResult(result, tool.outputSchema);
      });
      return server;
    },
    { transport: new StdioServerTransport(), onerror },
  );
  return new Promise((resolve) => process.stdin.once("end", resolve).once("close", resolve));
}

export function toolError(text: string): CallToolResult {
  return { isError: true, content: [{ type: "text", text }] };
}

const validators = new WeakMap<Tool, ReturnType<typeof fromJsonSchema> | undefined>();

/** What is wrong with some arguments by a tool's schema, if anything. A schema that cannot be compiled allows any. */
export async function flawOfArguments(tool: Tool, input: object): Promise<string | undefined> {
  if (!validators.has(tool)) {
    try {
      validators.set(tool, fromJsonSchema(tool.inputSchema as JsonSchemaType));
    } catch {
      validators.set(tool, undefined);
    }
  }
  const validation = await validators.get(tool)?.["~standard"].validate(input);
  return validation?.issues
    ?.map(({ message }) => withAllowedValues(message, tool.inputSchema))
    .join("; ");
}
