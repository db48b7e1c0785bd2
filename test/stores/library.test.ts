import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { Artifact, compile, createSociety, formula } from "../../src/index.js";
import { ROOT } from "../support/command.js";
import { crashed, DAY, later, never, newStore, opened, texts } from "../support/stores.js";

describe("what the host gives", () => {
  test("is on disk when the call returns, values and all", async () => {
    const store = newStore();
    const clerk = (await opened(store)).agent("clerk", "old(1). old(2). +!go(X) <- .print(X).");
    const odd = { note: 'a "b"). +evil', list: [1.5, null, { text: "c\0\ud800" }] };
    clerk.tell(formula`odd(${odd}, ${{ text: "string" }}, ${"text"})`);
    clerk.forget("old(1)");
    clerk.load("+!more <- .print(more).");
    clerk.post({ name: "go", args: ["on"] });
    clerk.post("more");
    const next = await opened(crashed(store));
    expect(next.find("clerk").beliefs()).toEqual(clerk.beliefs());
    expect(next.find("clerk").query("odd(X, _, _)").bindings).toEqual(
      clerk.query("odd(X, _, _)").bindings,
    );
    await next.run();
    expect(next.lines).toEqual(["[clerk] on", "[clerk] more"]);
  });

  test("in a batch is on disk as one", async () => {
    const store = newStore();
    const society = await opened(store);
    const clerk = society.agent("clerk", "");
    const during = society.batch(() => (clerk.tell("a"), clerk.tell("b"), crashed(store)));
    expect(texts((await opened(during)).find("clerk"))).toEqual([]);
    expect(texts((await opened(crashed(store))).find("clerk"))).toEqual(["a", "b"]);
  });

  test("in an async batch is refused before any of it is done", async () => {
    const society = await opened(newStore());
    const clerk = society.agent("clerk", "");
    expect(() => society.batch(async () => clerk.tell("a"))).toThrow("cannot be async");
    expect(texts(clerk)).toEqual([]);
  });

  test("is on disk together with what the host has changed in an environment", async () => {
    const store = newStore();
    const [desk, again] = [1, 2].map(() => ({ tickets: [], actions: {} }));
    const clerk = (await opened(store, { environments: [desk] })).agent("clerk", "");
    desk.tickets.push(7);
    clerk.post("serve(7)");
    await opened(crashed(store), { environments: [again] });
    expect(again.tickets).toEqual([7]);
  });

  test("is refused if it has a mistake, and the store still opens", async () => {
    const store = newStore();
    const society = await opened(store);
    const clerk = society.agent("clerk", "");
    expect(() => clerk.tell("a(")).toThrow("the belief:1:");
    expect(() => clerk.post("1 + 2", { id: "bad" })).toThrow("cannot be a goal");
    expect(() => society.agent("other", '{ include("nothing") }')).toThrow("no file nothing");
    expect(society.goal("bad")).toBeUndefined();
    clerk.tell("a");
    const next = await opened(crashed(store));
    expect(next.agents.map(({ name }) => name)).toEqual(["clerk"]);
    expect(texts(next.find("clerk"))).toEqual(["a"]);
  });

  test("from an action, a listener or a world is kept too", async () => {
    const store = newStore();
    let world;
    const options = {
      actions: { note: () => society.find("clerk").tell("from_action") },
      environments: [{ init: (given) => void (world = given), actions: {} }],
    };
    const society = await opened(store, options);
    const clerk = society.agent("clerk", "!go. +!go <- note; .print(noted). +!sent <- +was_sent.");
    society.on("log", () => clerk.tell("from_listener"));
    await society.run({ until: () => clerk.query("from_listener").truth === "true" });
    world.post("clerk", "sent");
    const next = await opened(crashed(store), options);
    await next.run();
    expect(texts(next.find("clerk"))).toEqual(["from_action", "from_listener", "was_sent"]);
    expect(next.lines).toEqual([]);
  });

  test("may be in another language, a table or English", async () => {
    const store = newStore();
    const society = await opened(store);
    society
      .agent("logician", "all(x)(Man(x) => Mortal(x)).", { language: "snepslog" })
      .tell("man(plato)");
    society.agent("grocer", compile("item,price\ntea,3\n", { table: { name: "price" } }));
    await society.agent("pupil", "").say("Every cat is an animal. Tom is a cat.");
    const next = await opened(crashed(store));
    next.agent("logician", "all(x)(Man(x) => Mortal(x)).", { language: "snepslog" });
    expect((await next.find("logician").ask("mortal(X)")).bindings).toEqual([{ X: "plato" }]);
    expect(next.find("grocer").query("price(tea, P)").bindings).toEqual([{ P: 3 }]);
    expect((await next.find("pupil").say("Is Tom an animal?")).truth).toBe("true");
    expect(() => next.agent("logician", "Man(a).", { language: "snepslog" })).toThrow(
      "Only AgentSpeak",
    );
  });
});

