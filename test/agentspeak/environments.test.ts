import { describe, expect, test } from "vitest";
import { doing, mistakes, project, run, said } from "../support/agents.js";

const within = (environment, agents, args = "") =>
  project(agents, { settings: `environment: my.Env${args}`, files: { "my/Env": environment } });

const HANDLER = "-!main[error(E)] <- .print(E).";

describe("an environment", () => {
  test("is started with its arguments, given plain values, and stopped", async () => {
    const calls = [];
    const environment = {
      init: (_, ...args) => calls.push(args),
      act: ({ agent, name, args }) => void calls.push([agent, name, ...args]),
      stop: () => calls.push("stop"),
    };
    await said(within(environment, { a: doing('go(1, x, "s", true, [2], ~f(y), _)') }, '(3, "w")'));
    expect(calls).toEqual([
      [3, "w"],
      ["a", "go", 1, "x", "s", true, [2], { name: "~f", args: ["y"] }, undefined],
      "stop",
    ]);
  });

  test("gives percepts to all agents, or to one", async () => {
    const environment = {
      init(world) {
        world.percepts().add("sees", "sun");
        world.percepts("b").add("sees", "key");
      },
      act() {},
    };
    const watcher = "+sees(X)[source(percept)] <- .print(X).";
    const { lines } = await run(within(environment, { a: watcher, b: watcher }));
    expect(lines.sort()).toEqual(["[a] sun", "[b] key", "[b] sun"]);
  });

  test("changes beliefs by the step after an action", async () => {
    const environment = { act: ({ args }, world) => void world.percepts().set("at", ...args) };
    const agent = doing("go(1); go(2); .findall(X, at(X), L); .print(L)");
    expect(await said(within(environment, { a: agent }))).toEqual(["[2]"]);
  });

  test("wakes an idle agent when a percept goes", async () => {
    const environment = {
      init(world) {
        const percepts = world.percepts().add("light");
        world.after(500, () => percepts.remove("light"));
      },
      act() {},
    };
    const agent = "-light <- .print(system.time).";
    expect(await said(within(environment, { a: agent }))).toEqual(["500"]);
  });

  test("keeps a JavaScript string as data, whatever it holds", async () => {
    const hostile = "x). !attack. b(";
    const environment = { init: (world) => world.percepts().add("b", hostile), act() {} };
    const agent = "+b(X) : .atom(X) <- .print(inert). +!attack <- .print(attacked).";
    expect(await said(within(environment, { a: agent }))).toEqual(["inert"]);
  });

  test("holds up only the intention whose action takes time", async () => {
    const environment = { act: (_, world) => world.sleep(1000) };
    const agent = doing("!!other; go; .print(system.time)", "+!other <- .wait(5); .print(other).");
    expect(await said(within(environment, { a: agent }))).toEqual(["other", "1000"]);
  });

  test("keeps the run alive for an action that waits on the outside", async () => {
    const environment = { act: () => new Promise((resolve) => setTimeout(resolve, 5)) };
    expect(await said(within(environment, { a: doing("go; .print(done)") }))).toEqual(["done"]);
  });

  test("is told when the goal behind an action is dropped", async () => {
    const environment = {
      act: ({ signal }, world) =>
        new Promise((_, reject) =>
          signal.addEventListener("abort", () => {
            world.print("aborted");
            reject(signal.reason);
          }),
        ),
    };
    const agent = doing("!!g; .wait(1); .drop_desire(g)", "+!g <- go; .print(never).");
    expect(await run(within(environment, { a: agent }))).toMatchObject({
      output: "aborted\n",
      said: [],
      warnings: [],
    });
  });

  test.each([
    ["returns false", () => false, []],
    ["resolves to false", async () => false, []],
    ["throws", () => JSON.parse("{"), [expect.stringMatching(/^the action go threw SyntaxError/)]],
    ["rejects", () => Promise.reject(new Error("no")), ["the action go threw Error: no"]],
  ])("that %s fails the action, and not the run", async (_, act, warnings) => {
    const result = await run(within({ act }, { a: doing("go", HANDLER) }));
    expect(result).toMatchObject({ said: ["action_failed"], warnings });
  });

  test("that throws in a timer gets a warning", async () => {
    const environment = { act: (_, world) => world.after(1, () => JSON.parse("{")) };
    expect(await run(within(environment, { a: doing("go; .wait(5); .print(on)") }))).toMatchObject({
      said: ["on"],
      warnings: [expect.stringMatching(/^the environment threw SyntaxError/)],
    });
  });

  test.each([
    [{ "my/Env": { init: () => JSON.parse("{"), act() {} } }, /threw SyntaxError.* as it started/],
    [{ "my/Env": {} }, /the default export of my.Env is not an object with act/],
    [{ "src/env/my/Env.java": "class Env {}" }, /exists only in Java, as src\/env\/my\/Env.java/],
    [{}, /there is no environment my.Env/],
  ])("that cannot start is a mistake in the project: %#", async (files, message) => {
    const program = project({ a: "" }, { settings: "environment: my.Env", files });
    expect(await mistakes(program)).toMatchObject([
      { text: "my.Env", message: expect.stringMatching(message) },
    ]);
  });
});

describe("a user's action", () => {
  const calling = (action, steps) => ({ "a.asl": doing(steps, HANDLER), "my/act": action });
  const double = ({ args: [n] }) => n > 0 && [undefined, 2 * n];

  test("binds its arguments, in a step or a condition", async () => {
    const steps = "my.act(2, X); if (my.act(X, Y) & not my.act(0, _)) { .print(Y) }";
    expect(await said(calling(double, steps))).toEqual(["8"]);
  });

  test("fails by returning false, or a value that does not unify", async () => {
    expect(await said(calling(double, "my.act(0, _)"))).toEqual(["ia_failed"]);
    expect(await said(calling(double, "my.act(2, 5)"))).toEqual(["ia_failed"]);
  });

  test("may be asynchronous as a step, but not in a condition", async () => {
    const action = async ({ agent }) => [{ text: agent }];
    expect(await said(calling(action, "my.act(X); .print([X])"))).toEqual(['["a"]']);
    expect((await run(calling(action, "if (my.act(_)) { +b }"))).said).toEqual(["action_failed"]);
  });

  test("that throws fails its step", async () => {
    expect(await run(calling(() => JSON.parse("{"), "my.act"))).toMatchObject({
      said: ["action_failed"],
      warnings: [expect.stringContaining("threw SyntaxError")],
    });
  });
});

test("a user's function is evaluated in arithmetic", async () => {
  const program = `{ register_function("my.hypot") } ${doing(".print(my.hypot(3, 4) + 1)")}`;
  expect(await said({ "a.asl": program, "my/hypot": Math.hypot })).toEqual(["6"]);
});
