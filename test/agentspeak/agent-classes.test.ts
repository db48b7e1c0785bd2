import { describe, expect, test } from "vitest";
import { createSociety, Debugger, memoryFiles } from "../../src/index.js";
import { doing, mistakes, project, run, said } from "../support/agents.js";
import { conatus, folderWith } from "../support/command.js";
import { expectToResume } from "../support/snapshots.js";

const having = (agentClass, text, others = {}) =>
  project({ "a agentClass my.Class": text, ...others }, { files: { "my/Class": agentClass } });
const last = (candidates) => candidates.at(-1);

describe("selectOption", () => {
  const PLANS = `b(1). b(2).
    @low[rank(1)] +!g(X) : b(Y) <- .print(low, Y).
    @high[rank(2), quick] +!g(X) <- .print(high).
    @never +!g(X) : b(3).
    -!main[error(E)] <- .print(E).`;

  test("is offered each applicable plan once, as plain values", async () => {
    const seen = [];
    const selectOption = (options) => last((seen.push(options), options));
    expect(await said(having({ selectOption }, doing("!g(7)[why]", PLANS)))).toEqual(["high"]);
    const event = { kind: "+!", name: "g", args: [7] };
    expect(seen[1]).toMatchObject([
      { index: 0, label: "low", event, context: "b(Y)", variables: { X: 7, Y: 1 } },
      { index: 1, label: "high", event, context: undefined, variables: { X: 7 } },
    ]);
    expect(seen[1][1].annotations).toEqual(
      expect.arrayContaining([
        { name: "quick", args: [] },
        { name: "rank", args: [2] },
      ]),
    );
    expect(seen[1][0].event.annotations.map(({ name }) => name)).toContain("why");
  });

  test.each([
    ["", ""],
    [" where the agent has looks", "@look[to_know] +?c(_) <- +c(1)."],
  ])("is offered each solution of a plan with all_unifs%s", async (_, looks) => {
    const plans = `b(1). b(2). ${looks} @p[all_unifs] +!g : b(Y) <- .print(Y). +!h : b(Y) <- .print(Y).`;
    expect(await said(having({ selectOption: last }, doing("!g; !h", plans)))).toEqual(["2", "1"]);
  });

  test("may refuse them all", async () => {
    const selectOption = ([{ event }]) => (event.name === "g" ? null : undefined);
    expect(await said(having({ selectOption }, doing("!g(7)", PLANS)))).toEqual(["no_applicable"]);
  });

  test("comes before a select__option rule, which serves if the class has no such method", async () => {
    const rule = "select__option(_, _, P, _) :- not .plan_label(P, high).";
    const text = doing("!g(7)", `${PLANS} ${rule}`);
    expect(await said(having({ selectOption: last }, text))).toEqual(["high"]);
    expect(await said(having({ socAcc: () => true }, text))).toEqual(["low1"]);
  });
});

test("selectEvent and selectIntention see the plans of each intention", async () => {
  const isUrgent = ({ name, plans }) =>
    name === "alarm" || plans.some(({ event }) => event.name === "alarm");
  const select = (candidates) => candidates.find(isUrgent);
  const text = `!chore. !alarm.
    +!chore <- .print(c1); .print(c2).
    +!alarm <- .print(a1); !sub; .print(a3).
    +!sub <- .print(a2).`;
  const both = { selectEvent: select, selectIntention: select };
  expect(await said(having(both, text))).toEqual(["a1", "a2", "a3", "c1", "c2"]);
  expect(await said(having({}, text))).toEqual(["c1", "c2", "a1", "a2", "a3"]);
});

describe("mail", () => {
  const READER = "secret(1). +n(N) <- .print(N).";
  const sender = (...steps) => ({ b: doing(steps.join("; ")) });

  test("is read in the order that selectMessage chooses", async () => {
    const text = doing(".send([self, self], tell, n(1)); .send([self], tell, n(2))", READER);
    const seen = [];
    const selectMessage = (messages) => last((seen.push(messages), messages));
    await said(having({ selectMessage }, text));
    expect(seen[0][1]).toEqual({
      ...{ index: 1, sender: "a", performative: "tell" },
      ...{ content: { name: "n", args: [1] }, name: "n", args: [1] },
    });
    expect(seen[1].map(({ args }) => args[0])).toEqual([1, 2]);
  });

  test("is filtered by the socAcc of an architecture, and then of a class", async () => {
    const asked = [];
    const files = {
      Arch: { socAcc: ({ args: [n] }) => n !== 1 },
      Class: { socAcc: ({ args: [n] }) => (asked.push(n), n !== 2) },
    };
    const sends = sender(...[1, 2, 3].map((n) => `.send(a, tell, n(${n}))`));
    const agents = { "a agentClass Class agentArchClass Arch": READER, ...sends };
    expect([await said(project(agents, { files })), asked]).toEqual([["3"], [2, 3]]);
  });

  test("that answers a question is not filtered", async () => {
    const text = doing(".send(b, askOne, secret(_), secret(X)); .print(X)");
    expect(await said(having({ socAcc: () => false }, text, { b: READER }))).toEqual(["1"]);
  });

  test.each([() => JSON.parse("{"), () => undefined, () => Promise.resolve(true)])(
    "is dropped, with one warning, by a filter that gives no answer: %#",
    async (socAcc) => {
      const sends = sender(".send(a, tell, n(1))", ".send(a, tell, n(2))");
      expect(await run(having({ socAcc }, READER, sends))).toMatchObject({
        said: [],
        warnings: [expect.stringMatching(/^in my.Class, socAcc .* the message is dropped$/)],
      });
    },
  );
});

