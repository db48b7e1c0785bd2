// What a long run of a world keeps alive, with its history and without.
import { readFileSync } from "node:fs";
import { Source } from "../dist/index.js";
import { Gridworld } from "../dist/languages/gridworld/gridworld.js";

const gridworld = new Gridworld();
gridworld.load(new Source("world", readFileSync(process.argv[2], "utf8")));

function heap() {
  gc();
  return (process.memoryUsage().heapUsed / 2 ** 20).toFixed(1);
}

for (const steps of [10_000, 90_000]) {
  for (let step = 0; step < steps; step++) gridworld.go();
  const withHistory = heap();
  gridworld.load(new Source("forget", "(setq *AG-history* nil *real-history* nil)"));
  const count = steps.toLocaleString("en");
  console.log(`  heap after ${count} more steps: ${withHistory} MiB, or ${heap()} without history`);
}
