import { describe, expect, test } from "vitest";
import { asOperators, TASKS } from "../../bench/planning/tasks.js";
import { createSociety, formula } from "../../src/index.js";
import { hash } from "../../src/logic/term.js";
import { doing, run, said } from "../support/agents.js";
import { expectToResume } from "../support/snapshots.js";
import { read } from "../support/world.js";

function open(program, options = {}) {
  const society = createSociety({ console: null, fast: true, ...options });
  const plans = [];
  society.on("planned", (event) => plans.push(event));
  return { society, plans, agent: society.agent("a", program) };
}

const goalOf = ({ goal }) => goal.join(" & ");
const texts = ({ steps }) => steps.map(({ text }) => text);
/** No model can say what a random number will be. */
const OPAQUE = " & math.random >= 0";

const ROADS = `at(a). road(a, d, 10). road(a, b, 2). road(b, c, 2.5). road(c, d, 2). road(e, f, 1).
  @[deletes([at(A)]), adds([at(B)]), cost(C)] +!drive(A, B) : at(A) & road(A, B, C) <- .apply_effects.`;

describe("real sizes", () => {
  test.each([
    ["blocks", 30],
    ["gripper", 100],
    ["logistics", 30],
  ])("%s %i is planned once, and done", async (name, size) => {
    const task = TASKS[name](size);
    const { agent, plans } = open(asOperators(task));
    expect((await agent.do(`.achieve(${goalOf(task)})`)).status).toBe("achieved");
    expect(agent.query(goalOf(task)).truth).toBe("true");
    expect(plans).toMatchObject([{ isOptimal: false }]);
  });

  test.each([
    ["blocks", 12],
    ["gripper", 20],
    ["logistics", 8],
  ])("%s %i needs no model", async (name, size) => {
    const task = TASKS[name](size);
    const { agent } = open(asOperators(task, OPAQUE));
    expect((await agent.do(`.achieve(${goalOf(task)})`)).status).toBe("achieved");
    expect(agent.query(goalOf(task)).truth).toBe("true");
  });

  test("Hanoi with 10 disks takes the fewest moves", async () => {
    const task = TASKS.hanoi(10);
    expect(await open(asOperators(task)).agent.plan(goalOf(task))).toMatchObject({
      cost: 1023,
      isOptimal: true,
    });
  });

  test.each([...[3, 6, 9, 10, 13].entries()])(
    "the thesis's logistics problem %i takes %i steps, from its goal alone",
    async (problem, cost) => {
      const files = {
        "common.lisp": read("examples/thesis/common.lisp"),
        "w.lisp": read("examples/thesis/logistics.lisp").replace(
          "*problem* 0",
          `*problem* ${problem}`,
        ),
      };
      const goal = [
        ...Array(2).fill("lies_in(parcel1, boston_airport)"),
        ...Array(2).fill("lies_in(parcel1, boston_office)"),
        "lies_in(parcel1, boston_office) & lies_in(parcel2, boston_airport)",
      ][problem];
      const { agent } = open('{ include("w.lisp") }', { files });
      expect(await agent.plan(goal)).toMatchObject({ cost, isOptimal: true });
    },
  );
});

describe("costs", () => {
  test("the cheapest plan is not the shortest, and the trace says that it is the cheapest", async () => {
    const { agent, plans } = open(ROADS, { history: true });
    await agent.do(".achieve(at(d))");
    expect(plans).toMatchObject([{ cost: 6.5, isOptimal: true }]);
    expect(texts(plans[0])).toEqual(["drive(a,b)", "drive(b,c)", "drive(c,d)"]);
    expect(agent.why("did(drive(a, b))").text).toContain("the cheapest way");
  });

  test.each(["-1", "high", "X"])("a cost of %s counts as 1, with a warning", async (cost) => {
    const { said, warnings } = await run(
      doing(".achieve(g); .print(done)", `@[adds(g), cost(${cost})] +!a <- +g.`),
    );
    expect([said, warnings]).toEqual([
      ["done"],
      [expect.stringContaining("is not a number from 0 up")],
    ]);
  });

  test("a cost alone does not make a plan an operator", async () => {
    const clauses = "@[cost(1)] +!a <- .print(a). -!main[error(E)] <- .print(E).";
    expect(await said(doing(".deliberate(_)", clauses))).toEqual(["no_action"]);
  });

  test("a plan that must be optimal is, where the usual one is not known to be", async () => {
    const task = TASKS.gripper(8);
    const { agent } = open(asOperators(task));
    expect(await agent.plan(goalOf(task), { optimal: true })).toMatchObject({
      cost: 23,
      isOptimal: true,
    });
  });
});

