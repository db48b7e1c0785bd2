import { describe, expect, test } from "vitest";
import { compile, createSociety } from "../../src/index.js";
import { expectToResume } from "../support/snapshots.js";

const throughJson = (society) => JSON.parse(JSON.stringify(society.snapshot()));

function listening(options = {}) {
  const said = [];
  const society = createSociety({ console: null, fast: true, ...options });
  society.on("log", ({ text }) => said.push(text));
  return { society, said };
}

describe("an environment", () => {
  const ticking = () => {
    let [ticks, due] = [0, 10];
    const tick = (world) =>
      world.after(due - world.now(), () => {
        world.percepts().set("tick", ++ticks);
        due += 10;
        if (ticks < 4) tick(world);
      });
    return {
      init: tick,
      async act({ agent, args, isRepeat }, world) {
        if (!isRepeat) world.percepts(agent).add("busy");
        await world.sleep(args[0]);
        world.percepts(agent).remove("busy").add("did", args[0]);
      },
      save: () => ({ ticks, due }),
      restore(saved, world) {
        ({ ticks, due } = saved);
        if (ticks < 4) tick(world);
      },
    };
  };

  test("goes on with its state, its percepts, its timers and the sleeps of its actions", () =>
    expectToResume(
      (society) =>
        ["a", "b"].map((name) =>
          society.agent(name, "+tick(N) <- work(N * 7). +did(N) <- .print(N)."),
        ),
      {
        equip: (society) => society.environment(ticking()),
      },
    ));

  test("that has a timer and no restore is refused, since the timer would be lost", () => {
    const { society } = listening();
    society.environment({ act() {} }).after(5, () => {});
    expect(() => society.snapshot()).toThrow(/has a timer set/);
  });
});

test("a pending action is asked for again, as a repeat, and gives its values", async () => {
  const first = listening().society.action("fetch", () => new Promise(() => {}));
  first.agent("a", "!g. +!g <- fetch(7, X); .print(X).");
  first.advance(1);
  const calls = [];
  const { society, said } = listening();
  society.action(
    "fetch",
    async ({ args, isRepeat }) => (calls.push([args[0], isRepeat]), [undefined, "got"]),
  );
  society.restore(throughJson(first));
  await society.run();
  expect([calls, said]).toEqual([[[7, true]], ["got"]]);
});

test("a society can go back to a snapshot of its own, any number of times", async () => {
  const { society, said } = listening();
  const agent = society.agent("a", "!g. +!g <- .wait(5); .print(math.random).");
  const { outcome } = agent.post("never_ends[hard_deadline(1)]");
  society.advance(1);
  const saved = society.snapshot();
  for (let round = 0; round < 2; round++) {
    await society.run();
    society.restore(saved);
  }
  expect(said).toEqual([said[0], said[0]]);
  expect((await outcome).status).toBe("failed");
  expect(() => agent.tell("p")).toThrow(/has been removed/);
  expect(society.find("a").query(".intend(g)").truth).toBe("true");
});

test("a restored society starts agents from files that it was never given", async () => {
  const first = listening({ files: { "w.asl": "!w. +!w <- .print(here)." } }).society;
  first.agent("a", '!g. +!g <- .create_agent(b, "w.asl"); .wait(5); .create_agent(c, "w.asl").');
  first.advance(1);
  const { society, said } = listening();
  society.restore(throughJson(first));
  await society.run();
  expect(said).toEqual(["here"]);
});

test("an environment whose restore throws leaves the society as it was", async () => {
  const make = (name, restore) => {
    const { society, said } = listening();
    const world = society.environment({ act: (_, world) => world.sleep(5), restore });
    world.percepts().add("in", name);
    society.agent(name, "!g. +!g <- work; ?in(X); .print(X).");
    society.advance(1);
    return { society, said };
  };
  const seen = [];
  const { society, said } = make("old", (_, world) => {
    seen.push(world.agents());
    world.percepts().clear();
    world.after(1, () => world.print("the trial's timer"));
    throw new Error("no such level");
  });
  society.on("output", ({ text }) => said.push(text));
  const old = society.find("old");
  expect(() => society.restore(throughJson(make("saved").society))).toThrow("no such level");
  expect(seen).toEqual([["saved"]]);
  expect(society.agents).toEqual([old]);
  await society.run();
  expect(said).toEqual(["old"]);
});

