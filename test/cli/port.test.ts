import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { memoryFiles } from "../../src/index.js";
import { port } from "../../src/tools/port/port.js";
import { conatus, folderWith, ROOT } from "../support/command.js";

/** What would be done about each class, by its name. */
function ported(texts) {
  const files = memoryFiles(texts);
  const portings = port(files.read(Object.keys(texts)[0]), files);
  return Object.fromEntries(portings.map((each) => [each.subject.split(" ").at(-1), each]));
}

const environment = (agents, java = "class Env {}", others = {}) =>
  ported({
    "p.mas2j": `MAS p { environment: Env agents: ${Object.keys(agents).join("; ")}; }`,
    ...Object.fromEntries(Object.entries(agents).map(([name, text]) => [`${name}.asl`, text])),
    "Env.java": java,
    ...others,
  }).Env.text;

const signatures = (text) =>
  Array.from(
    text.matchAll(/^ {4}(\S+): \(\s*\{ agent, world \}: ActionRequest(?:, )?(.*)\)/gm),
    ([, name, parameters]) => `${name}(${parameters})`,
  );
const percepts = (text) => Array.from(text.matchAll(/\/\/ yield (.*);/g), ([, each]) => each);

describe("an environment's skeleton", () => {
  test.each([
    ["go; go(1); go(2, [a])", "go(argument1?: number, argument2?: readonly Plain[])"],
    ["?at(X, Y); go(X, Y + 1)", "go(x: number, argument2: number)"],
    ["?seen(Thing); go(Thing)", "go(thing: Plain)"],
    ["go(left); go(right); go(f(1))", 'go(argument1: "left" | "right" | PlainStructure)'],
    ['go(left); go("any")', "go(argument1: string)"],
    ["?p(Agent, New, URL); go(Agent, New, URL)", "go(agent2: Plain, _new: Plain, url: Plain)"],
    ["if (true) { for (p) { ns::go } }", "go()"],
    ["Step = go(1); Step", "go(argument1: number)"],
  ])("has the action of %s", (steps, signature) => {
    expect(signatures(environment({ a: `at(1, 2). +!g <- ${steps}.` }))).toEqual([signature]);
  });

  test("takes from the Java what the calls leave open", () => {
    const java = `class Env { boolean executeAction(String a, Structure s) {
      if (s.getFunctor().equals("go")) { x = ((NumberTerm) s.getTerm(1)).solve(); }
      else if (s.getFunctor().equals("rest")) { y = (NumberTerm) s.getTerm(0); } else {} } }`;
    const a = "+!g(A, B) <- go(A, B); !do(rest); !do(other). +!do(Step) <- Step.";
    expect(signatures(environment({ a }, java))).toEqual(["go(a: Plain, b: number)", "rest()"]);
  });

  test("has the actions of included files, and of agents that others or the Java start", () => {
    const a = '{ include("i.asl") } +!g <- .create_agent(b, "b.asl").';
    const others = { "i.asl": "+!i <- one.", "b.asl": "+!b <- two.", "c.asl": "+!c <- three." };
    const text = environment({ a }, 'class Env { String s = "c.asl"; }', others);
    expect(signatures(text)).toEqual(["one()", "two()", "three()"]);
  });

  test("has the percepts that are tested and never made", () => {
    const a = `mine. near :- pos(X, _) & X < 2. lit. door(1).
      +alarm(Level) : ~safe & mine & near & told & noted & lit[source(percept)] <- +noted; ?door(_).
      +news[source(b)] : not yours <- -gone; .count(item(Kind), _).`;
    const b = "yours. +!g <- .send(a, tell, [told]); .send(a, achieve, alarm(1)).";
    expect(percepts(environment({ a, b }, 'class Env { String s = "door(" + n; }'))).toEqual([
      '["alarm", level]',
      '["~safe"]',
      '["lit"]',
      '["door", argument1]',
      '["yours"]',
      '["item", kind]',
      '["pos", x, argument2]',
    ]);
  });

  test("has a grid and rounds where the classes that the Java builds on do", () => {
    const others = {
      "Base.java": `class Base extends jason.environment.TimeSteppedEnvironment {
        void init() { setOverActionsPolicy(OverActionsPolicy.failSecond); } void stepFinished() {} }`,
      "world/Model.java": `package world; class Model extends GridWorldModel {
        static final int SIDE = 12, GOLD = 16, LIMIT = 64;
        Model() { super(SIDE, 9, 2); add(GOLD, 1, 1); add(OBSTACLE, 2, 2); } }`,
    };
    const java = "import world.*; class Env extends Base { Model model; }";
    const text = environment({ a: "" }, java, others);
    expect(text).toContain("createGrid({ width: 12, height: 9, layers: { gold: {} } })");
    expect(text).toContain('startRounds({ secondAction: "fail" })');
    expect(text).toContain("afterRound(");
    const inComments = "class Env { /* GridWorldModel */ } // extends TimeSteppedEnvironment";
    expect(environment({ a: "" }, inComments)).not.toMatch(/Grid|Round/);
  });
});

test("a class whose file is not in its package's folder, or is lacking, gets its full name", () => {
  const { "my.Env": own, "lib.act": foreign } = ported({
    "app/p.mas2j": "MAS p { environment: my.Env agents: a; }",
    "app/a.asl": "+!g <- lib.act; .print(1); .unknown; cartago.new_obj.",
    "app/src/Env.java": "package my; class Env {}",
  });
  expect([own.path, foreign.path]).toEqual(["app/src/my.Env.ts", "app/lib.act.ts"]);
  expect(foreign.summary).toBe("0 arguments; no Java was found");
});

