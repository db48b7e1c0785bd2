// A shop as an MCP server, with tools that misbehave on request. It lists two tools to a page.
// Each call that it gets is a line of the file in SHOP_LOG.
import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ProtocolError, Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const orders = { o1: { paid: true, total: 40 }, o2: { paid: false, total: 25 } };
let balance = 100;

const log = (entry) =>
  process.env.SHOP_LOG && appendFileSync(process.env.SHOP_LOG, `${JSON.stringify(entry)}\n`);
const text = (value, more) => ({ content: [{ type: "text", text: value }], ...more });
const data = (value) => text(JSON.stringify(value), { structuredContent: value });
const [string, number] = [{ type: "string" }, { type: "number" }];
const hang = (_, { mcpReq: { signal } }) =>
  new Promise(() => signal.addEventListener("abort", () => log(["cancelled"])));

serveStdio(() => {
  const server = new Server(
    { name: "shop", version: "1.0.0" },
    { capabilities: { tools: { listChanged: true } }, instructions: "Be kind to customers." },
  );
  const tools = {
    get_order: [
      { order: string },
      ({ order }, context) => {
        if (order === "slow") return hang(order, context);
        if (order === "fatal") process.exit(1);
        if (order === "odd") return text("<html>502</html>");
        return Object.hasOwn(orders, order)
          ? text(JSON.stringify(orders[order]))
          : text("no such order", { isError: true });
      },
    ],
    refund: [
      { order: string, amount: number },
      async (input) => (await sleep(20), data({ refunded: input.amount ?? "all" })),
    ],
    get_balance: [{}, () => data({ balance })],
    withdraw: [
      { amount: number },
      async ({ amount }) => (await sleep(20), data({ balance: (balance -= amount) })),
    ],
    "echo-it": [{ text: string }, (input) => data(input)],
    photograph: [
      {},
      () => ({
        content: [{ type: "image", data: "AAAA", mimeType: "image/png" }],
        _meta: { lens: 50 },
      }),
    ],
    async count(_, { mcpReq }) {
      const progressToken = mcpReq._meta?.progressToken;
      if (progressToken === undefined) return text("nobody listens");
      for (const progress of [1, 2, 3]) {
        await mcpReq.notify({
          method: "notifications/progress",
          params: { progressToken, progress, total: 3 },
        });
        await sleep(20);
      }
      return text("3");
    },
    hang,
    die: () => process.exit(1),
    refuse() {
      throw new ProtocolError(-32602, "not today", { day: "Sunday" });
    },
    babble(_, { mcpReq: { id } }) {
      process.stdout.write(
        `not JSON\n${JSON.stringify({ jsonrpc: "2.0", id, result: { content: 7 } })}\n`,
      );
      return new Promise(() => {});
    },
    async grow() {
      tools.burn = [{ order: string }, () => text("burnt")];
      await server.sendToolListChanged();
      return text("grown");
    },
  };
  server.setRequestHandler("tools/list", ({ params }) => {
    const start = Number(params?.cursor ?? 0);
    const all = Object.entries(tools).map(([name, each]) => ({
      name,
      description: `The shop's ${name}`,
      inputSchema: { type: "object", properties: each[0] ?? {} },
      annotations: { readOnlyHint: name.startsWith("get_") },
    }));
    return {
      tools: all.slice(start, start + 2),
      ...(start + 2 < all.length && { nextCursor: String(start + 2) }),
    };
  });
  server.setRequestHandler("tools/call", ({ params: { name, arguments: input } }, context) => {
    log([name, input]);
    return (tools[name][1] ?? tools[name])(input, context);
  });
  return server;
});
