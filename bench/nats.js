// The contract net over three processes, on a `nats-server` that this starts on loopback.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { conatus, measure } from "./measure.js";

const PROJECT = "bench/agentspeak/cnet/cnet.mas2j";
const RESULT = readFileSync("bench/agentspeak/cnet/result.txt", "utf8").trim();
/** Each of 1,500 tasks takes 50 calls, 50 bids, 50 verdicts and a delivery; the auditor accounts for 70. */
const MESSAGES = 1500 * 151 + 70;
const RUNS = 5;

export async function benchmarkNats() {
  const store = mkdtempSync(join(tmpdir(), "conatus-"));
  let [server, port] = await serve(store, "-1");
  const restart = async () => {
    await sleep(1500);
    server.kill("SIGKILL");
    await once(server, "exit");
    [server] = await serve(store, port);
  };
  try {
    const alone = measure(conatus("run", PROJECT), { expected: new RegExp(RESULT) }).seconds;
    console.log(`one process, no server: ${rate(alone)}`);
    for (const [name, meanwhile] of [
      ["three processes", () => {}],
      ["with the server killed and restarted", restart],
    ]) {
      const times = [];
      for (let run = 0; run < RUNS; run++)
        times.push((await Promise.all([shared(port), meanwhile()]))[0]);
      const median = times.sort((a, b) => a - b)[RUNS >> 1];
      console.log(`${name}: ${rate(median)}, ${(median / alone).toFixed(1)} times as long`);
    }
  } finally {
    server.kill("SIGKILL");
    rmSync(store, { recursive: true, force: true });
  }
}

function rate(seconds) {
  return `${seconds.toFixed(2)} s, ${Math.round(MESSAGES / seconds)} messages a second`;
}

function serve(store, port) {
  const server = spawn("nats-server", [
    "--addr",
    "127.0.0.1",
    "--port",
    port,
    "--jetstream",
    "--store_dir",
    store,
  ]);
  let log = "";
  return new Promise((resolve, reject) => {
    server.on("error", reject).stderr.on("data", (bytes) => {
      const found = /client connections on \S+:(\d+)[^]*Server is ready/.exec((log += bytes));
      if (found) resolve([server, found[1]]);
    });
  });
}

/** In seconds, from the start of the processes to the end of the last. */
async function shared(port) {
  const start = process.hrtime.bigint();
  const [node, ...args] = conatus("run", PROJECT, "--nats", `127.0.0.1:${port}`, "--only");
  const [{ stdout }] = await Promise.all(
    ["auditor", "manager", "bidder"].map((only) =>
      promisify(execFile)(node, [...args, only], { timeout: 60_000 }),
    ),
  );
  if (!stdout.includes(RESULT)) throw new Error(`the auditor printed ${stdout}`);
  return Number(process.hrtime.bigint() - start) / 1e9;
}
