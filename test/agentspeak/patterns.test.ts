import { expect, test } from "vitest";
import { doing, mistakes, run, said } from "../support/agents.js";

/** Pursues g under a pattern, while another intention takes the steps `meanwhile`. */
const pursuing = (pattern, plans, meanwhile = "true") => `
  wanted. tries(0).
  ${doing("!g; .print(returned)")}
  -!main <- .print(failed).
  !other. +!other <- .wait(100); ${meanwhile}.
  +!count <- ?tries(N); -+tries(N + 1).
  { begin ${pattern} } ${plans} { end }`;

const SLOW = "+!g <- .wait(1000); .print(late); +g.";
const THIRD_TIME = "+!g : tries(2) <- +g. +!g <- .print(try); !count.";

test.each([
  ["dg fails if its plan ends without the belief", "dg(g)", "+!g.", undefined, "failed"],
  ["dg returns as soon as the goal is believed", "dg(g)", SLOW, "+g", "returned"],
  ["dg runs no plan for a goal that holds", "dg(g)", `g. ${SLOW}`, undefined, "returned"],
  ["bdg tries until the goal holds", "bdg(g)", THIRD_TIME, undefined, "try try returned"],
  ["bdg fails when no plan applies", "bdg(g)", "+!g : tries(0) <- !count.", undefined, "failed"],
  [
    "bdg runs the goal's own failure plan, and then retries",
    "bdg(g)",
    "+!g : tries(1) <- +g. +!g <- .fail. -!g <- .print(mend); !count.",
    undefined,
    "mend returned",
  ],
  [
    "ebdg tries each plan once",
    "ebdg(g)",
    "+!g <- .print(a). +!g <- .print(b); .fail.",
    undefined,
    "a b failed",
  ],
  ["bc waits for a plan to apply", "bc(g)", "+!g : able <- +g.", ".print(a); +able", "a returned"],
  ["smc fails when the goal is impossible", "smc(g, hopeless)", SLOW, "+hopeless", "failed"],
  ["smc fails if it was so from the start", "smc(g, wanted)", SLOW, undefined, "failed"],
  ["rc returns when its motive goes", "rc(g, wanted)", SLOW, "-wanted", "returned"],
  ["rc goes on if it never had its motive", "rc(g, other)", SLOW, undefined, "late returned"],
  ["omc fails as smc does", "omc(g, hopeless, wanted)", SLOW, "+hopeless", "failed"],
  ["omc returns as rc does", "omc(g, hopeless, wanted)", SLOW, "-wanted", "returned"],
  ["mg restores its belief", "mg(g)", "+!g <- .print(mend); +g.", "-g", "returned mend"],
  ["a commitment ends with .fail_goal", "bc(g)", SLOW, ".fail_goal(g)", "failed"],
])("%s", async (_, pattern, plans, meanwhile, lines) => {
  expect(await said(pursuing(pattern, plans, meanwhile))).toEqual(lines.split(" "));
});

test("a blind commitment with no plan is reported as stuck, and does not spin", async () => {
  const { stuck } = await run(pursuing("bc(g)", "+!g : false."));
  expect(stuck).toEqual(["a is stuck: !main, in !g has no applicable plan"]);
});

test("retries do not grow the stack", async () => {
  const program = pursuing("bdg(g)", "+!g : tries(500) <- +g. +!g <- !count.");
  expect(await said(program, { limits: { intentionDepth: 10 } })).toEqual(["returned"]);
});

test("ebdg marks no plan with a belief", async () => {
  const plans = "+!g. +!g <- .print(.count(p__f(_) | p__f(_, _))); +g.";
  expect(await said(pursuing("ebdg(g)", plans))).toEqual(["0", "returned"]);
});

test("sga serves goals one at a time, in order, and keeps the plans that it encloses", async () => {
  const program = `
    ${doing("++order(1); ++order(0); ++order(2)")}
    { begin sga("+order(N)", "N > 0", serve(N)) }
    +!serve(N) <- .print(begin(N)); .wait(10); .print(end(N)).
    { end }`;
  expect(await said(program)).toEqual(["begin(1)", "end(1)", "begin(2)", "end(2)"]);
});

test.each([
  ["{ begin smc(g) } { end }", "smc is given the wrong number of arguments"],
  ["{ begin bc(g) }", "this bc has no { end }"],
  ["{ bc(g) }", "bc must enclose its plans"],
  ["{ begin bc(g, h) } { end }", "h is not a pattern"],
])("%s is refused", async (program, message) => {
  expect(await mistakes(program)).toMatchObject([{ message }]);
});
