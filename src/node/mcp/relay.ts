/*
 * Calls of tools, sent on a client's transport beside its other requests. The SDK's client would parse each result
 * against the protocol's schemas, which the guard's own server then does again, and a guard is in the way of every call.
 */
import {
  type CallToolRequestParams,
  type CallToolResult,
  type JSONRPCMessage,
  type Progress,
  ProtocolError,
  type Transport,
} from "@modelcontextprotocol/client";

interface Pending {
  readonly resolve: (result: CallToolResult) => void;
  readonly reject: (error: Error) => void;
  readonly timer: NodeJS.Timeout;
  readonly onProgress: ((progress: Progress) => void) | undefined;
}

/** It speaks the revisions of the protocol that begin with `initialize`. */
export class Relay {
  /** By id, which is also the token for progress. The client's own ids are numbers, and these are strings. */
  private readonly pending = new Map<unknown, Pending>();
  private callCount = 0;

  /** The client must have connected. `timeout` is the longest silence of a call, in real milliseconds. */
  constructor(
    private readonly transport: Transport,
    private readonly timeout: number,
  ) {
    const { onmessage, onclose } = transport;
    transport.onmessage = (message) => void (this.take(message) || onmessage?.(message));
    transport.onclose = () => {
      for (const id of this.pending.keys()) this.end(id)!.reject(new Error("the server has ended"));
      onclose?.();
    };
  }

  call(
    params: CallToolRequestParams,
    signal: AbortSignal,
    onProgress?: (progress: Progress) => void,
  ): Promise<CallToolResult> {
    signal.throwIfAborted();
    const id = `call ${++this.callCount}`;
    // A server reports progress only if it is asked to, and a long call lives by that whether or not anyone listens.
    const asked = { ...params, _meta: { ...params._meta, progressToken: id } };
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.cancel(id, "the call has timed out"), this.timeout);
      this.pending.set(id, { resolve, reject, timer, onProgress });
      signal.addEventListener("abort", () => this.cancel(id, "the call was cancelled"));
      this.transport
        .send({ jsonrpc: "2.0", id, method: "tools/call", params: asked })
        .catch((error: Error) => this.end(id)?.reject(error));
    });
  }

  /** Returns whether the message was about one of these calls. */
  private take(message: JSONRPCMessage): boolean {
    if ("method" in message) {
      const { progressToken, ...progress } = message.params ?? {};
      if (message.method !== "notifications/progress" || typeof progressToken !== "string")
        return false;
      const call = this.pending.get(progressToken);
      call?.timer.refresh();
      call?.onProgress?.(progress as Progress);
      return true;
    }
    const call = this.end(message.id);
    if ("error" in message)
      call?.reject(
        new ProtocolError(message.error.code, message.error.message, message.error.data),
      );
    else if (isResult(message.result)) call?.resolve(message.result);
    else call?.reject(new Error("its answer was not the result of a tool"));
    return typeof message.id === "string";
  }

  private cancel(requestId: string, reason: string): void {
    const call = this.end(requestId);
    if (!call) return;
    call.reject(new Error(reason));
    const params = { requestId, reason };
    this.transport
      .send({ jsonrpc: "2.0", method: "notifications/cancelled", params })
      .catch(() => undefined);
  }

  private end(id: unknown): Pending | undefined {
    const call = this.pending.get(id);
    this.pending.delete(id);
    clearTimeout(call?.timer);
    return call;
  }
}

/** As far as rules read it. */
function isResult(result: Record<string, unknown>): result is CallToolResult {
  const { content = "structuredContent" in result ? [] : undefined, isError = false } = result;
  const isBlock = (block: { type?: unknown; text?: unknown } | null): boolean =>
    typeof block?.type === "string" && (block.type !== "text" || typeof block.text === "string");
  return Array.isArray(content) && content.every(isBlock) && typeof isError === "boolean";
}
