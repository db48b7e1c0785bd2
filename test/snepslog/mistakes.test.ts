import { describe, expect, test } from "vitest";
import { answersIn, mistakes, open, series } from "../support/snepslog.js";

describe("an error gives its line, column and cause", () => {
  test.each([
    ["P(a)", "1:5 . ! ? or ?? should come here"],
    ["P(a.", "1:2 this ( is never closed"],
    ["P(a\nQ(b).", "1:2 this ( is never closed"],
    ['P("a).', "1:3 this string is never closed"],
    ["P(“a”).", "1:3 this “ is out of place"],
    ["P(\u001b[1ma).", "1:3 this control character, code 27, is out of place"],
    ["P(a) and Q(a) or R(a).", "1:15 or cannot follow and without parentheses"],
    ["{P(a)} 2=> Q(a).", "1:8 2=> needs at least 2 antecedents"],
    ["andor(2,1){P(a),Q(a)}.", "1:1 the numbers of andor must be in order"],
    ["rain.", "1:1 rain is neither a command nor a formula"],
    ["%(assert member a)", "1:1 Conatus does not read SNePSUL"],
    ["P(a).\nQ(wff7).", "2:3 there is no wff7 yet"],
    ["set-mode-2\nall(r)(r(a)).", "2:8 in mode 2 a predicate cannot be a variable"],
    ["set-default-context dream", "1:1 there is no context dream"],
    ["set-order age", "1:1 there is no order age"],
    ["load nothing.snepslog", "1:1 there is no file nothing.snepslog"],
    ["define-path class (compse class sub-)", "1:1 there is no path operator compse"],
    ["define-path class (kstar)", "1:1 kstar takes 1 argument, not 0"],
    ["^(attach-primaction go walk)", "1:2 there is no primitive action walk"],
    [
      '^(define-primaction wipe () (tell "clearkb"))\n^(attach-primaction go wipe)\nperform go()',
      "the knowledge base cannot be emptied while the agent is at work",
    ],
  ])("%j", async (program, wanted) => {
    expect(await mistakes(program)).toEqual([expect.stringContaining(wanted)]);
  });

  test.each([
    ["terms are nested more than 200 deep", `P(${"f(".repeat(300)}a${")".repeat(301)}.`],
    [
      "terms are nested more than 200 deep",
      `P(a).\n${series(300, (at) => `P(wff${at + 1}).`, "\n")}`,
    ],
    ["a formula has more than 200 variables", `P(${series(300, (at) => `?x${at}`)})?`],
    [
      "this rule has too many parts to be used",
      `{${series(1100, (at) => `P(${at})`)}} &=> {${series(1100, (at) => `Q(${at})`)}}.`,
    ],
  ])("%s", async (wanted, program) => {
    expect(await mistakes(program)).toEqual([expect.stringContaining(wanted)]);
  });
});

test("a file with syntax errors reports them all, and does not run", async () => {
  const program = "P(a).\nQ(a)\nR(,).";
  expect((await mistakes(program)).map((each) => each.split(" ")[0])).toEqual(["2:5", "3:3"]);
  const base = open();
  await expect(base.load(program)).rejects.toThrow("should come here");
  expect(await base.type("P(a)?")).toEqual([]);
});

test("at the prompt, an error in a command or in a primitive loses nothing", async () => {
  const base = open();
  await base.load("P(a).\n^(define-primaction bad () (car 3))\n^(attach-primaction go bad)");
  await expect(base.type("P(b")).rejects.toThrow("never closed");
  await expect(base.type("perform go()")).rejects.toThrow("3 is not a list");
  expect(answersIn(await base.type("P(?x)?"))).toEqual(["P(a)"]);
});

describe("what cannot be done warns with the cause, and the run goes on", () => {
  const cases = [
    ["perform fly()", "fly() is not a primitive act, and there is no ActPlan for it"],
    ["perform believe(3)", "3 is not a proposition"],
    ["perform believe(P(?x))", "only withsome and withall give values to variables"],
    ["perform snif(go())", "must be if(condition, act) or else(act)"],
    ["Precondition(go(), P(a)).\nperform go()", "P(a), a precondition of go(), cannot be achieved"],
    ["Precondition(go(), P(a)).\nGoalPlan(P(a), go()).\nperform go()", "its plan needs it to hold"],
    ["GoalPlan(P(a), believe(Q(a))).\nperform achieve(P(a))", "does not hold after believe(Q(a))"],
    [
      `set-mode-3\nPrecondition(go(), {P(a), ~P(a)}).\nall(p)(GoalPlan(p, believe(p))).\nperform go()`,
      "the preconditions of go() undo one another",
    ],
    [
      "ifdo(P(a), look()).\nActPlan(look(), snif(if(P(a), believe(P(a))))).\nP(a)?",
      "look() needs to know P(a), which is what it is meant to find out",
    ],
    ["all(x)(N(x) => N(s(x))).\nN(z)!", "cut off at a term depth of 10"],
    ["all(x)(N(s(x)) => N(x)).\nN(z)?", "cut off at a term depth of 10"],
    ["all(x)(P(x) => P(x or Q(a))).\nP(Q(b))!", "cut off at a term depth of 10"],
    ["all(p)(p => (p and p)).\nP(a)!", "make the terms of andor grow"],
    ["all(x)(P(x) => P(f(x,x,x,x,x,x))).\nP(a)!", "cut off at a term of 10,000 parts"],
    ["all(x,y)({P(x),P(y)} &=> P(f(x,y))).\nP({a,b}).\nP(?x)?(1)", "new terms"],
    [`${series(12, (at) => `(A(${at}) => B()) => B().`, "\n")}\nB()?`, "proofs by assumption keep"],
    [`R(${series(3, () => `{${series(200, String)}}`)})!`, "parts of one proposition about sets"],
    ["ActPlan(go(), go()).\nperform go()", "go() seems never to end"],
    ["P(a).\nperform sniterate(if(P(a), do-all()))", "seems never to end"],
    ["wheneverdo(P(a), believe(P(a))).\nP(a)!", "believe(P(a)) seems never to end"],
    ["all(x)(ActPlan(go(x), go(s(x)))).\nperform go(a)", "the argument of go has grown"],
  ];

  test.each(cases.map(([program, cause]) => [cause, program]))(
    "%s (%#)",
    async (cause, program) => {
      const base = open({ limits: { musings: 1000 } });
      const lines = await base.load(`${program}\nclearkb\nNext(step).`);
      expect(base.warnings).toEqual([expect.stringContaining(cause)]);
      expect(lines.at(-1)).toBe("wff1!:  Next(step)");
    },
  );
});

test("every syntax error of a file is reported, among lines that only look like plain facts", async () => {
  expect(await mistakes("P(a).\nandor(a, b).\nP(b).\nwithsome(a).\nP(c). P(d).\nP(e).\n")).toEqual([
    "2:7 a whole number should come here, not a",
    "4:11 , should come here, not )",
    "5:7 the end of the line should come here, not P",
  ]);
});

test("at the prompt an error in a primitive leaves nothing of its act to be done", async () => {
  const base = open();
  await base.load("^(define-primaction boom () (car 1))\n^(attach-primaction go boom)\nA().");
  await expect(base.type("perform snsequence(go(), believe(B()))")).rejects.toThrow(
    "1 is not a list",
  );
  expect(answersIn(await base.type("A()?\nB()?"))).toEqual(["A()"]);
});
