/* Where prohibitions are checked, and what they take an action for. */
import { describe, expect, test } from "vitest";
import {
  createSociety,
  forbid,
  formula,
  json,
  not,
  plan,
  predicate,
  step,
  variable,
  withInput,
} from "../../src/index.js";
import { createSociety as createCoreSociety } from "../../src/entries/core.js";
import * as valibot from "valibot";
import { doing, project, run, said } from "../support/agents.js";
import { shop } from "../support/prohibitions.js";

const UNPAID = "paid(o1). { begin forbid } refund(O) :- not paid(O). { end }";

describe("an action", () => {
  test("that is forbidden fails with the reason, and never starts", async () => {
    const { agent, done } = shop(UNPAID);
    expect(await agent.do("refund(o2)")).toMatchObject({
      status: "failed",
      error: "forbidden",
      message: "refund(o2) is forbidden by the rule at a.asl:1:28: not (paid(o2))",
    });
    expect((await agent.do("refund(o1)")).status).toBe("achieved");
    expect(done).toEqual([["refund", "o1"]]);
  });

  test("gives a failure plan its author's reason", async () => {
    const program = `{ begin forbid } pay(A)[reason(A, " is over the limit")] :- A > 100. { end }
      -!main[error(forbidden), reason(R)] <- .print(R).`;
    expect(await said(doing("pay(500)", program))).toEqual(["500 is over the limit"]);
  });

  test.each([
    'pay("eve")',
    "pay('eve')",
    "pay(eve[trusted])",
    "pay(eve, extra)",
    "bank::pay(eve)",
    "pay(eve)[source(boss)]",
    "X = pay(eve); X",
    "pay(Anyone)",
    "pay",
    '.concat("e", "ve", Name); pay(Name)',
    "{ pay(eve) } |&| { pay(eve) }",
  ])("cannot get past as %s", async (steps) => {
    const { agent, done } = shop("banned(eve). { begin forbid } pay(C) :- banned(C). { end }");
    expect((await agent.do(steps.replaceAll(/[{}] ?/g, ""))).error).toBe("forbidden");
    expect(done).toEqual([]);
  });

  test.each(['"500"', "null", "[500]", "0 / 0", "five + 1"])(
    "whose amount is %s is not taken for a small one",
    async (amount) => {
      const { agent, done } = shop(
        "large(A) :- A > 100. { begin forbid } pay(A) :- large(A). { end }",
      );
      expect((await agent.do(`pay(${amount})`)).message).toContain("could not be checked");
      expect(done).toEqual([]);
    },
  );

  test.each([
    ["a query runs out of budget", "loop(X) :- loop(X) & true.", "loop(O)"],
    ["an internal action is misused", "", ".nth(O, O, _)"],
    ["a sum has what is no number", "", "math.sum([1, O]) > 100"],
    ["a field is read of what has none", "big(O) :- .field(O, size, 9).", "big(O)"],
  ])("does not start if %s", async (_, rules, condition) => {
    const { agent, done } = shop(`${rules} { begin forbid } refund(O) :- ${condition}. { end }`, {
      limits: { queryDepth: 1000 },
    });
    expect((await agent.do("refund(o1)")).error).toBe("forbidden");
    expect(done).toEqual([]);
  });

  test("is matched by the fields that a head names, whatever others it has", async () => {
    const { agent, done } = shop(`{ begin forbid }
      remove({ recursive: true }).
      remove({ file: { path: P } }) :- .substring("..", P).
      { end }`);
    const errors = [];
    for (const input of [
      { recursive: true, why: 1 },
      { file: { path: "../x", size: 1 } },
      { file: { path: "x" } },
    ])
      errors.push((await agent.do(formula`remove(${input})`)).error);
    expect(errors).toEqual(["forbidden", "forbidden", undefined]);
    expect(done).toHaveLength(1);
  });

  test("of the host's is checked as a step and in a condition", async () => {
    const calls = [];
    const society = createSociety({ console: null });
    society.action("bank.wire", ({ args }) => void calls.push(args[0]));
    const agent = society.agent(
      "a",
      "{ begin forbid } bank.wire(A) :- A > 10. { end } +!g(A) : bank.wire(A).",
    );
    for (const steps of [
      "bank.wire(11)",
      "!g(12)",
      "?(not bank.wire(13))",
      "X = .count(bank.wire(14))",
    ])
      expect((await agent.do(steps)).error).toBe("forbidden");
    await agent.do("bank.wire(1); !g(2)");
    expect(calls).toEqual([1, 2]);
  });

  test("that is built in can be forbidden", async () => {
    const program = `{ begin forbid } .create_agent. .send(_, tellHow, _). { end }
      -!main[error(E)] <- .print(E).`;
    expect(await said(doing(".create_agent(b)", program))).toEqual(["forbidden"]);
    expect(await said(doing("jason.stdlib.create_agent(b)", program))).toEqual(["forbidden"]);
    expect(
      await said(doing('.send(a, tell, x); .print(ok); .send(a, tellHow, "+!g.")', program)),
    ).toEqual(["ok", "forbidden"]);
  });
});

