import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createSociety } from "../../src/index.js";
import { doing, said } from "../support/agents.js";
import { COSTLY_SEARCH } from "../support/terms.js";

const forAll = (...args) => fc.assert(fc.property(...args), COSTLY_SEARCH);
import { open, operator, world } from "../support/world.js";

function decisions(text, count, options = {}) {
  const opened = open(text, { search: "deep", ...options });
  const found = [];
  opened.gridworld.society.trace.subscribe((event) => found.push(event), ["decision"]);
  return { steps: opened.steps(count), found };
}

const moving = (name, pre, from, to, value) =>
  operator(name, {
    pre,
    effects: `(not (at ${from})) (at ${to})`,
    adds: `(at ${to})`,
    deletes: `(at ${from})`,
    stop: `(at ${to})`,
    value,
  });
const step = (from, to, value = 0) => moving(`go${from}to${to}`, `(at ${from})`, from, to, value);
const line = (length) => Array.from({ length }, (_, at) => step(at, at + 1)).join("");

test("it sees a reward far beyond the beam, searches once, and follows its plan", () => {
  const { steps, found } = decisions(world("(at 0)", line(30) + step(30, 31, 5) + step(0, 99)), 31);
  expect(steps.at(-1)).toBe("(GO30TO31)");
  expect(found.map(({ motive }) => motive)).toEqual(["reward", ...Array(30).fill("plan")]);
});

test("it prefers a reward sooner to the same reward later", () => {
  const text = world("(at 0)", line(3) + step(3, 9, 5) + step(0, 7) + step(7, 8, 5));
  for (const seed of [1, 2, 3, 4]) expect(decisions(text, 1, { seed }).steps).toEqual(["(GO0TO7)"]);
});

test("it expands no state twice, and stops at its budget", () => {
  const flips = [0, 1, 2, 3, 4, 5].map((bit) =>
    operator(`set${bit}`, { effects: `(on ${bit})`, value: 0 }),
  );
  const text = world("", flips.join(""));
  expect(decisions(text, 1).found[0].nodes).toBe(2 ** 6 * 6);
  expect(decisions(text, 1, { limits: { deepSearchNodes: 60 } }).found[0].nodes).toBe(60);
});

test("a counter with no bound costs no more for each value that it has passed", () => {
  const count = operator("count", {
    pars: "?n",
    pre: "(at ?n)",
    effects: "(not (at ?n)) (at (+ ?n 1))",
    value: 1,
  });
  const limits = { deepSearchNodes: 20_000 };
  expect(decisions(world("(at 0)", count), 1, { limits }).steps).toEqual(["(COUNT 0)"]);
});

test("it searches again when a step does not go as foreseen", () => {
  const slip = operator("slip", {
    pre: "(at 0)",
    effects: "(not (at 0)) (at 1)",
    deletes: "(at 0)",
    adds: "(at 5)",
    stop: "(at 5)",
    value: 0,
  });
  const { steps } = decisions(world("(at 0)", slip + step(1, 2, 9) + step(5, 6, 1)), 2);
  expect(steps).toEqual(["(SLIP)", "(GO5TO6)"]);
});

test("it does not put off for ever a reward that grows", () => {
  const counting = {
    pars: "?n",
    pre: "(n ?n)",
    start: "(n ?n)",
    deletes: "(n ?n)",
    stop: "(> (elapsed_time?) 1)",
  };
  const grow = operator("grow", {
    ...counting,
    effects: "(not (n ?n)) (n (+ ?n 1))",
    adds: "(n (+ ?n 1))",
    value: 0,
  });
  const reap = operator("reap", { ...counting, effects: "(not (n ?n))", adds: "", value: "?n" });
  const noise = `(setq noise.actual (make-op.actual :name 'noise.actual :startconds '((not (noise)))
    :adds '((noise)) :starredStopConds '((noise)) :starredDeletes '((noise))))`;
  const { steps } = decisions(world("(n 1)", grow + reap + noise), 12, {
    limits: { deepSearchNodes: 20 },
  });
  expect(steps.at(-1)).toMatch(/REAP/);
});

test("its worth is that of value iteration over the same states", () => {
  const state = fc.integer({ min: 0, max: 5 });
  const edges = fc.uniqueArray(fc.tuple(state, state, fc.integer({ min: -4, max: 6 })), {
    minLength: 1,
    selector: ([from, to]) => `${from} ${to}`,
  });
  forAll(edges, (all) => {
    const moves = all.filter(([from, to]) => from !== to);
    let worths = Array(6).fill(0);
    for (let round = 0; round < 3000; round++) {
      worths = worths.map((_, at) => {
        const options = moves
          .filter(([from]) => from === at)
          .map(([, to, value]) => value + 0.99 * worths[to]);
        return options.length > 0 ? Math.max(...options) : 0;
      });
    }
    fc.pre(moves.length > 0);
    const [{ best }] = decisions(
      world("(at 0)", moves.map((each) => step(...each)).join("")),
      1,
    ).found;
    expect(best?.worth ?? 0).toBeCloseTo(worths[0], 5);
  });
});

test("a beam that remembers states chooses as one that starts afresh at each step", () => {
  const state = fc.integer({ min: 0, max: 4 });
  forAll(fc.array(fc.tuple(state, state), { minLength: 2, maxLength: 9 }), (pairs) => {
    const moves = pairs.map(([from, to], at) =>
      moving(`move${at}`, `(at ${from})`, from, to === from ? 5 : to, Math.sqrt(at + 2)),
    );
    const worths = (between) => {
      const opened = open(world("(at 0)", moves.join("") + step(5, 0), 4));
      const found = [];
      opened.gridworld.society.trace.subscribe(({ best }) => found.push(best?.worth), ["decision"]);
      opened.enter(`(go!) ${between}`.repeat(8));
      return found;
    };
    expect(worths("")).toEqual(worths("(setq forget t)"));
  });
});

describe("an AgentSpeak agent", () => {
  const corridor = `at(0).
    @[deletes([at(A)]), adds([at(A + 1)])] +!on(A) : at(A) & A < 12 <- -+at(A + 1).
    @[deletes([at(A)]), adds([at(A - 1)]), value(0.001)] +!back(A) : at(A) & A > -1 & A < 1 <- -+at(A - 1).
    @[value(10)] +!rest : at(12).`;

  test("asks for it by name, or gets it from the run", async () => {
    const choosing = (how) => doing(`.deliberate(Act${how}); .print(Act)`, corridor);
    expect(await said(choosing(""))).toEqual(["back(0)"]);
    expect(await said(choosing(", deep"))).toEqual(["on(0)"]);
    expect(await said(choosing(""), { search: "deep" })).toEqual(["on(0)"]);
  });

  test("has it in the library", async () => {
    const agent = createSociety({ search: "deep" }).agent("a", corridor);
    expect((await agent.do(".deliberate(Act)")).bindings).toMatchObject({ Act: { name: "on" } });
  });

  test("with no reward in sight, goes where it has not been", async () => {
    const rooms = `at(a). door(a, b). door(b, c). door(c, d). door(b, e).
      @[deletes([at(A)]), adds([at(B)])] +!walk(A, B) : at(A) & (door(A, B) | door(B, A)) <- -+at(B); .print(B).`;
    const visited = await said(doing("for (.range(_, 1, 5)) { .deliberate(_, deep) }", rooms));
    expect(visited).toEqual(["b", "e", "b", "c", "d"]);
  });
});