test.each([() => JSON.parse("{"), () => 1, () => null, () => ({ index: 9 })])(
  "a selection that goes wrong gets one warning, and the first is taken: %#",
  async (selectEvent) => {
    expect(
      await run(having({ selectEvent }, "!g(1). !g(2). !g(3). +!g(N) <- .print(N).")),
    ).toMatchObject({
      said: ["1", "2", "3"],
      warnings: [expect.stringMatching(/^in my.Class, selectEvent .* the first is taken$/)],
    });
  },
);

test("a method that is never called gets a warning", async () => {
  const { warnings } = await run(having({ selectEvents() {}, checkMail() {}, rank() {} }, ""));
  expect(warnings.map((each) => /method (\w+)/.exec(each)[1])).toEqual([
    "selectEvents",
    "checkMail",
  ]);
});

test.each([
  [3, "the default export of my.Class is not a class"],
  [{ init: () => JSON.parse("{") }, "my.Class threw SyntaxError"],
])("a class that cannot start is a mistake in the project: %#", async (exported, message) => {
  expect(await mistakes(having(exported, ""))).toMatchObject([
    { text: "my.Class", message: expect.stringContaining(message) },
  ]);
});

test("each agent has an instance of its own, whether it is declared, created or cloned", async () => {
  class Greeter {
    count = 0;
    init(agent, world, { word = "none" }) {
      world.post(agent, "greet", word, ++this.count);
    }
  }
  const GREET = "+!greet(W, N) <- .print(W, N).";
  const text = doing('.clone(c); .create_agent(b, "b.asl", [agentClass("Greeter")])', GREET);
  const files = { Greeter, "b.asl": GREET };
  const { lines } = await run(project({ "a [word=hi] agentClass Greeter": text }, { files }));
  expect(lines.toSorted()).toEqual(["[a] hi1", "[b] none1", "[c] hi1"]);
});

/** Its choices depend on its own state, on chance and on the agent's beliefs. */
class Rota {
  turns = new Map([["taken", 0]]);
  selectOption(options, agent, world) {
    this.turns.set("taken", this.turns.get("taken") + (world.random() < 0.8 ? 1 : 0));
    const isLate = world.beliefs(agent).has("late");
    return options[(this.turns.get("taken") + Number(isLate)) % options.length];
  }
  selectIntention(intentions, _, world) {
    return world.pick(intentions);
  }
}

const WORKER = `!work(6). !work(5).
  +!work(0) <- +late.
  +!work(N) : N > 0 <- .print(left, N); !work(N - 1).
  +!work(N) : N > 0 <- .print(right, N); !work(N - 1).`;
/** The date is read first, so that the making of the class is not what a tape begins with. */
const BOSS = doing('.date(_, _, _); .create_agent(w, "w.asl", [agentClass("Rota")])');

describe("in the library", () => {
  class Counted {
    #turns = 0;
    selectOption(options) {
      return options[this.#turns++ % options.length];
    }
    save() {
      return this.#turns;
    }
    restore(saved) {
      this.#turns = saved;
    }
  }

  test.each([Rota, Counted])("a class's state is in a snapshot: %#", async (agentClass) => {
    await expectToResume((society) => society.agent("w", WORKER, { agentClass: "mine" }), {
      equip: (society) => society.agentClass("mine", agentClass),
    });
  });

  test("a class must be registered, to start an agent or to restore one", () => {
    const [first, second] = [createSociety().agentClass("mine", Rota), createSociety()];
    first.agent("w", "", { agentClass: "mine" });
    expect(() => second.restore(first.snapshot())).toThrow("there is no agent class mine");
    expect(() => second.agent("w", "", { agentClass: "mine" })).toThrow("no agent class mine");
    expect(second.agents).toEqual([]);
    expect(() => second.agentClass("mine", "Rota")).toThrow(TypeError);
  });
});

test("the debugger goes back past a created agent's choices without asking its class again", async () => {
  let [readings, made] = [0, 0];
  class Watched extends Rota {
    number = ++made;
  }
  const open = () =>
    Debugger.open({
      paths: ["boss.asl"],
      files: {
        ...memoryFiles({ "boss.asl": BOSS, "w.asl": WORKER }),
        import: (path) => (path === "Rota" ? { default: Watched } : undefined),
      },
      // By this clock all work is slow, so that checkpoints are close together.
      now: () => 1000 * readings++,
    });
  const [first, second] = [await open(), await open()];
  const agendaIn = async (run) => (await run.look({ agent: "w" })).agenda;
  const seen = [];
  while ((await first.forward()) !== "ended") seen[first.step] = await agendaIn(first);
  while ((await second.forward(100)) !== "ended");
  while (await second.prepare());
  for (const step of [24, 20, 17, 14]) {
    second.goTo(step - 3);
    await second.forward(3);
    expect([second.step, await agendaIn(second)]).toEqual([step, seen[step]]);
  }
  expect([seen[24].intentions.length, made]).toEqual([1, 2]);
});

test("a run with a class can be replayed, and resumed", () => {
  const files = { "boss.asl": BOSS, "w.asl": WORKER, "Rota.js": `export default ${String(Rota)}` };
  const cwd = folderWith(files);
  const output = (...args) => conatus(args, { cwd }).stdout;
  const whole = output("run", "boss.asl", "--record", "tape");
  expect(whole).toMatch(/left[^]*right/);
  expect(output("replay", "tape")).toBe(whole);
  const first = output("run", "boss.asl", "--steps", "12", "--save", "s.json");
  expect([first === whole, first + output("run", "--resume", "s.json")]).toEqual([false, whole]);
});
