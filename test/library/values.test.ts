import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createSociety, formula, json, memoryFiles, plan, predicate } from "../../src/index.js";
import { decodeTerm, encodeTerm } from "../../src/node/nats/wire-terms.js";
import { fromPlain, toPlain } from "../../src/logic/plain.js";
import { decode, encode } from "../../src/tools/replay/tape.js";
import { forAll, SEARCH } from "../support/terms.js";
import { anyJson } from "../support/values.js";

const quiet = (options?) => createSociety({ console: null, fast: true, ...options });

describe("a host's string", () => {
  const SPELLINGS = [
    ["mallory", ["mallory", "'mallory'", '"mallory"']],
    ["eve@x.com", ["'eve@x.com'", '"eve@x.com"']],
    ["example.com", ["example.com", "'example.com'", '"example.com"']],
    ["O'Brien", ["'O''Brien'", `"O'Brien"`]],
    ["true", ["'true'", '"true"']],
    ["[]", ["'[]'", '"[]"']],
    ["", ["''", '""']],
  ].flatMap(([value, spellings]) => spellings.map((written) => [value, written]));

  test.each(SPELLINGS)("%j matches %s, wherever it comes in", async (value, written) => {
    const society = quiet();
    society.action("caller", () => [value]).function("whom", () => value);
    society
      .environment({ act() {} })
      .percepts()
      .add("seen", value);
    const crowd = Array.from({ length: 30 }, (_, at) => `banned(x${at}).`).join(" ");
    const agent = society.agent(
      "gate",
      `banned(${written}). ${crowd}
       { begin derive } suspect(X) :- told(X) & banned(X). { end }
       +!admit(Who) : not banned(Who).
       +!greet(${written}).`,
    );
    agent.tell(formula`told(${value})`);
    const [{ Who }] = agent.query("banned(Who)").bindings;
    expect(Who).toBe(value);
    expect((await agent.achieve(formula`admit(${Who})`)).status).toBe("failed");
    expect((await agent.achieve(formula`admit(${`${value}!`})`)).status).toBe("achieved");
    expect((await agent.achieve(formula`greet(${value})`)).status).toBe("achieved");
    for (const steps of [
      "caller(X); ?banned(X)",
      "?banned(whom)",
      "?seen(X); ?banned(X)",
      `?told(${written}); ?suspect(${written}); .count(told(${written})) == 1`,
      `?told(X); X == ${written}; .member(X, [${written}]); .count(banned(X)) == 1`,
      `?told(X); .union([X], [${written}], [_]); X >= ${written}; X <= ${written}`,
    ])
      expect([steps, (await agent.do(steps)).status]).toEqual([steps, "achieved"]);
    agent.forget(formula`banned(${value})`);
    expect(agent.query(`banned(${written})`).truth).toBe("unknown");
  });

  test("leaves atoms and strings apart, and is none of JSON's constants", () => {
    const many = Array.from({ length: 9 }, (_, at) => `p(x${at}).`).join(" ");
    const agent = quiet().agent("a", `p(a). p("b"). p('c'). p(true). p([]). ${many}`);
    const holds = (question) => agent.query(question).truth === "true";
    expect(['a \\== "a"', "a \\== 'a'", `'a b' \\== "a b"`].map(holds)).not.toContain(false);
    expect(
      ['p("a")', "p(b)", "p(c)", ".count(p(b)) > 0", '.count(p("a")) > 0'].map(holds),
    ).not.toContain(true);
    expect([formula`p(${"true"})`, formula`p(${"[]"})`].map(holds)).toEqual([false, false]);
  });

  test("serves where an action wants a string or a name, and is never called", async () => {
    const society = quiet();
    const [agent, other] = [society.agent("a"), society.agent("B.2")];
    const { bindings } = await agent.do(
      formula`.length(${"abc"}, N); .upper_case(${"a b"}, U); .send(${"B.2"}, ${"tell"}, hi)`,
    );
    await society.run();
    expect([bindings, other.query("hi").truth]).toEqual([{ N: 3, U: "A B" }, "true"]);
    expect((await agent.do(formula`Step = ${".stopMAS"}; Step`)).status).toBe("failed");
  });
});

