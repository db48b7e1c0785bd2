import {
  ErrorCodes,
  Message,
  type MessageStrategy,
  type MessageWriter,
  type ResponseMessage,
} from "vscode-languageserver/node";

/**
 * Lets messages through only between `initialize` and `shutdown`, as the protocol requires. At other
 * times a request gets an error, and a notification other than `exit` is dropped.
 */
export function lifecycle(writer: MessageWriter): MessageStrategy {
  let stage: "new" | "running" | "shut down" = "new";
  return {
    handleMessage(message, next) {
      if (Message.isNotification(message) && stage !== "running" && message.method !== "exit")
        return undefined;
      if (!Message.isRequest(message)) return next(message);
      const { id, method } = message;
      if (stage === (method === "initialize" ? "new" : "running")) {
        stage = method === "shutdown" ? "shut down" : "running";
        return next(message);
      }
      const error =
        stage === "new"
          ? { code: ErrorCodes.ServerNotInitialized, message: "initialize must come first" }
          : { code: ErrorCodes.InvalidRequest, message: `the server is already ${stage}` };
      const response: ResponseMessage = { jsonrpc: "2.0", id, error };
      return writer.write(response);
    },
  };
}