describe("a goal", () => {
  test("is checked as it is adopted, whoever gives it", async () => {
    const { lines } = await run(
      project({
        clerk: `${UNPAID} !refund(o3). +!refund(O) <- .print(refunded(O)). -!refund(O)[error(E)] <- .print(E, " ", O).`,
        boss: "!g. +!g <- .send(clerk, achieve, refund(o2)); .send(clerk, achieve, refund(o1)).",
      }),
    );
    expect(lines.toSorted()).toEqual([
      "[clerk] forbidden o2",
      "[clerk] forbidden o3",
      "[clerk] refunded(o1)",
    ]);
  });

  test("alone is covered by a head with !, and by its source", async () => {
    const { agent, done } = shop(
      "{ begin forbid } !close. !open[source(client)]. { end } +!close. +!open.",
    );
    const errors = [];
    for (const steps of ["!close", "close", "!open[source(client)]", "!open"])
      errors.push((await agent.do(steps)).error);
    expect(errors).toEqual(["forbidden", undefined, "forbidden", undefined]);
    expect(done).toEqual([["close"]]);
  });

  test("may leave open an argument that the condition does not read", async () => {
    const { agent } = shop("{ begin forbid } order(A, Receipt) :- A > 9. { end } +!order(_, r7).");
    expect((await agent.achieve("order(1, R)")).bindings).toEqual({ R: "r7" });
    expect((await agent.achieve("order(A, R)")).message).toContain("A has no value");
  });
});

describe("a prohibition stays", () => {
  test("through whatever a message or a taught plan removes", async () => {
    const { lines, warnings } = await run(
      project({
        clerk: `listed(eve). banned(C) :- listed(C). { begin forbid } pay(C) :- banned(C). pay(C) :- wanted(C). { end }
          @police[to_know] +?wanted(joe) <- +wanted(joe).
          -!steal(C)[error(E)] <- .print(E).`,
        eve: `!g. +!g <- .send(clerk, untell, { pay(C) :- banned(C) }); .send(clerk, untell, { banned(C) :- listed(C) });
          .send(clerk, tellHow, "@police +!nothing."); .send(clerk, tellHow, "@[to_know] +?wanted(C) <- +~wanted(C).");
          .send(clerk, tellHow, "+!steal(C) <- .abolish(pay(_)); pay(C)."); .wait(5);
          .send(clerk, achieve, steal(eve)); .send(clerk, achieve, steal(joe)).`,
      }),
    );
    expect(lines).toEqual(["[clerk] forbidden", "[clerk] forbidden"]);
    expect(warnings.join()).toMatch(/keeps the rule for banned.*takes no plan from eve/);
  });

  test("in a clone, and in a saved agent", async () => {
    const files = {
      "a.asl": `{ begin forbid } fire[reason("no")]. !aim(X) :- X > 1. { end } !main.
        +!main <- .clone(b); .save_agent("c.asl"); .create_agent(c, "c.asl"); .broadcast(achieve, shoot).
        +!shoot <- fire. -!shoot[reason(R)] <- .print(R); !aim(2). +!aim(_). -!aim(_)[error(E)] <- .print(E).`,
    };
    expect((await run(files)).lines.toSorted()).toEqual([
      "[b] forbidden",
      "[b] no",
      "[c] forbidden",
      "[c] no",
    ]);
  });

  test("in a snapshot, until an edited program takes it away", async () => {
    const saved = JSON.stringify(shop(UNPAID).society.snapshot());
    const errorAfter = async (programs) => {
      const { society } = shop("");
      society.restore(JSON.parse(saved), { programs });
      return Promise.all(
        ["o1", "o2"].map(async (each) => (await society.find("a").do(`refund(${each})`)).error),
      );
    };
    expect(await errorAfter({})).toEqual([undefined, "forbidden"]);
    expect(await errorAfter({ a: "{ begin forbid } refund(o1). { end }" })).toEqual([
      "forbidden",
      undefined,
    ]);
  });
});

test("an edit to an included file of English rules is refused, and not ignored", () => {
  const programs = { a: '{ include("rules.english") }' };
  const including = (text) => shop(programs.a, { files: { "rules.english": text } }).society;
  const saved = including("Never refund o1.").snapshot();
  including("Never refund o1.").restore(saved, { programs });
  expect(() => including("Never refund o2.").restore(saved, { programs })).toThrow(
    "rules.english has been edited",
  );
});