describe("JSON", () => {
  test("any value survives the host, an action, a message and a saved agent", async () => {
    const survives = async (value) => {
      const society = quiet();
      society.action("echo", ({ args: [given] }) => [undefined, json(given)]);
      const [sender, receiver] = [society.agent("a"), society.agent("b")];
      await sender.do(formula`echo(${json(value)}, X); .send(b, tell, held(X))`);
      await society.run();
      await receiver.do('.save_agent("b.asl")');
      const copy = quiet().agent("c", society.files.read("b.asl").text);
      for (const agent of [receiver, copy]) {
        const [{ X }] = agent.query("held(X)").bindings;
        expect(X).toEqual(value);
        expect(agent.query(formula`held(${json(X)})`).truth).toBe("true");
      }
    };
    await fc.assert(fc.asyncProperty(anyJson, survives), SEARCH);
  });

  test("any value survives NATS and a recording", () => {
    forAll(anyJson, fc.constantFrom("process", "guest"), (value, peer) => {
      const sent = JSON.stringify(encodeTerm(fromPlain(json(value)), peer));
      expect(toPlain(decodeTerm(JSON.parse(sent), peer, undefined))).toEqual(value);
      expect(toPlain(fromPlain(decode(encode([json(value)]))))).toEqual([value]);
    });
  });

  test.each(
    [
      { name: "Ann", age: 3 },
      { name: "Ann" },
      { type: "text", text: "hi" },
      { name: "f", args: [1], text: "hi" },
      { message: { text: "hi" }, call: { name: "f", args: [] } },
      { id: 1 },
      {},
      null,
      ["null", null, "true", true],
    ].map((each) => [each]),
  )("%j needs no mark to come back equal", (value) => {
    const agent = quiet().agent("a");
    agent.tell(formula`held(${value})`);
    expect(agent.query("held(X)").bindings).toEqual([{ X: value }]);
  });

  test("plans read and build fields, in any order", async () => {
    const agent = quiet().agent(
      "a",
      `+!age({ name: "Ann", age: Age }, Older, Keys) <-
         .with_field({ "pet name": rex, age: 0, gone: 1 }, age, Age + 1, Wider);
         .without_field(Wider, gone, Older); .field(Older, tail, none, none);
         .findall(Key, .field(Older, Key, _), Keys).`,
    );
    const { bindings } = await agent.achieve(formula`age(${{ age: 3, name: "Ann" }}, Older, Keys)`);
    expect(bindings).toEqual({ Older: { age: 4, "pet name": "rex" }, Keys: ["age", "pet name"] });
    expect(agent.query(formula`${{ n: formula`N` }} = { n: 2 }`).bindings).toEqual([{ N: 2 }]);
    expect(() => agent.query("X = { a: 1, a: 2 }")).toThrow(/the field a is given twice/);
  });

  test("what JSON cannot hold is refused by name", () => {
    const ring = {};
    ring.next = [ring];
    const agent = quiet().agent("a");
    for (const [value, cause] of [
      [ring, /contains itself/],
      [new Map(), /a Map/],
      [{ f() {} }, /a function/],
      [undefined, /undefined/],
    ])
      expect(() => agent.tell(formula`p(${value})`)).toThrow(cause);
  });

  test("a belief goes from one agent to another as it was, or as the host has changed it", () => {
    const society = quiet();
    const from = society.agent(
      "a",
      `p("s", t, [1|T], {+!g <- x}). ns::~q(1)[source(c)]. r({text: a}).`,
    );
    const [to, other] = [society.agent("b"), society.agent("c")];
    for (const belief of from.beliefs()) to.tell(belief);
    const texts = (agent) =>
      agent
        .beliefs()
        .map(({ text }) => text)
        .sort();
    expect(texts(to)).toEqual(texts(from));
    const negative = from.beliefs().find(({ name }) => name === "~q");
    other.tell(JSON.parse(JSON.stringify(negative)));
    negative.args[0] = 2;
    other.tell(negative);
    expect(texts(other)).toEqual(["ns::~q(1)[source(c)]", "ns::~q(2)[source(c)]"]);
  });

  test("a map and a set arrive with their contents", async () => {
    const { bindings } = await quiet()
      .agent("a")
      .do(".map.put(M, k, 1); .set.add(S, b); .set.add(S, a)");
    expect(bindings).toEqual({ M: { k: 1 }, S: ["a", "b"] });
  });

  test.each([
    [
      "throws",
      (error) => () => {
        throw error;
      },
    ],
    ["rejects with", (error) => () => Promise.reject(error)],
  ])("the error that an action %s keeps its fields", async (_, failing) => {
    const error = Object.assign(new RangeError("too many", { cause: new Error("quota") }), {
      status: 429,
    });
    error.request = { error };
    error.retry = () => {};
    const society = quiet().action("call", failing(error));
    const agent = society.agent("a", "+!g <- call. -!g[thrown(E)] <- +caught(E).");
    await agent.achieve("g");
    expect(agent.query("caught(E)").bindings[0].E).toMatchObject({
      name: "RangeError",
      message: "too many",
      status: 429,
      cause: { message: "quota" },
    });
  });
});

