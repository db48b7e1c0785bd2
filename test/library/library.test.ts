import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  and,
  Artifact,
  createSociety,
  Debugger,
  formula,
  not,
  plan,
  predicate,
  ProgramError,
  rule,
  step,
  variable,
} from "../../src/index.js";
import { forAll } from "../support/terms.js";
import { read } from "../support/world.js";

function open(options = {}) {
  const lines = [];
  const note = (line) => lines.push(line);
  return {
    society: createSociety({ fast: true, console: { log: note, warn: note }, ...options }),
    lines,
  };
}

const agentWith = (program, options?) => open().society.agent("a", program, options);

describe("asking", () => {
  test.each([
    ["bird(tweety)", "true", [{}]],
    ["bird(X)", "true", [{ X: "tweety" }, { X: "pingu" }]],
    ["flies(pingu)", "false", []],
    ["flies(tweety)", "unknown", []],
    ["fish(X)", "unknown", []],
    ["bird(pingu) & flies(pingu)", "false", []],
    ["flies(tweety) | flies(pingu)", "unknown", []],
    ["not bird(_)", "false", []],
    ["1 > 2", "false", []],
  ])("%s is %s", async (question, truth, bindings) => {
    const agent = agentWith("bird(tweety). bird(pingu). ~flies(pingu).");
    expect(await agent.ask(question)).toEqual({ truth, bindings });
  });

  test("looks no further than is wanted, and query does not look", async () => {
    const { society } = open();
    const looked = [];
    society.action("see", async ({ args: [block] }) => (looked.push(block), [undefined, "red"]));
    const agent = society.agent(
      "a",
      "block(a). block(b). @l[to_know] +?colour(B, _) : block(B) <- see(B, C); +colour(B, C).",
    );
    expect(agent.query("colour(B, red)").truth).toBe("unknown");
    expect((await agent.ask("colour(B, red)", { most: 1 })).bindings).toEqual([{ B: "a" }]);
    expect(looked).toEqual(["a"]);
  });

  test("follows what is told and forgotten", () => {
    const agent = agentWith("{ begin derive } wet :- rain(_). { end }");
    agent.tell({ name: "rain", args: [3] });
    expect(agent.query("wet").truth).toBe("true");
    agent.forget("rain(_)");
    expect(agent.beliefs()).toEqual([]);
  });

  test("reaches an agent in SNePSLOG, whose acts are the society's actions", async () => {
    const { society } = open();
    const agent = society.agent(
      "a",
      "all(x)(Man(x) => Mortal(x)).\nall(x)(God(x) => ~Mortal(x)).\nMan(Socrates).\nGod(Zeus).\nEffect(wave(), Seen()).",
      { language: "snepslog" },
    );
    let waves = 0;
    society.action("wave", () => void waves++);
    expect((await agent.ask("mortal(Who)")).bindings).toEqual([{ Who: "socrates" }]);
    expect((await agent.ask("mortal(zeus)")).truth).toBe("false");
    expect([(await agent.do(".achieve(seen)")).status, waves]).toEqual(["achieved", 1]);
  });

  test("reaches an agent in a world, which knows what it would know", async () => {
    const agent = open({ events: false }).society.agent("ag", read("examples/worlds/guru.lisp"), {
      language: "lisp",
    });
    expect(agent.query("is_at(ag, grove)").truth).toBe("false");
    expect(agent.query("is_at(guru, grove)").truth).not.toBe("false");
    expect((await agent.do(".deliberate(Act)")).bindings.Act).toMatchObject({
      name: expect.any(String),
    });
  });
});

describe("values", () => {
  test("come back as they went in", () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { depthSize: "small" },
        fc.integer(),
        fc.string().filter((each) => !/^(true|false)$/.test(each)),
        fc.boolean(),
        fc.array(tie("value")),
        fc.record(
          {
            name: fc.constantFrom("f", "~g", "a b", ".print"),
            args: fc.array(tie("value"), { minLength: 1 }),
          },
          { noNullPrototype: true },
        ),
      ),
    }));
    const agent = agentWith("");
    forAll(value, (given) => {
      expect(agent.query(formula`X = ${given}`).bindings).toEqual([{ X: given }]);
    });
  });

  test.each(["X) | true | p(X", ".stopMAS", "_", "Who", '"', "1 + 1", "now"])(
    "%s stays data",
    async (text) => {
      const { society } = open();
      const agent = society.function("now", () => 1).agent("a", "p(1). p(2).");
      expect(agent.query(formula`p(${text})`).truth).toBe("unknown");
      expect(agent.query(formula`${text}`).truth).toBe("unknown");
      expect(await society.run()).toBe("quiet");
    },
  );

  test("cannot be put inside a string or a name", () => {
    expect(() => agentWith("").query(formula`p("a ${1}")`)).toThrow(/whole term/);
    expect(() => agentWith("").query(formula`p(a${1})`)).toThrow(/whole term/);
  });
});

