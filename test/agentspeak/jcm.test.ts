import { expect, test } from "vitest";
import { createSociety } from "../../src/index.js";
import { doing, mistakes, run } from "../support/agents.js";

const HELLO = doing(".print(hello)");

test("a .jcm project names, numbers and finds its agents", async () => {
  const { lines, warnings } = await run({
    "p.jcm": `\uFEFF/* A project */ mas p {\r
      agent ann\r
      agent bob : ann.as l { instances: 2 } // spaces in a file's name count for nothing
      agent cat : "pets/cat" {
        instances: tom, kit
                   felix
        ag-arch: jaca.CAgentArch
        colour: "black"
      }
      agent none : ann.asl { instances: 0 }
      agent dan: dan.asl agent eve: eve.asl
      asl-path: more, src/agt/inc
      class-path: ../lib
      platform: jade("-gui"), cartago()
      node far running @ localhost
      uses package: env "org.example:env:1.0"
    }`,
    "src/agt/ann.asl": HELLO,
    "src/agt/pets/cat.asl": HELLO,
    "more/dan.asl": HELLO,
    "src/agt/inc/eve.asl": HELLO,
  });
  const names = ["ann", "bob1", "bob2", "tom", "kit", "felix", "dan", "eve"];
  expect(lines).toEqual(names.map((name) => `[${name}] hello`));
  expect(warnings).toEqual([]);
});

test("beliefs and goals end at a comma or a line's end, but not within brackets", async () => {
  const { said } = await run({
    "p.jcm": `mas p { agent a {
      beliefs: n(1), n(-2.5)[by(x)]
               n([a,   // a comment
                  "}, b"]),
               ~n(3)
      goals:
        g(x) 
        g("y: z")
      beliefs: n(agent), workspace
    } }`,
    "a.asl": "+!g(X) : workspace & ~n(3) <- .setof(N, n(N), All); .print(X, All).",
  });
  expect(said).toEqual(['x[-2.5,1,[a,"}, b"],agent]', 'y: z[-2.5,1,[a,"}, b"],agent]']);
});

test("an agent's parameters are the options of a .mas2j project", async () => {
  const { said, output } = await run({
    "p.jcm": "mas p { agent a { intBels: newFocus \n debug: verbose(0) } }",
    "a.asl": doing("+b; .print(next)", "+b <- .wait(10); .print(plan)."),
  });
  expect([said, output]).toEqual([[], "nextplan"]);
});

test("a project takes in each that it uses once, before its own agents", async () => {
  const { lines } = await run({
    "p.jcm": "mas p uses parts/q, r.jcm { agent a }",
    "parts/q.jcm": "mas q uses r { agent b }",
    "r.jcm": "mas r uses p { agent c : a.asl }",
    "a.asl": HELLO,
    "parts/src/agt/b.asl": HELLO,
  });
  expect(lines).toEqual(["[c] hello", "[b] hello", "[a] hello"]);
});

test("the stock includes load in their old and new spellings, in the library too", async () => {
  const includes = `$jacamo/templates/common-cartago.asl $jacamoJar/templates/common-cartago.asl
    $jacamo/templates/common-moise.asl $jacamoJar/templates/org-obedient.asl common-moise.asl
    $moise/asl/org-obedient.asl $moiseJar/asl/org-rules.asl`.split(/\s+/);
  const program = HELLO + includes.map((path) => `{ include("${path}") }`).join("\n");
  const lines = [];
  const console = { log: (line) => lines.push(line), warn: (line) => lines.push(line) };
  const society = createSociety({ files: { "a.asl": program }, console });
  await society.project("mas p { agent a }");
  await society.run();
  expect(lines).toEqual(["[a] hello"]);
});

test("a platform in Java gets a warning", async () => {
  const files = { "p.jcm": 'mas p { agent a \n platform: my.Rest("--port 1") }', "a.asl": HELLO };
  expect(await run(files)).toMatchObject({
    said: ["hello"],
    warnings: ["the platform my.Rest is Java, so the project runs without it"],
  });
});

test.each([
  ["organisation o : o.xml { group g : t { players: a r } }", /organisation o needs Moise/, "o"],
  ["agent a { roles: boss in o.g }", /role boss in o.g needs Moise/, "boss in o.g"],
  ["institution law : law.sai { workspaces: w }", /institution law needs SAI/, "law"],
  ["agnet a", /a section is expected/, "agnet"],
  ["agent a { beliefs n(1) }", /: is expected/, "n"],
  ["agent a { beliefs: n(1 }", /\( is never closed/, "("],
  ["agent a { goals: 3 }", /not literals/, "3"],
  ["agent a { instances: -1 }", /a number of agents/, "-1"],
  ["agent a { instances: ${count} }", /placeholder/, "$"],
  ["agent a { join: v w }", /a comma or a new line/, "w"],
  ["agent a { ag-bb-class: my.Base }", /my.Base is Java/, "my.Base"],
  ["agent b", /there is no file b.asl/, "b"],
  ["workspace w { artefact c : C }", /a part of a workspace/, "artefact"],
])("%s is refused at its place", async (body, message, text) => {
  const [mistake] = await mistakes({ "p.jcm": `mas p { ${body} }`, "a.asl": HELLO });
  expect(mistake).toMatchObject({ message: expect.stringMatching(message), text });
});
