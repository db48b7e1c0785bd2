import { describe, expect, test } from "vitest";
import { open, read } from "../support/world.js";

const linesOf = (path) => read(`test/cases/worlds/${path}`).split("\n").filter(Boolean);
const byValue = (line) => line.replace(/(?<=[ (])-?\d+\.\d+(?=[ )]|$)/g, (n) => String(Number(n)));

function afterItsSteps(name, seed = 1) {
  const expected = linesOf(`${name}.expected`).map(byValue);
  const world = open(read(`test/cases/worlds/${name}.lisp`), { seed });
  return { world, expected, steps: world.steps(expected.length - 1) };
}

describe.each(["hanoi3", "hanoi4", "orchard", "tower"])("%s", (name) => {
  test.each([1, 2, 3])(
    "takes the original's steps, with its total and history, on seed %i",
    (seed) => {
      const { world, expected, steps } = afterItsSteps(name, seed);
      expect([...steps, `total-value ${world.value("*total-value*")}`]).toEqual(expected);
      const history = world.enter("(dolist (entry (reverse *AG-history*)) (pprint entry))");
      expect(history.slice(0, -1)).toEqual(linesOf(`${name}.history`).map(byValue));
    },
  );
});

const questions = read("test/cases/worlds/tower.answers")
  .trim()
  .split(/\n(?=\()/);

test.each(questions.map((each) => each.split(/\n\s*/)))(
  "in tower, %s",
  (question, ...sentences) => {
    const said = afterItsSteps("tower").world.enter(`(listen!) (${question}) (go!)`).slice(2);
    expect(said.slice(0, -1).sort()).toEqual(sentences);
    expect(said.at(-1)).toMatch(/^For question \(/);
  },
);

describe("the manual's world", () => {
  const guru = read("examples/worlds/guru.lisp");

  test("without events, gives the manual's run on every seed", () => {
    for (let seed = 1; seed <= 20; seed++) {
      const world = open(guru, { seed, events: false });
      const names = world.steps(10).map((step) => /[^( ]+/.exec(step)[0]);
      expect(names.join(" ")).toBe("EAT WALK ASK+WHETHER WALK SLEEP WALK DRINK WALK WALK WALK");
      expect(world.value("*total-value*")).toBe("60.5");
    }
  });

  test("with events, fire halts walks, which are taken up again from the middle of the road", () => {
    const steps = [1, 2, 3, 4, 5].flatMap((seed) => open(guru, { seed }).steps(200));
    expect(steps.some((step) => step.startsWith("(WALK THE_PT_"))).toBe(true);
  });

  test("a run is a function of its seed", () => {
    const run = (seed) => open(guru, { seed }).enter("(dotimes (i 50) (go!)) *real-history*");
    expect(run(7)).toEqual(run(7));
    expect(run(7)).not.toEqual(run(8));
  });
});