describe("goals", () => {
  test("end in an outcome", async () => {
    const agent = agentWith("+!double(X, 2 * X). +!bad <- ?nothing. +!never <- .wait(done).");
    expect(await agent.achieve("double(4, Y)")).toEqual({ status: "achieved", bindings: { Y: 8 } });
    expect(await agent.achieve("bad")).toMatchObject({
      status: "failed",
      error: "test_goal_failed",
    });
    expect(await agent.achieve("unheard")).toMatchObject({
      status: "failed",
      error: "no_relevant",
    });
    expect((await agent.achieve("never")).status).toBe("stuck");
  });

  test("can be cancelled, which aborts the action and lets a plan clean up", async () => {
    const { society, lines } = open();
    const controller = new AbortController();
    society.action(
      "work",
      ({ signal }) =>
        new Promise((_, reject) => {
          signal.addEventListener("abort", () => (lines.push("aborted"), reject(signal.reason)));
          setTimeout(() => controller.abort());
        }),
    );
    const agent = society.agent(
      "a",
      "+!g <- !h. +!h <- work. -!g <- .print(failed). ^!g[state(dropped)] <- .print(tidied).",
    );
    expect((await agent.achieve("g", controller)).status).toBe("dropped");
    await society.run();
    expect(lines).toEqual(["aborted", "[a] tidied"]);
  });

  test("run side by side, and only for as long as one is awaited", async () => {
    const { society } = open();
    const agent = society.agent("a", "!tick. +!tick <- .wait(7); !tick. +!nap(T) <- .wait(T).");
    const ends = await Promise.all(
      [30, 10].map((time) =>
        agent.achieve(formula`nap(${time})`).then(() => Math.floor(society.now)),
      ),
    );
    await new Promise((resume) => setTimeout(resume, 20));
    expect([ends, Math.floor(society.now)]).toEqual([[30, 10], 30]);
  });

  test("wait for the host in a run that is kept alive", async () => {
    const { society } = open();
    const agent = society.agent("a", "+!g <- .wait(go).");
    const running = society.run({ keepAlive: true });
    setTimeout(() => agent.tell("go"), 5);
    expect((await agent.achieve("g")).status).toBe("achieved");
    society.stop();
    expect(await running).toBe("stopped");
  });

  test("are dropped when the society stops", async () => {
    const { society } = open();
    const { outcome } = society.agent("a", "+!g <- .wait(go).").post("g");
    society.advance(1);
    society.stop();
    expect((await outcome).status).toBe("dropped");
  });
});

test("builders make a program that plans", async () => {
  const [at, door, link, walk] = ["at", "door", "link", "walk"].map(predicate);
  const [A, B] = ["A", "B"].map(variable);
  const { society, lines } = open();
  const agent = society.agent("a", [
    at("Great Hall"),
    door("Great Hall", "yard"),
    "door(yard, shed)",
    rule(link(A, B), door(A, B), not(and(at(B), at(A)))),
    plan("goal", walk(A, B), {
      context: [at(A), link(A, B)],
      deletes: [at(A)],
      adds: [at(B)],
      body: [step.replace(at(B))],
    }),
    plan("added", at("shed"), { body: [step.print({ text: "in " }, [1, B])] }),
  ]);
  expect((await agent.do(step.achieve(at("shed")))).status).toBe("achieved");
  expect(lines).toEqual(["[a] in [1,B]"]);
});

test("a game can step, advance, change percepts and listen", () => {
  const { society } = open();
  const moves = [];
  const world = society.environment({
    act: ({ name }) => void moves.push([name, Math.floor(society.now)]),
  });
  const agent = society.agent("a", "+enemy(_) <- .wait(20); flee. +noted <- hide.");
  const stop = society.on(
    "belief-added",
    ({ literal, support }) =>
      literal.name === "enemy" && (moves.push([literal.text, support]), agent.tell("noted")),
  );
  expect([society.step(), society.step()]).toEqual([true, false]);
  world.percepts("a").add("enemy", 2);
  society.advance(16);
  stop();
  expect(moves).toEqual([
    ["enemy(2)", "perceived"],
    ["hide", 0],
  ]);
  while (society.step());
  expect(moves.at(-1)).toEqual(["flee", 20]);
});

test.each([
  ["a busy loop", "!g. +!g <- !g."],
  [
    "a long search for a plan",
    "n(0, 0). !g. +!g <- .achieve(never). @l[deletes([n(X, Y)]), adds([n(X + D, Y + 1)])] +!up(D) : n(X, Y) & .member(D, [0, 1]).",
  ],
])("%s leaves the host its turns", async (_, program) => {
  const { society } = open();
  society.agent("a", program);
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 20);
  expect(await society.run(controller)).toBe("paused");
});

test("two societies share nothing", async () => {
  const program =
    "!g. +!g <- .random(X); .print(X); .my_name(N); .add_plan({ +!h <- true }); .plan_label({ +!h <- true }, L); .print(L, N); .create_agent(b); .all_names(A); .print(A); act.";
  const [one, other, alone] = [open(), open(), open()];
  one.society.action("act", () => true);
  for (const { society } of [one, other]) society.agent("a", program);
  while ([one, other].map(({ society }) => society.step()).includes(true));
  alone.society.agent("a", program);
  await alone.society.run();
  expect(other.lines).toEqual(alone.lines);
  expect([one.lines.length, other.lines.at(-1)]).toEqual([
    3,
    expect.stringMatching(/no environment/),
  ]);
});

