import { describe, expect, test } from "vitest";
import { ASSUMED } from "../../src/beliefs/belief.js";
import { BeliefStore } from "../../src/beliefs/store.js";
import { Watchlist } from "../../src/intentions/watchlist.js";
import { structure, variable } from "../../src/logic/term.js";
import { doing, run, said } from "../support/agents.js";

test("a change of belief makes due only the conditions that it bears on, oldest first", () => {
  const beliefs = new BeliefStore();
  const list = new Watchlist<string>(beliefs);
  list.add("any go", [structure("go", variable("X", 0))], false);
  list.add("opaque", undefined, false);
  for (let n = 0; n < 1000; n++) list.add(`go ${n}`, [structure("go", n)], false);
  list.add("stop 7", [structure("stop", 7)], false);
  beliefs.add(structure("go", 7), ASSUMED);
  expect(list.takeDue(true)).toEqual(["any go", "opaque", "go 7"]);
  expect(list.takeDue(false)).toEqual([]);
  list.delete("any go");
  beliefs.retract(structure("go", 7));
  expect(list.takeDue(true)).toEqual(["opaque", "go 7"]);
});

describe.each([
  ["a wait", (condition) => `+!w <- .wait(${condition}); .print(over).`],
  ["a goal condition", (condition) => `+!w <- !v; .print(over). +!v <: ${condition} <- true.`],
])("%s ends", (_, waiter) => {
  test.each([
    ["b(1)", "", "+b(2)", "+b(1)"],
    ["b(1)", "", "+c(1)", "+b(_)"],
    ["~b(1)", "", "+b(1)", "+~b(1)"],
    ["not b(_)", "b(1). b(2).", "-b(1)", "-b(2)"],
    ["b(X) & c(X)", "c(1).", "+b(2)", "+c(2)"],
    ["b(1) | c(1)", "", "+c(2)", "+c(1)"],
    ["b(1)[sure]", "", "+b(1)", "+b(1)[sure]"],
    ["b(1)", "b(X) :- c(X).", "+c(2)", "+c(1)"],
    ["b(1)", "", ".asserta({b(X) :- c(X)})", "+c(1)"],
    ["b(X) & X > 1", "", "+b(1)", "+b(2)"],
  ])("on %s, given %j, not after %s but after %s", async (condition, clauses, miss, hit) => {
    const steps = `!!w; .wait(5); ${miss}; .wait(5); .print(now); ${hit}`;
    expect(await said(doing(steps, `${clauses} ${waiter(condition)}`))).toEqual(["now", "over"]);
  });
});

test("each of many declarative goals ends when its own belief comes", async () => {
  const { said, stuck } = await run(
    doing(
      "for (.range(I, 1, 100)) { !!seek(I) }; .wait(5); for (.range(I, 100, 2, -1)) { +got(I) }",
      `+!seek(I) <- !got(I); .print(I).
       { begin dg(got(I)) } +!got(I) <- .wait(never). { end }`,
    ),
  );
  expect(said.map(Number)).toEqual(Array.from({ length: 99 }, (_, at) => 100 - at));
  expect(stuck).toHaveLength(1);
});
