import { LRParser } from "@lezer/lr";
import { expect, onTestFinished, test, vi } from "vitest";
import { check, compile, createSociety, formula } from "../../src/index.js";
import * as lispTokens from "../../src/languages/lisp/tokens.js";
import { Scanner } from "../../src/languages/snepslog/scanner.js";
import { nodeFiles } from "../../src/node/files.js";
import { folderWith } from "../support/command.js";

const WORLD =
  "(def-roadmap '(home) nil) (def-object 'robot nil) (place-object 'ag 'robot 'home 0 nil nil nil)";

/** Returns what lists the parses since. Lisp's own macros, which are read from templates, are left out. */
function spyOnParsers() {
  const agentSpeak = vi.spyOn(LRParser.prototype, "parse");
  const snepslog = vi.spyOn(Scanner.prototype, "take");
  const lisp = vi.spyOn(lispTokens, "tokenize");
  onTestFinished(() => void vi.restoreAllMocks());
  return () => [
    ...agentSpeak.mock.calls,
    ...snepslog.mock.calls,
    ...lisp.mock.calls.filter(([source]) => source.name !== "template"),
  ];
}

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
  ["lisp", WORLD, "is_at(ag, home)"],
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
    "a.asl": '{ include("b.asl", b) } { include("k.snepslog") } { include("w.lisp") }',
    "b.asl": "b.",
    "k.snepslog": "all(x)(Man(x) => Mortal(x)).\nMan(socrates).",
    "w.lisp": `${WORLD} (defun id (x) x)`,
  });
  const { name, text } = nodeFiles.read(`${folder}/p.mas2j`);
  expect(check([name], nodeFiles).filter(({ severity }) => severity === "error")).toEqual([]);
  const parses = spyOnParsers();
  const society = createSociety({ files: nodeFiles });
  await society.project(text, name);
  const facts = "b::b & mortal(socrates) & is_at(ag, home)";
  const parsed = parses();
  expect(society.find("a").query(facts).truth).toBe("true");
  expect(parsed).toEqual([]);
});

test("a compiled program is not parsed again, and no run changes it", async () => {
  const counter = `(defvar *v* #(0)) (format t "~a" (incf (aref *v* 0)))`;
  const programs = [
    compile(`${WORLD} ${counter}`, { language: "lisp" }),
    compile(`Man(socrates).\n^(progn ${counter})`, { language: "snepslog" }),
  ];
  const parses = spyOnParsers();
  const lines = [];
  const console = { log: (line) => lines.push(line), warn: (line) => lines.push(line) };
  for (const program of [...programs, ...programs]) createSociety({ console }).agent("ag", program);
  expect(lines).toEqual(["1", "1", "1", "1"]);
  expect(parses()).toEqual([]);
});

test("a compiled command that names a wff by its number means what it does in each agent", () => {
  const program = compile("Liked(wff1).", { language: "snepslog" });
  for (const fact of ["rain(today)", "snow(today)"]) {
    const agent = createSociety().agent("ag", `${fact}.`, { language: "snepslog" });
    agent.load(program);
    expect(agent.query(`liked(${fact})`).truth).toBe("true");
  }
});
