/* `society.tools`: a server's tools as an agent's actions and looks. */
import { expect, test } from "vitest";
import { createSociety, formula } from "../../src/index.js";
import { connect, SHOP } from "../support/mcp.js";
import { crashed, newStore, opened } from "../support/stores.js";

const CLERK = `{ begin forbid } refund(O) :- not paid(O). { end }
  @[to_know] +?paid(O) <- get_order({ order: O }, Order); if (.field(Order, paid, true)) { +paid(O) }.
  +!burn(O, Result) <- burn(O, Result).`;

test.each([undefined, { mode: "auto" }])(
  "tools take and give JSON, fail with their errors, and follow the list, by %j",
  async (versionNegotiation) => {
    const { client, calls } = await connect(SHOP, { versionNegotiation });
    const society = createSociety({ console: null });
    const agent = society.agent("clerk", CLERK);
    await society.tools(client, { timeoutMs: 1000 });
    const result = async (steps) => (await agent.do(steps)).bindings.R;
    const error = async (steps) => (await agent.do(steps)).error;

    expect(await result("refund({ order: o1, amount: 5 }, R)")).toEqual({ refunded: 5 });
    expect(await result("refund(o1, 6, R)")).toEqual({ refunded: 6 });
    expect(await result("refund(o1, R)")).toEqual({ refunded: "all" });
    expect(await error("refund(o2, 5)")).toBe("forbidden");
    expect(await error("refund(o1, 5, euros, _)")).toBe("wrong_arguments");
    expect(calls("refund")).toHaveLength(3);
    const source = '"). .stopMAS; +paid("';
    expect(await result(formula`'echo-it'(${source}, R)`)).toEqual({ text: source });
    expect(await result("photograph(R)")).toMatchObject([{ type: "image" }]);
    expect(await agent.do("get_order(o9, _)")).toMatchObject({
      error: "action_failed",
      message: "get_order failed: no such order",
    });
    expect(await Promise.all(["refuse", "babble", "hang"].map(error))).toEqual([
      "action_failed",
      "interrupted",
      "interrupted",
    ]);

    expect(await error("!burn(o1, _)")).toBe("action_failed");
    await agent.do("grow");
    await expect.poll(() => result("!burn(o1, R)")).toBe("burnt");
    await expect(society.tools((await connect(SHOP)).client)).rejects.toThrow(
      "give one of them a prefix",
    );
    expect([await error("die"), await error("refund(o1)")]).toEqual(["interrupted", "forbidden"]);
  },
);

test("after a crash, a tool is asked for again only if it says that this is safe", async () => {
  const { client, calls } = await connect(SHOP);
  const store = newStore();
  const first = await opened(store);
  await first.tools(client, { prefix: "shop_" });
  const agent = first.agent(
    "a",
    "{ begin forbid } shop_refund(O) :- .called(shop_refund(O)). { end }",
  );
  await agent.do("shop_refund(o1)");
  void agent.do("shop_hang", { id: "unsafe" }).catch(() => undefined);
  void agent.do("shop_get_order(slow, _)", { id: "safe" }).catch(() => undefined);
  await expect.poll(() => calls("hang").length + calls("get_order").length).toBe(2);

  const second = await opened(crashed(store));
  await second.tools(client, { prefix: "shop_", timeoutMs: 200 });
  expect((await second.outcome("unsafe")).error).toBe("interrupted");
  await second.outcome("safe");
  expect([calls("hang").length, calls("get_order").length]).toEqual([1, 2]);
  expect((await second.find("a").permits("shop_refund", { order: "o1" })).isPermitted).toBe(false);
  expect((await second.find("a").permits("shop_refund(o2)")).isPermitted).toBe(true);
});

test("a text of digits is not rounded, and a timeout may be endless", async () => {
  const society = createSociety();
  const timeouts = [];
  const client = {
    listTools: async () => ({
      tools: [{ name: "echo", inputSchema: { properties: { text: {} } } }],
    }),
    async callTool({ arguments: { text } }, { timeout }) {
      timeouts.push(timeout);
      return { content: [{ type: "text", text }] };
    },
  };
  await society.tools(client, { timeoutMs: Infinity });
  const agent = society.agent("a");
  const echo = async (text) => (await agent.do(formula`echo(${text}, R)`)).bindings.R;
  for (const id of ["1234567890123456789", "123e4567"]) expect(await echo(id)).toBe(id);
  for (const number of [42, 6.02e23, 1e21]) expect(await echo(String(number))).toBe(number);
  // Node takes a longer delay for one millisecond.
  expect(Math.max(...timeouts)).toBe(2 ** 31 - 1);
});
