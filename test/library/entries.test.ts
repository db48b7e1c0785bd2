import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import * as agentspeak from "../../src/entries/agentspeak.js";
import * as core from "../../src/entries/core.js";
import * as english from "../../src/entries/english.js";
import { planning, projects, snapshots } from "../../src/entries/features.js";
import * as lisp from "../../src/entries/lisp.js";
import * as snepslog from "../../src/entries/snepslog.js";
import { ROOT } from "../support/command.js";
import { read } from "../support/world.js";

const { and, not, or, plan, predicate, rule, step, variable } = core;
const [at, door, walk, way, tour, note] = ["at", "door", "walk", "way", "tour", "note"].map(
  (name) => predicate(name),
);
const [A, B] = [variable("A"), variable("B")];

const ROBOT = [
  at("hall"),
  door("hall", "study"),
  door("Room 101", "study"),
  { name: "double", args: [1] },
  predicate("~lit")("hall"),
  rule(way(A, B), or(door(A, B), door(B, A)), not(predicate("locked")(B))),
  step.goal(tour()),
  plan("goal", walk(A, B), {
    context: [and(at(A), way(A, B))],
    deletes: [at(A)],
    adds: [at(B)],
    body: [step.wait(10), step.replace(at(B))],
  }),
  plan("goal", tour(), {
    body: [
      step.achieve(at("Room 101")),
      step.test(at(A)),
      step.add(note([A, { place: A }], predicate("double")(4))),
      step.remove(door(variable("_"), variable("_"))),
      step.goal(predicate("impossible")()),
    ],
  }),
  plan("added", note(A, B), { body: [step.print(A, " ", B)] }),
  plan("failed", tour(), { body: [step.print("failed"), step.wait(1000)] }),
  plan("dropped", walk(A, B), { body: [step.print("dropped")] }),
];

function societyOf(entry, lines = []) {
  const console = { log: (line) => lines.push(line), warn: (line) => lines.push(line) };
  return entry
    .createSociety({ fast: true, console, features: [planning, snapshots] })
    .function("double", (value) => value * 2);
}

test("what the builders make does the same with no parser as with one", async () => {
  const [built, parsed] = await Promise.all(
    [core, agentspeak].map(async (entry) => {
      const lines = [];
      const society = societyOf(entry, lines);
      const robot = society.agent("robot", entry.compile(ROBOT));
      await society.run();
      await robot.do(step.add(note(1, 2)));
      const walking = robot.post(walk(A, B));
      society.advance(5);
      walking.cancel();
      await society.run();
      return [lines, robot.beliefs(), robot.query(way(A, "study")), society.now];
    }),
  );
  expect(built).toEqual(parsed);
  expect(built[0]).toHaveLength(4);
});

test.for([
  [core, ROBOT, {}, (agent) => agent.post(tour())],
  [agentspeak, "+!g <- .wait(10); .send(self, tell, done).", {}, (agent) => agent.post("g")],
  [lisp, read("examples/worlds/guru.lisp"), { language: "lisp" }, (agent) => agent.why("doing")],
  [snepslog, read("examples/knowledge/blocks.snepslog"), { language: "snepslog" }, () => {}],
  [english, "Rex is a dog.", { language: "english" }, (agent) => agent.say("Is Rex a dog?")],
])("entry point %# saves and restores its own agents", async ([entry, program, options, start]) => {
  const [first, second] = [societyOf(entry), societyOf(entry)];
  await start(first.agent("ag", program, options));
  first.advance(5);
  second.restore(JSON.parse(JSON.stringify(first.snapshot())));
  for (const society of [first, second]) society.advance(50);
  expect(second.find("ag").beliefs()).toEqual(first.find("ag").beliefs());
  expect(second.find("ag").beliefs()).not.toEqual([]);
});

test("what an entry point leaves out is refused, with the place to find it", async () => {
  const agent = agentspeak.createSociety().agent("a");
  expect(() => agent.why("doing")).toThrow('"conatus/english"');
  await expect(agent.say("Hello.")).rejects.toThrow('"conatus/english"');
  expect(() => agent.load("+!g <- .why(doing).")).toThrow('"conatus/english"');
  expect(() => agent.load("P(a).", { language: "snepslog" })).toThrow('"conatus/snepslog"');
  expect(() => core.compile("p.")).toThrow("has no parser");
  expect(() => core.compile([at("hall"), "p"])).toThrow("has no parser");
  expect(() => core.createSociety().agent("a", []).tell("p")).toThrow("has no parser");
});

test("a feature that was not given is refused, with the way to add it", async () => {
  const society = agentspeak.createSociety({ console: null });
  expect(() => society.snapshot()).toThrow('Import snapshots from "conatus/features"');
  expect(() => society.restore({})).toThrow("Import snapshots");
  await expect(society.project("MAS m { agents: a; }")).rejects.toThrow("Import projects");
  expect(() => society.agent("a", "+!g <- .achieve(p).")).toThrow("Import planning");
  society.agent("b", "!p. { begin bc(p) } { end } @make[adds([p])] +!make <- +p.");
  await expect(society.run()).rejects.toThrow("Import planning");
  expect(() => core.createSociety({ features: ["planning"] })).toThrow(TypeError);
});

test("each feature works without the others", async () => {
  const planner = agentspeak.createSociety({ features: [planning] });
  const maker = planner.agent(
    "a",
    "{ begin derive } q :- p. { end } @make[adds([p])] +!make <- +p.",
  );
  await maker.do(".achieve(q)");
  expect(maker.query("q").truth).toBe("true");

  const [first, second] = [1, 2].map(() => agentspeak.createSociety({ features: [snapshots] }));
  first.agent(
    "a",
    "{ begin derive } q :- p. { end } !p. { begin bc(p) } +!p <- .wait(9); +p. { end }",
  );
  first.advance(5);
  second.restore(first.snapshot());
  second.advance(5);
  expect(second.find("a").query("q").truth).toBe("true");

  const society = agentspeak.createSociety({ features: [projects], files: { "a.asl": "p." } });
  await society.project("MAS m { agents: a; }");
  expect(society.find("a").query("p").truth).toBe("true");
});

function filesIn(name) {
  const entryPoints = [`${ROOT}/src/entries/${name}.ts`];
  const { metafile } = buildSync({ entryPoints, bundle: true, metafile: true, write: false });
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  return inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([file]) => file);
}

test.each([
  ["core", /lezer|syntax\/reader|words\.generated|languages\/(english|gridworld|lisp|snepslog)/],
  ["agentspeak", /words\.generated|why-|languages\/(english|gridworld|lisp|snepslog)/],
  ["snepslog", /languages\/(english|gridworld)/],
  ["lisp", /languages\/(english|snepslog)/],
  ["english", /languages\/(gridworld|snepslog\/interpreter)/],
])("a bundle of conatus/%s has none of the other languages, and no tools", (name, foreign) => {
  expect(filesIn(name).filter((each) => foreign.test(each) || each.includes("src/tools"))).toEqual(
    [],
  );
});

test.each(["core", "agentspeak"])(
  "a bundle of conatus/%s has no feature, and no reasoner",
  (name) => {
    const absent =
      /snapshots\/|records\.ts|search\/(planner|beam)|project-file|papaparse|\/(reasoner|acts)\.ts/;
    expect(filesIn(name).filter((each) => absent.test(each))).toEqual([]);
  },
);
