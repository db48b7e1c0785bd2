import { describe, expect, test } from "vitest";
import { doing, mistakes, run, said } from "../support/agents.js";

describe("failure", () => {
  test.each([
    [".fail", "ia_failed"],
    [".fail(error(mine))", "internal_action"],
    ["?b", "test_goal_failed"],
    ["1 > 2", "constraint_failed"],
    ["!unknown", "no_relevant"],
    ["!never", "no_applicable"],
    [".length(1, 2, 3)", "wrong_arguments"],
    ["jump", "action_failed"],
    [".wait(b, 10)", "wait_timeout"],
    ["!slow[hard_deadline(10)]", "deadline_reached"],
  ])("of %s is annotated error(%s)", async (step, error) => {
    const plans = "+!never : false. +!slow <- .wait(100). -!main[error(E)] <- .print(E).";
    expect(await said(doing(step, plans))).toEqual([error]);
  });

  test("is annotated with its step, its place and a message", async () => {
    const program = `!g.
      +!g <- X = 1;
             ?b(X).
      -!g[code(C), code_src(S), code_line(L), error_msg(M)] <- .print([C, S, L, M]).`;
    expect(await said(program)).toEqual(['[b(1),"file:a.asl",3,"b(1) is not believed"]']);
  });

  test("with no plan for it warns, and leaves other intentions alone", async () => {
    expect(await run(doing("?b", "!h. +!h <- .wait(10); .print(fine)."))).toMatchObject({
      said: ["fine"],
      warnings: ["a gave up the goal main: b is not believed"],
    });
  });

  test("of one ||| branch leaves the other, and of the last fails the plan", async () => {
    const handler = "-!main[error(E)] <- .print(E).";
    expect(await said(doing(".fail ||| .wait(10); .print(won)", handler))).toEqual(["won"]);
    expect(await said(doing(".fail ||| .wait(b, 10)", handler))).toEqual(["wait_timeout"]);
  });
});

describe("terms and code", () => {
  test.each([
    ["a variable binds a term in a namespace", "X = box::b(1); +X; ?box::b(N); .print(N)", "1"],
    ["unification has an occurs check", ".eval(T, X = f(X)); .print(T)", "false"],
    ["code prints in braces, with its variables' names", ".print({!g(X); +b})", "{ !g(X); +b }"],
    ["a function in braces waits until its code runs", "B = {.print(.count(n(_)))}; +n(1); B", "1"],
  ])("%s", async (_, steps, line) => {
    expect(await said(doing(steps))).toEqual([line]);
  });

  test("arithmetic in a rule's head is worked out after its body", async () => {
    const rules = "size([], 0). size([_ | T], N + 1) :- size(T, N).";
    expect(await said(doing("?size([a, b], N); .print(N)", rules))).toEqual(["2"]);
  });

  test("a plan's code_line is its first line", async () => {
    const program = `!g.
      +!g
        <- .intention(_, _, [im(Label, _, _, _)], current);
           _[code_line(L)] = Label; .print(L).`;
    expect(await said(program)).toEqual(["2"]);
  });

  test("a select__option rule chooses among applicable plans", async () => {
    const program = `
      select__option(_, _, Plan, _) :- .plan_label(Plan, two).
      !g. @one +!g <- .print(first). @two +!g <- .print(second).`;
    expect(await said(program)).toEqual(["second"]);
  });

  test("accented names load, whether composed or not, after a byte-order mark", async () => {
    const program = `\uFEFFcafé(crème).\r\n${doing("?cafe\u0301(Été); .print(Été, 名前)")}`;
    expect(await said(program)).toEqual(["crème名前"]);
  });
});

describe("includes and namespaces", () => {
  const counter = "n(0). +!up <- ?n(N); -+n(N + 1).";

  test("a file included in two namespaces is two modules", async () => {
    const main = `
      { include("counter.asl", x) } { include("counter.asl", y) }
      ${doing("!x::up; !x::up; !y::up; ?x::n(X); ?y::n(Y); .print([X, Y, .count(n(_))])")}`;
    expect(await said({ "a.asl": main, "counter.asl": counter })).toEqual(["[2,1,0]"]);
  });

  test(".include binds an unbound namespace to a new one", async () => {
    const main = doing('.include("counter.asl", M); !M::up; ?M::n(N); .print(N)');
    expect(await said({ "a.asl": main, "counter.asl": counter })).toEqual(["1"]);
  });

  test("a local namespace is private to its file", async () => {
    const files = {
      "a.asl": `{ include("b.asl") } ${doing("?open(X); .print([X, .count(own::key(_))])")}`,
      "b.asl": "{ namespace(own, local) } own::key(1). open(X) :- own::key(X).",
    };
    expect(await said(files)).toEqual(["[1,0]"]);
  });

  test("an include is found beside the file that names it", async () => {
    const files = {
      "a.asl": '{ include("lib/b.asl") }',
      "lib/b.asl": '{ include("c.asl") }',
      "lib/c.asl": doing(".print(found)"),
    };
    expect(await said(files)).toEqual(["found"]);
  });

  test("an include cycle is named", async () => {
    const files = { "a.asl": '{ include("b.asl") }', "b.asl": '{ include("a.asl") }' };
    expect(await mistakes(files)).toMatchObject([
      { message: "a file includes itself: a.asl includes b.asl includes a.asl", at: "b.asl:1:1" },
    ]);
  });
});

