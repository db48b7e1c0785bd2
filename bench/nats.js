// Speed over three processes, and the bytes that one receives as there come to be more, on a `nats-server` that
// this starts on loopback.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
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

const QUESTIONS = 1000;
/** Each process has one of these, which asks all the others in turn. So it hears as much, however many they are. */
const TRADER = `price(tea, 3).
  !trade.
  +!trade <- .my_name(Me); .all_names(All); .delete(Me, All, Others);
    for (.range(N, 1, ${QUESTIONS})) {
      .nth(N mod .length(Others), Others, Other); .send(Other, askOne, price(tea, _), price(tea, 3)); .wait(10) };
    .print(done).`;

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
    await compareTraffic(port, store);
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

async function compareTraffic(port, folder) {
  writeFileSync(join(folder, "trader.asl"), TRADER);
  let baseline;
  for (const count of [2, 4, 8]) {
    const samples = [];
    for (let run = 0; run < 3; run++) samples.push(await bytesReceived(port, folder, count));
    const median = samples.sort((a, b) => a - b)[1];
    baseline ??= median;
    console.log(
      `${count} processes: the busiest receives ${Math.round(median / 1000)} kB, ${(median / baseline).toFixed(2)} times as much as with 2`,
    );
  }
}

/** The most that the server sends any one process, from its start to its end, as counted by a proxy. */
async function bytesReceived(port, folder, count) {
  const project = join(folder, "market.mas2j");
  writeFileSync(project, `MAS market { agents: trader #${count}; }`);
  const links = [];
  const proxy = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: "127.0.0.1", noDelay: true });
    links.push(far);
    near
      .on("error", () => far.destroy())
      .pipe(far)
      .on("error", () => near.destroy())
      .pipe(near);
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const address = `127.0.0.1:${proxy.address().port}`;
  const [node, ...args] = conatus("run", project, "--nats", address, "--wait", "60", "--only");
  const results = await Promise.all(
    Array.from({ length: count }, (_, at) =>
      promisify(execFile)(node, [...args, `trader${at + 1}`], { timeout: 300_000 }),
    ),
  ).finally(() => proxy.close());
  if (links.length !== count || !results.every(({ stdout }) => stdout.includes("done")))
    throw new Error(`a trader has not finished on one connection: ${JSON.stringify(results)}`);
  return Math.max(...links.map(({ bytesRead }) => bytesRead));
}
