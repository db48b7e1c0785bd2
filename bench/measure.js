// Times whole processes. CPU time and peak memory come from GNU time; without it, CPU time is taken to be elapsed time.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

const GNU_TIME = process.platform === "linux" && existsSync("/usr/bin/time");

export const conatus = (...args) => [process.execPath, "dist/bin/conatus.cjs", ...args];

/** The command in an environment variable, with each `{name}` filled in; undefined if unset. */
export function peer(variable, values) {
  const words = process.env[variable]?.trim().split(/\s+/);
  return words?.map((word) => word.replace(/\{(\w+)\}/g, (_, name) => values[name]));
}

/** One run, however it ends. */
export function timed(command) {
  const [program, ...args] = GNU_TIME ? ["/usr/bin/time", "-f", "\n%U %S %M", ...command] : command;
  const start = process.hrtime.bigint();
  const run = spawnSync(program, args, { encoding: "utf8", maxBuffer: 1 << 30 });
  const seconds = Number(process.hrtime.bigint() - start) / 1e9;
  if (!GNU_TIME || run.error) return { run, seconds, cpuSeconds: seconds, mebibytes: NaN };
  const [user, system, kibibytes] = run.stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { run, seconds, cpuSeconds: user + system, mebibytes: kibibytes / 1024 };
}

/** A run that fails, or does not print `expected`, is an error. */
function sample(command, expected) {
  const { run, ...figures } = timed(command);
  if (run.status === 0 && expected.test(run.stdout + run.stderr)) return figures;
  throw new Error(`${command.join(" ")} did not print ${expected}\n${run.error ?? run.stderr}`);
}

export function medians(samples) {
  const median = (key) =>
    samples.map((each) => each[key]).sort((a, b) => a - b)[samples.length >> 1];
  return {
    seconds: median("seconds"),
    cpuSeconds: median("cpuSeconds"),
    mebibytes: median("mebibytes"),
  };
}

/** The median of several runs. */
export function measure(command, options) {
  return { ...inTurn([command], options)[0], command };
}

/** The medians of commands that take turns, so that a change in the machine's load falls on all. */
export function inTurn(commands, { runs = 5, expected }) {
  const rounds = Array.from({ length: runs }, () =>
    commands.map((each, at) => sample(each, expected[at] ?? expected)),
  );
  return commands.map((_, at) => medians(rounds.map((round) => round[at])));
}

export function report(name, { seconds, mebibytes }, remark = "") {
  const memory = Number.isNaN(mebibytes) ? "" : `${mebibytes.toFixed(0)} MiB`;
  console.log(
    `${name.padEnd(34)}${seconds.toFixed(3).padStart(8)} s${memory.padStart(10)}  ${remark}`,
  );
}

/** Measures a peer in turn with us, if its variable is set, and reports how much faster we are. */
export function compare({ command: own }, variable, values, { expected }) {
  const command = peer(variable, values);
  if (!command)
    return console.log(`  set ${variable} to compare: see docs/reference/performance.md`);
  const [ours, theirs] = inTurn([own, command], { expected: [/^/, expected] });
  report("  in turn with the peer", ours);
  const ratio = theirs.seconds / ours.seconds;
  report(
    "  the peer",
    theirs,
    `Conatus is ${ratio.toFixed(1)} times faster, in ${((100 * ours.mebibytes) / theirs.mebibytes).toFixed(0)}% of the memory`,
  );
  return ratio;
}