describe("a run", () => {
  test("is a function of its seed", async () => {
    const program = doing(".random(X); .shuffle([1, 2, 3, 4], L); .print(X, L, math.random)");
    expect(await said(program, { seed: 7 })).toEqual(await said(program, { seed: 7 }));
    expect(await said(program, { seed: 7 })).not.toEqual(await said(program, { seed: 8 }));
  });

  test("wakes a waiting intention while another is busy", async () => {
    const program = doing(".wait(5); .print(woke); .stopMAS", "!spin. +!spin <- !spin.");
    expect(await said(program)).toEqual(["woke"]);
  });

  test("has room for rules and goals 100,000 deep", async () => {
    const clauses = `
      depth(0, 0). depth(N, D) :- N > 0 & depth(N - 1, E) & D = E + 1.
      +!dive(0, 0). +!dive(N, D) <- !dive(N - 1, E); D = E + 1.`;
    const program = doing("?depth(100000, A); !dive(100000, B); .print([A, B])", clauses);
    expect(await said(program)).toEqual(["[100000,100000]"]);
  });

  test.each([
    ["queryDepth", "?p(0)", "p(N) :- p(N + 1) & q.", /depth of a query passed its limit of 100/],
    ["querySteps", "?p", "p :- .range(_, 1, 500) & q. q :- false.", /query passed its limit/],
  ])(
    "fails a goal that passes the limit %s, and says so",
    async (limit, step, clauses, message) => {
      const program = doing(step, `${clauses} -!main[error(E)] <- .print(E).`);
      expect(await run(program, { limits: { [limit]: 100 } })).toMatchObject({
        said: ["out_of_budget"],
        warnings: [expect.stringMatching(message)],
      });
    },
  );

  test("ends with an error when an intention passes its depth", async () => {
    const running = run("!g. +!g <- !g; +b.", { limits: { intentionDepth: 100 } });
    await expect(running).rejects.toThrow("the depth of an intention passed its limit of 100");
  });
});

describe("when nothing more can happen", () => {
  test.each([
    [
      "!g. +!g <- !h; +b. +!h <- .wait(b).",
      "!g, in !h waits here for something that cannot now happen",
    ],
    ["!g. +!g <- .suspend; +b.", "!g is suspended"],
    ["!g. +!g <: b <- true.", "!g waits for its goal condition"],
  ])("%s is reported as stuck", async (program, why) => {
    expect((await run(program)).stuck).toEqual([`a is stuck: ${why}`]);
  });

  test("a suspended atomic plan gets a warning, and holds back other events", async () => {
    expect(await run("!g. !h. @[atomic] +!g <- .suspend; +b. +!h <- .print(h).")).toMatchObject({
      said: [],
      warnings: ["a has suspended an atomic plan, so none of its other intentions can run"],
      stuck: ["a is stuck: !g is suspended", "a is stuck: !h is shut out by an atomic plan"],
    });
  });
});

test("a plan whose last step suspends it returns only when it is resumed", async () => {
  const steps = "!!outer; .wait(5); .suspended(inner, _); .print(resuming); .resume(inner)";
  const plans = "+!outer <- !inner; .print(back). +!inner <- .suspend.";
  expect(await said(doing(steps, plans))).toEqual(["resuming", "back"]);
  expect((await run("!g. +!g <- .suspend.")).stuck).toEqual(["a is stuck: !g is suspended"]);
});

test("a belief with many sources keeps each once, in order", async () => {
  const steps = `
    for (.range(I, 1, 60)) { +b[source(I * 7 mod 30)] };
    for (.range(I, 0, 40, 2)) { -b[source(I)] };
    ?b[source(29)]; ?not b[source(28)];
    .findall(S, b[source(S)], Sources); .print(Sources)`;
  const odd = Array.from({ length: 15 }, (_, at) => 2 * at + 1);
  expect(await said(doing(steps))).toEqual([`[${odd.join(",")}]`]);
});

test("sets are equal when their members are", async () => {
  const steps = `
    .set.create(A); .set.add_all(A, [1, 2]); .set.create(B); .set.add_all(B, [2, 1]);
    A == B; A = B; .set.add(A, 3); .set.add(B, 4); A \\== B; ?not A = B; .print(done)`;
  expect(await said(doing(steps))).toEqual(["done"]);
});
