import { describe, expect, test } from "vitest";
import { nearest } from "../../src/kernel/diagnostic.js";
import { doing, project, run } from "../support/agents.js";

test("two letters in the wrong order count as one slip", () => {
  expect(nearest("sned", ["send"])).toBe("send");
  expect(nearest("sxyd", ["send"])).toBeUndefined();
});

describe("an unknown function", () => {
  test.each([
    ["X = math.sqr(4)", "math.sqr of 1 argument"],
    [".print(math.sqr(4))", "math.sqr of 1 argument"],
    ["X = [-math.tau]", "math.tau of 0 arguments"],
    ["X = 1 + math.sqrt(4, 2)", "math.sqrt of 2 arguments"],
  ])("in %s gets a warning", async (step, what) => {
    expect((await run(doing(step))).warnings).toEqual([
      `there is no function ${what}, so this has no value`,
    ]);
  });

  test("is not suspected in the user's own action", async () => {
    const files = {
      "a.asl": doing("math.check(1); if (true & math.check(2)) { .print(done) }"),
      "math/check": () => true,
    };
    expect(await run(files)).toMatchObject({ said: ["done"], warnings: [] });
  });
});

test("an agent's option gets a warning only if it is nearly a known one", async () => {
  const { warnings } = await run(project({ "a [verbos=2, colour=red, qcache=no]": "b." }));
  expect(warnings).toEqual(["the option verbos does nothing"]);
});
