import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { doing, mistakes, project, run, said } from "../support/agents.js";
import { conatus } from "../support/command.js";
import { check } from "../support/snepslog.js";
import { read } from "../support/world.js";

const CASES = "test/cases/one-agent";

test.each(readdirSync(CASES).filter((name) => name.endsWith(".asl")))("the case %s", (name) => {
  const { stdout, stderr } = conatus(["run", `${CASES}/${name}`, "--fast"]);
  expect(stdout + stderr).toBe(read(`${CASES}/${name.replace(/asl$/, "expected")}`));
});

const BLOCKS = `block(a). block(b). block(c). paint(a, blue). paint(b, red). paint(c, red).
  @look[to_know] +?colour(B, _) : block(B) <- .print(look(B)); ?paint(B, C); +colour(B, C).`;

describe("a plan that serves to know", () => {
  test.each([
    ["if (colour(b, C)) { .print(C) }", ["look(b)", "red"]],
    ["if (colour(a, red)) { .print(yes) } else { .print(no) }", ["look(a)", "no"]],
    ["if (not colour(b, red)) { .print(yes) } else { .print(no) }", ["look(b)", "no"]],
    ["?colour(B, red); .print(B)", ["look(a)", "look(b)", "b"]],
    ["for (colour(B, red)) { .print(B) }", ["look(a)", "look(b)", "b", "look(c)", "c"]],
    [".findall(B, colour(B, red), L); .print(L)", ["look(a)", "look(b)", "look(c)", "[b,c]"]],
    [".count(colour(_, red), N); .print(N)", ["look(a)", "look(b)", "look(c)", "2"]],
    ["+colour(a, red); ?colour(B, red); .print(B)", ["a"]],
    ["+~colour(a, red); ?colour(B, red); .print(B)", ["look(b)", "b"]],
    [
      "while (colour(c, red)) { -colour(c, red); +colour(c, grey) }; .print(end)",
      ["look(c)", "end"],
    ],
  ])("%s", async (steps, lines) => expect(await said(doing(steps, BLOCKS))).toEqual(lines));

  test("runs once for an instance, even if it learns nothing", async () => {
    const clauses = `p :- q(a) | q(a). @l[to_know] +?q(X) <- .print(look).`;
    expect((await run(doing("if (p) { .print(yes) } else { .print(no) }", clauses))).said).toEqual([
      "look",
      "no",
    ]);
  });

  test("holds up only its own intention, and may ask another agent", async () => {
    const asker = `!a. !b. +!a : price(tea, P) <- .print(P). +!b <- .print(meanwhile).
      @l[to_know] +?price(X, _) <- .send(shop, askOne, price(X, P), price(X, P)); +price(X, P).`;
    expect(await said(project({ asker, shop: "price(tea, 3)." }))).toEqual(["meanwhile", "3"]);
  });

  test("is not run by lookahead", async () => {
    const clauses = `${BLOCKS} @o[adds([done])] +!finish : colour(_, red) <- +done. -!main[error(E)] <- .print(E).`;
    expect(await said(doing(".achieve(done)", clauses))).toEqual(["no_plan"]);
  });

  test("comes before a default, as an ifdo does", () =>
    check(`set-mode-1
      ifdo(Cloudy(), believe(Cloudy())).
      nonderivable(Cloudy()) => Sunny().
      Sunny()?`));

  test("must be for a test goal", async () => {
    expect(await mistakes("@l[to_know] +!g.")).toMatchObject([{ message: /test goal/ }]);
  });
});

describe("derived beliefs", () => {
  const derive = (rules) => `{ begin derive } ${rules} { end }`;
  const watching = (name) => `+${name} <- .print("+", ${name}). -${name} <- .print("-", ${name}).`;

  test("follow a stratified not in both directions", async () => {
    const clauses = derive("safe :- home & not danger. danger :- fire.") + watching("safe");
    const steps = "+home; .wait(1); +fire; .wait(1); -fire; .wait(1)";
    expect(await said(doing(steps, clauses))).toEqual(["+safe", "-safe", "+safe"]);
  });

  test("do not hold each other up in a circle", async () => {
    const clauses =
      derive("reach(X, Y) :- edge(X, Y). reach(X, Z) :- reach(X, Y) & reach(Y, Z).") +
      "edge(a, b). edge(b, a).";
    const count = ".count(reach(_, _), N); .print(N)";
    expect(
      await said(doing(`${count}; -edge(b, a); ${count.replaceAll("N", "M")}`, clauses)),
    ).toEqual(["4", "1"]);
  });

  test("can test and compute", async () => {
    const clauses = derive("low(D) :- level(L) & L < 3 & D = 3 - L.") + watching("low(D)");
    expect(
      await said(doing("+level(5); -+level(1); .wait(1); -+level(4); .wait(1)", clauses)),
    ).toEqual(["+low(2)", "-low(2)"]);
  });

  test("may not depend on their own absence", async () => {
    expect(await mistakes(derive("p :- not q. q :- p."))).toMatchObject([
      { message: expect.stringMatching(/not/) },
    ]);
  });
});

