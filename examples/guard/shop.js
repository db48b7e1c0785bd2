// A small shop as an MCP server. It refunds whatever it is asked to.
import { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const orders = {
  "A-1": { status: "paid", total: 40 },
  "A-2": { status: "open", total: 25 },
};

const taking = (properties) =>
  fromJsonSchema({ type: "object", properties, required: Object.keys(properties) });
const answer = (value) => ({
  content: [{ type: "text", text: JSON.stringify(value) }],
  structuredContent: value,
});

serveStdio(() => {
  const server = new McpServer({ name: "shop", version: "1.0.0" });
  server.registerTool(
    "get_order",
    { inputSchema: taking({ order: { type: "string" } }), annotations: { readOnlyHint: true } },
    ({ order }) => {
      if (!Object.hasOwn(orders, order)) throw new Error(`there is no order ${order}`);
      return answer(orders[order]);
    },
  );
  server.registerTool(
    "refund",
    { inputSchema: taking({ order: { type: "string" }, amount: { type: "number" } }) },
    ({ order, amount }) => answer({ refunded: amount, order }),
  );
  return server;
});