test("nothing is ported while an agent's file has a mistake, since its actions would be missed", () => {
  expect(() => environment({ a: "+!g <- go(." })).toThrow(/never closed|cannot follow|expected/);
});

const PROJECT = {
  "p.jcm": `mas p {
    agent a { ag-class: my.Chooser  ag-arch: my.Mail  focus: w.till }
    workspace w { artifact till: my.Till(3) } }`,
  "q.mas2j":
    'MAS q { environment: my.World(3, "*/ x") agents: b; c b.asl beliefBaseClass my.Base; }',
  "r.mas2j": 'MAS r { environment: my.World(3, "*/ x") agents: b; }',
  "a.asl": "!g. +!g <- pay(2, Change). -!g[error_msg(M)] <- .print(M).",
  "b.asl": `{ register_function("my.delete") }
    !g(1). !g(2). !g(3).
    +!g(1) : 'odd */ "name\\n'(_) | true <- '__proto__'("\u2028 process.exit()"); 'a-b'(class).
    +!g(2) <- my.split("a b", Words, 2); my.split(Words); .print(Words).
    +!g(3) <- .print(my.delete(2)).
    -!g(N)[error(E)] <- .print(N, " ", E).`,
  "src/java/my/World.java": `package my; class World extends TimeSteppedEnvironment {
    static final int DUST = 8; Model m = new GridWorldModel(n, n, 1) {}; { m.add(DUST, 0, 0); } }`,
  "src/java/my/split.java": "package my; class split {}",
  "src/java/my/delete.java": "package my; class delete {}",
  "src/java/my/Chooser.java": `package my; class Chooser extends Agent { void initAg() {}
    Option selectOption(List<Option> o) {} Event selectEvent(Queue<Event> e) {}
    Intention selectIntention(Queue<Intention> i) {} Message selectMessage(Queue<Message> m) {} }`,
  "src/java/my/Mail.java":
    "package my; class Mail { void checkMail() {} void act(ActionExec a) {} }",
  "src/env/my/Till.java": `package my; class Till extends Artifact {
    void init(int start) { defineObsProperty("total", start); }
    @OPERATION(guard = "open") void pay(final double sum, OpFeedbackParam<Integer> change) { signal("paid", sum); }
    @OPERATION void pay(double sum, Map<String, Object> in, OpFeedbackParam<Integer> change) {}
    @OPERATION void note(String... words) {} @OPERATION void signal() {} void helper() {} }`,
};

test("an artifact's skeleton has the Java's operations, and an agent's the methods that it overrides", () => {
  const { "my.Till": till, "my.Mail": mail } = ported(PROJECT);
  expect(till.text).toContain("pay(sum: number, _in?: Plain): number {");
  expect(till.text).toContain('// this.properties.set("total", value1);');
  expect(till.summary).toBe("2 operations, 1 property, 1 signal");
  expect(mail.summary).toBe("socAcc; no counterpart for act");
});

test("skeletons type-check, run at once, fail where they are unwritten, and replace nothing", () => {
  const cwd = folderWith(PROJECT);
  const run = (...args) => conatus(args, { cwd });
  expect(run("port", "p.jcm").lines.at(-1)).toBe("3 files written.");
  const mine = "export default (x: number) => 2 * x;";
  writeFileSync(join(cwd, "src/java/my/delete.ts"), mine);
  expect(run("port", "q.mas2j").lines).toEqual([
    "Wrote src/java/my/World.ts for the environment my.World: 2 actions, 1 percept, a grid, rounds.",
    "Skipped the beliefBaseClass my.Base: it has no counterpart.",
    "Skipped the function my.delete: it has a module already.",
    "Wrote src/java/my/split.ts for the action my.split: 1 or 3 arguments.",
    "2 files written.",
  ]);
  expect(readFileSync(join(cwd, "src/java/my/delete.ts"), "utf8")).toBe(mine);

  const { lines, stderr } = run("run", "r.mas2j", "--fast");
  expect(lines.toSorted()).toEqual(["[b] 1 action_failed", "[b] 2 action_failed", "[b] 4"]);
  expect(stderr).toContain("my.split is not written yet, in split.ts");
  expect(stderr).toContain("__proto__ is not written yet, in World.ts");
  expect(run("run", "p.jcm").stdout).toContain("pay is not written yet, in Till.ts");

  const { "b.asl": b, "src/java/my/delete.java": java } = PROJECT;
  const unwritten = ported({ "b.asl": b, "my/delete.java": java })["my.delete"];
  writeFileSync(join(cwd, "function.ts"), unwritten.text);
  const modules = readdirSync(cwd, { recursive: true }).filter((name) => name.endsWith(".ts"));
  const program = ts.createProgram(
    modules.map((name) => join(cwd, name)),
    {
      ...{ strict: true, noImplicitOverride: true, noEmit: true, skipLibCheck: true, types: [] },
      ...{ target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.Preserve },
      paths: { conatus: [join(ROOT, "dist/index.d.ts")] },
    },
  );
  const complaints = ts.getPreEmitDiagnostics(program);
  expect(
    complaints.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " ")),
  ).toEqual([]);
});

test("a folder stands for its one project, and a link that leads nowhere is left alone", () => {
  const cwd = folderWith({
    "p.mas2j": "MAS p { environment: E agents: a; }",
    "a.asl": "",
    "E.java": "",
  });
  symlinkSync("nowhere", join(cwd, "E.ts"));
  expect(conatus(["port", "."], { cwd }).lines).toEqual([
    "Skipped the environment E: E.ts is there already.",
    "0 files written.",
  ]);
  writeFileSync(join(cwd, "q.jcm"), "");
  expect(conatus(["port", "."], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("several projects"),
  });
});