describe("a saved agent", () => {
  const resumed = async (program, steps) => {
    const society = quiet();
    const saving = await society.agent("a", program).do(`${steps}; .save_agent("a.asl")`);
    expect(saving.status, saving.message).toBe("achieved");
    const later = quiet();
    later.agent("first", "+!one. +!two. +!three.");
    return later.agent("b", society.files.read("a.asl").text);
  };

  test("keeps its derive rules, and its conclusions go with their premises", async () => {
    const agent = await resumed("{ begin derive } wet :- rain. { end }", "+rain");
    expect(agent.query("wet").truth).toBe("true");
    agent.forget("rain");
    expect(agent.query("wet").truth).toBe("unknown");
  });

  test("keeps its patterns, functions, modules, sources and sub-plans", async () => {
    const agent = await resumed(
      `{ register_function("my.twice", 1, "twice") } twice(X, 2 * X). tries(0). both[source(self), source(x)].
       { begin bdg(done) } +!done : tries(N) <- -+tries(N + 1); if (my.twice(N) > 3) { +done }. { end }
       { begin mg(tidy) } +!tidy <- +tidied; +tidy. { end }
       { namespace(m, local) } { begin namespace(m) } @hidden +!inner(1). { end }
       +!outer(X) <- !m::inner(X).
       +!nest(X) <- !sub. { +!sub <- +got(X). }`,
      "true",
    );
    expect(
      (await agent.do("!done; !nest(7); -tidy; .wait(5); ?tidy; ?got(7); !outer(X)")).bindings,
    ).toEqual({ X: 1 });
    expect(agent.query("tries(3) & tidied & both[source(self), source(x)]").truth).toBe("true");
  });

  test("still matches a host's string with the source's", async () => {
    const society = quiet();
    const agent = society.agent("a", 'banned("mallory").');
    for (const name of ["mallory", "'); !evil. x('"]) agent.tell(formula`user(${name})`);
    await agent.do('.save_agent("a.asl")');
    const copy = quiet().agent("b", society.files.read("a.asl").text);
    expect(copy.query("user(U) & not banned(U)").bindings).toEqual([{ U: "'); !evil. x('" }]);
  });

  test("is refused, with nothing written, if the file could not hold it", async () => {
    const society = quiet({ files: { "k.snepslog": "all(x)(Man(x) => Mortal(x))." } });
    for (const [name, program, steps, cause] of [
      ["a", '{ include("k.snepslog") }', "true", /another language/],
      ["b", "", ".set.add(S, 1); +has(S)", /a set can change/],
    ]) {
      const { message } = await society.agent(name, program).do(`${steps}; .save_agent("a.asl")`);
      expect(message).toMatch(cause);
    }
    expect(society.files.read("a.asl")).toBeUndefined();
  });

  test("is loaded as it is now, whoever changed its file", async () => {
    const files = memoryFiles({ "outer.asl": '{ include("s.asl") }' });
    const society = quiet({ files });
    const agent = society.agent("a", '+!make(Name) <- .create_agent(Name, "outer.asl").');
    await agent.do('+v(1); .save_agent("s.asl"); !make(b); -+v(2); .save_agent("s.asl"); !make(c)');
    files.write("s.asl", "v(3).");
    await agent.achieve("make(d)");
    expect(["b", "c", "d"].map((name) => society.find(name).query("v(V)").bindings[0].V)).toEqual([
      1, 2, 3,
    ]);
  });
});