describe("expected effects", () => {
  test(".apply_effects raises events, and removes a belief whatever its source", async () => {
    const clauses = `at(a)[source(bob)]. +at(X) : X == b <- .print(came). -at(X) <- .print(left(X)).
      @[deletes([at(_)]), adds([at(X)])] +!go(X) <- .apply_effects.`;
    expect(
      await said(doing("!go(b); .findall(X, at(X), L); .wait(1); .print(L)", clauses)),
    ).toEqual(["left(a)", "came", "[b]"]);
  });

  test("an effect in braces happens for each solution of its condition", async () => {
    const clauses = `at(van, a). in(x). in(y). at(x, a). at(y, a). at(z, a).
      @[deletes([at(van, A), {at(P, A) :- in(P)}]), adds([at(van, b), {at(P, b) :- in(P)}])]
      +!drive : at(van, A) <- .apply_effects.`;
    expect(
      await said(doing(".achieve(at(x, b)); .setof(P, at(P, b), L); .print(L)", clauses)),
    ).toEqual(["[van,x,y]"]);
  });

  test("it is an error where no operator applies", async () => {
    expect(await open("+!g <- .apply_effects.").agent.achieve("g")).toMatchObject({
      status: "failed",
      message: expect.stringContaining("no operator applies to g"),
    });
  });
});

describe("agent.plan", () => {
  test("gives steps and a cost, and changes nothing", async () => {
    const { agent, society } = open(ROADS);
    const result = await agent.plan("at(X) & not road(X, _, _)");
    expect([texts(result), result.cost]).toEqual([["drive(a,b)", "drive(b,c)", "drive(c,d)"], 6.5]);
    expect([agent.query("at(X)").bindings, society.now]).toEqual([[{ X: "a" }], 0]);
    expect(await agent.plan("at(a)")).toEqual({
      status: "found",
      steps: [],
      cost: 0,
      isOptimal: true,
    });
  });

  test("ends when its signal fires", async () => {
    const task = TASKS.blocks(30);
    const planning = open(asOperators(task)).agent.plan(goalOf(task), {
      optimal: true,
      signal: AbortSignal.timeout(50),
    });
    await expect(planning).rejects.toMatchObject({ name: "TimeoutError" });
  });

  test.each(["", OPAQUE])("tells a lack of budget from a lack of plans", async (extra) => {
    const task = TASKS.blocks(15);
    const { agent } = open(asOperators(task, extra), { limits: { planningStates: 12_000 } });
    expect((await agent.plan(`${goalOf(task)} & holding(b0) & empty`)).status).toBe(
      "out_of_budget",
    );
  });

  test("a host's text is the name that it spells", async () => {
    const task = TASKS.gripper(12);
    const { agent } = open(asOperators(task));
    agent.tell(formula`at(${"x99"}, ${"a"})`);
    agent.tell(formula`room(${"Room 1"})`);
    const result = await agent.plan(
      formula`at(x99, "Room 1") & at(${"x0"}, ${"b"}) & at(x1, b) & at(x2, b) & not at(x99, a)`,
    );
    expect(result.status).toBe("found");
  });
});

describe("when there is no plan", () => {
  const DOORS = `at(hall). lies(key, cellar). door(hall, study). door(study, hall). door(hall, vault). open(hall). open(study).
    @[deletes([at(A)]), adds([at(B)])] +!walk(A, B) : at(A) & door(A, B) & open(B) <- .apply_effects.
    @[adds([open(R)])] +!unlock(R) : door(A, R) & at(A) & has(key) <- .apply_effects.
    +!rob <- .achieve(at(study) & at(vault)).`;

  test("the part that cannot be reached is named, with what is missing", async () => {
    const { agent } = open(DOORS, { history: true });
    expect((await agent.achieve("rob")).message).toContain(
      "at(vault) cannot be reached, since walk(hall,vault) needs open(vault), and unlock(vault) needs has(key), which no action gives",
    );
    for (const question of ["not did(rob)", "not at(vault)"])
      expect(agent.why(question).text).toMatch(
        /found no way .*vault.* key, which nothing that I can do/,
      );
  });

  test.each(["", OPAQUE])("parts that exclude each other are not blamed", async (extra) => {
    const { agent } = open(asOperators(TASKS.blocks(3), extra));
    expect((await agent.plan("on(b0, b1) & on(b1, b0)")).message).toContain(
      "each part of the goal can be reached",
    );
    expect((await agent.plan("on(b0, b1) & on(b2, b2)")).message).toMatch(
      /: on\(b2,b2\) cannot be reached/,
    );
  });

  test.each([
    ["not guard(_)", "unlock needs the absence of guard(_1), which no action gives"],
    ["not (guard(G) & awake(G))", "leads to open"],
  ])("the condition %s is not mistaken for the lack of an action", async (condition, ending) => {
    const { agent } = open(`guard(bob). awake(bob). @[adds([open])] +!unlock : ${condition}.`);
    expect((await agent.plan("open")).message.slice(-ending.length)).toBe(ending);
  });

  test("that is not said of beliefs which have changed during the search", async () => {
    const switches = Array.from({ length: 11 }, (_, at) => `switch(${at}).`).join(" ");
    const { agent, society } = open(`${switches} @[adds(on(S))] +!press(S) : switch(S)${OPAQUE}.
      @[adds(open)] +!unlock : key <- +open. +!enter <- .achieve(open).`);
    const { outcome } = agent.post("enter");
    for (let step = 0; society.step(); step++)
      if (step === 3 || step === 6) agent.tell(step === 3 ? "noise" : "key");
    expect((await outcome).status).toBe("achieved");
  });

  test("a large task is refused without a search", async () => {
    const task = TASKS.logistics(30);
    const result = await open(asOperators(task)).agent.plan(`${goalOf(task)} & lies(p0, moon)`);
    expect(result).toMatchObject({
      status: "no_plan",
      message: expect.stringContaining("lies(p0,moon) cannot be reached"),
    });
  });
});

