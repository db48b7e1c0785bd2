// `npm run bench` runs every group; `npm run bench -- worlds` runs one.
import { benchmarkAgents } from "./agents.js";
import { benchmarkGrid } from "./grid.js";
import { benchmarkGuard } from "./guard.js";
import { benchmarkKnowledge } from "./knowledge.js";
import { benchmarkLookahead } from "./lookahead.js";
import { benchmarkNats } from "./nats.js";
import { benchmarkOperators, benchmarkPlanning } from "./planning.js";
import { benchmarkPrograms, benchmarkScaling } from "./programs.js";
import { benchmarkRules } from "./rules.js";
import { benchmarkSize } from "./size.js";
import { benchmarkPacing, benchmarkSnapshots } from "./snapshots.js";
import { benchmarkStores } from "./stores.js";
import { benchmarkPictures, benchmarkStudio } from "./studio.js";
import { benchmarkWorlds } from "./worlds.js";

const GROUPS = {
  worlds: benchmarkWorlds,
  lookahead: benchmarkLookahead,
  agents: benchmarkAgents,
  programs: benchmarkPrograms,
  scaling: benchmarkScaling,
  grid: benchmarkGrid,
  snapshots: benchmarkSnapshots,
  stores: benchmarkStores,
  guard: benchmarkGuard,
  pacing: benchmarkPacing,
  knowledge: benchmarkKnowledge,
  rules: benchmarkRules,
  operators: benchmarkOperators,
  planning: benchmarkPlanning,
  nats: benchmarkNats,
  studio: benchmarkStudio,
  pictures: benchmarkPictures,
  size: benchmarkSize,
};

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(GROUPS)) {
  if (!Object.hasOwn(GROUPS, name))
    throw new Error(`the groups are ${Object.keys(GROUPS).join(", ")}`);
  await GROUPS[name]();
}