describe("an action", () => {
  const PROGRAM = `+!go <- first; second; .print(done). -!go[error(E)] <- .print(E).`;

  /** The store as it is when `second` begins, and the calls so far. */
  async function interrupted(optionsFor) {
    const [store, calls] = [newStore(), []];
    let copy;
    const society = await opened(
      store,
      optionsFor(
        (call) => void calls.push({ ...call }),
        (call) => (calls.push({ ...call }), (copy = crashed(store)), never()),
      ),
    );
    society.agent("clerk", PROGRAM).post("go");
    await society.run({ until: () => copy !== undefined });
    const record = (call) => void calls.push({ ...call });
    const next = await opened(copy, optionsFor(record, record));
    await next.run();
    return { calls, lines: next.lines };
  }

  test.each([
    ["the host's", (first, second) => ({ actions: { first, second } })],
    ["an environment's", (first, second) => ({ environments: [{ actions: { first, second } }] })],
    [
      "one that takes time",
      (first, second) => ({ environments: [{ actions: { first, second }, actionDuration: 1 }] }),
    ],
    [
      "one in a round",
      (first, second) => ({
        environments: [
          { actions: { first, second }, init: (world) => world.startRounds({ milliseconds: 1 }) },
        ],
      }),
    ],
  ])(
    "that is %s is asked for again only if its result is unknown, with the same key",
    async (_, optionsFor) => {
      const { calls, lines } = await interrupted(optionsFor);
      expect(calls.map(({ name, isRepeat }) => [name, isRepeat])).toEqual([
        ["first", false],
        ["second", false],
        ["second", true],
      ]);
      expect(calls[2].idempotencyKey).toBe(calls[1].idempotencyKey);
      expect(calls[0].idempotencyKey).not.toBe(calls[1].idempotencyKey);
      expect(lines).toEqual(["[clerk] done"]);
    },
  );

  const unsafe = (action) => Object.assign((call) => action(call), { isRepeatable: false });
  test.each([
    ["itself", (first, second) => ({ actions: { first, second: unsafe(second) } })],
    [
      "in a table",
      (first, second) => ({ environments: [{ actions: { first, second: unsafe(second) } }] }),
    ],
    [
      "by its environment",
      (first, second) => ({
        environments: [
          {
            act: (call) => (call.name === "first" ? first : second)(call),
            unrepeatable: ["second"],
          },
        ],
      }),
    ],
  ])("that is declared unsafe %s fails in place of a repeat", async (_, optionsFor) => {
    const { calls, lines } = await interrupted(optionsFor);
    expect(calls.map(({ name }) => name)).toEqual(["first", "second"]);
    expect(lines).toEqual(["[clerk] interrupted"]);
  });

  test("that is unsafe fails after a snapshot too", async () => {
    const first = createSociety({ console: null }).action("mail", unsafe(never));
    first.agent("clerk", "!go. +!go <- mail. -!go[error(E)] <- +failed(E).");
    await first.run({ milliseconds: 1 });
    const second = createSociety({ console: null }).action("mail", unsafe(never));
    second.restore(first.snapshot());
    await second.run();
    expect(texts(second.find("clerk"))).toEqual(["failed(interrupted)"]);
  });

  test("has its result on disk before the agent uses it", async () => {
    const store = newStore();
    const price = vi.fn(async () => [42]);
    const society = await opened(store, { actions: { "shop.price": price } });
    let copy;
    society.on("log", () => (copy = crashed(store)));
    await society.agent("clerk", "").do("shop.price(P); .print(P); +price(P)");
    const next = await opened(copy, { actions: { "shop.price": price } });
    await next.run();
    expect(texts(next.find("clerk"))).toEqual(["price(42)"]);
    expect(price).toHaveBeenCalledTimes(1);
  });

  test("is given time to end when the society is closed, and one that has not begun waits", async () => {
    const store = newStore();
    const done = [];
    let closing;
    const mail = unsafe(async ({ args: [to] }) => {
      closing ??= society.close();
      await new Promise((resume) => setTimeout(resume, 20));
      done.push(to);
    });
    const society = await opened(store, { actions: { mail } });
    const goal = society.agent("clerk", "+!go <- mail(a); mail(b).").post("go");
    expect(await society.run()).toBe("stopped");
    await expect(goal.outcome).rejects.toThrow("has been closed");
    expect(() => society.find("clerk").tell("late")).toThrow("has been closed");
    expect(done).toEqual(["a"]);
    const next = await opened(store, { actions: { mail } });
    expect((await next.outcome(goal.id)).status).toBe("achieved");
    expect(done).toEqual(["a", "b"]);
  });

  test("of an artifact keeps its fields, and fails if it was asynchronous and under way", async () => {
    class Till extends Artifact {
      total = 0;
      add(amount) {
        return (this.total += amount);
      }
      hang() {
        return never();
      }
    }
    const [store, options] = [newStore(), { artifacts: { Till } }];
    const society = await opened(store, options);
    society.agent(
      "clerk",
      `!go. +!go <- makeArtifact(till, "Till", [], _); add(2, _); add(3, _); hang.
       -!go[error(E)] <- add(0, Total); .print(E, " ", Total).`,
    );
    await society.run({ milliseconds: 100 });
    const next = await opened(crashed(store), options);
    await next.run();
    expect(next.lines).toEqual(["[clerk] interrupted 5"]);
  });
});

