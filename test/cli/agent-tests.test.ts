import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { conatus, folderWith } from "../support/command.js";

const LIBRARY = '{ include("$jasonJar/test/jason/inc/tester_agent.asl") }\n';
const testing = (files, ...args) => conatus(["test", ...args], { cwd: folderWith(files) });
const verdicts = ({ stdout }) => stdout.match(/(?<=^ {2})(pass|FAIL) .*/gm);

test("a folder's tests are found and counted, and other files are left alone", () => {
  const files = {
    "t/a.asl": `${LIBRARY}@[test] +!one <- !assert_equals(2, 1 + 1).`,
    "t/in/b.asl": "@été[tags([x]), test] +!two.",
    "t/broken.asl": "b(.",
  };
  expect(testing(files, "t")).toMatchObject({
    status: 0,
    stdout: "t/a.asl\n  pass one\nt/in/b.asl\n  pass two\n2 passed, 0 failed, 1 assertion\n",
  });
});

test("each assertion passes what it should, and fails what it should not", () => {
  const pairs = [
    ["assert_equals([a, b], [b, a])", "assert_equals(a, b)"],
    ["assert_equals(1, 1.05, 0.1)", "assert_equals(1, 2, 0.1)"],
    ["assert_not_equals(a, b)", "assert_not_equals(a, a)"],
    ["assert_true(b)", "assert_true(c)"],
    ["assert_false(c)", "assert_false(b)"],
    ["assert_contains([a], a)", "assert_contains([a], b)"],
    ["assert_not_contains([a], b)", "assert_not_contains([a], a)"],
    ["assert_greater_than(2, 1)", "assert_greater_than(1, 1)"],
    ["assert_greater_than_equals(1, 1)", "assert_greater_than_equals(0, 1)"],
    ["assert_between(2, 1, 3)", "assert_between(4, 1, 3)"],
    ["force_pass", 'force_failure("no")'],
  ];
  const plans = pairs.flat().map((goal, i) => `@[test] +!t${i} <- !${goal}.`);
  const run = testing({ "a.asl": `${LIBRARY}b. ${plans.join("\n")}` }, "a.asl");
  expect(verdicts(run)).toEqual(plans.map((_, i) => `${i % 2 ? "FAIL" : "pass"} t${i}`));
});

test("a failure shows its place and the agent's output, and exits with 1", () => {
  const program = `${LIBRARY}@[test] +!t <- .print(clue); !assert_equals(1, 2); !assert_true(b).`;
  const { status, stdout } = testing({ "a.asl": program }, "a.asl");
  expect(status).toBe(1);
  expect(stdout).toMatch(/a.asl:2:30: error: expected 1, but got 2\n[^]*expected b to hold/);
  expect(stdout).toMatch(/\[a\] clue\n0 passed, 1 failed, 2 assertions\n$/);
});

test.each([
  ["?b", "b is not believed"],
  [".wait(b)", "it waits for something that cannot happen"],
  [".wait(700000)", "it did not finish in time"],
  [".drop_intention; +b", "it was dropped before its end"],
  [".stopMAS; +b", "the agents were stopped before its end"],
  ["b(", "this ( is never closed"],
])("a test that does %s fails", (steps, message) => {
  const { status, stdout } = testing({ "a.asl": `@[test] +!t <- ${steps}.` }, "a.asl");
  expect(stdout).toContain(message);
  expect(status).toBe(1);
});

test("two tests with the same goal each run their own plan", () => {
  const run = testing({ "a.asl": "@[test] +!t. @[test] +!t <- .fail." }, "a.asl");
  expect(verdicts(run)).toEqual(["pass t", "FAIL t"]);
});

test("a mock agent can be taught, and waited for", () => {
  const program = `${LIBRARY}@[test] +!t
    <- !create_mock_agent(m); .send(m, tellHow, {+!g <- +done}); .send(m, achieve, g);
       !wait_idle(m); .send(m, askOne, done, A); !assert_not_equals(false, A).`;
  expect(verdicts(testing({ "a.asl": program }, "a.asl"))).toEqual(["pass t"]);
});

test("it exits with 1 when no test ran", () => {
  expect(testing({ "a.asl": "+!t." }, ".")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no test ran"),
  });
});

test("--path names a folder of includes", () => {
  const files = { "t/a.asl": '{ include("b.asl") } @[test] +!t <- ?b.', "lib/b.asl": "b." };
  expect(testing(files, "t").status).toBe(1);
  expect(testing(files, "t", "--path", "lib").status).toBe(0);
});

test.each(["missing", "p.mas2j", "a.asl --path missing", "a.asl --junit a.asl/r.xml"])(
  "conatus test %s is bad usage",
  (args) => {
    const files = { "a.asl": "@[test] +!t.", "p.mas2j": "MAS p { }" };
    expect(testing(files, ...args.split(" ")).status).toBe(2);
  },
);

test("--junit writes a report in which any text stays text", () => {
  const hostile = '"</failure><x y=\\"1\\">&amp;]]>\u0001"';
  const cwd = folderWith({
    "a&b.asl": `${LIBRARY}@[test] +!ok. @[test] +!t("<x>") <- .print(${hostile}); !force_failure(${hostile}).`,
  });
  conatus(["test", ".", "--junit", "out/report.xml"], { cwd });
  const xml = readFileSync(join(cwd, "out/report.xml"), "utf8");
  expect(xml).toContain('<testsuites tests="2" failures="1">');
  expect(xml.match(/(?<=<)\/?[\w-]+/g).join(" ")).toBe(
    "testsuites testsuite testcase /testcase testcase failure /failure /testcase " +
      "system-out /system-out /testsuite /testsuites",
  );
  expect(xml).not.toMatch(/&(?!#\d+;)|\]\]>|[^\P{Cc}\n]/u);
  const message = /<failure message="([^"]*)"/.exec(xml)[1];
  expect(message.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))).toBe(
    '</failure><x y="1">&amp;]]>\uFFFD',
  );
});

test("a folder's tests are found in any case of extension, but not in hidden folders", () => {
  const cwd = folderWith({
    "t/U.ASL": "@[test] +!passes.",
    "t/.old/a.asl": "@[test] +!fails <- .fail.",
  });
  expect(conatus(["test", "t"], { cwd }).stdout).toMatch(/1 passed, 0 failed/);
});
