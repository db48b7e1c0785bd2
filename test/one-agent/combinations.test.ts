import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createSociety } from "../../src/index.js";
import { doing, project, run, said } from "../support/agents.js";
import { forAll } from "../support/terms.js";

const derive = (rules) => `{ begin derive } ${rules} { end }`;
const REPORT = "-!main[error(E)] <- .print(E).";

describe("a look", () => {
  const shop = "@l[to_know] +?price(X, _) <- .wait(3); +price(X, 3).";

  test.each([
    ["askOne", "price(tea,3)[source(shop)]"],
    ["askAll", "[price(tea,3)[source(shop)]]"],
  ])("serves another agent's %s", async (kind, answer) => {
    const asker = doing(`.send(shop, ${kind}, price(tea, _), A); .print(A)`);
    expect(await said(project({ asker, shop }))).toEqual([answer]);
  });

  test("serves the context of another look, but not its own", async () => {
    const clauses = `@r[to_know] +?room(_) <- .print(map); +room(hall); +room(den).
      @i[to_know] +?in(R, _) : room(R) & not in(R, _) <- .print(R); +in(R, beer).`;
    expect(await said(doing(".count(in(_, beer), N); .print(N)", clauses))).toEqual([
      "map",
      "den",
      "hall",
      "2",
    ]);
  });

  test("is not taken for what a rule already gives", async () => {
    const clauses = `stone(a). colour(X, grey) :- stone(X).
      @l[to_know] +?colour(X, _) : .member(X, [a, b]) <- .print(X); +colour(X, red).`;
    expect(await said(doing("?colour(_, red)", clauses))).toEqual(["b"]);
  });

  test("serves .count as a function", async () => {
    const clauses = `@l[to_know] +?heavy(X) : .member(X, [a, b]) <- +heavy(X).
      +!g : .count(heavy(_)) + 1 > 2 <- .print(both).`;
    expect(await said(doing("!g", clauses))).toEqual(["both"]);
  });
});

describe("derive rules", () => {
  const WATCH = `+q(X) <- .print("+", X). -q(X) <- .print("-", X).`;

  test("notice a second source coming and going", async () => {
    const steps = "+p(1)[source(al)]; +p(1)[source(bo)]; .wait(1); -p(1)[source(bo)]";
    expect(await said(doing(steps, derive("q(X) :- p(X)[source(bo)].") + WATCH))).toEqual([
      "+1",
      "-1",
    ]);
  });

  test("use a rule that is added later, and announce only what is new", async () => {
    const clauses = `p(0). r(1). ${derive("q(X) :- p(X).")} ${WATCH}`;
    const steps = ".wait(1); +{ p(X) :- r(X) }; .wait(1); -r(1)";
    expect(await said(doing(steps, clauses))).toEqual(["+0", "+1", "-1"]);
  });

  test("do not hold each other up by way of an ordinary rule", async () => {
    const clauses = `start(a). edge(a, b). edge(b, a). via(X) :- q(X).
      ${derive("q(X) :- start(X). q(Y) :- via(X) & edge(X, Y).")} ${WATCH}`;
    const lines = await said(doing(".wait(1); -start(a)", clauses));
    expect(lines.sort()).toEqual(["+a", "+b", "-a", "-b"]);
  });

  test("go on working in a clone", async () => {
    const clauses = `p(1). ${derive("q(X) :- p(X).")} ${WATCH} +!go <- -p(1).`;
    expect(await said(doing(".wait(1); .clone(b); .send(b, achieve, go)", clauses))).toEqual([
      "+1",
      "-1",
    ]);
  });

  test("may not close a cycle through not across two loads", () => {
    const agent = createSociety().agent("a", derive("p :- not q."));
    expect(() => agent.load(derive("q :- not p."))).toThrow(/depends on itself/);
  });

  test("hold just what a fresh agent would conclude, after any changes", () => {
    const rules = `node(0). node(1). node(2). link(X, Y) :- edge(X, Y) & not cut(Y).
      ${derive(`lost(X) :- node(X) & not reach(X). reach(0) :- not cut(0).
        reach(Y) :- reach(X) & link(X, Y). losses(N) :- .count(lost(_), N). well :- not lost(_).`)}`;
    const node = fc.nat(2);
    const fact = fc.oneof(
      fc.tuple(node, node).map((pair) => `edge(${pair.join()})`),
      node.map((each) => `cut(${each})`),
    );
    const held = (agent) =>
      agent
        .beliefs()
        .map(({ text }) => text)
        .sort();
    forAll(fc.array(fact, { maxLength: 30 }), (toggles) => {
      const society = createSociety();
      const agent = society.agent("a", rules);
      const facts = new Set();
      for (const each of toggles) {
        if (facts.delete(each)) agent.forget(each);
        else agent.tell((facts.add(each), each));
      }
      const fresh = society.agent("b", rules + [...facts].map((each) => `${each}. `).join(""));
      expect(held(agent)).toEqual(held(fresh));
    });
  });
});

