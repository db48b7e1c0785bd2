import { expect, test } from "vitest";
import { conatus, folderWith } from "../support/command.js";

const typing = (...lines) =>
  conatus(["repl", "--language", "agentspeak"], { input: lines.join("\n") });

test("clauses are added, steps are taken and questions are answered", () => {
  const run = typing(
    "b(1). b(2). // two at once",
    "big(X) :- b(X) & X > 1.",
    "+b(3)",
    "-b(1).",
    "?big(X)",
    "?b(1).",
    "?b(2)",
    "+!g(X) <- .print(X).",
    "!g(a)",
    "X = b; !g(X).",
    "?b(3); .print(c)",
    '+note("a <- b: c").',
    "?note(X)",
  );
  expect(run).toMatchObject({ status: 0, stderr: "" });
  expect(run.lines).toEqual([
    ...["X = 3", "X = 2", "no", "yes"],
    ...["[agent] a", "[agent] b", "[agent] c", 'X = "a <- b: c"'],
  ]);
});

test("an entry may run over several lines", () => {
  const run = typing(
    "@p",
    "+b(X) : X > 1",
    "  <- .print(X);",
    "  .print(",
    "end).",
    "+b(2);",
    "+b(1)",
  );
  expect(run).toMatchObject({ lines: ["[agent] 2", "[agent] end"], status: 0 });
});

test.each([
  "b(2.",
  'b("x).',
  "b(2)).",
  "!.print(a)",
  ":mnd",
  ":run soon",
  ":agent bob",
  "+!g\n:plans",
])("the mistake %j is reported, and loses nothing", (mistake) => {
  const { lines, stderr, status } = typing("b(1).", mistake, "?b(X)");
  expect(stderr.match(/error: /g)).toHaveLength(1);
  expect({ lines, status }).toEqual({ lines: ["X = 1"], status: 0 });
});

test(":mind and :plans show the agent, and :run lets time pass", () => {
  const { lines } = typing(
    "b. +!g <- .wait(5000); .print(late).",
    "!g.",
    ":mind",
    ":plans",
    ":run 5000",
    ":quit",
    ".print(never)",
  );
  expect(lines).toEqual([
    ...["beliefs:", "  b[source(self)].", "intentions:", "  +!g: waiting at .wait(5000)"],
    "+!g <- .wait(5000); .print(late).",
    "[agent] late",
  ]);
});

test(":agents lists a project's agents, and :agent turns to one", () => {
  const cwd = folderWith({ "p.mas2j": "MAS p { agents: a #2; }", "a.asl": "" });
  const input = ":agents\n.send(a2, tell, b)\n?b\n:agent a2\n?b[source(S)]\n:agent";
  expect(conatus(["repl", "p.mas2j"], { cwd, input }).lines).toEqual([
    "a1",
    "a2",
    "no",
    "S = a1",
    "a2",
  ]);
});

test("a busy agent still gives the prompt back, and endless answers are cut short", () => {
  const { lines } = typing("+!spin <- !spin. !spin.", "?.range(X, 1, 1000000)");
  expect(lines.slice(-2)).toEqual(["X = 100", "and more"]);
});

test("piped input that ends inside an entry exits with 1", () => {
  expect(typing("+!g <- .print(a);").status).toBe(1);
});

test("the files after one that fails to load are loaded", () => {
  const cwd = folderWith({ "bad.asl": "+!g <- .", "good.asl": "b(1)." });
  const { stdout, status } = conatus(["repl", "bad.asl", "good.asl"], { cwd, input: "?b(X)\n" });
  expect([stdout, status]).toEqual([expect.stringMatching(/X = 1/), 1]);
});
