import { describe, expect, test } from "vitest";
import { conatus, folderWith } from "../support/command.js";

/** Runs one agent for each program, named `a`, `b` and so on. */
function run(...programs: string[]) {
  const names = programs.map((_, at) => "abc"[at]);
  const cwd = folderWith({
    "m.mas2j": `MAS m { agents: ${names.join("; ")}; }`,
    ...Object.fromEntries(programs.map((text, at) => [`${names[at]}.asl`, text])),
  });
  const result = conatus(["run", "m.mas2j", "--fast"], { cwd });
  expect(result.status, result.stderr).toBe(0);
  return { ...result, said: result.lines.map((line) => line.replace(/^\[\w+\] /, "")) };
}

const said = (...programs: string[]) => run(...programs).said;
const doing = (body: string, rest = "") => said(`${rest} !t. +!t <- ${body}.`);

describe("failure", () => {
  test("a failure plan whose subgoal fails has the failure plans asked again", () => {
    const program = `
      !g. +!g <- !h; .print(after). +!h <- .fail.
      -!h : not tried <- +tried; !backup.
      -!h <- .print(again).
      -!g <- .print(outer).`;
    expect(said(program)).toEqual(["again", "after"]);
  });

  test("a failure plan that itself fails gives up its earlier retries too", () => {
    const program = `
      !g. +!g <- !h. +!h <- .fail.
      -!h : not tried <- +tried; !h.
      -!h <- .print(enough); .fail.
      -!g <- .print(outer).`;
    expect(said(program)).toEqual(["enough", "outer"]);
  });

  test("failure plans that go in circles end with a warning", () => {
    expect(run("!g. +!g <- .fail. -!g <- !misspelt.").stderr).toContain("+!misspelt");
  });

  test("a goal ended by .fail_goal carries no error", () => {
    const plans = "+!g <- .wait(100). -!g[error(E)] <- .print(E). -!g <- .print(cancelled).";
    expect(doing("!!g; .wait(10); .fail_goal(g)", plans)).toEqual(["cancelled"]);
  });

  test("an error given to .fail stands beside internal_action", () => {
    const plan = "-!t[error(mine), error(internal_action), error_msg(M)] <- .print(M).";
    expect(doing('.fail(error(mine), error_msg("why"))', plan)).toEqual(["why"]);
  });

  test("a message to nobody fails with receiver_not_found", () => {
    const plan = "-!t[error(E)] <- .print(E).";
    expect(doing(".send(nobody, tell, a)", plan)).toEqual(["receiver_not_found"]);
  });

  test("the code of a goal without a plan has its source", () => {
    expect(doing("!h(1)", "-!t[code(C)] <- .print(C).")).toEqual(["h(1)[source(self)]"]);
  });

  test.each([
    ["a term too deep to print", "!nest(100000, z, T); .print(T)"],
    ["a goal too deep to name", "!nest(100000, z, T); !none(T)"],
    ["a set that holds itself", ".set.create(S); .set.add(S, S); .print(S)"],
    ["a rule that counts itself", "?endless(0)"],
  ])("%s fails the step, and not the run", (_, body) => {
    const rest = `
      endless(N) :- .count(endless(N + 1), 1).
      +!nest(0, T, T). +!nest(N, A, T) <- !nest(N - 1, s(A, 1), T).
      -!t <- .print(failed).`;
    expect(doing(body, rest)).toEqual(["failed"]);
  });
});

describe("events", () => {
  test("those of .abolish and .at have no annotations", () => {
    const plans = "p(1)[k]. -p(_)[|L] <- .print(L). +!later[|L] <- .print(L).";
    expect(doing('.abolish(p(_)); .at("now +5 ms", {+!later})', plans)).toEqual(["[]", "[]"]);
  });

  test("a removal that removes nothing raises none", () => {
    const rest = "p[source(x)[source(y)]]. -p <- .print(lost).";
    expect(doing("-p[source(x)]; .print(.count(p))", rest)).toEqual(["1"]);
  });

  test("a goal is executing again after a wait", () => {
    const plans = "^!g[state(S)] <- .print(S). +!g <- .wait(10).";
    expect(doing("!g; .print(back)", plans).join(" ")).toBe(
      "pending executing waiting executing back achieved finished",
    );
  });

  test("suspending and resuming are told of the plan that is running", () => {
    const plans = `
      ^!g[state(S)] <- .print(S).
      +!g <- !h. +!h <- .suspend(g).`;
    expect(doing("!!g; .wait(10); .resume(g)", plans).join(" ")).toBe(
      "pending executing achieved finished",
    );
  });

  test("waits end in the order in which they began, whatever their patterns", () => {
    const body = `
      !!w(one, {+b(1)}); !!w(any, {+_}); !!w(two, {+b(2)}); !!w(some, {+b(_)});
      .wait(10); +b(1); .wait(10); +b(_)`;
    const plan = "+!w(Name, Trigger) <- .wait(Trigger); .print(Name).";
    expect(doing(body, plan)).toEqual(["one", "any", "some", "two"]);
  });

  test("the winner of a race ends the forks within its rivals", () => {
    const plan = "+!tick <- while (true) { .wait(20) |&| .print(tick) }.";
    expect(doing("!tick ||| .wait(30); .print(won)", plan)).toEqual(["tick", "tick", "won"]);
  });
});

