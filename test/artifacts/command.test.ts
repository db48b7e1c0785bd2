import { expect, test } from "vitest";
import { conatus, folderWith } from "../support/command.js";

const FILES = {
  "src/env/lab/Echo.ts": `import { Artifact } from "conatus";
    export default class Echo extends Artifact {
      count = 0;
      async echo(term) {
        await new Promise((resolve) => setTimeout(resolve, 5));
        this.properties.set("last", term, ++this.count);
        return term;
      }
    }`,
  "src/agt/a.asl": `{ include("$jacamoJar/templates/common-cartago.asl") }
    +!go <- makeArtifact(e, "lab.Echo", [], E); focus(E); echo(f("s", a), X); ?last(Y, N); .print([X, Y, N]).`,
  "src/test/agt/test_a.asl": `{ include("tester_agent.asl") } { include("a.asl") }
    @[test] +!echoes <- !go; !assert_true(last(_, 1)).`,
  "p.jcm": "mas p { agent a { goals: go } }",
};

test("a run with an async operation replays to the same output", () => {
  const cwd = folderWith(FILES);
  const { stdout } = conatus(["run", "p.jcm", "--record", "run.jsonl"], { cwd });
  expect(stdout).toBe('[a] [f("s",a),f("s",a),1]\n');
  expect(conatus(["replay", "run.jsonl"], { cwd })).toMatchObject({ stdout, status: 0 });
});

test("a project's tests have its artifacts and its source folders", () => {
  const folder = folderWith({
    ...FILES,
    "src/test/agt/more.asl": '{ include("help.asl") }',
    "src/test/inc/help.asl": "",
  });
  expect(conatus(["test", `${folder}/p.jcm`]).stdout).toMatch(/1 passed, 0 failed/);
  expect(conatus(["check", folder]).stdout).not.toContain("there is no file");
});
