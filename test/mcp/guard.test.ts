/* `conatus mcp --guard`, between the SDK's client and a shop. Starting one takes three processes, so each test asks much. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, conatus, folderWith } from "../support/command.js";
import { connect, guarded, SHOP } from "../support/mcp.js";

const LOOKS = `@[to_know] +?paid(O) <- get_order({ order: O }, R); .field(R, paid, Paid); if (Paid) { +paid(O) }.
  @[to_know] +?balance(_) <- get_balance(R); .field(R, balance, B); +balance(B).`;
const RULES = {
  "rules.asl": `{ begin forbid }
    refund(O)[reason("order ", O, " is not paid")] :- not paid(O).
    refund({ amount: A }) :- A > 30.
    refund({ order: O })[reason("at most one refund for an order")] :- .called(refund({ order: O })).
    withdraw(A) :- balance(B) & A > B.
    'echo-it'(Args) :- .field(Args, text, T) & .returned('echo-it'(T), _).
    burn.
    { end } ${LOOKS}`,
};
const until = (isMet) => expect.poll(isMet, { timeout: 10_000 }).toBe(true);

test.each([undefined, { mode: { pin: "2026-07-28" } }])(
  "tools, results, errors, progress and cancelling pass unchanged, by %j",
  async (versionNegotiation) => {
    const [direct, guard] = await Promise.all([
      connect(SHOP),
      guarded(RULES, [], { versionNegotiation }),
    ]);
    expect((await guard.client.listTools()).tools).toEqual((await direct.client.listTools()).tools);
    expect(guard.client.getInstructions()).toBe("Be kind to customers.");
    for (const call of [["photograph"], ["get_order", { order: "o9" }], ["get_balance"]])
      expect(await guard.call(...call)).toMatchObject(await direct.call(...call));
    await expect(guard.call("refuse")).rejects.toMatchObject({
      code: -32602,
      data: { day: "Sunday" },
    });
    await expect(guard.call("Refund", { order: "o2" })).rejects.toThrow("not found");

    const progress = [];
    await guard.call("count", {}, { onprogress: (each) => progress.push(each.progress) });
    expect(progress).toEqual([1, 2, 3]);
    // The server is asked for progress even so, since that keeps a long call from timing out.
    expect(await guard.text("count")).toBe("3");
    const controller = new AbortController();
    const hung = guard.call("hang", {}, { signal: controller.signal }).catch(() => "cancelled");
    await until(() => guard.calls("hang").length === 1);
    controller.abort();
    await until(() => guard.calls("cancelled").length === 1);
    expect(await hung).toBe("cancelled");
  },
);

test("a forbidden call is a tool error with the reason, also among calls that come at once", async () => {
  const { client, text, calls, call } = await guarded(RULES);
  expect(await text("refund", { order: "o2", amount: 5 })).toBe(
    "error: refund({amount: 5, order: o2}) is forbidden by the rule at rules.asl:2:5: order o2 is not paid",
  );
  expect(await text("refund", { order: "o1", amount: 31 })).toMatch(/^error: .*: \(?31 > 30\)?$/);
  expect(await text("refund", { order: "o1" })).toMatch(/null cannot be compared with 30/);
  expect(await text("refund", { order: "o1", amount: "5" })).toMatch(
    /^error: refund was not called: .*amount/,
  );
  expect(await text("refund", { order: "o1", amount: 5, Order: "o2" })).toMatch(
    /must be spelt order/,
  );
  expect(await text("refund", { order: "o9", amount: 5 })).toMatch(
    /could not be checked: .*no such order/,
  );
  expect(await text("refund", { order: "odd", amount: 5 })).toMatch(/could not be checked/);
  const atOnce = (name, inputs) =>
    Promise.all(inputs.map(async (each) => (await call(name, each)).isError ?? false));
  expect(
    await atOnce(
      "refund",
      [1, 2, 3].map((extra) => ({ order: "o1", amount: 5, extra })),
    ),
  ).toEqual([false, true, true]);
  expect(calls("refund")).toEqual([{ order: "o1", amount: 5, extra: 1 }]);
  expect(await atOnce("withdraw", [{ amount: 60 }, { amount: 60 }, { amount: 40 }])).toEqual([
    false,
    true,
    false,
  ]);

  for (const each of ['") . +paid(o2). !x("', "it's \\ \n {a}", ".abolish(paid(_))", "X", "true"]) {
    const input = { text: each, more: { name: "refund", args: ["o2"] } };
    expect((await call("echo-it", input)).structuredContent).toEqual(input);
    expect((await call("echo-it", input)).isError).toBe(true);
    expect(await text("refund", { order: each, amount: 1 })).toMatch(/no such order/);
    expect(calls("get_order").at(-1)).toEqual({ order: each });
  }

  let hasChanged = false;
  client.setNotificationHandler("notifications/tools/list_changed", () => void (hasChanged = true));
  await call("grow");
  await until(() => hasChanged);
  expect((await client.listTools()).tools.at(-1).name).toBe("burn");
  expect(await text("burn", { order: "o1" })).toMatch(/^error: .* is forbidden/);
});

test("a server that dies, hangs or returns nonsense fails the call, and the guard goes on", async () => {
  const { text, calls, stderr } = await guarded(RULES, ["--timeout", "3"]);
  const silences = Promise.all([text("hang"), text("refund", { order: "slow", amount: 1 })]);
  expect(await text("babble")).toMatch(/^error: babble gave no answer/);
  expect(await silences).toEqual([
    expect.stringMatching(/^error: hang gave no answer.*timed out/),
    expect.stringMatching(/could not be checked.*timed out/),
  ]);
  expect(await text("refund", { order: "o1", amount: 1 })).toBe('{"refunded":1}');
  expect(await text("die")).toMatch(
    /^error: die gave no answer, and may or may not have been done/,
  );
  expect(await text("refund", { order: "fatal", amount: 1 })).toMatch(/could not be checked/);
  expect(await text("refund", { order: "o1", amount: 1 })).toMatch(/at most one refund/);
  expect(calls("refund")).toHaveLength(1);
  expect(stderr()).toContain("the server has ended");
});

test("with a store, calls outlast a kill and an edit, and are the audit trail", async () => {
  const files = {
    "rules.asl": `limit(10). { begin forbid } withdraw(A) :- limit(L) & A > L. { end }`,
  };
  const first = await guarded(files, ["--store", "guard.db"]);
  expect(await first.text("withdraw", { amount: 20 })).toMatch(/^error/);
  await first.call("refund", { order: "o1" });
  void first.call("hang").catch(() => undefined);
  await until(() => first.calls("hang").length === 1);
  process.kill(first.transport.pid, "SIGKILL");
  await first.client.close();

  const edited = `${files["rules.asl"].replace("10", "50")} { begin forbid } refund(O) :- .called(refund(O)). hang :- .called(hang, unknown). { end }`;
  writeFileSync(join(first.cwd, "rules.asl"), edited);
  const second = await guarded(files, ["--store", "guard.db"], { cwd: first.cwd });
  expect(await second.text("withdraw", { amount: 20 })).toBe('{"balance":80}');
  expect(await second.text("withdraw", { amount: "x" })).toMatch(/was not called/);
  for (const call of [["refund", { order: "o1" }], ["hang"]])
    expect(await second.text(...call)).toMatch(/is forbidden/);
  expect([second.calls("refund").length, second.calls("hang").length]).toEqual([1, 1]);
  const { outcomes } = JSON.parse(
    conatus(["inspect", "guard.db", "--outcomes", "--json"], { cwd: first.cwd }).stdout,
  );
  expect(outcomes.map(({ goal, outcome }) => `${goal} ${outcome.error ?? outcome.status}`)).toEqual(
    [
      "withdraw({amount: 20}) forbidden",
      "refund({order: o1}) achieved",
      "hang({:}) dropped",
      "withdraw({amount: 20}) achieved",
      "withdraw({amount: x}) invalid_input",
      "refund({order: o1}) forbidden",
      "hang({:}) forbidden",
    ],
  );
});

test("rules may be in English", async () => {
  const files = {
    "looks.asl": LOOKS,
    "rules.english": "Never refund an order that is not paid. Never refund an order twice.",
  };
  const { text, stderr } = await guarded(files);
  expect(await text("refund", { order: "o2" })).toMatch(
    /^error: .*: Never refund an order that is not paid\.$/,
  );
  expect(await text("refund", { order: "o1" })).toBe('{"refunded":"all"}');
  expect(await text("refund", { order: "o1", amount: 1 })).toMatch(
    /: Never refund an order twice\.$/,
  );
  expect(stderr()).toBe("");
});

test("--check lists the tools and finds misspelt names, and a server that does not start is an error", () => {
  const cwd = folderWith({
    "r.asl": "{ begin forbid } refnud(O) :- bad(O). refund({ amonut: A }) :- A > 1. { end }",
  });
  const { status, stdout, stderr } = conatus(
    ["mcp", "r.asl", "--guard", "--check", "--", ...SHOP],
    { cwd },
  );
  expect([status, stdout.split("\n")[1]]).toEqual([1, "refund(order, amount)"]);
  expect(stderr).toMatch(
    /no tool refnud[^]*Did you mean refund\?[^]*no parameter amonut[^]*Did you mean amount\?/,
  );
  expect(conatus(["mcp", "r.asl", "--guard", "--", "./no-such-server"], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("did not start"),
  });
  expect(conatus(["mcp", "r.asl", "--guard"], { cwd }).status).toBe(2);
});

test.skipIf(process.platform === "win32")(
  "a signal ends the server too, even one that has never answered",
  async () => {
    const mute = [
      process.execPath,
      "-e",
      "console.error(String(process.pid)); setTimeout(() => {}, 30_000)",
    ];
    const guard = spawn(process.execPath, [BIN, "mcp", "rules.asl", "--guard", "--", ...mute], {
      cwd: folderWith(RULES),
    });
    const server = Number(String(await once(guard.stderr, "data")));
    guard.kill("SIGHUP");
    expect(await once(guard, "exit")).toEqual([0, null]);
    expect(() => process.kill(server, 0)).toThrow("ESRCH");
  },
);
