// The cost of a snapshot, and how well a crowd keeps to a frame's budget.
import { performance } from "node:perf_hooks";
import { compile, createSociety } from "../dist/index.js";

const RUNS = 5;
const middle = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function timed(work) {
  const start = performance.now();
  return [work(), performance.now() - start];
}

const WANDERER = `at(0). energy(10). !wander.
  +!wander : at(P) <- .wait(20 + math.random(60)); -+at((P + 1) mod 50); !rest; !wander.
  +!rest : energy(E) <- -+energy(E + 1).`;

export function benchmarkSnapshots() {
  const [society, program] = [createSociety(), compile(WANDERER)];
  for (let at = 0; at < 10_000; at++) society.agent(`a${at}`, program);
  society.advance(200);
  const runs = Array.from({ length: RUNS }, () => {
    const [snapshot, saving] = timed(() => society.snapshot());
    const [copy, copying] = timed(() => JSON.parse(JSON.stringify(snapshot)));
    const [, restoring] = timed(() => createSociety().restore(copy));
    return { saving, restoring, copying, ratio: (saving + restoring) / copying };
  });
  const of = (name, places = 0) => middle(runs.map((each) => each[name])).toFixed(places);
  const megabytes = (JSON.stringify(society.snapshot()).length / 1e6).toFixed(1);
  console.log(
    `10,000 agents, ${megabytes} MB: snapshot ${of("saving")} ms and restore ${of("restoring")} ms, ${of("ratio", 1)} times JSON's round trip of ${of("copying")} ms`,
  );
}

/** Its goal cannot be reached, so each search goes through all the 4,096 settings of the switches, and it then tries again. */
const PLANNER = `${Array.from({ length: 12 }, (_, at) => `off(${at}).`).join(" ")} !try.
  @[deletes([off(S)]), adds([on(S)])] +!press(S) : off(S) <- -off(S); +on(S).
  +!try <- .achieve(on(99)).
  -!try <- .wait(100); !!try.`;

const BUDGET = 4;
const FRAMES = 1000;

export function benchmarkPacing() {
  const runs = Array.from({ length: 3 }, () => {
    const society = createSociety({ console: null });
    const [wanderer, planner] = [compile(WANDERER), compile(PLANNER)];
    for (let at = 0; at < 200; at++) society.agent(`a${at}`, at % 10 === 0 ? planner : wanderer);
    const frames = Array.from(
      { length: FRAMES },
      () => timed(() => society.advance(16, { budgetMs: BUDGET }))[1],
    );
    frames.sort((a, b) => a - b);
    return { percentile: frames[Math.ceil(FRAMES * 0.99) - 1], longest: frames.at(-1) };
  });
  const of = (name) => middle(runs.map((each) => each[name])).toFixed(1);
  console.log(
    `200 characters, 20 of them planning, with a budget of ${BUDGET} ms: 99 frames in 100 take at most ${of("percentile")} ms, and the longest ${of("longest")} ms`,
  );
}
