import { describe, expect, test } from "vitest";
import { doing, project, run, said } from "../support/agents.js";

const between = (steps, receiver) => project({ ann: doing(steps), bob: receiver });

describe("performatives", () => {
  test.each([
    [
      "tell adds a belief whose source is the sender",
      ".send(bob, tell, b(1))",
      "+b(X)[source(S)] <- .print(X, S).",
      ["1ann"],
    ],
    [
      "tell takes a list of beliefs",
      ".send(bob, tell, [b(1), b(2)])",
      "+b(X) <- .print(X).",
      ["1", "2"],
    ],
    [
      "tell takes a rule",
      ".send(bob, tell, {r(X) :- b(X)}); .send(bob, askOne, r(_), r(Y)); .print(Y)",
      "b(4).",
      ["4"],
    ],
    [
      "untell removes only the sender as a source",
      ".send(bob, tell, b); .send(bob, untell, b)",
      "b. -b[source(S)] : b[source(T)] <- .print(S, T).",
      ["annself"],
    ],
    ["achieve posts a goal", ".send(bob, achieve, g)", "+!g[source(S)] <- .print(S).", ["ann"]],
    [
      "unachieve drops it",
      ".send(bob, achieve, g); .wait(10); .send(bob, unachieve, g)",
      "+!g <- .print(begun); .wait(100); .print(ended).",
      ["begun"],
    ],
    [
      "signal posts an event and adds no belief",
      ".send(bob, signal, s)",
      "+s : not s <- .print(heard).",
      ["heard"],
    ],
    [
      "askOne waits for the first answer",
      ".send(bob, askOne, b(_), A); .print(A)",
      "b(1). b(2).",
      ["b(1)[source(bob)]"],
    ],
    ["askOne gives false if there is none", ".send(bob, askOne, b, A); .print(A)", "", ["false"]],
    [
      "askOne uses a +? plan",
      ".send(bob, askOne, b(_), b(X)); .print(X)",
      "+?b(X) <- X = 3.",
      ["3"],
    ],
    [
      "askOne gives timeout at its limit",
      ".send(bob, askOne, b, A, 50); .print(A)",
      "+?b <- .wait(100).",
      ["timeout"],
    ],
    [
      "a question that does not wait is answered with a belief",
      ".send(bob, askOne, b(_)); .wait(b(X)[source(bob)]); .print(X)",
      "b(1).",
      ["1"],
    ],
    [
      "askAll gives every answer",
      ".send(bob, askAll, b(_), A); .print(A)",
      "b(1). b(2).",
      ["[b(1)[source(bob)],b(2)[source(bob)]]"],
    ],
    [
      "tellHow adds a plan, and untellHow takes it back",
      `.send(bob, tellHow, {@p +!g <- .print(taught)}); .send(bob, achieve, g); .wait(10);
       .send(bob, untellHow, p); .wait(10); .send(bob, achieve, g)`,
      "-!g <- .print(forgotten).",
      ["taught", "forgotten"],
    ],
    [
      "askHow gives the plans for a trigger",
      ".send(bob, askHow, {+!g}, Plans); .add_plan(Plans); !g",
      "+!g <- .my_name(Me); .print(Me).",
      ["ann"],
    ],
  ])("%s", async (_, steps, receiver, lines) => {
    expect(await said(between(steps, receiver))).toEqual(lines);
  });

  test("a message to nobody fails its step", async () => {
    const { warnings } = await run(doing(".send(bob, tell, b)"));
    expect(warnings).toEqual(["a gave up the goal main: in .send, there is no agent bob"]);
  });
});

describe("+!kqml_received", () => {
  test("overrides a performative where its plan applies, and nowhere else", async () => {
    const receiver = `
      +!kqml_received(_, tell, secret, _) <- .print(refused).
      +secret <- .print(leaked).
      +news <- .print(news).`;
    const steps = ".send(bob, tell, secret); .send(bob, tell, news)";
    expect(await said(between(steps, receiver))).toEqual(["refused", "news"]);
  });

  test("defines a new performative, and is given the message's id", async () => {
    const receiver = "+!kqml_received(From, greet, What, Id) <- .print(From, What, Id).";
    expect(await said(between(".send(bob, greet, hi)", receiver))).toEqual(["annhimid(1)"]);
  });

  test("answers a waiting question by its id", async () => {
    const receiver = "+!kqml_received(From, askOne, _, Id) <- .send(From, tell, 42, Id).";
    expect(await said(between(".send(bob, askOne, q, A); .print(A)", receiver))).toEqual(["42"]);
  });
});

describe("many agents", () => {
  test("take their cycles in turn", async () => {
    const { lines } = await run(project({ "a #2": doing(".print(1); .print(2)") }));
    expect(lines).toEqual(["[a1] 1", "[a2] 1", "[a1] 2", "[a2] 2"]);
  });

  test("a broadcast reaches all but its sender", async () => {
    const hear = "+hello <- .print(heard).";
    const agents = { a: doing(".broadcast(tell, hello)", hear), "b #2": hear };
    expect((await run(project(agents))).lines).toEqual(["[b1] heard", "[b2] heard"]);
  });

  test("a question to a list waits for all", async () => {
    const agents = { a: doing(".send([b1, b2], askOne, n(_), L); .print(L)"), "b #2": "n(1)." };
    expect(await said(project(agents))).toEqual(["[n(1)[source(b1)],n(1)[source(b2)]]"]);
  });

  test("a token goes round a ring of a thousand", async () => {
    const node = `
      +!pass(1000) <- .my_name(Me); .print(Me).
      +!pass(N) <- .concat(n, N + 1, Next); .send(Next, achieve, pass(N + 1)).`;
    const agents = { a: doing(".send(n1, achieve, pass(1))"), "n #1000": node };
    expect(await said(project(agents))).toEqual(["n1000"]);
  });

  test("an agent that is killed with a delay hears of it first", async () => {
    const receiver = "+jag_shutting_down(T) <- .print(T); .wait(100); .print(late).";
    expect(await said(between(".kill_agent(bob, 50)", receiver))).toEqual(["50"]);
  });

  test("jag_awaking comes with a message to an agent that has fallen asleep", async () => {
    const receiver = "+jag_sleeping <- .print(asleep). +jag_awaking <- .print(awake).";
    const lines = await said(between(".wait(10); .send(bob, tell, b)", receiver));
    expect(lines).toEqual(["asleep", "awake", "asleep"]);
  });
});