describe("a goal", () => {
  const PROGRAM = "+!order(N, Total) <- .wait(approved(N)); Total = N * 10.";

  test("is awaited by its id in a later process, before and after its end", async () => {
    const store = newStore();
    const clerk = (await opened(store)).agent("clerk", PROGRAM);
    expect(await clerk.achieve("order(7, Total)", { id: "seven" })).toMatchObject({
      status: "stuck",
    });
    const copy = crashed(store);
    const next = await opened(copy);
    expect(next.goals).toEqual([{ id: "seven", agent: "clerk", goal: "order(7, Total)" }]);
    next.find("clerk").tell("approved(7)");
    const achieved = { status: "achieved", bindings: { Total: 70 } };
    expect(await next.outcome("seven")).toEqual(achieved);
    const last = await opened(crashed(copy));
    expect(await last.goal("seven").outcome).toEqual(achieved);
    expect(last.goal("eight")).toBeUndefined();
  });

  test("is not given twice under one id, and an id is not given to two goals", async () => {
    const society = await opened(newStore());
    const clerk = society.agent("clerk", "+!count(_) <- .print(counted).");
    clerk.post("count(1)", { id: "one" });
    await clerk.achieve(formula`count(${1})`, { id: "one" });
    expect((await clerk.achieve("count(1)", { id: "one" })).status).toBe("achieved");
    expect(society.lines).toEqual(["[clerk] counted"]);
    expect(() => clerk.post("count(2)", { id: "one" })).toThrow("is that of clerk's goal count(1)");
  });

  test("can be cancelled in a later process, and is dropped with its agent or its run", async () => {
    const store = newStore();
    const society = await opened(store);
    for (const name of ["a", "b", "c"])
      society.agent(name, PROGRAM).post("order(1, _)", { id: name });
    await society.close();
    const next = await opened(store);
    next.goal("a").cancel();
    next.find("b").remove();
    await next.find("a").do(".stopMAS");
    const last = await opened(crashed(store));
    expect(await last.run()).toBe("stopped");
    for (const id of ["a", "b", "c"]) expect((await last.outcome(id)).status).toBe("dropped");
  });

  test("is not said to be gone once its store is closed", async () => {
    const society = await opened(newStore());
    society.agent("clerk", "").post("go");
    await society.close();
    expect(() => society.goals).toThrow("has been closed");
  });

  test("has its outcome kept while it is among the latest", async () => {
    const store = newStore();
    const society = await opened(store, { keptOutcomes: 2 });
    for (const id of ["1", "2", "3"]) await society.agent("clerk", "").do("true", { id });
    await society.close();
    const next = await opened(store);
    expect(["1", "2", "3"].map((id) => next.goal(id) !== undefined)).toEqual([false, true, true]);
  });
});

