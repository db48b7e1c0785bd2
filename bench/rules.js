// `npm run bench -- rules` runs them all. `node bench/rules.js WORKLOAD [SIZE [SEED]]` runs one, at one size.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { conatus, inTurn, report } from "./measure.js";
import { programsFor } from "./rules/programs.js";
import { workload, WORKLOADS } from "./rules/workloads.js";

const FORMS = { asl: "derive", snepslog: "SNePSLOG" };
const SMALLEST = 20;

function hasProlog() {
  const isThere = spawnSync("swipl", ["--version"]).status === 0;
  if (!isThere) console.log("install SWI-Prolog (Debian's swi-prolog-nox) to compare with it");
  return isThere;
}

/** The CPU time and the memory of each form, and last those of the peer if it is wanted. */
function time(name, size, { seed = 1, withProlog, runs }) {
  const [made, stem] = [workload(name, size, seed), `${name}-${size}`];
  const folder = mkdtempSync(join(tmpdir(), "conatus-"));
  const file = (ending) => join(folder, `${stem}.${ending}`);
  try {
    for (const [ending, text] of programsFor(made, stem)) writeFileSync(file(ending), text);
    const commands = Object.keys(FORMS).map((ending) => conatus("run", file(ending)));
    if (withProlog) commands.push(["swipl", file("pl")]);
    const expected = new RegExp(`count ${made.count}$`, "m");
    return inTurn(commands, { runs, expected }).map((each) => ({
      ...each,
      seconds: each.cpuSeconds,
    }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function compareWithProlog(name, size, options) {
  const results = time(name, size, { ...options, runs: 3 });
  const peer = options.withProlog ? results.pop() : undefined;
  for (const [at, form] of Object.values(FORMS).entries()) {
    const remark = peer && `${(results[at].seconds / peer.seconds).toFixed(2)} of the peer's time`;
    report(`${name} ${size}, ${form}`, results[at], remark);
  }
  if (peer) report("  SWI-Prolog", peer);
  return results;
}

export function benchmarkRules() {
  const withProlog = hasProlog();
  for (const [name, { size, tenfold }] of Object.entries(WORKLOADS)) {
    const usual = compareWithProlog(name, size, { withProlog });
    const larger = Math.round(size * tenfold);
    const results = time(name, larger, { withProlog: false, runs: 3 });
    for (const [at, form] of Object.values(FORMS).entries()) {
      const ratio = results[at].seconds / usual[at].seconds;
      report(`${name} ${larger}, ${form}`, results[at], `${ratio.toFixed(1)} times as long`);
    }
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [name, size = WORKLOADS[name]?.size, seed = 1] = process.argv.slice(2);
  if (!Object.hasOwn(WORKLOADS, name) || !(size >= SMALLEST))
    throw new Error(
      `give one of ${Object.keys(WORKLOADS).join(", ")}, and perhaps a size from ${SMALLEST} and a seed`,
    );
  compareWithProlog(name, Number(size), { seed: Number(seed), withProlog: hasProlog() });
}