describe(".achieve", () => {
  const PUSH = `pushes(0). @p[adds([open])] +!push : pushes(N) <- -+pushes(N + 1); .print(push);`;

  test("tries another operator for the goal that has failed", async () => {
    const clauses = "@a[adds([g])] +!do <- .print(a); .fail. @b[adds([g])] +!do <- .print(b); +g.";
    expect(await said(doing(".achieve(g)", clauses))).toEqual(["a", "b"]);
  });

  test("does not mind missing effects that the goal does not need", async () => {
    const clauses = "n(0). @i[deletes([n(N)]), adds([n(N + 1), tired])] +!up : n(N) <- -+n(N + 1).";
    expect(await said(doing(".achieve(n(120)); .print(done)", clauses))).toEqual(["done"]);
  });

  test("goes on with a step that does less than expected, while the goal comes nearer", async () => {
    const clauses = `n(0). @i[deletes([n(N)]), adds([n(N + 3)])] +!up : n(N) <- -+n(N + 1).`;
    expect(await said(doing(".achieve(n(X) & X >= 120); .print(X)", clauses))).toEqual(["120"]);
  });

  test("tests a derive rule's negation again in each state", async () => {
    const clauses = `home. ${derive("safe :- home & not fire.")}
      @a[deletes([home])] +!leave : safe <- -home.
      @b[adds([fire])] +!light : not safe <- +fire.
      @c[adds([home])] +!return : fire <- +home. ${REPORT}`;
    expect(
      await said(doing(".achieve(safe & fire)", clauses + "+home : fire <- .print(back).")),
    ).toEqual(["no_plan"]);
  });

  test("keeps to an unreliable step if there is no other way", async () => {
    const lines = await said(doing(".achieve(open)", `${PUSH} if (N == 5) { +open }.`));
    expect(lines).toHaveLength(6);
  });

  test("turns from an unreliable step to a longer way", async () => {
    const clauses = `${PUSH} true. @k[adds([key])] +!fetch <- +key.
      @u[adds([open])] +!unlock : key <- .print(unlock); +open.`;
    expect((await said(doing(".achieve(open)", clauses))).join(" ")).toBe("push push push unlock");
  });

  test("runs out of budget on a step that never works", async () => {
    expect((await run(doing(".achieve(open)", `${PUSH} true. ${REPORT}`))).said.at(-1)).toBe(
      "out_of_budget",
    );
  });

  test.each([
    ["a clause", "far :- n(2500).", ""],
    ["a derive rule", derive("far :- n(2500)."), ""],
    ["SNePSLOG", "", "N(2500) => Far()."],
  ])("divides a search through %s into steps while beliefs change", (_, rules, knowledge) => {
    const society = createSociety();
    const agent = society.agent(
      "a",
      `n(0). ${rules} +!g <- .achieve(far).
       @i[deletes([n(N)]), adds([n(N + 1)])] +!up : n(N) <- -+n(N + 1).`,
    );
    if (knowledge) agent.load(knowledge, { language: "snepslog" });
    const plans = [];
    society.on("planned", ({ steps }) => plans.push(steps.length));
    agent.post("g");
    let longest = 0;
    for (let frame = 0; frame < 50 && plans.length === 0; frame++) {
      const before = society.now;
      agent.tell(`frame(${frame})`);
      society.step();
      longest = Math.max(longest, society.now - before);
    }
    expect(plans).toEqual([2500]);
    // Each move tried costs a microsecond of logical time, so the whole search takes 2.5 ms.
    expect(longest).toBeLessThan(2);
  });
});

describe("included SNePSLOG", () => {
  const including = (knowledge, steps) => ({
    "a.asl": doing(
      steps,
      `{ include("k.snepslog") } +on(X) <- .print("+", X). -on(X) <- .print("-", X).`,
    ),
    "k.snepslog": knowledge,
  });

  test("raises events for what acts believe and disbelieve", async () => {
    const steps = ".perform(believe(on(l))); .wait(1); .perform(disbelieve(on(l)))";
    expect(await said(including("Lamp(l).", steps))).toEqual(["+l", "-l"]);
  });

  test("gives up an older fact for a plan's belief, and keeps the rule", async () => {
    const files = including(
      "br-mode auto\nall(x)(Lamp(x) => xor{On(x), Off(x)}).\nLamp(l).\nOn(l).",
      ".wait(1); +off(l); ?~on(_); .wait(1); -off(l); +on(l); ?~off(l)",
    );
    expect(await said(files)).toEqual(["+l", "-l", "+l"]);
  });
});
