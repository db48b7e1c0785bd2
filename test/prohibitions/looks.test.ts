/* Prohibitions that look, and for how long what they find is trusted. */
import { expect, test } from "vitest";
import { shop } from "../support/prohibitions.js";

const RULE = "{ begin forbid } refund(O) :- not status(O, paid). { end }";
const LOOK = "+?status(O, _) <- fetch(O, S); +status(O, S).";

/** `states` is what the shop's own records say. */
function clerk(program, options = {}) {
  const [states, fetched] = [{ o1: "paid" }, []];
  const fetch = async ({ args: [order] }) => {
    fetched.push(order);
    if (!(order in states)) throw new Error("no such order");
    return [order, states[order]];
  };
  const made = shop(program, { actions: { fetch }, ...options });
  const refund = async (order = "o1") => (await made.agent.do(`refund(${order})`)).status;
  return { ...made, states, fetched, refund };
}

test.each([
  ["directly", RULE],
  [
    "through a clause",
    "paid(O) :- status(O, paid). { begin forbid } refund(O) :- not paid(O). { end }",
  ],
  [
    "through a derived belief",
    "{ begin derive } paid(O) :- status(O, paid). { end } { begin forbid } refund(O) :- not paid(O). { end }",
  ],
  ["in a count", "{ begin forbid } refund(O) :- .count(status(O, paid)) == 0. { end }"],
  ["for what it fears", "{ begin forbid } refund(O) :- status(O, refunded). { end }"],
])("what a prohibition reads %s is found again for each check", async (_, rules) => {
  const { agent, states, fetched, refund } = clerk(`${rules} @[to_know] ${LOOK}`);
  const results = [await refund()];
  states.o1 = "refunded";
  results.push(await refund());
  states.o1 = "paid";
  results.push(await refund(), await refund());
  expect(results).toEqual(["achieved", "failed", "achieved", "achieved"]);
  expect(fetched).toHaveLength(4);
  expect(agent.query("status(o1, S)").bindings).toEqual([{ S: "paid" }]);
});

test("a finding that an ordinary question made is not trusted either", async () => {
  const { agent, states, refund } = clerk(`${RULE} @[to_know] ${LOOK}`);
  await agent.ask("status(o1, S)");
  states.o1 = "open";
  expect(await refund()).toBe("failed");
});

test("a belief that is found again never goes, even for a moment", async () => {
  const { society, refund } = clerk(`${RULE} @[to_know] ${LOOK}`);
  const removed = [];
  society.on("belief-removed", (event) => removed.push(event));
  await Promise.all([refund(), refund(), refund()]);
  expect(await Promise.all([refund(), refund()])).toEqual(["achieved", "achieved"]);
  expect(removed).toEqual([]);
});

test("the program's own facts need no look", async () => {
  const { fetched, refund } = clerk(`status(o7, paid). ${RULE} @[to_know] ${LOOK}`);
  expect([await refund("o7"), fetched]).toEqual(["achieved", []]);
});

test("a finding, or the lack of one, holds for as long as the program says", async () => {
  const { society, agent, states, fetched, refund } = clerk(`${RULE}
    @[to_know, holds_for(1000)] +?status(O, _) <- fetch(O, S); if (S \\== none) { +status(O, S) }.`);
  states.o2 = "none";
  expect([await refund(), await refund("o2")]).toEqual(["achieved", "failed"]);
  Object.assign(states, { o1: "open", o2: "paid" });
  society.advance(900);
  expect([await refund(), await refund("o2"), fetched.length]).toEqual(["achieved", "failed", 2]);
  society.advance(200);
  expect([await refund(), await refund("o2"), fetched.length]).toEqual(["failed", "achieved", 4]);
  states.o1 = "closed";
  society.advance(1100);
  expect((await agent.ask("status(o1, S)")).bindings).toEqual([{ S: "closed" }]);
});

test("a look that fails forbids, though an earlier one succeeded", async () => {
  const { agent, states, done, refund } = clerk(`${RULE} @[to_know] ${LOOK}`);
  await refund();
  delete states.o1;
  const { error, message } = await agent.do("refund(o1)");
  expect(error).toBe("forbidden");
  expect(message).toMatch(
    /could not be checked: it is not known whether status\(o1,_\d*\), since .*no such order/,
  );
  expect(done).toHaveLength(1);
});