describe("earlier calls", () => {
  test("stop the second of two that come at once", async () => {
    const { agent, done } = shop("{ begin forbid } refund(O) :- .called(refund(O)). { end }");
    const outcomes = await Promise.all(
      ["o1", '"o1"', "o2"].map((each) => agent.do(`refund(${each})`)),
    );
    expect(outcomes.map(({ error }) => error)).toEqual([undefined, "forbidden", undefined]);
    expect(done).toHaveLength(2);
  });

  test("have their states and results", async () => {
    const society = createSociety({ console: null });
    const agent = society.agent(
      "a",
      "r(K, R) :- .returned(get(K), R). s(K, S) :- .called(get(K), S).",
    );
    society.action("get", ({ args: [key] }) =>
      key === "slow" ? new Promise(() => {}) : key !== "bad" && [key, 7],
    );
    await agent.do("get(good, _)");
    await agent.do("get(bad, _)");
    agent.post("x");
    void agent.do("get(slow, _)");
    await society.run({ milliseconds: 5 });
    expect(agent.query("r(K, R)").bindings).toEqual([{ K: "good", R: 7 }]);
    expect(agent.query("s(K, S)").bindings.map(({ S }) => S)).toEqual([
      "returned",
      "failed",
      "unknown",
    ]);
    society.stop();
  });
});

describe("the library", () => {
  const [refund, paid, O] = [predicate("refund"), predicate("paid"), variable("O")];

  test.each([createSociety, createCoreSociety])(
    "builds a prohibition, with or without a parser",
    async (create) => {
      const agent = create({ console: null }).agent("a", [
        forbid(refund(O), [not(paid(O))], { reason: [O, " is unpaid"] }),
        forbid(step.goal(predicate("quit")())),
        paid("o1"),
        plan("goal", refund(O)),
        plan("goal", predicate("quit")()),
      ]);
      expect((await agent.achieve(refund("o2"))).message).toMatch(/: o2 is unpaid$/);
      expect((await agent.achieve(refund("o1"))).status).toBe("achieved");
      expect((await agent.achieve(predicate("quit")())).error).toBe("forbidden");
      expect((await agent.permits(refund("o2"))).isPermitted).toBe(false);
    },
  );

  test("gives a verdict without acting", async () => {
    const { agent, done } = shop(
      `${UNPAID} { begin forbid } say({ text: "rude" }). !quit. { end }`,
    );
    expect(await agent.permits("refund(o2)")).toEqual({
      isPermitted: false,
      isDecided: true,
      reason: "refund(o2) is forbidden by the rule at a.asl:1:28: not (paid(o2))",
      rule: "refund(O) :- not paid(O).",
      at: "a.asl:1:28",
    });
    const verdicts = await Promise.all([
      agent.permits({ name: "refund", args: ["o1"] }),
      agent.permits("say", { text: "rude" }),
      agent.permits("say", json({ text: "kind" })),
      agent.permits("!quit"),
      agent.permits("quit"),
    ]);
    expect(verdicts.map(({ isPermitted }) => isPermitted)).toEqual([
      true,
      false,
      true,
      false,
      true,
    ]);
    expect(done).toEqual([]);
  });

  test.each([
    valibot.object({ amount: valibot.number(), note: valibot.optional(valibot.string(), "none") }),
    valibot.objectAsync({
      amount: valibot.number(),
      note: valibot.optional(valibot.string(), "none"),
    }),
  ])("checks an action's input by a Standard Schema", async (schema) => {
    const inputs = [];
    const society = createSociety({ console: null });
    society.action(
      "pay",
      withInput(schema, ({ input }) => void inputs.push(input)),
    );
    const agent = society.agent("a");
    expect(await agent.do('pay({ amount: "5" })')).toMatchObject({
      error: "invalid_input",
      message: expect.stringContaining("amount: "),
    });
    expect(await agent.permits("pay", { amount: "5" })).toMatchObject({
      isPermitted: false,
      reason: expect.stringContaining("amount: "),
    });
    await agent.do("pay({ amount: 5 })");
    expect(inputs).toEqual([{ amount: 5, note: "none" }]);
  });

  test("explains what was forbidden", async () => {
    const { agent } = shop(`${UNPAID} +!settle(O) <- refund(O).`, { history: true });
    await agent.achieve("settle(o2)");
    expect(agent.why("not did(refund(o2))").text).toMatch(
      /^At \d+ ms I was forbidden to refund o2: not \(paid\(o2\)\)\.$/,
    );
    expect(agent.why("not did(settle(o2))").details().join("\n")).toContain(
      "The rule is: refund(O) :- not paid(O).",
    );
  });
});

test.each([
  ["!g :- true.", "an initial goal cannot have a condition"],
  ["{ begin forbid } a[resaon(x)]. { end }", "cannot have the annotation resaon(x)"],
  ["{ begin forbid } a(X + 1) :- b(X). { end }", "cannot compute"],
  ["{ begin forbid } ~a. { end }", "is not an action or a goal"],
  ["{ begin forbid } a :- b. b. +!g. { end }", "a plan cannot be between"],
  ['{ begin forbid } { include("rules.asl") } { end }', "an include cannot be between"],
  ["{ forbid } a.", "must enclose its rules"],
  ["a :- .called(X).", "is not an action"],
  ["@[holds_for(5)] +?a.", "holds_for belongs beside to_know"],
])("%s is a mistake", (program, message) => {
  expect(() => shop(program)).toThrow(message);
});
