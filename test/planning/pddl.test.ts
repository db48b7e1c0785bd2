import { describe, expect, test } from "vitest";
import { asPddl, TASKS } from "../../bench/planning/tasks.js";
import { plan } from "../../src/entries/pddl.js";
import { check, createSociety, memoryFiles } from "../../src/index.js";
import { said } from "../support/agents.js";
import { conatus, folderWith } from "../support/command.js";
import { expectToResume } from "../support/snapshots.js";
import { read } from "../support/world.js";

const [DOMAIN, PROBLEM] = ["domain", "post"].map((name) => read(`examples/planning/${name}.pddl`));
const FILES = { "d.pddl": DOMAIN, "p.pddl": PROBLEM };
const INCLUDES = '{ include("d.pddl") } { include("p.pddl") }';

describe("mistakes", () => {
  test.each([
    [":adl", ":adl :durative-actions", "the requirement :durative-actions is not supported"],
    ["(:action walk", "(:durative-action walk", ":durative-action is not supported"],
    ["(not (busy))", "(> (total-cost) 3)", "the numeric condition > is not supported"],
    ["(increase (total-cost) 1)", "(decrease (total-cost) 1)", "the numeric effect decrease"],
    ["(not (busy))", "(preference p (busy))", "a preference is not supported"],
    [
      "(holding ?item) (not",
      "(oneof (holding ?item)) (not",
      "the uncertain effect oneof is not supported",
    ],
    ["(at ?from) (door", "(att ?from) (door", "the predicate att is not declared"],
    ["(at ?from) (door", "(at ?form) (door", "the variable ?form is not declared"],
    ["(at ?from) (door", "(at ?from ?to) (door", "at takes 1 argument, and is given 2"],
    ["?parcel - parcel ?room", "?parcel - parsel ?room", "the type parsel is not declared"],
    ["(holding ?item) (not", "(busy) (not", "busy is derived, so no effect can change it"],
    [
      "(holding ?parcel)))\n\n  (:action walk",
      "(not (busy))))\n\n  (:action walk",
      "busy depends on its own negation",
    ],
    ["(:domain courier)", "(:domain other)", "this problem is for the domain other"],
    ["(lies letter vault)", "(lies leter vault)", "the object leter is not declared"],
    ["hall office) 9", "hall office) -9", "a cost is a number from 0 up"],
    ["(locked vault)", "(at 5 (locked vault))", "a timed initial literal is not supported"],
    ["(at hall)", "(= (distance hall yard) 7)", "this has been given another value already"],
    ["minimize", "maximize", "a metric other than minimize (total-cost) is not supported"],
  ])("%s as %s is refused, with its place", async (right, wrong, message) => {
    const error = await plan(DOMAIN.replace(right, wrong), PROBLEM.replace(right, wrong)).catch(
      (thrown) => thrown,
    );
    expect(error.message).toContain(message);
    expect(error.message).toMatch(/(domain|problem)\.pddl:\d+:\d+/);
  });

  test("check finds a problem's domain beside it, or says that it has not", () => {
    const wrong = PROBLEM.replace("(at hall)", "(at hal)");
    const findings = (files) =>
      check(["p.pddl"], memoryFiles(files)).map(
        ({ severity, message }) => `${severity}: ${message}`,
      );
    expect(findings({ "domain.pddl": DOMAIN, "p.pddl": wrong })).toEqual([
      "error: the object hal is not declared",
    ]);
    expect(findings({ "p.pddl": wrong })).toEqual([
      "warning: the domain courier is not to be found",
    ]);
    expect(check(["a.asl"], memoryFiles({ ...FILES, "a.asl": INCLUDES }))).toEqual([]);
  });
});

test("case, line ends and a byte order mark make no difference", async () => {
  const saved = [DOMAIN, PROBLEM].map(
    (text) => `\uFEFF${text.toUpperCase().replaceAll("\n", "\r\n")}`,
  );
  expect(await plan(...saved)).toEqual(await plan(DOMAIN, PROBLEM));
});

test("without a metric, the shortest plan is the best", async () => {
  expect(await plan(DOMAIN, PROBLEM.replace("(:metric minimize (total-cost))", ""))).toMatchObject({
    cost: 6,
    isOptimal: true,
  });
});

test("a long search reports its progress, and ends when its signal fires", async () => {
  const controller = new AbortController();
  const onProgress = ({ states }) => states > 0 && controller.abort(new Error("enough"));
  const options = { optimal: true, signal: controller.signal, onProgress };
  await expect(plan(...asPddl(TASKS.blocks(30)), options)).rejects.toThrow("enough");
});

test("the command tells a lack of plans from a lack of budget, and prints nothing else on stdout", () => {
  const [domain, problem] = asPddl(TASKS.blocks(20));
  const cwd = folderWith({
    ...FILES,
    "keyless.pddl": PROBLEM.replace("(lies brass hall)", ""),
    domain,
    problem,
  });
  expect(conatus(["plan", "d.pddl", "keyless.pddl"], { cwd })).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^There is no plan: \(lies letter vault\) cannot be reached/),
  });
  expect(conatus(["run", "d.pddl", "keyless.pddl"], { cwd }).status).toBe(1);
  expect(conatus(["plan", "domain", "problem", "--budget", "10"], { cwd })).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^Out of budget/),
  });
});

describe("in an agent", () => {
  test("a problem is its beliefs and its goal", async () => {
    const program = `${INCLUDES} +lies(letter, vault) <- .setof(I, item(I), Items); .print(Items).`;
    expect(await said({ "a.asl": program, ...FILES })).toEqual(["[brass,letter]"]);
  });

  test("its own plan for an action is what really happens", async () => {
    const own = `+!walk(hall, yard) <- .print(flooded); -door(hall, yard); .fail.
      +!walk(_, To) <- .print(To); .apply_effects.`;
    expect(await said({ "a.asl": INCLUDES + own, ...FILES })).toEqual([
      "flooded",
      "office",
      "vault",
    ]);
  });

  test("a problem may have the name of an action", async () => {
    const files = {
      "d.pddl": "(define (domain d) (:predicates (x)) (:action finish :effect (x)))",
      "p.pddl": "(define (problem finish) (:domain d) (:goal (x)))",
    };
    expect(await said({ "a.asl": `${INCLUDES} +x <- .print(done).`, ...files })).toEqual(["done"]);
  });

  test("the files may be in a namespace", async () => {
    const program = `${INCLUDES.replaceAll('")', '", job)')} +job::at(vault) : not at(_) <- .print(there).`;
    expect(await said({ "a.asl": program, ...FILES })).toEqual(["there"]);
  });

  test("the operators can be saved as text, and serve as before", async () => {
    const files = { "a.asl": `{ include("d.pddl") } !g. +!g <- .save_agent("b.asl").`, ...FILES };
    await said(files);
    const society = createSociety({ files: { ...files, "domain.pddl": DOMAIN } });
    const agent = society.agent("c", `{ include("b.asl") } { include("p.pddl") }`);
    expect((await agent.plan("lies(letter, vault)")).cost).toBe(10);
  });

  test("it goes on from a snapshot at any step", () =>
    expectToResume((society) => society.agent("a", INCLUDES), { files: FILES }));
});
