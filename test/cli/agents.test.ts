import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { doing } from "../support/agents.js";
import { conatus, folderWith } from "../support/command.js";

const runFiles = (files, ...options) =>
  conatus(["run", Object.keys(files)[0], ...options], { cwd: folderWith(files) });

describe("conatus run", () => {
  test("makes an agent of each file, and exits with the code that .stopMAS gives", () => {
    const cwd = folderWith({
      "ann.asl": doing(".send(bob, tell, hi)"),
      "bob.asl": "+hi[source(S)] <- .print(S); .stopMAS(0, 3).",
    });
    expect(conatus(["run", "ann.asl", "bob.asl"], { cwd })).toMatchObject({
      status: 3,
      stdout: "[bob] ann\n",
      stderr: "",
    });
  });

  test("reports every mistake on standard error, runs nothing, and exits with 1", () => {
    const { status, stdout, stderr } = runFiles({ "a.asl": `${doing(".print(a)")}b(.\nc("x).` });
    expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
    expect(stderr.match(/^a.asl:\d+:\d+: error/gm)).toEqual([
      "a.asl:2:2: error",
      "a.asl:3:3: error",
    ]);
  });

  test("stops an endless agent after --steps cycles", () => {
    const { lines } = runFiles({ "a.asl": "!g. +!g <- .print(x); !g." }, "--steps", "6");
    expect(lines).toEqual(["[a] x", "[a] x", "[a] x"]);
  });

  test("names ten stuck goals, counts the rest, and exits with 0", () => {
    const { status, stderr } = runFiles({
      "p.mas2j": "MAS p { agents: a #12; }",
      "a.asl": doing(".wait(b)"),
    });
    expect(status).toBe(0);
    expect(stderr.match(/^a.asl:1:18: warning: a\d+ is stuck: !main waits/gm)).toHaveLength(10);
    expect(stderr).toMatch(/warning: 2 more goals are stuck\n$/);
  });

  test("with --json prints events, each pointing at its cause", () => {
    const program = doing('.send(self, tell, b("\\n"))', "+b(_) <- .print(hi).");
    const events = runFiles({ "a.asl": program }, "--json").lines.map((line) => JSON.parse(line));
    const chain = [events.find(({ kind }) => kind === "log")];
    while (chain[0].cause) chain.unshift(events.find(({ id }) => id === chain[0].cause));
    expect(chain).toMatchObject([
      { kind: "goal", goal: "main[source(self)]", state: "pending" },
      { kind: "plan", trigger: "+!", at: "a.asl:1:8" },
      { kind: "message", agent: "a", receiver: "a", performative: "tell" },
      { kind: "plan", trigger: "+" },
      { kind: "log", level: "info", text: "hi" },
    ]);
  });

  test("loads TypeScript and JavaScript modules from beside the project", () => {
    const { stdout, stderr } = runFiles({
      "app/p.mas2j": "MAS p { environment: my.Env(20) agents: a; }",
      "app/a.asl": "+n(N) <- my.next(N, M); .print(M).",
      "app/my/Env.ts": `
        import type { World } from "conatus";
        export default class { init(world: World, n: number) { world.percepts().add("n", n); } act() {} }`,
      "app/my/next.js": "export default ({ args }) => [undefined, args[0] + 1];",
    });
    expect({ stdout, stderr }).toEqual({ stdout: "[a] 21\n", stderr: "" });
  });

  test("reports a module that cannot be loaded at the place that names it", () => {
    const run = runFiles({ "p.mas2j": "MAS p { environment: Env }", "Env.ts": "export default {" });
    expect(run.status).toBe(1);
    expect(run.stderr).toMatch(/^p.mas2j:1:22: error: Env.ts could not be loaded/);
  });

  test("lets .save_agent write only .asl files under the working directory", () => {
    const paths = ["copy.asl", "copy.js", "../copy.asl"];
    const folder = folderWith({
      "in/a.asl": `${paths.map((path) => `!save("${path}").`).join(" ")} +!save(P) <- .save_agent(P).`,
    });
    conatus(["run", "a.asl"], { cwd: join(folder, "in") });
    expect(paths.filter((path) => existsSync(join(folder, "in", path)))).toEqual(["copy.asl"]);
  });
});

describe("the examples", () => {
  test("each robot is as committed as its pattern says", () => {
    const { stdout, stderr } = conatus(["run", "examples/agents/beer/beer.mas2j", "--fast"]);
    const trials = stdout.split(/^.*trial: .*\n/m).slice(1);
    const who = (did) =>
      trials.map((trial) => trial.match(new RegExp(`\\w+(?=\\] ${did})`, "g"))?.join(" ") ?? "");
    expect(stderr).toBe("");
    expect(who("brought")).toEqual(["bdg bc smc rc omc", "bc rc", "dg bdg ebdg bc smc", ""]);
    expect(who("gave up")).toEqual(["dg ebdg", "dg bdg ebdg smc omc", "", ""]);
    expect(who("stopped")).toEqual(["", "", "rc omc", ""]);
    expect(who("the owner has")).toEqual(["", "", "", "mg mg mg"]);
  });

  test("the contract net awards each job to its cheapest bidder, with or without --fast", () => {
    const command = ["run", "examples/agents/contract-net/contract-net.mas2j"];
    const run = conatus([...command, "--fast"]);
    expect(run.lines).toEqual([
      "[manager] paint(fence) goes to ben for 35",
      "[ada] lost paint(fence)",
      "[manager] mend(roof) goes to ada for 90",
      "[manager] ben has finished paint(fence)",
      "[manager] ada has finished mend(roof)",
    ]);
    expect(conatus(command)).toEqual(run);
  });
});

test("a file in the working directory serves a project only if it has none of that name", () => {
  const cwd = folderWith({
    "project/p.mas2j": 'MAS p { agents: ann; bob; cy; aslSourcePath: "more"; }',
    "project/more/ann.asl": doing(".print(own)"),
    "project/src/agt/bob.asl": doing(".print(own)"),
    ...Object.fromEntries(
      ["ann", "bob", "cy"].map((name) => [`${name}.asl`, doing(".print(other)")]),
    ),
  });
  expect(conatus(["run", "project/p.mas2j"], { cwd }).lines).toEqual([
    "[ann] own",
    "[bob] own",
    "[cy] other",
  ]);
});
