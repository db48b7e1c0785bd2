import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compare, conatus, measure, report } from "./measure.js";

const PROGRAMS = ["fib", "churn", "rules", "ring", "cnet", "spawn"];
const CROWD = 100_000;

function project(name) {
  const result = readFileSync(`bench/agentspeak/${name}/result.txt`, "utf8").trim();
  return [`bench/agentspeak/${name}/${name}.mas2j`, { expected: new RegExp(result) }];
}

export function benchmarkAgents() {
  const ratios = PROGRAMS.map((name) => {
    const [file, options] = project(name);
    const ours = measure(conatus("run", file), options);
    report(name, ours);
    return compare(ours, "JASON_PEER", { file }, options);
  });
  const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
  if (mean) console.log(`geometric mean: ${mean.toFixed(1)} times faster`);

  const [file, options] = project("hello");
  const bare = measure([process.execPath, "-e", "0"], { runs: 31, expected: /^/ });
  const hello = measure(conatus("run", file), { ...options, runs: 31 });
  report(
    "hello",
    hello,
    `${((hello.seconds - bare.seconds) * 1000).toFixed(0)} ms more than bare Node`,
  );

  report("100,000 agents", measureCrowd());
  report(
    "a rule a million deep",
    measure(conatus("run", "bench/agentspeak/deep.asl"), { expected: /RESULT deep 1000000/ }),
  );
}

/** `spawn`, with more workers. */
function measureCrowd() {
  const folder = mkdtempSync(join(tmpdir(), "conatus-"));
  for (const name of ["spawn.mas2j", "spawn.asl", "worker.asl"]) {
    const text = readFileSync(`bench/agentspeak/spawn/${name}`, "utf8");
    writeFileSync(join(folder, name), text.replaceAll("10000", CROWD));
  }
  try {
    return measure(conatus("run", join(folder, "spawn.mas2j")), {
      expected: new RegExp(`RESULT spawn ${CROWD} `),
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
