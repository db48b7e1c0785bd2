// Durable actions against the binding's own synced transactions, and the time to open a store against its age.
import { fork } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { performance } from "node:perf_hooks";
import { fileURLToPath } from "node:url";
import Database from "libsql";
import { openSociety } from "../dist/node/index.js";

const RUNS = 5;
const AGENTS = 100;
const PAYER = `+!pay(0).
  +!pay(N) <- transfer(N); -+paid(N); !pay(N - 1).`;

const middle = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const open = (folder) =>
  openSociety({ store: join(folder, "society.db"), actions: { transfer: async () => undefined } });

/** Each runs in a process of its own, which is killed once it has given its figure. */
const JOBS = {
  /** Rows a second. */
  baseline(folder, count) {
    const database = new Database(join(folder, "rows.db"));
    database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (text)");
    const insert = database.prepare("INSERT INTO rows VALUES (?)");
    const start = performance.now();
    for (let at = 0; at < count; at++) insert.run(`transfer ${at}`);
    return (1000 * count) / (performance.now() - start);
  },
  /** Actions a second. */
  async act(folder, count, ending) {
    const society = await open(folder);
    const agents = society.batch(() =>
      Array.from({ length: AGENTS }, (_, at) => society.agent(`payer${at}`, PAYER)),
    );
    const start = performance.now();
    const outcomes = await Promise.all(
      agents.map((each) => each.achieve(`pay(${count / AGENTS})`)),
    );
    const rate = (1000 * count) / (performance.now() - start);
    if (outcomes.some(({ status }) => status !== "achieved")) throw new Error("a goal failed");
    if (ending === "closed") await society.close();
    return rate;
  },
  /** Milliseconds, without those of starting Node and importing the library. */
  async open(folder) {
    const start = performance.now();
    const society = await open(folder);
    const milliseconds = performance.now() - start;
    if (society.find("payer0").query("paid(1)").truth !== "true")
      throw new Error("a belief is lost");
    return milliseconds;
  },
};

async function job(...args) {
  const child = fork(fileURLToPath(import.meta.url), args);
  const exit = once(child, "exit");
  const [figure] = await Promise.race([once(child, "message"), exit]);
  if (child.exitCode !== null) throw new Error(`the job ${args[0]} failed`);
  child.kill("SIGKILL");
  await exit;
  return figure;
}

export async function benchmarkStores() {
  // The system's temporary folder is often in memory, where syncing costs nothing.
  const root = mkdtempSync("stores-");
  let folderCount = 0;
  const newFolder = () => {
    const folder = join(root, String(++folderCount));
    mkdirSync(folder);
    return folder;
  };
  try {
    const rates = [];
    for (let run = 0; run < RUNS; run++)
      rates.push([
        await job("act", newFolder(), 100_000),
        await job("baseline", newFolder(), 10_000),
      ]);
    const [ours, theirs] = [0, 1].map((at) => middle(rates.map((each) => each[at])).toFixed(0));
    const ratio = middle(rates.map(([one, other]) => one / other)).toFixed(2);
    console.log(
      `${AGENTS} agents: ${ours} durable actions a second, ${ratio} times the binding's ${theirs} synced rows`,
    );

    for (const ending of ["closed", "killed"]) {
      const folders = [newFolder(), newFolder()];
      await job("act", folders[0], 1000, ending);
      await job("act", folders[1], 1_000_000, ending);
      const times = [];
      for (let run = 0; run < RUNS; run++) {
        const copies = folders.map((folder) => [folder, newFolder()]);
        for (const [folder, copy] of copies) cpSync(folder, copy, { recursive: true });
        times.push([await job("open", copies[0][1]), await job("open", copies[1][1])]);
      }
      const [young, old] = [0, 1].map((at) => middle(times.map((each) => each[at])).toFixed(0));
      const sizes = readdirSync(folders[1]).map((name) => statSync(join(folders[1], name)).size);
      const megabytes = (sizes.reduce((sum, size) => sum + size) / 1e6).toFixed(1);
      const growth = middle(times.map(([one, other]) => other / one)).toFixed(2);
      console.log(
        `Opening a store that was ${ending}: ${young} ms after 1,000 actions, and ${old} ms after 1,000,000 (${megabytes} MB), ${growth} times as long`,
      );
    }
  } finally {
    rmSync(root, { recursive: true });
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [name, folder, count, ending] = process.argv.slice(2);
  process.on("message", () => undefined);
  process.send(await JOBS[name](folder, Number(count), ending));
}
