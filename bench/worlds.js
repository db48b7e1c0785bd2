import { execFileSync } from "node:child_process";
import { compare, conatus, measure, report } from "./measure.js";

const HANOI = "test/cases/worlds/hanoi4.lisp";
const GURU = "examples/worlds/guru.lisp";

export function benchmarkWorlds() {
  const solved = { expected: /TOTAL VALUE: 93\b/ };
  const hanoi = measure(conatus("run", HANOI, "--steps", "16"), solved);
  report("hanoi4, 16 steps", hanoi);
  compare(hanoi, "GRIDWORLD_PEER", { file: HANOI, steps: 16 }, solved);

  const [short, long] = [10_000, 100_000].map((steps) =>
    measure(conatus("run", GURU, "--steps", String(steps)), { runs: 1, expected: /TOTAL VALUE/ }),
  );
  report("guru, 10,000 steps", short);
  report("guru, 100,000 steps", long, `${(long.seconds / short.seconds).toFixed(1)} times as long`);
  execFileSync(process.execPath, ["--expose-gc", "bench/retained.js", GURU], { stdio: "inherit" });
}
