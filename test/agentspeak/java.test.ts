import { describe, expect, test } from "vitest";
import { createSociety, Source } from "../../src/index.js";
import { fingerprintOf, TEMPLATES } from "../../src/languages/agentspeak/java/generated.js";
import { outlineOf } from "../../src/languages/agentspeak/java/outline.js";
import { doing, mistakes, project, run, said } from "../support/agents.js";

const HANDLER = "-!main[error(E)] <- .print(E).";

/** Jason's text is not ours to keep, so classes of our own are entered as templates beside its. */
function template(kind, body) {
  const fill = (name, { pack = "", logger = "demo." } = {}) => `${pack && `package ${pack};`}
    import jason.environment.*;
    public class ${name} extends Environment {
      Logger log = Logger.getLogger("${logger}" + ${name}.class.getName());
      ${body}
    }`;
  TEMPLATES.set(fingerprintOf(outlineOf(new Source("T.java", fill("T")))), kind);
  return fill;
}

const plain = template("environment", 'int answer() { return size("a // b") + 1; }');
const withArgument = template("environment with argument", "int second;");

const WATCHER = doing(
  'go("a b", [c])[d]; .print(done)',
  "+percept(X)[source(percept)] <- .wait(1); .print(X).",
);
const within = (files, environment = "my.Env") =>
  project({ a: WATCHER }, { settings: `environment: ${environment}`, files });

describe("a generated environment", () => {
  const java = plain("Env", { pack: "my" });
  const LINES = ['[Env] executing: go("a b",[c])[d], but not implemented!', "[a] done", "[a] demo"];

  test("gives its percept, and logs each action, which succeeds", async () => {
    expect(await run(within({ "my/Env.java": java }))).toMatchObject({
      lines: LINES,
      warnings: [],
    });
  });

  test.each([
    ["another project's name", plain("Env", { pack: "my", logger: "other.mas2j." })],
    ["CRLF, tabs and a BOM", `\uFEFF${java.replaceAll("\n", "\r\n").replaceAll("  ", "\t")}`],
    ["comments", java.replace("return", '/* it\'s "odd" */ return // }\n')],
    ["more imports", java.replace("import", "import java.util.List; import")],
    ["a superclass in full", java.replace("Environment", "jason.environment . Environment")],
  ])("is the same with %s", async (_, text) => {
    expect((await run(within({ "my/Env.java": text }))).lines).toEqual(LINES);
  });

  test.each([
    ["a number", java.replace("+ 1", "+ 2")],
    ["a string", java.replace("a // b", "a // c")],
    ["a method more", java.replace("int answer", "void stop() {} int answer")],
    ["a line made a comment", java.replace("int answer", "// int answer")],
    ["code after an escaped line end", java.replace("int answer", "// \\u000a int b;\nint answer")],
    ["another superclass", java.replace("extends ", "extends TimeStepped")],
    ["a superclass from elsewhere", java.replace("import", "import my.base.Environment; import")],
  ])("is refused once it is edited: %s", async (_, text) => {
    expect(await mistakes(within({ "my/Env.java": text }))).toMatchObject([
      { text: "my.Env", fix: expect.stringContaining("conatus port p.mas2j") },
    ]);
  });

  test("is refused if an edited copy is in another source folder", async () => {
    const files = { "my/Env.java": java, "src/env/Env.java": java.replace("+ 1", "+ 2") };
    expect(await mistakes(within(files))).toHaveLength(1);
  });

  test("is refused if its package has a superclass of its own", async () => {
    const files = { "my/Env.java": java, "my/Environment.java": "package my;" };
    expect(await mistakes(within(files))).toHaveLength(1);
  });

  test.each([
    ["src/main/java/my/Env", {}],
    ["src/agt/my/Env", {}],
    ["src/env/Env", {}],
    ["code/my/Env", { "build.gradle": "sourceSets { main { java {\n srcDir 'code'\n} } }" }],
    ["code/my/Env", { ".classpath": '<classpathentry kind="src" path="code"/>' }],
  ])("is found as %s.java, and gives way to a module beside it", async (place, others) => {
    const files = { ...others, [`${place}.java`]: java };
    expect((await run(within(files))).lines).toEqual(LINES);
    expect(await said(within({ ...files, [place]: { act() {} } }))).toEqual(["done"]);
  });

  test("of the same name in another package is not the one that is meant", async () => {
    expect(await mistakes(within({ "Env.java": plain("Env", { pack: "your" }) }))).toMatchObject([
      { message: "there is no environment my.Env" },
    ]);
  });

  test("of the newer kind makes its first argument the percept, and needs one", async () => {
    const files = { "Env.java": withArgument("Env") };
    expect((await run(within(files, "Env(f(10), 2)"))).said.at(-1)).toBe("f(10)");
    expect((await run(within(files, 'Env("a b")'))).warnings).toEqual([
      expect.stringContaining("percept(a b) is not"),
    ]);
    expect(await mistakes(within(files, "Env"))).toMatchObject([
      { message: expect.stringContaining("needs an argument") },
    ]);
  });
});