const ROOMS = `at(a). door(a, b). door(b, c). door(a, d). door(d, e). door(e, c).
  @walk[deletes([at(A)]), adds([at(B)]), value(-1)] +!walk(A, B) : at(A) & door(A, B) <- !step(B).
  -!main[error(E)] <- .print(E).`;
const STEP = "+!step(B) <- .print(B); -+at(B).";

describe(".achieve", () => {
  test("does nothing if the formula holds, and binds its variables", async () => {
    expect(await said(doing(".achieve(at(X)); .print(X)", ROOMS + STEP))).toEqual(["a"]);
  });

  test("takes any formula", async () => {
    expect(
      await said(doing(".achieve(at(X) & not door(X, _)); .print(at(X))", ROOMS + STEP)),
    ).toEqual(["b", "c", "at(c)"]);
  });

  test("does not repeat a failed step while beliefs stand", async () => {
    const clauses = `${ROOMS} +!step(b) <- .print(bump); .fail. ${STEP}`;
    expect((await said(doing(".achieve(at(c))", clauses))).join(" ")).toBe("bump d e c");
  });

  test("plans again when the rest no longer leads to the goal", async () => {
    const clauses = `${ROOMS} +!step(b) <- -+at(b); -door(b, c); +door(b, e). ${STEP}`;
    expect(await said(doing(".achieve(at(c))", clauses))).toEqual(["e", "c"]);
  });

  test("tells no plan from no budget", async () => {
    const counter = `n(0). @up[deletes([n(N)]), adds([n(N + 1)])] +!up : n(N) <- -+n(N + 1). -!main[error(E)] <- .print(E).`;
    expect(await said(doing(".achieve(n(3)); ?n(N); .print(N)", counter))).toEqual(["3"]);
    expect(
      (await run(doing(".achieve(n(-1))", counter), { limits: { planningStates: 5000 } })).said,
    ).toEqual(["out_of_budget"]);
    expect(await said(doing(".achieve(at(z))", ROOMS + STEP))).toEqual(["no_plan"]);
  });

  test("sees what derive rules and included SNePSLOG would conclude", async () => {
    const derived = `{ begin derive } outside :- at(e) & not rain. { end }`;
    expect(await said(doing(".achieve(outside)", ROOMS + STEP + derived))).toEqual(["d", "e"]);
    const files = {
      "a.asl": doing(".achieve(warm)", `{ include("k.snepslog") }${ROOMS}${STEP}`),
      "k.snepslog": "At(c) => Warm().",
    };
    expect(await said(files)).toEqual(["b", "c"]);
  });

  test("serves a committed goal that has no applicable plan", async () => {
    const clauses = `${ROOMS}${STEP} { begin bdg(at(X)) } +!at(X) : false. { end }`;
    expect(await said(doing("!at(c); .print(there)", clauses))).toEqual(["b", "c", "there"]);
  });

  test("serves SNeRE where no GoalPlan applies", () =>
    check(`set-mode-3
      define-frame Has(nil has)
      define-frame get(action object)
      ^(define-primaction get (object) (format t "got ~{~a~}~%" object))
      ^(attach-primaction get get)
      Precondition(get(tea), Has(water)).
      Effect(get(water), Has(water)).
      Effect(get(tea), Has(tea)).
      perform achieve(Has(tea))
      ;> got water
      ;> got tea`));
});

describe(".deliberate", () => {
  test("values the state in which the lookahead ends", async () => {
    expect(
      await said(
        doing(".deliberate(Act, 2); .print(Act)", `${ROOMS}${STEP} state_value(10) :- at(e).`),
      ),
    ).toEqual(["d", "walk(a,d)"]);
  });

  test("fails when no action applies", async () => {
    expect(await said(doing("-at(a); .deliberate(Act)", ROOMS))).toEqual(["no_action"]);
  });
});

