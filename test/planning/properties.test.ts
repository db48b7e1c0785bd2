import fc from "fast-check";
import { expect, test } from "vitest";
import { plan } from "../../src/entries/pddl.js";
import { createSociety } from "../../src/index.js";
import { chance, COSTLY_SEARCH } from "../support/terms.js";
import { costOf, leastCost, randomTask, textsOf } from "./random-tasks.js";

const forAllTasks = (check, share = 1) =>
  fc.assert(
    fc.asyncProperty(fc.noShrink(chance), (below) => {
      // Most random tasks are solved already or have no plan, so several are drawn for one that takes some steps.
      for (let draws = below(10); ; draws--) {
        const task = randomTask(below);
        const least = leastCost(task);
        if (least > 0 || draws === 0) return check(task, least, textsOf(task));
      }
    }),
    { ...COSTLY_SEARCH, numRuns: Math.ceil(COSTLY_SEARCH.numRuns * share) },
  );

test("cheapest plans, and the lack of any, agree with blind search", () =>
  forAllTasks(async (task, least, texts) => {
    for (const optimal of [true, false]) {
      const result = await plan(...texts, { optimal });
      expect(result.status, texts.join("\n")).toBe(least === undefined ? "no_plan" : "found");
      if (least === undefined) continue;
      expect(costOf(task, result.steps), texts.join("\n")).toBe(result.cost);
      if (optimal || result.isOptimal) expect(result.cost, texts.join("\n")).toBe(least);
    }
  }));

/** These bear on no goal. They give a search that runs operators more states than it can go through. */
const DISTRACTIONS = `${Array.from({ length: 40 }, (_, at) => `lamp(${at}).`).join(" ")}
  @[adds(lit(L)), cost(0)] +!light(L) : lamp(L) & not lit(L).`;

test.each([
  ["by running its operators", ""],
  ["by grounding them", DISTRACTIONS],
])("an agent that is given the same task finds the same %s", (_, more) =>
  forAllTasks(async (task, least, [domain, problem]) => {
    const society = createSociety({
      console: null,
      fast: true,
      limits: { planningStates: 50_000 },
    });
    const agent = society.agent("a", domain, { language: "pddl" });
    agent.load(problem, { language: "pddl" });
    agent.load(more);
    const searches = [];
    society.on("planned", (event) => searches.push(event));
    society.on("no-plan", (event) => searches.push(event));
    await society.run();
    const title = domain + problem;
    const steps = searches[0]?.steps?.filter(({ name }) => name !== "light");
    if (least === undefined)
      return void expect(
        searches.map(({ kind }) => kind),
        title,
      ).toEqual(["no-plan"]);
    expect(searches.length, title).toBeLessThan(2);
    expect(searches[0]?.cost ?? 0, title).toBe(least);
    expect(
      costOf(
        task,
        (steps ?? []).map(({ name, args }) => `(${[name, ...args].join(" ")})`),
      ),
      title,
    ).toBe(least);
  }, 1 / 3),
);
