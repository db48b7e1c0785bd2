/* How prohibitions and their looks read data that is nested, or is not of the kind that they expect. */
import { expect, test } from "vitest";
import { shop } from "../support/prohibitions.js";

/** What comes of `pay(Argument)` when it is forbidden on this condition about `A`. */
async function verdict(condition, argument, program = "") {
  const { agent } = shop(`${program} { begin forbid } pay(A) :- ${condition}. { end }`);
  const { isPermitted, isDecided } = await agent.permits(`pay(${argument})`);
  return isPermitted ? "permitted" : isDecided ? "forbidden" : "undecided";
}

test.each([
  ["math.sum(A) > 100", "[5, 500]", "forbidden"],
  ["math.sum(A) > 100", "[]", "permitted"],
  ["math.sum(A) > 100", '[5, "500"]', "undecided"],
  ["Sum = math.sum(A) & Sum > 100", "[5, null]", "undecided"],
  ["math.max(A) > 100", '[5, "500"]', "undecided"],
  ["math.max(A, 1) > 100", "5", "permitted"],
  [".length(A, N) & N > 1", "[1]", "permitted"],
  [".length(A, N) & N > 1", "{ a: 1, b: 2 }", "undecided"],
])("where %s forbids, %s is %s", async (condition, argument, expected) => {
  expect(await verdict(condition, argument)).toBe(expected);
});

test("outside a prohibition, a sum passes over what is no number", async () => {
  const { agent } = shop("");
  expect((await agent.ask('X = math.sum([5, "500"])')).bindings).toEqual([{ X: 5 }]);
});

test.each([
  [".field(A, [card, kind], gift)", "{ card: { kind: gift } }", "forbidden"],
  [".field(A, [card, kind], gift)", "{ card: { kind: credit } }", "permitted"],
  [".field(A, [card, kind], gift)", "{ cash: 5 }", "permitted"],
  [".field(A, [card, kind], gift, gift)", "{ cash: 5 }", "forbidden"],
  [".field(A, [card, kind], gift)", "{ card: 5 }", "undecided"],
])("where the path of %s forbids, %s is %s", async (condition, argument, expected) => {
  expect(await verdict(condition, argument)).toBe(expected);
});

test.each([
  "if (.field(R, banned, true)) { +banned(A) }",
  ".field(R, banned, B, false); if (B) { +banned(A) }",
])("a look fails if it reads a field of an error's text, by %s", async (steps) => {
  const given = (reply) =>
    verdict("banned(A)", "eve", `@[to_know] +?banned(A) <- R = ${reply}; ${steps}.`);
  expect(await given("{ banned: true }")).toBe("forbidden");
  expect(await given("{ name: eve }")).toBe("permitted");
  expect(await given("null")).toBe("permitted");
  expect(await given('"Error: try again"')).toBe("undecided");
});

const RULES = `limit(500). size(X, math.abs(X)) :- true. large(X) :- math.abs(X) == 500.`;

test.each([
  "math.abs(A) == 500",
  "500 == A * 1",
  "not (math.abs(A) \\== 500)",
  "math.abs(A) >= 500",
  "-A < -100",
  "math.abs(A) = 500",
  "[A + 0] == [500]",
  "{ sum: A + 0 } == { sum: 500 }",
  "B = A + 0 & limit(B)",
  "limit(math.abs(A))",
  ".count(limit(A + 0)) > 0",
  ".member(A + 0, [500])",
  ".min([A + 0, 900], 500)",
  ".min(X + 0, .member(X, [A, 900]), 500)",
  ".findall(X + 0, .member(X, [A]), [500])",
  ".count(limit(_), A - 499)",
  "large(A)",
  "size(A, 500)",
])("%s is undecided where its arithmetic has no value", async (condition) => {
  const verdicts = [];
  for (const each of ["500", "5", '"500"', "null"])
    verdicts.push(await verdict(condition, each, RULES));
  expect(verdicts).toEqual(["forbidden", "permitted", "undecided", "undecided"]);
});

test.each([
  ["A / A == 1", "0", "undecided"],
  ["math.max(A) == 500", "[]", "undecided"],
  ["A + Unknown == 500", "5", "undecided"],
  [".called(pay(A + 0))", '"5"', "undecided"],
  ["A \\== null & A + 0 == 500", "null", "permitted"],
  [".count(.member(X, [1]) & A \\== null & A + X == 500) > 0", "null", "permitted"],
])("where %s forbids, arithmetic on %s is %s", async (condition, argument, expected) => {
  expect(await verdict(condition, argument)).toBe(expected);
});

test("outside a prohibition, what has no value is merely unequal", async () => {
  const { agent } = shop("");
  expect((await agent.ask('math.abs("500") \\== 500 & X = 1')).bindings).toEqual([{ X: 1 }]);
});
