import { describe, expect, test } from "vitest";
import { doing, mistakes, run } from "../support/agents.js";

/** The program has » just before the place that its one mistake should point at. */
async function expectMistake(marked, expected) {
  const lines = marked.split("»")[0].split("\n");
  const at = `a.asl:${lines.length}:${lines.at(-1).length + 1}`;
  expect(await mistakes(marked.replace("»", ""))).toMatchObject([{ ...expected, at }]);
}

const NO_STOP = "this clause does not end with a full stop";

describe("a mistake is named at its place", () => {
  test.each([
    ['+!g <- .print(»"hi).\n+!h <- .print("ok").', "this string is never closed"],
    ['+!g <- .print("a", »"hi); .print("b").', "this string is never closed"],
    ["+!g <- .print(»'hi).", "this quoted name is never closed"],
    ["b. »/* c.\nd.", "this comment is never closed"],
    ["+!g <- .print»(a; b.", "this ( is never closed"],
    ["+!g <- .member(X, »[1, 2).", "this [ is never closed"],
    ["+!g <- if (a) »{ b.\n+!h.", "this { is never closed"],
    ['»{ include("b.asl")\nb.', "this { is never closed"],
    ["+!g <- a »}.", "this } closes nothing"],
    ["+!g <- if (a) { b». }.", "a full stop cannot end a block"],
    ["b(1»)\nb(2).", NO_STOP],
    ["+!g <- a(1»)", NO_STOP],
    ["+!g <- X = »1\n+!h <- b.", NO_STOP],
    ["+!g <- a(1»)\n-b : c <- d.", NO_STOP],
    ["+!g <- a»;\n@l +!h <- b.", NO_STOP],
    ["+!g <- .print(»“hi”).", "“ is a curly quote"],
    ["+!g <- »1 + 2.", "arithmetic alone is not a step"],
    ["+!g <- »+-b.", "there is no step +-"],
    ["+!g <- a.\n  ».print(b).", ".print(b) cannot be a belief"],
    ['»{ include("b.asl") }', "there is no file b.asl"],
  ])("%j: %s", (marked, message) => expectMistake(marked, { message }));
});

describe("the fix is given", () => {
  test.each([
    ['»{ includ("b.asl") }', "Did you mean include?"],
    ["+!g : a &»& b.", "Write a single &."],
    ["+!g : X »!= 1.", "Write \\== for a difference."],
    ["+!g : X =»< 1.", "Write <=."],
    ["+!g : »!a.", "Write not before a condition that must not hold."],
    ["+!g : a», b.", "Steps are separated by ; and conditions by &."],
    ["+!g <- if (a) { b } else »if (c) { d }.", "Write elif."],
    ["+!g <- while »a { b }.", "Put the condition in parentheses."],
    ["+!g <- go(»).", "Leave out the parentheses where there are no arguments."],
    ["Likes»(a).", "A name that begins with a capital or _ is a variable."],
    ["»% note\nb.", "A comment begins with //."],
    ["b(1)».c(2).", "If a new clause begins here, put a space after the full stop."],
    ["{ namespace(n) }».", "Remove it. A directive has no full stop after it."],
    ["g »<- a.", "A plan begins with its trigger, such as +!goal."],
  ])("%j: %s", (marked, fix) => expectMistake(marked, { fix }));
});

test.each(["", "    "])("several are reported at once, with the margin %j", async (margin) => {
  const lines = ["b(1,).", "c(2)", "+!g <- a(1;", "+!h <- ok.", '+!i <- .print("x).', "d(]."];
  const found = await mistakes(lines.map((line) => margin + line).join("\n"));
  expect(found.map(({ at }) => at.split(":")[1])).toEqual(["1", "2", "3", "5", "6"]);
});

test("nesting beyond the limit is a mistake, and no crash", async () => {
  const found = await mistakes(`b(${"[".repeat(1500)}${"]".repeat(1500)}).`);
  expect(found).toHaveLength(1);
});

test.each([
  ["+b(1)\n .print(x)", ["x", "[1]"]],
  ["!h\n !h", ["h", "h", "[]"]],
  [".print(x)\n +b(1)", ["x", "[1]"]],
  ["!h\n +b(1)\n -+b(2)", ["h", "[2]"]],
  ["+b(1)\n -b(1)", ["[]"]],
])("without its ; %j warns, and runs", async (steps, lines) => {
  const program = doing(`${steps}; .findall(X, b(X), L); .print(L)`, "+!h <- .print(h).");
  const { said, warnings } = await run(program);
  expect(said).toEqual(lines);
  expect(warnings).toEqual(
    steps.split("\n").slice(1).fill("there is no ; after this step, which Jason 3 requires"),
  );
});
