import { expect, test } from "vitest";
import { FUNCTIONS } from "../../src/languages/agentspeak/functions.js";
import { doing, said } from "../support/agents.js";

const VALUES = [
  ["math.abs(-2)", 2],
  ["math.acos(0)", 1.5708],
  ["math.asin(0.5)", 0.5236],
  ["math.atan(1)", 0.7854],
  ["math.ceil(1.2)", 2],
  ["math.cos(1)", 0.5403],
  ["math.floor(-1.2)", -2],
  ["math.log(10)", 2.3026],
  ["math.round(-2.5)", -2],
  ["math.sin(1)", 0.8415],
  ["math.sqrt(9)", 3],
  ["math.tan(1)", 1.5574],
  ["math.average([1, 2, 6])", 3],
  ["math.mean([1, 2])", 1.5],
  ["math.median([10, 1, 2, 4])", 3],
  ["math.std_dev([1, 2, 3])", 1],
  ["math.sum([1, 2, 3])", 6],
  ["math.max(1, 2)", 2],
  ["math.min([4, 2, 3])", 2],
  ["math.e", 2.7183],
  ["math.pi", 3.1416],
  ["math.ceil(math.random(0.5))", 1],
  [".length([a, b])", 2],
  [".count(n(_))", 2],
  ["system.time", 25],
  ["math.min(math.ceil(system.real_time), 1)", 1],
  ["1 + 2 * 3 - 4 / 8", 6.5],
  ["7 div 2 + 7 mod 4", 6],
  ["2 ** 3 ** 2", 512],
  ["-2 ** 2", 4],
];

test.each(VALUES)("%s is %d", async (expression, value) => {
  const [printed] = await said(doing(`.wait(25); .print(${expression})`, "n(1). n(2)."));
  expect(Number(printed)).toBeCloseTo(value, 3);
});

test("every function is tried here", () => {
  const tried = new Set(VALUES.flatMap(([expression]) => expression.match(/[a-z_.]+/g)));
  const names = FUNCTIONS.map(({ usage }) => usage.split("(")[0]);
  expect(names.filter((name) => !tried.has(name))).toEqual([]);
});

test("a rule can be registered as a function", async () => {
  const program = `
    { register_function("my.twice", 1, "twice") }
    twice(X, Y) :- Y = 2 * X.
    ${doing(".print(my.twice(4) + 1)")}`;
  expect(await said(program)).toEqual(["9"]);
});

test("what is no number equals itself, and sorts after the numbers", async () => {
  const steps = `.setof(X, .member(X, [1, 0/0, 2, 0/0]), S); .print(S);
    N = 0/0; N == 0/0; not N < 1; +b(N); +b(0/0); ?b(N); .print(.count(b(_)));
    .map.create(M); .map.put(M, N, a); .print(M)`;
  expect(await said(`!g. +!g <- ${steps}.`)).toEqual(["[1,2,NaN]", "1", "{NaN->a}"]);
});

test("the function .count agrees with a search, as beliefs come and go", async () => {
  const program = `!g.
    +!g <- for (.range(I, 1, 600)) {
      K = math.floor(math.random(3)); V = math.floor(math.random(12));
      if (math.random < 0.55) { +p(K, V) } else { -p(K, V) };
      if (I == 400) { +p(_, 0) }; if (I == 500) { .abolish(p(_, _)); +{ p(1, X) :- .range(X, 1, 2) } };
      .count(p(K, _), Found); .print(.count(p(K, _)) - Found);
    }.`;
  const differences = await said(program);
  expect([differences.length, new Set(differences)]).toEqual([600, new Set(["0"])]);
});