describe("include", () => {
  const including = (knowledge, steps, clauses = "") => ({
    "a.asl": doing(steps, `{ include("k.snepslog") } ${clauses}`),
    "k.snepslog": knowledge,
  });

  test("lets an ifdo serve a context, with a plan as its act", async () => {
    const files = including(
      "all(x)(Block(x) => ifdo(Red(x), look(x))).\nBlock(a).",
      "!g",
      "+!g : red(X) <- .print(X). +!look(X) <- .print(look); +red(X).",
    );
    expect(await said(files)).toEqual(["look", "a"]);
  });

  test("gives its rules to a clone", async () => {
    const files = including(
      "all(x)(Red(x) => Wooden(x)).",
      ".clone(b); .send(b, tell, red(c)); .send(b, askOne, wooden(X), wooden(X)); .print(X)",
    );
    expect(await said(files)).toEqual(["c"]);
  });

  test("lets a plan that serves to know serve an inference", async () => {
    const files = including(
      "all(x)(Red(x) => Wooden(x)).",
      "if (wooden(a)) { .print(yes) }",
      "@l[to_know] +?red(X) <- .print(look); +red(X).",
    );
    expect(await said(files)).toEqual(["look", "yes"]);
  });

  test("lets a plan's belief set off a policy", async () => {
    const files = including(
      "all(x)(wheneverdo(Hot(x), cool(x))).",
      "+hot(pan); .wait(1)",
      "+!cool(X) <- .print(X).",
    );
    expect(await said(files)).toEqual(["pan"]);
  });

  test("answers only the sign that is asked", async () => {
    const files = including(
      "all(x)(Cat(x) => ~Dog(x)).\nCat(tom).",
      ".count(dog(_), N); .findall(X, ~dog(X), L); .print(N, L)",
    );
    expect(await said(files)).toEqual(["0[tom]"]);
  });

  test("runs the whole file, acts too, before the agent's goals", async () => {
    const files = including(
      "clearkb\nperform believe(P(a))\nP(b)!\nP(c).",
      ".setof(X, p(X), L); .print(L)",
      "p(z).",
    );
    expect(await said(files)).toEqual(["[a,b,c,z]"]);
  });

  test.each([
    ["if (flies(tux)) { .print(yes) } else { .print(no) }", ""],
    ["if (not flies(tux)) { .print(no) }", ""],
    [".findall(X, flies(X), [robin]); .print(no)", ""],
    ["!ask", "+!ask : flies(tux) <- .print(yes). +!ask <- .print(no)."],
  ])("revises before it answers the query that met the contradiction: %s", async (steps, plans) => {
    const knowledge = "br-mode auto\nall(x)(Bird(x) => Flies(x)).\nBird(robin).\nBird(tux).";
    expect(await said(including(knowledge, `+~flies(tux); ${steps}`, plans))).toEqual(["no"]);
  });

  test("warns of a contradiction that nothing revises", async () => {
    const { warnings, said: lines } = await run(including("~P(a).", "+p(a); .print(on)"));
    expect([warnings, lines]).toEqual([["it believes both p(a) and ~p(a)"], ["on"]]);
  });

  test("names the place of a mistake in the other language", async () => {
    expect(await mistakes(including("P(a).\nP(b", "true"))).toMatchObject([
      { at: expect.stringMatching(/^k.snepslog:2/) },
    ]);
  });

  test("makes .deliberate take the steps that (go!) does", async () => {
    const world = "examples/worlds/guru.lisp";
    const steps = conatus(["run", world, "--steps", "25"]).lines.flatMap(
      (line) => /^STEP TAKEN: \((.*)\)/.exec(line)?.[1].toLowerCase().replace(/[()]/g, "") ?? [],
    );
    const files = {
      "a.asl": doing(
        "for (.range(_, 1, 25)) { !go }",
        '{ include("w.lisp") } +!go <- .deliberate(Act); .print(Act). -!go[error(no_action)].',
      ),
      "w.lisp": read(world),
    };
    const taken = (await said(files)).map((each) =>
      each.replace(/[(,]/g, " ").replace(/[)']/g, ""),
    );
    expect(taken).toEqual(steps);
  });

  test("makes a world's changes raise events, and its operators actions", async () => {
    const clauses = '{ include("w.lisp") } +is_at(ag, P) <- .print(P).';
    const files = {
      "a.asl": doing("walk(home, grove, path1, 0)", clauses),
      "w.lisp": read("examples/worlds/guru.lisp"),
    };
    expect((await said(files)).at(-1)).toBe("grove");
  });
});

test("the household robot looks, makes a detour, puts the bottle back and recharges", () => {
  const { stdout, stderr } = conatus(["run", "examples/household/household.mas2j", "--fast"]);
  expect(stderr).toBe("");
  expect(stdout).toMatch(
    /in the crate\?[^]*is jammed[^]*hands over[^]*Never mind[^]*back in the fridge[^]*recharges/,
  );
});

test("when no plan is left, the failure names the step that went wrong", async () => {
  const program = `@[adds([home])] +!go <- drive. !g. +!g <- .achieve(home).
    -!g[error(no_plan), error_msg(M)] <- .print(M).`;
  expect(await said(program)).toEqual([
    "no sequence of actions leads to home, now that go failed: there is no environment to do drive",
  ]);
});

test("when no plan is left, the failure names the step that ended without its effects", async () => {
  const program = `@[adds([home])] +!go. !g. +!g <- .achieve(home).
    -!g[error(no_plan), error_msg(M)] <- .print(M).`;
  expect(await said(program)).toEqual([
    "no sequence of actions leads to home, now that go ended without its effects",
  ]);
});

test("an agent does not deny an internal action of which it keeps no record", async () => {
  const steps = ".print(one); .why(did(.print(one))); .why(not did(.print(one)))";
  expect(await said(doing(steps))).toEqual([
    "one",
    "I keep no record of internal actions, so ask about the plan's goal.",
    expect.stringMatching(/^That is in my plan .*, but I keep no record of internal actions\.$/),
  ]);
});
