import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { conatus, inTurn, peer } from "./measure.js";

const DEEPER =
  "(setq *search-beam* (mapcar (lambda (width) (cons width *operators*)) '(5 4 3 3 3 3 3 3 3)))";

/** The time of the steps alone: a run that takes them, less one that takes none. */
function compareSteps(name, file, steps) {
  const ours = (count) => conatus("run", file, "--no-events", "--steps", String(count));
  const theirs = (count) => peer("GRIDWORLD_PEER", { file, steps: count });
  const commands = [ours(steps), ours(0), theirs(steps), theirs(0)].filter(Boolean);
  const [all, none, peerAll, peerNone] = inTurn(commands, { runs: 3, expected: /TOTAL VALUE/ });
  const seconds = all.seconds - none.seconds;
  const peerSeconds = peerAll && peerAll.seconds - peerNone.seconds;
  const compared = peerAll
    ? `; the peer ${peerSeconds.toFixed(1)} s, ${(peerSeconds / seconds).toFixed(0)} times as long`
    : "";
  console.log(`${name}, ${steps} steps: ${(seconds * 1000).toFixed(0)} ms${compared}`);
}

function compareWorkers(folder) {
  const batch = (workers) => [
    "sh",
    "-c",
    'rm -rf "$0"; exec "$@" --out "$0"',
    join(folder, "results"),
    ...conatus(
      "experiment",
      "examples/thesis/colorballs.lisp",
      "--set",
      "side=9",
      "--search",
      "deep",
    ),
    ...["--until", "(solved?)", "--seeds", "1200", "--workers", String(workers)],
  ];
  const [one, two] = inTurn([batch(1), batch(2)], { runs: 1, expected: /1200 of 1200/ });
  console.log(
    `1,200 runs of Colorballs: ${one.seconds.toFixed(1)} s on one worker, ${two.seconds.toFixed(1)} s on two, ${(one.seconds / two.seconds).toFixed(2)} times faster`,
  );
}

export function benchmarkLookahead() {
  const folder = mkdtempSync(join(tmpdir(), "conatus-"));
  const sample = process.env.SAMPLE_WORLD ?? "examples/worlds/guru.lisp";
  const deeper = join(folder, "deeper.lisp");
  try {
    writeFileSync(deeper, `${readFileSync(sample, "utf8")}\n${DEEPER}\n`);
    compareSteps("hanoi4", "test/cases/worlds/hanoi4.lisp", 16);
    for (const steps of [10, 200, 500]) compareSteps("the sample at depth 9", deeper, steps);
    compareWorkers(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