test("a new agent does not get the percepts of a removed one of its name", async () => {
  const society = quiet();
  const percepts = society
    .environment({ act() {} })
    .percepts("bob")
    .add("secret", 1);
  society.agent("bob").remove();
  const bob = society.agent("bob");
  percepts.add("fresh");
  await society.run();
  expect(bob.beliefs().map(({ name }) => name)).toEqual(["fresh"]);
});

test("nor those that the removed one's last action brought", async () => {
  const society = quiet();
  society.environment({
    act: ({ agent }, world) => world.sleep(5).then(() => void world.percepts(agent).add("secret")),
  });
  const first = society.agent("bob", "!g. +!g <- fetch.");
  society.advance(1);
  first.remove();
  await society.run();
  const second = society.agent("bob");
  await society.run();
  expect(second.beliefs()).toEqual([]);
});

test("an action may throw an object that cannot be made a string", async () => {
  const society = quiet();
  society.action("call", () => Promise.reject(Object.assign(Object.create(null), { code: 5 })));
  const agent = society.agent("a", "+!g <- call. -!g[thrown(E)] <- .field(E, code, C); +code(C).");
  await agent.achieve("g");
  expect(agent.query("code(C)").bindings).toEqual([{ C: 5 }]);
});

test.each([
  [(society) => society.on("belief-add", () => {}), /Did you mean "belief-added"/],
  [(society) => society.on(["log", "nonsense"], () => {}), /no kind of event "nonsense"/],
  [() => createSociety({ sed: 1 }), /Did you mean "seed"/],
  [() => createSociety({ seed: "7" }), /seed must be a whole number/],
  [() => createSociety({ search: "depth" }), /no search "depth"/],
  [() => createSociety({ limits: { querySteps: "9" } }), /querySteps must be a number/],
  [() => createSociety({ limits: { querystep: 9 } }), /Did you mean "querySteps"/],
  [() => createSociety({ date: "2030-02-30" }), /is not a date/],
  [(society) => society.agent("a", "", { lang: "lisp" }), /no option "lang"/],
  [(society) => society.agent("a").query("p", { limit: 1 }), /no option "limit"/],
  [(society) => society.agent("a").achieve("g", { timeout: 1 }), /no option "timeout"/],
  [(society) => society.agent("a").do("true", AbortSignal.abort()), /such as { signal }/],
  [(society) => society.run({ keepalive: true }), /Did you mean "keepAlive"/],
  [(society) => society.advance(), /must be a number/],
  [() => plan("goal", predicate("g")(), { contxt: [] }), /Did you mean "context"/],
])("an unknown name or option is refused: %#", async (call, cause) => {
  await expect(async () => call(quiet())).rejects.toThrow(cause);
});

test.each(["not sanctioned(C)", "not (risk(C) < 5)"])(
  "a guard %s whose call throws does not hold",
  async (guard) => {
    const down = () => {
      throw new Error("down");
    };
    const agent = quiet()
      .action("my.sanctioned", down)
      .function("risk", down)
      .agent("a", `+!pay(C) : ${guard.replace("sanc", "my.sanc")} <- +paid.`);
    expect(await agent.achieve("pay(ann)")).toMatchObject({
      status: "failed",
      message: expect.stringMatching(/threw Error: down/),
    });
    expect(agent.query("paid").truth).toBe("unknown");
  },
);
