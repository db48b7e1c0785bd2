import { expect, test, vi } from "vitest";
import { check, compile, createSociety, formula } from "../../src/index.js";
import { FULL_DIALECT } from "../../src/languages/agentspeak/full-dialect.js";
import { nodeFiles } from "../../src/node/files.js";
import { folderWith } from "../support/command.js";

test("one compiled program serves societies that have different functions and files", async () => {
  const program = compile(`{ include("base.asl") } +!size(N) : base(B) <- N = scale(B).`);
  const sizes = [2, 3].map(async (factor) => {
    const society = createSociety({ files: { "base.asl": `base(${factor * 10}).` } });
    society.function("scale", (value) => Number(value) * factor);
    return (await society.agent("a", program).achieve("size(N)")).bindings;
  });
  expect(await Promise.all(sizes)).toEqual([{ N: 40 }, { N: 90 }]);
});

test("agents of one compiled program share no beliefs, and no plans that they add", async () => {
  const program = compile("n(0). +!learn <- -+n(1); .add_plan({ +!new <- true }).");
  const society = createSociety({ console: null });
  const [one, other] = [society.agent("one", program), society.agent("other")];
  other.load(program);
  await one.achieve("learn");
  expect([one, other].map((each) => each.query("n(N)").bindings)).toEqual([[{ N: 1 }], [{ N: 0 }]]);
  expect((await one.achieve("new")).status).toBe("achieved");
  expect((await other.achieve("new")).status).toBe("failed");
});

test.each([
  ["snepslog", "all(x)(Man(x) => Mortal(x)).\nMan(socrates).", "mortal(socrates)"],
  ["english", "Socrates is a man. Every man is mortal.", "mortal(socrates)"],
  [
    "lisp",
    "(def-roadmap '(home) nil) (def-object 'robot nil) (place-object 'ag 'robot 'home 0 nil nil nil)",
    "is_at(ag, home)",
  ],
] as const)("a compiled program in %s serves several societies", async (language, text, fact) => {
  const program = compile(text, { language });
  for (const society of [createSociety(), createSociety()])
    expect((await society.agent("ag", program).ask(fact)).truth).toBe("true");
});

test("compile reports what the text alone shows, and the society the rest", () => {
  expect(() => compile("p(.", { file: "a.asl" })).toThrow(/^a\.asl:1:/);
  expect(() => compile("{ inclde(a) }")).toThrow("Did you mean include?");
  expect(() => compile("(setq x", { file: "w.lisp" })).toThrow(/^w\.lisp:1:/);
  const program = compile('{ include("none.asl") }');
  expect(() => createSociety().agent("a", program)).toThrow("there is no file none.asl");
  expect(() => createSociety().agent("a", program, { file: "b.asl" })).toThrow(TypeError);
});

test("a function's name is a call only where a value stands, and never in a host's value", async () => {
  const society = createSociety().function("now", () => 7);
  const given = { name: "now", args: [1] };
  const agent = society.agent("a", formula`+!now <- +now; +at(now, ${given}).`);
  await agent.achieve({ name: "now", args: [] });
  expect(agent.beliefs().map(({ text }) => text.split("[")[0])).toEqual(["now", "at(7,now(1))"]);
});

test("files that have been checked are not parsed again to be run", async () => {
  const folder = folderWith({
    "p.mas2j": "MAS p { agents: a; }",
    "a.asl": '{ include("b.asl") }',
    "b.asl": "b.",
  });
  const { name, text } = nodeFiles.read(`${folder}/p.mas2j`);
  const parses = vi.spyOn(FULL_DIALECT.syntax, "readProgram");
  expect(check([name], nodeFiles)).toEqual([]);
  const society = createSociety({ files: nodeFiles });
  await society.project(text, name);
  expect(society.find("a").query("b").truth).toBe("true");
  expect(parses.mock.calls.map(([source]) => source.name.slice(-5))).toEqual(["a.asl", "b.asl"]);
});
