import { join } from "node:path";
import { expect, test } from "vitest";
import { deedOf } from "../../src/explain/why-act.js";
import { Wording } from "../../src/explain/wording/wording.js";
import { Run } from "../../src/library/runs/run.js";
import { SILENCE } from "../../src/library/runs/settings.js";
import { bare } from "../../src/logic/annotations.js";
import { isInternal } from "../../src/logic/formula.js";
import { conditionsOf } from "../../src/logic/goal.js";
import { nodeFiles } from "../../src/node/files.js";
import { ROOT } from "../support/command.js";
import { read } from "../support/world.js";

const EXAMPLES = [
  ...JSON.parse(read("examples/index.json")),
  ...["orders/clerk.asl", "orders/clerk-2.asl", "village/villager.asl"].map((path) => ({
    id: path,
    paths: [path],
  })),
];
/** A term with arguments, a list, a name with an underscore, or the words that stand in for a reading. */
const RAW = /[([_+]|\bholds?$/;

/** Whatever each agent has believed or set out to do in a run, and the heads and conditions of its plans. */
async function wordedIn({ paths, options }) {
  const files = paths.map((path) => join(ROOT, "examples", path));
  const run = await Run.open(
    files,
    { ...options, files: nodeFiles, fast: true, allowsEnglish: true },
    SILENCE,
  );
  const { society } = run;
  const said = new Set<string>();
  const word = (agent, literal) =>
    isInternal(literal) || said.add(Wording.of(agent).clause(bare(literal)));
  society.trace.subscribe(
    (event) => {
      const [agent, deed] = [society.agents.get(event.agent), deedOf(event)];
      // A test goal is a belief that is sought, and no act.
      const isSought =
        deed &&
        agent?.executive.plans.plans.some(
          ({ kind, trigger }) => kind === "+?" && trigger.functor === deed.functor,
        );
      if (agent && deed && !isSought) said.add(Wording.of(agent).act(deed));
      // The first beliefs of a world's agent come before it is in its world. They are worded at the end.
      const isPlaced = agent?.situation || run.language.steps.kind !== "rounds";
      if (agent && isPlaced && event.kind === "belief-added") word(agent, event.literal);
    },
    ["belief-added", "goal", "action", "action-started"],
  );
  let steps = 0;
  await run.loadPaths(files, () => steps++ < 12);
  await run.finish({ steps: run.language.steps.kind === "rounds" ? 12 : 1500 });
  for (const agent of society.agents.values()) {
    for (const { literal } of agent.beliefs.all()) word(agent, literal);
    for (const { kind, trigger, context } of agent.executive.plans.plans) {
      if (kind === "+!") said.add(Wording.of(agent).act(bare(trigger)));
      for (const each of conditionsOf(context)) word(agent, each);
    }
    for (const { form } of agent.situation?.operators() ?? [])
      said.add(Wording.of(agent).act(form));
  }
  return [...said];
}

test.each(EXAMPLES)(
  "no belief or act of $id is worded as a formula",
  { timeout: 60_000 },
  async (example) => {
    const said = await wordedIn(example);
    expect(said.length).toBeGreaterThan(0);
    expect(said.filter((each) => RAW.test(each))).toEqual([]);
  },
);