describe("messages", () => {
  test("the plan for one item of a list starts before the next is believed", () => {
    const asker = "!t. +!t <- .send(b, askAll, p(_)). +p(X) <- .print(X, .count(p(_))).";
    expect(said(asker, "p(x). p(y). p(z).")).toEqual(["x1", "y2", "z3"]);
  });

  test("an untell is taken before the receiver's next step", () => {
    const body = ".send(self, untell, p); .print(1); .print(2)";
    expect(doing(body, "p. -p <- .print(lost).")).toEqual(["1", "lost", "2"]);
  });

  test("a rule can be untold", () => {
    const asker = `!t. +!t <-
      .send(b, tell, {r :- p}); .wait(10); .send(b, untell, {r :- p}); .wait(10);
      .send(b, askOne, r, Answer); .print(Answer).`;
    expect(said(asker, "p.")).toEqual(["false"]);
  });

  test("a question whose plan fails gets no answer", () => {
    const asker = "!t. +!t <- .send(b, askOne, p, Answer, 50); .print(Answer).";
    expect(said(asker, "+?p <- .fail.")).toEqual(["timeout"]);
  });

  test("a name that an agent has left is given again", () => {
    const body = `
      for (.range(_, 1, 4)) { .create_agent(w) }; .kill_agent(w_1); .create_agent(w);
      .all_names(Names); .sort(Names, Sorted); .print(Sorted)`;
    expect(doing(body)).toEqual(["[a,w,w_1,w_2,w_3]"]);
  });
});

describe("terms", () => {
  test("a rule's body sees the values of annotated patterns in its head", () => {
    const rule = "twice(_[k(V)], W) :- V > 0 & W = 2 * V.";
    expect(doing("?twice(p[k(4)], W); .print(W)", rule)).toEqual(["8"]);
  });

  test("a variable's literal is negated once, with its annotations outside", () => {
    const body = "X = p[k]; +~X; ?~p[|L]; Y = ~X; Z = ~Y; .print(L, Z); !~X";
    expect(doing(body, "+!~p[k] <- .print(goal).")).toEqual(["[k,source(self)]~p[k]", "goal"]);
  });

  test("a plan is built with a context in braces, and taken apart as plan/4", () => {
    const body = `
      P =.. [l, {+!g(X)}, {X > 1}, {.print(X)}]; .add_plan(P); !g(2);
      P = plan(Label, _, _, _); .print(Label)`;
    expect(doing(body)).toEqual(["2", "l"]);
  });

  test.each([
    [".delete(p(_), [p(1), q, p(2), p(1)], X)", "[q,p(2)]"],
    [".concat([a], [b | T], X)", "[a,b|T]"],
    [".findall(T, .type(a, T), X)", "[atom,literal,ground]"],
    [".findall([A, B], .sublist([A, B], [a, b, c]), X)", "[[a,b],[b,c]]"],
    [".prefix([A], [a, b]); .suffix([B], [a, b]); X = [A, B]", "[a,b]"],
    ['.replace("Hello", "(?i)h|l+", "<$0>", X)', "<H>e<ll>o"],
  ])("%s gives %s", (body, value) => {
    expect(doing(`${body}; .print(X)`)).toEqual([value]);
  });

  test(".printf rounds the digits that would be printed", () => {
    const body = '.printf("%.2f %.0f %.3f %g %s", -1.005, 99.5, 0.0004, 1234.5678, [a, "b"])';
    expect(doing(body)).toEqual(["-1.01 100 0.000 1234.57 [a, b]"]);
  });
});