test("the history behind why survives, in the archive too, and the store stays in proportion", async () => {
  const [store, options] = [
    newStore(),
    { actions: { pay() {}, tick() {} }, limits: { history: 6000 } },
  ];
  const society = await opened(store, options);
  const clerk = society.agent("clerk", "+!order(N) : N > 0 <- pay(N).");
  const busy = Array.from({ length: 50 }, (_, at) => society.agent(`busy${at}`, ""));
  const work = (count) =>
    Promise.all(busy.map((each) => each.do(`for (.range(I, 1, ${count})) { tick(I) }`)));
  await clerk.achieve("order(7)");
  const reasons = clerk.why("did(pay(7))").details();
  expect(reasons.join()).toContain("order");
  await work(100);
  expect(
    (await opened(crashed(store), options)).find("clerk").why("did(pay(7))").details(),
  ).toEqual(reasons);
  await work(400);
  await society.close();
  const next = await opened(store, options);
  expect(next.find("clerk").why("did(pay(7))").ground).toBe("forgotten");
  expect(next.find("busy0").why("did(tick(400))").ground).not.toBe("forgotten");
  expect(statSync(store).size).toBeLessThan(1_000_000);
});

test.each([
  [3, { status: "achieved", bindings: { Receipt: "R1" } }],
  [6, { status: "failed", error: "wait_timeout" }],
])(
  "the example's order, approved after %i days of downtime, ends as it should",
  async (days, outcome) => {
    const [store, actions] = [
      newStore(),
      { "bank.pay": () => [undefined, undefined, "R1"], mail() {} },
    ];
    const program = (name) => readFileSync(join(ROOT, "examples/orders", name), "utf8");
    const society = await opened(store, { actions });
    society.agent("clerk", program("clerk.asl")).post("order(a, 250, Receipt)", { id: "a" });
    await society.run({ until: () => society.lines.length > 0 });
    await society.run({ milliseconds: 20 });
    const copy = crashed(store);
    later(days * DAY);
    const next = await opened(copy, { actions });
    next.agent("clerk", program("clerk-2.asl")).tell("approved(a)");
    expect(await next.outcome("a")).toMatchObject(outcome);
  },
);

test("a crash in the middle of a generator's answers fails the step that was reading them", async () => {
  const store = newStore();
  const numbers = function* () {
    for (let number = 0; ; number++) yield [number];
  };
  const options = { actions: { "all.numbers": numbers } };
  const society = await opened(store, options);
  const clerk = society.agent("clerk", "+!go <- for (all.numbers(N) & N < 0) { .print(N) }.");
  clerk.post("go", { id: "go" });
  await society.run({ milliseconds: 2 });
  clerk.tell("accepted");
  const next = await opened(crashed(store), options);
  expect(await next.outcome("go")).toMatchObject({
    status: "failed",
    message: expect.stringContaining("interrupted"),
  });
  expect(texts(next.find("clerk"))).toEqual(["accepted"]);
});

test("an action whose promise gives a generator binds the first answer that fits", async () => {
  function* answers() {
    for (let count = 0; ; count++) yield [count, count % 7];
  }
  const society = await opened(newStore(), { actions: { find: async () => answers() } });
  const { bindings } = await society.agent("a", "").do("find(X, 5)");
  expect(bindings).toEqual({ X: 5 });
});

test("a store hides no mistake in an environment or an option", async () => {
  const warnings = [];
  const society = await opened(newStore(), {
    console: { log() {}, warn: (line) => warnings.push(line) },
    environments: [{ actions: { *knock() {} }, perceive: async () => [["open"]] }],
  });
  expect((await society.agent("a", "").do("knock")).message).toContain("cannot be a generator");
  expect(warnings.join()).toContain("cannot be async");
  await expect(opened(newStore(), { features: [] })).rejects.toThrow('no option "features"');
});