describe("a long plan", () => {
  const task = TASKS.gripper(30);
  const program = (body) =>
    asOperators(task).replace("carry(X,G) <- .apply_effects", `carry(X,G) <- ${body}`);

  test("is made again when a step does more than it should", async () => {
    const { agent, plans } = open(
      program(".apply_effects; if (X == x7 & not once) { +once; -at(x7, b); +at(x7, a) }"),
    );
    expect((await agent.do(`.achieve(${goalOf(task)})`)).status).toBe("achieved");
    expect([plans.length, agent.query(goalOf(task)).truth]).toEqual([2, "true"]);
  });

  test("is made again when a step fails", async () => {
    const { agent, plans } = open(
      program("if (X == x7 & not once) { +once; .fail }; .apply_effects"),
    );
    expect((await agent.do(`.achieve(${goalOf(task)})`)).status).toBe("achieved");
    expect(plans.map(({ setback }) => setback?.name)).toEqual([undefined, "drop"]);
  });

  test.each([
    ["grounding", ""],
    ["running operators", OPAQUE],
  ])("is found by %s after a snapshot at any step", (_, extra) => {
    const small = TASKS.gripper(extra ? 5 : 12);
    const rules =
      "ready(G) :- free(G) & G \\== none. { begin derive } busy :- carry(_, _). { end }";
    const text = `${asOperators(small, extra)} ${rules} !main. +!main <- .achieve(${goalOf(small)} & ready(left) & not busy).`;
    return expectToResume((society) => society.agent("a", text), { steps: 25 });
  });
});

const SWITCHES = `${Array.from({ length: 14 }, (_, at) => `switch(${at}).`).join(" ")}
  @[adds(on(S))] +!press(S) : switch(S) & not on(S) <- .apply_effects.\n`;
const ALL_ON = Array.from({ length: 14 }, (_, at) => `on(${at})`).join(" & ");

test.each([
  [
    "a test on three counters",
    "n(a, 0). n(b, 0). n(c, 0). @[deletes(n(K, X)), adds(n(K, X + 1))] +!up(K) : n(K, X).",
    "n(a, X) & n(b, Y) & n(c, Z) & X + Y + Z == 2",
  ],
  [
    "a range",
    "n(1). left(2). @[deletes([n(X), left(K)]), adds([n(X * 10), left(K - 1)])] +!up : n(X) & left(K) & K > 0.",
    "n(X) & .range(I, 1, X) & I == 100",
  ],
  [
    "a list",
    "l([]). @[deletes(l(L)), adds(l([X | L]))] +!push(X) : l(L) & .member(X, [a, b]).",
    "l([a, b])",
  ],
])(
  "values that have no end only when nothing is deleted do not keep a plan from being found: %s",
  async (_, clauses, goal) => {
    expect((await open(SWITCHES + clauses).agent.plan(`${ALL_ON} & ${goal}`)).status).toBe("found");
  },
);

test.each(["true", ALL_ON])(
  "an action that has failed is still used where it would do something else",
  async (rest) => {
    const clauses = `at(0, 0). cell(0, 1). cell(1, 0). cell(1, 1). ${SWITCHES}
    @[deletes(at(X, Y)), adds(at(X + 1, Y))] +!east : at(X, Y) & cell(X + 1, Y) <- Y > 0; .apply_effects.
    @[deletes(at(X, Y)), adds(at(X, Y + 1))] +!north : at(X, Y) & cell(X, Y + 1) <- .apply_effects.`;
    expect(await said(doing(`.achieve(at(1, 1) & ${rest}); .print(done)`, clauses))).toEqual([
      "done",
    ]);
  },
);

test("very large and very small numbers have hashes of their own, which a search among them needs", () => {
  const numbers = Array.from({ length: 900 }, (_, at) => [
    2 ** (100 + at),
    2 ** -(100 + at),
  ]).flat();
  expect(new Set(numbers.map(hash)).size).toBeGreaterThan(1790);
});