test("a finding that no look is for any longer is not trusted", async () => {
  const { agent, refund } = clerk(
    `online. ${RULE} @[to_know] ${LOOK.replace(" <-", " : online <-")}`,
  );
  await refund();
  agent.forget("online");
  expect(await refund()).toBe("failed");
});

test("a look that its own prohibition would need is not done", async () => {
  const { agent, fetched } = clerk(
    `{ begin forbid } fetch(O) :- status(O, secret). { end } @[to_know] ${LOOK}`,
  );
  expect((await agent.do("fetch(o1, _)")).error).toBe("forbidden");
  expect(fetched).toEqual([]);
});

test("what changes during a look counts", async () => {
  const { agent, done } =
    clerk(`{ begin forbid } refund(O) :- frozen. refund(O) :- not status(O, paid). { end }
    @[to_know] +?status(O, _) <- +frozen; +status(O, paid).`);
  expect((await agent.do("refund(o1)")).message).toMatch(/: frozen$/);
  expect(done).toEqual([]);
});

test("a goal waits for its looks, and so does a verdict", async () => {
  const { agent, states } = clerk(`{ begin forbid } close(O, _) :- not status(O, paid). { end }
    @[to_know] ${LOOK} +!close(O, closed(O)).`);
  states.o2 = "open";
  expect((await agent.achieve("close(o1, R)")).bindings.R.name).toBe("closed");
  expect((await agent.do("!close(o2, R)")).error).toBe("forbidden");
  expect((await agent.permits("!close(o1, _)")).isPermitted).toBe(true);
  expect(await agent.permits("close(o9, x)")).toMatchObject({
    isPermitted: false,
    isDecided: false,
  });
});

test("a check goes on from a snapshot at any step", async () => {
  const program = `${RULE} @[to_know] +?status(O, _) <- .wait(1); ?record(O, S); +status(O, S).
    record(o1, paid). record(o2, open). !main.
    +!main <- !refund(o1); -+record(o1, open); !try(o1); !try(o2).
    +!refund(O) <- refund(O). +!try(O) <- refund(O). -!try(O)[error(forbidden)] <- stopped(O).`;
  for (let steps = 0, isRunning = true; isRunning; steps++) {
    const [first, second] = [shop(program), shop("")];
    for (let at = 0; at < steps && isRunning; at++) isRunning = first.society.step();
    second.society.restore(JSON.parse(JSON.stringify(first.society.snapshot())));
    await second.society.run();
    expect([...first.done, ...second.done].join(" ")).toBe("refund,o1 stopped,o1 stopped,o2");
  }
});

test.each(["+paid(Each)", "!note(Each)"])(
  "what a look finds besides, by %s, is found again too",
  async (step) => {
    const { agent, refund } =
      clerk(`record(o1). record(o2). { begin forbid } refund(O) :- not paid(O). { end }
    @[to_know] +?paid(O) <- !list. +!list <- for (record(Each)) { ${step} }. +!note(O) <- +paid(O).`);
    expect(await refund("o1")).toBe("achieved");
    agent.forget("record(o2)");
    expect([await refund("o2"), await refund("o1")]).toEqual(["failed", "achieved"]);
  },
);

test("half of another check's answer is not taken for the whole", async () => {
  const { agent, done } = shop(`{ begin forbid } ship(O) :- item(O, I) & I == bomb. { end }
    @[to_know] +?item(O, _) <- +item(O, book); .wait(50); +item(O, bomb).`);
  await Promise.all([agent.do("ship(o1)"), agent.do(".wait(10); ship(o1)")]);
  expect(done).toEqual([]);
});

test("an answer that a look binds and does not believe leaves the check undecided", async () => {
  const { agent } = shop(
    "{ begin forbid } pay(C) :- risk(C, R) & R > 5. { end } @[to_know] +?risk(C, R) <- R = 9.",
  );
  expect((await agent.do("pay(eve)")).message).toMatch(/could not be checked.*did not add/);
});

test.each([
  ["a saved agent", '.save_agent("b.asl"); .create_agent(b, "b.asl")'],
  ["a clone", ".clone(b)"],
])("%s looks again", async (_, copying) => {
  const { society, agent, states, done, refund } = clerk(`${RULE} @[to_know] ${LOOK}`, {
    files: {},
  });
  await refund();
  await agent.do(copying);
  states.o1 = "open";
  expect((await society.find("b").do("refund(o1)")).error).toBe("forbidden");
  expect(done).toHaveLength(1);
});