test("files come from the host, and a project can be among them", async () => {
  const { society, lines } = open({
    files: {
      "src/b.asl": '{ include("../k.snlog") } !g. +!g : q(X) <- .print(X).',
      "k.snlog": "all(x)(P(x) => Q(x)).\nP(one).",
    },
  });
  await society.project('MAS m { agents: b #2; aslSourcePath: "src"; }');
  await society.run();
  expect([lines, society.agents.length]).toEqual([["[b1] one", "[b2] one"], 2]);
});

test("a mistake names its place, and adds no agent", () => {
  const { society } = open();
  expect(() => society.agent("a", "p(1).\n+!g <- if (.send(a, b, c)) { +d }.")).toThrow(
    /^a.asl:2:12: .send can only be a step/,
  );
  expect(() => society.agent("a", "(oops)", { language: "lisp" })).toThrow(ProgramError);
  expect(society.agents).toEqual([]);
  expect(() => society.agent("a").tell("p(1) & q")).toThrow(/cannot be a belief/);
  expect(() => society.agent("a")).toThrow(/already/);
});

describe("the host's mistakes", () => {
  test("a listener's exception reaches the caller, and costs no intention or event", async () => {
    const society = createSociety({ console: null });
    const agent = society.agent("a", "!g. +!g <- +b(1); +done. +b(N) <- +heard(N).");
    society.on("belief-added", ({ literal }) => {
      if (literal.name === "b") throw new Error("mine");
    });
    await expect(society.run()).rejects.toThrow("mine");
    expect(() => agent.tell("b(2)")).toThrow("mine");
    expect(await society.run()).toBe("quiet");
    expect(agent.query("done & heard(1) & heard(2)").truth).toBe("true");
    await expect(agent.do("+b(3)")).rejects.toThrow("mine");
    society.on("sentence", () => JSON.parse("{"));
    await expect(agent.say("Tom is a cat.")).rejects.toThrow(SyntaxError);
  });

  test.each([0, 5])(
    "a run rejects if an environment's start does, %i ms before it",
    async (delay) => {
      const lines = [];
      const society = createSociety({ console: { log: (line) => lines.push(line) } });
      society.agent("a", "!g. +!g <- .print(began).");
      society.environment({ init: async () => JSON.parse("{") });
      if (delay > 0) await new Promise((resume) => setTimeout(resume, delay));
      await expect(society.run()).rejects.toThrow(SyntaxError);
      expect(lines).toEqual([]);
    },
  );

  test("a generator, which nothing would run, is no environment's action, init or operation", async () => {
    const society = createSociety({ console: null });
    expect(() => society.environment({ *init() {} })).toThrow("init cannot be a generator");
    society.environment({ actions: { *knock() {}, async *ring() {} } });
    society.artifact(
      "Bell",
      class extends Artifact {
        *toll() {}
      },
    );
    const agent = society.agent("a");
    for (const steps of ["knock", "ring", 'makeArtifact(bell, "Bell"); toll'])
      expect((await agent.do(steps)).message).toMatch(/cannot be (a|an async) generator/);
  });

  test("what the host gives in the wrong form is named", async () => {
    const including = (files) => () => createSociety({ files }).agent("a", '{ include("b.asl") }');
    expect(including({ read: () => "b." })).toThrow("must return a new Source");
    expect(including({ "b.asl": Buffer.from("b.") })).toThrow("b.asl must be a string");
    expect(including(new Map([["b.asl", "b."]]))).toThrow("plain object");
    await expect(createSociety().run({ until: async () => false })).rejects.toThrow("async");
    const now = () => 0;
    await expect(Debugger.open({ path: ["a.asl"], now })).rejects.toThrow('mean "paths"');
    await expect(Debugger.open({ options: { sead: 2 }, now })).rejects.toThrow('mean "seed"');
    await expect(Debugger.open({ paths: ["a.asl"], now })).rejects.toThrow("files.read");
  });

  test("an environment that fails to start is not added", async () => {
    const society = createSociety({ console: null });
    const actions = { ring() {} };
    const init = () => JSON.parse("{");
    expect(() => society.environment({ actions, init })).toThrow(SyntaxError);
    expect(() => society.environment({ actions, resultDelay: () => 5 })).toThrow("resultDelay");
    expect(() =>
      society.environment(
        class {
          actions = actions;
        },
      ),
    ).toThrow("not its class");
    const agent = society.agent("a");
    expect((await agent.do("ring")).status).toBe("failed");
    society.environment({ actions });
    society.environment({ picture: () => ({ kind: "grid", width: 1, height: 1, marks: [] }) });
    expect([(await agent.do("ring")).status, society.pictures().length]).toEqual(["achieved", 1]);
    expect((await agent.do(".fail")).message).toBe("a step failed");
  });
});