test("a generated action logs its name, and fails", async () => {
  const java = (name) => `class ${name} { { log("executing internal action 'my.${name}'"); } }`;
  TEMPLATES.set(fingerprintOf(outlineOf(new Source("T.java", java("other")))), "action");
  const calling = (steps) => ({ "a.asl": doing(steps, HANDLER), "my/act.java": java("act") });
  const line = "executing internal action 'my.act'";
  expect(await said(calling("my.act(1)"))).toEqual([line, "ia_failed"]);
  expect(await said(calling("if (not my.act) { .print(no) }"))).toEqual([line, "action_failed"]);
});

describe.each([".nothing_like_it(1)", "my.nothing(1)"])("the unknown action %s", (call) => {
  const [LOADED, CALLED] = [/^there is no (internal )?action/, /has been called, and fails/].map(
    (each) => expect.stringMatching(each),
  );

  test("is only a warning in a plan that is never used", async () => {
    expect(await run(doing(".print(ok)", `+!unused : ${call} <- ${call}.`))).toMatchObject({
      said: ["ok"],
      warnings: [LOADED, LOADED],
    });
  });

  test.each([
    [call, ""],
    [`if (not ${call}) { .print(no) }`, ""],
    ["!g", `+!g : ${call}. +!g <- .print(no).`],
    ["?not r", `r :- ${call}.`],
  ])("fails aloud in %s, and is never false", async (steps, clauses) => {
    expect(await run(doing(steps, `${clauses} ${HANDLER}`))).toMatchObject({
      said: ["action_failed"],
      warnings: [LOADED, CALLED],
    });
  });

  test("is heard in the context of a plan for a belief, where nothing is left to fail", async () => {
    expect(await run(`b. +b : not ${call} <- .print(no).`)).toMatchObject({
      said: [],
      warnings: [LOADED, CALLED],
    });
  });
});

test("a misspelt action's warning has the fix", () => {
  const lines = [];
  createSociety({ console: { log() {}, warn: (line) => lines.push(line) } }).agent(
    "a",
    "+!g <- .sned(a, tell, b).",
  );
  expect(lines).toEqual(["a.asl:1:8: there is no internal action .sned. Did you mean .send?"]);
});

test("a restored run does not warn again of an action that it has not reached", () => {
  const lines = [];
  const open = () => createSociety({ console: { log() {}, warn: (line) => lines.push(line) } });
  const first = open();
  first.agent("a", "+!g <- .nothing_like_it.");
  open().restore(first.snapshot());
  expect(lines).toHaveLength(1);
});

test("an action that the host registers after the program has loaded is found", async () => {
  const society = createSociety({ console: null });
  const agent = society.agent("a", "+!g : my.twice(1, X) <- my.twice(X, Y); +got(Y).");
  society.action("my.twice", ({ args: [n] }) => [undefined, 2 * n]);
  await agent.do("!g");
  expect(agent.query("got(4)").truth).toBe("true");
});

test("Jason's own actions may be called by their classes' names", async () => {
  expect(await said(doing("jason.stdlib.length([a], N); jason.stdlib.print(N)"))).toEqual(["1"]);
});

test("a project may add an action to Jason's library", async () => {
  const files = { "a.asl": doing(".one(N); .print(N)"), "src/java/jason/stdlib/one": () => [1] };
  expect(await said(files)).toEqual(["1"]);
});

describe("an action that exists only in Java", () => {
  const calling = (steps) => ({
    "a.asl": doing(steps, `+!g <- my.act. +!h : my.act(1). ${HANDLER}`),
    "my/act.java": "package my; class act {}",
  });

  test("is one warning until it is reached", async () => {
    expect(await run(calling(".print(ok)"))).toMatchObject({
      said: ["ok"],
      warnings: ["the action my.act exists only in Java, as my/act.java"],
    });
  });

  test("ends the run there, whatever failure plans there are", async () => {
    expect(await mistakes(calling("!g"))).toMatchObject([
      { text: "my.act", fix: expect.stringContaining("conatus port a.asl") },
    ]);
  });
});

test("all of a project's classes that stop it are reported together", async () => {
  const files = Object.fromEntries(["Env", "Ag", "Arch", "my/f"].map((f) => [`${f}.java`, ""]));
  const agents = { "a agentClass Ag agentArchClass Arch": '{ register_function("my.f") }' };
  const found = await mistakes(project(agents, { settings: "environment: Env", files }));
  expect(found.map(({ message }) => /(\S+) exists only in Java/.exec(message)[1])).toEqual([
    "Env",
    "my.f",
    "Ag",
    "Arch",
  ]);
});