describe("a file that an agent has saved in memory", () => {
  const saved = () => {
    const { society } = listening();
    society.agent(
      "a",
      'n(1). !g. +!g <- .save_agent("s.asl"); .wait(5); .create_agent(b, "s.asl").',
    );
    const before = throughJson(society);
    society.advance(1);
    return { society, before, after: throughJson(society) };
  };

  test("is in the snapshot, and in a snapshot of the restored society", async () => {
    const [second, third] = [
      listening().society,
      listening({ files: { "s.asl": "n(2)." } }).society,
    ];
    second.restore(saved().after);
    third.restore(throughJson(second));
    await third.run();
    expect(third.find("b").query("n(N)").bindings).toEqual([{ N: 1 }]);
  });

  test("is gone on going back to before it was saved, though the host's files stay", () => {
    const { society, before } = saved();
    society.files.write("host.asl", "");
    society.restore(before);
    expect(society.files.list("")).toEqual(["host.asl"]);
  });

  test("is refused by a society whose reader could not hold it", () => {
    const { society } = listening({ files: { read: () => undefined } });
    expect(() => society.restore(saved().after)).toThrow(/holds the file s.asl/);
  });
});

describe("edited programs", () => {
  const version = (n) => `count(${n * 100}). ${n > 1 ? "extra(1)." : ""} big(X) :- X > ${n}.
    { begin derive } level(${n}) :- count(_). { end }
    !g. +!g <- +{ +!learnt <- .print(learnt) }; .wait(5); .print(g${n}); !h; !learnt. +!h <- .print(h${n}).`;
  const saved = () => {
    const { society } = listening();
    for (const name of ["a", "b"]) society.agent(name, version(1), { file: "v.asl" });
    society.advance(1);
    return throughJson(society);
  };

  test.each([
    [{ "v.asl": version(2) }, ["g1", "g1", "h2", "h2", "learnt", "learnt"]],
    [{ a: compile(version(2)) }, ["g1", "g1", "h2", "h1", "learnt", "learnt"]],
  ])(
    "serve new events, while plans under way finish as they were: %#",
    async (programs, wanted) => {
      const { society, said } = listening();
      society.restore(saved(), { programs });
      await society.run();
      expect(said).toEqual(wanted);
      const { bindings } = society
        .find("a")
        .query("count(C) & extra(E) & level(L) & not big(2) & big(3)");
      expect(bindings).toEqual([{ C: 100, E: 1, L: 2 }]);
    },
  );

  test.each([
    [{ a: "+!g <- !.print." }, /cannot stand before the internal action/],
    [{ z: "" }, /no agent that is named z/],
    [{ a: compile("p(a).", { language: "snepslog" }) }, /Only AgentSpeak can be swapped/],
  ])("that cannot be used leave the society as it was: %#", (programs, cause) => {
    const { society } = listening();
    society.agent("old");
    expect(() => society.restore(saved(), { programs })).toThrow(cause);
    expect(society.agents.map(({ name }) => name)).toEqual(["old"]);
  });
});

test.each([
  [
    (saved) => ({ ...saved, format: 2 }),
    /is in format 2, and this version of Conatus reads format 1/,
  ],
  [(saved) => ({ ...saved, records: saved.records.slice(0, -1) }), /is damaged/],
  [(saved) => JSON.parse(JSON.stringify(saved).replace('"kept"', '"kapt"')), /is damaged/],
  [(saved) => ({ ...saved, records: undefined }), /is damaged/],
  [(saved) => JSON.stringify(saved), /JSON.parse it first/],
  [() => null, /is not a snapshot/],
  [(saved) => saved, /had the action go, which this one lacks/],
])(
  "a snapshot that cannot be restored gets a clear error, and changes nothing: %#",
  async (spoil, cause) => {
    const first = listening().society.action("go", () => {});
    first.agent("a", "kept. +!g <- go.");
    const { society, said } = listening();
    society.agent("own", "!g. +!g <- .wait(5); .print(still).");
    society.advance(1);
    expect(() => society.restore(spoil(throughJson(first)))).toThrow(cause);
    await society.run();
    expect(said).toEqual(["still"]);
  },
);

test("a list of a hundred thousand items, and an intention as deep, are no danger", async () => {
  const first = listening().society;
  first.agent(
    "a",
    `!g. +!g <- .findall(X, .range(X, 1, 100000), L); !down(30000); .print(.length(L)).
    +!down(0) <- .wait(1000). +!down(N) <- !down(N - 1); true.`,
  );
  first.advance(500);
  const { society, said } = listening();
  society.restore(throughJson(first));
  await society.run();
  expect(said).toEqual(["100000"]);
});

test.each(["fields", "save"])("JSON with the key __proto__ comes back from %s", (means) => {
  const text = '{"a":1,"__proto__":{"b":2},"c":3}';
  const saving = {
    save() {
      return this.order;
    },
    restore(saved) {
      this.order = saved;
    },
  };
  const environments = [JSON.parse(text), {}].map((order) => ({
    order,
    actions: {},
    ...(means === "save" && saving),
  }));
  const [first, second] = [createSociety(), createSociety()];
  first.environment(environments[0]);
  second.environment(environments[1]);
  second.restore(throughJson(first));
  expect(JSON.stringify(environments[1].order)).toBe(text);
  expect(environments[1].order.b).toBeUndefined();
});
