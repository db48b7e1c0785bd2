// The group `operators` needs nothing else. `planning` needs the competition's problems: see docs/reference/performance.md.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { conatus, inTurn, medians, peer, report, timed } from "./measure.js";
import { asOperators, asPddl, TASKS } from "./planning/tasks.js";

const SIZES = { blocks: 30, gripper: 100, logistics: 30, hanoi: 10 };
/** In seconds. A miss counts as this long. */
const TIME_LIMIT = 30;
const RUNS = 3;

function inFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), "conatus-"));
  const write = (name, text) => (writeFileSync(join(folder, name), text), join(folder, name));
  try {
    work(write, folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** An agent that plans and takes the steps, against `conatus plan` on the same task. */
export function benchmarkOperators() {
  inFolder((write) => {
    for (const [name, size] of Object.entries(SIZES)) {
      const task = TASKS[name](size);
      const agent = `${asOperators(task)}\n!main. +!main <- .achieve(${task.goal.join(" & ")}); .print(done).`;
      const files = asPddl(task).map((text, at) => write(`${at}.pddl`, text));
      const commands = [conatus("run", write("a.asl", agent)), conatus("plan", ...files)];
      const [own, pddl] = inTurn(commands, { expected: [/done/, /; cost/] });
      report(
        `${name} ${size}, AgentSpeak`,
        own,
        `${(own.seconds / pddl.seconds).toFixed(2)} times as long`,
      );
      report("  PDDL", pddl);
    }
  });
}

export function benchmarkPlanning() {
  const root = process.env.PDDL_PROBLEMS;
  if (!root) return console.log("set PDDL_PROBLEMS to plan: see docs/reference/performance.md");
  inFolder((write, folder) => {
    runSuite("open", [], "LAMA_PEER", { root, write, folder });
    runSuite("optimal", ["--optimal"], "LMCUT_PEER", { root, write, folder });
  });
}

function runSuite(suite, flags, variable, { root, write, folder }) {
  const lines = readFileSync(`bench/planning/${suite}.tsv`, "utf8").split("\n");
  const rows = lines
    .filter((line) => /^[^#]/.test(line))
    .map((line) => {
      const [domainName, name, least] = line.split("\t");
      const [domain, problem] = [join(root, domainName), join(root, name)];
      const theirs = peer(variable, { domain, problem, folder });
      const commands = [conatus("plan", domain, problem, ...flags), ...(theirs ? [theirs] : [])];
      const rounds = Array.from({ length: RUNS }, () => commands.map(attempt));
      const [own, other] = commands.map((_, at) => summary(rounds.map((round) => round[at])));
      const validator = peer("PLAN_VALIDATOR", {
        domain,
        problem,
        plan: write("plan", own.plan ?? ""),
      });
      if (own.plan && validator && timed(validator).run.status !== 0)
        throw new Error(`the plan for ${name} is not valid`);
      if (own.plan && least && own.cost !== Number(least))
        throw new Error(`the plan for ${name} is not a cheapest`);
      const remark = other ? `; the peer ${other.seconds.toFixed(2)} s, cost ${other.cost}` : "";
      report(name.slice(0, 33), own, `cost ${own.cost}${remark}`);
      return [own, other];
    });
  const total = (at) => rows.reduce((sum, row) => sum + row[at].seconds, 0);
  const solved = (at) =>
    `${rows.filter((row) => row[at].plan).length} of ${rows.length} in ${total(at).toFixed(1)} s`;
  console.log(
    `${suite}: ${solved(0)}; plans were ${process.env.PLAN_VALIDATOR ? "" : "not "}validated`,
  );
  if (!rows[0][1])
    return console.log(`  set ${variable} to compare: see docs/reference/performance.md`);
  const ratios = rows.flatMap(([own, other]) =>
    own.cost && other.cost ? Math.log(own.cost / other.cost) : [],
  );
  const cost = Math.exp(ratios.reduce((sum, each) => sum + each) / ratios.length);
  console.log(
    `  the peer: ${solved(1)}. Ratios: time ${(total(0) / total(1)).toFixed(2)}, cost ${cost.toFixed(2)}`,
  );
}

function attempt(command) {
  const { run, ...figures } = timed(["timeout", String(TIME_LIMIT), ...command]);
  const [, cost] = /(?:; cost =|Plan cost:) ([\d.]+)/.exec(run.stdout) ?? [];
  return cost
    ? { ...figures, cost: Number(cost), plan: run.stdout }
    : { ...figures, cpuSeconds: TIME_LIMIT };
}

/** The run of median CPU time. */
function summary(attempts) {
  const { cpuSeconds } = medians(attempts);
  return { ...attempts.find((each) => each.cpuSeconds === cpuSeconds), seconds: cpuSeconds };
}
