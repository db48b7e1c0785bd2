import { describe, expect, test } from "vitest";
import { doing, mistakes, project, run, said } from "../support/agents.js";

const HELLO = doing(".print(hello)");

test("a project names, numbers and finds its agents, and accepts what only tunes Java", async () => {
  const files = {
    "p.mas2j": `\uFEFF/* Both kinds of comment */ MAS p { // load
      infrastructure: Centralised(pool, 4)
      agents:
        ann;
        zoé ann.asl [mindinspector="gui(cycle,html)", qcache=cycle] #2 at "host";
        bob agentClass jason.asSemantics.Agent;
      classpath: "lib/*.jar";
      aslSourcePath: "more";
    }`,
    "ann.asl": HELLO,
    "more/bob.asl": HELLO,
  };
  const { lines } = await run(files);
  expect(lines).toEqual(["[ann] hello", "[zoé1] hello", "[zoé2] hello", "[bob] hello"]);
});

describe("an agent's options", () => {
  const withOptions = (options, text) => project({ [`a [${options}]`]: text });

  test("beliefs and goals are added to its file's", async () => {
    const agent = withOptions(
      'beliefs="n(1), n(2)", goals="g(x)"',
      "+!g(X) <- .print(X, .count(n(_))).",
    );
    expect(await said(agent)).toEqual(["x2"]);
  });

  test.each([
    ["intBels=sameFocus", ["plan", "next"]],
    ["intBels=newFocus", ["next", "plan"]],
  ])("%s decides whether +b waits for its plan", async (option, lines) => {
    const text = doing("+b; .print(next)", "+b <- .wait(10); .print(plan).");
    expect(await said(withOptions(option, text))).toEqual(lines);
  });

  test.each([
    ["events=requeue", ["handled"]],
    ["events=discard", []],
    ["events=retrieve", []],
  ])("%s decides whether an event waits for a plan to apply", async (option, lines) => {
    const text = doing("++b; .wait(1); +ready", "+b : ready <- .print(handled).");
    expect((await run(withOptions(option, text))).said).toEqual(lines);
  });

  test.each([
    ["tro=true", "2"],
    ["tro=false", "5"],
  ])("%s decides whether a tail call keeps its frame", async (option, goals) => {
    const plans = "+!g(0) <- .count(.intend(_), N); .print(N). +!g(N) <- !g(N - 1).";
    expect(await said(withOptions(option, doing("!g(3)", plans)))).toEqual([goals]);
  });

  test("verbose=0 prints bare text, and no info", async () => {
    const text = doing(".print(a); .println(b); .log(info, c); .log(warning, d)");
    expect(await run(withOptions("verbose=0", text))).toMatchObject({
      output: "ab\n",
      said: ["d"],
    });
  });

  test("cycles_deliberate and cycles_act let more intentions move in a turn", async () => {
    const text = "!g(1). !g(2). +!g(N) <- .print(N).";
    const { lines } = await run(
      project({ "a [cycles_deliberate=2, cycles_act=2]": text, b: text }),
    );
    expect(lines).toEqual(["[a] 1", "[a] 2", "[b] 1", "[b] 2"]);
  });
});

test.each([
  ["MAS p { agents: a }", "a", "a ; is missing after this"],
  ["MAS p { agents: a;", "{", "this { is never closed"],
  ["MAS p { /* agents: a; }", "/*", "this comment is never closed"],
  ['MAS p { agents: a [goals="g]; }', '"', "this string is never closed"],
  ["MAS p { agents: a [goals=“g”]; }", "“", "“ is a curly quote"],
  ["MAS p { agent: a; }", "agent", "a section is expected here, but there is agent"],
  ["MAS p { agents: a #x; }", "x", "a number of agents"],
  ["MAS p { agents: b; }", "b", "there is no file b.asl"],
  ["MAS p { agents: a [events=keep]; }", "keep", "keep is not a value of this option"],
  ['MAS p { agents: a [beliefs="b("]; }', '"b("', "these beliefs are not literals"],
  ["MAS p { infrastructure: Locl agents: a; }", "Locl", "there is no infrastructure Locl"],
  ["MAS p { agents: a agentClass my.A; }", "my.A", "there is no agent class my.A"],
  ["MAS p { agents: a agentArchClass my.A; }", "my.A", "there is no agent class my.A"],
  ["MAS p { agents: a beliefBaseClass my.A(1); }", "my.A", "the beliefBaseClass my.A is Java"],
  ["", "", "MAS is expected here, but the file ends"],
])("%j is refused at %s", async (text, place, message) => {
  expect(await mistakes({ "p.mas2j": text, "a.asl": HELLO })).toMatchObject([
    { text: place, message: expect.stringContaining(message) },
  ]);
});

test("the mistakes of all its agents are reported together, each once", async () => {
  const found = await mistakes(project({ a: "b(.", "c a.asl": "", d: "+!g <- !.print." }));
  expect(found.map(({ at }) => at)).toEqual(["a.asl:1:2", "d.asl:1:8"]);
});
