import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import { expect, test } from "vitest";
import { version } from "../../src/node/package.js";
import { conatus, folderWith, ROOT } from "../support/command.js";
import { natsServer } from "../support/nats.js";

const rowsIn = (folder) => readFileSync(join(folder, "runs.csv"), "utf8");

test("an experiment with one of its workers killed gives the same results as a local one", async (context) => {
  const [local, shared] = [folderWith(), folderWith()];
  const experiment = [
    "experiment",
    join(ROOT, "examples/thesis/colorballs.lisp"),
    "--seeds",
    "12",
    "--set",
    "balls=1,2",
    "--search",
    "deep",
    "--until",
    "(solved?)",
  ];
  const server = await natsServer(context, { cwd: folderWith() });
  const doomed = server.conatus(["worker", "--workers", "2"]);
  const batch = server.conatus([...experiment, "--out", shared]);
  const journal = join(shared, "journal.jsonl");
  await expect
    .poll(() => existsSync(journal) && readFileSync(journal, "utf8").length, {
      timeout: 60_000,
      interval: 10,
    })
    .toBeTruthy();
  await doomed.kill();
  expect(readFileSync(journal, "utf8").split("\n").length).toBeLessThan(24);
  server.conatus(["worker", "--workers", "1"]);
  const { status, stdout } = await batch.ended;
  expect([status, stdout]).toEqual([0, conatus([...experiment, "--out", local]).stdout]);
  expect(rowsIn(shared)).toBe(rowsIn(local));
});

test("a worker runs a module from the queue only with leave to", async (context) => {
  const mark = join(folderWith(), "ran");
  const cwd = folderWith({
    "p.mas2j": "MAS p { environment: lab.Die agents: a; }",
    "a.asl": "!g. +!g <- roll.",
    "lab/Die.ts": `import fs from "node:fs"; import { sides } from "../sides.js"; fs.writeFileSync(${JSON.stringify(mark)}, "");
      export default { act(_, world) { world.percepts().add("rolled", Math.floor(world.random() * sides)); } };`,
    "sides.ts": "export const sides = 1000;",
  });
  const server = await natsServer(context, { cwd });
  const experiment = ["experiment", "p.mas2j", "--seeds", "4", "--measure", "roll=rolled(X)"];
  const wary = server.conatus(["worker", "--workers", "1"]);
  expect(await server.conatus([...experiment, "--out", "shared"]).ended).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/4 runs .* lab\/Die\.ts is a module.*--allow-modules/),
  });
  expect(existsSync(mark)).toBe(false);
  await wary.kill();
  server.conatus(["worker", "--workers", "1", "--allow-modules"]);
  expect((await server.conatus([...experiment, "--out", "shared"]).ended).status).toBe(0);
  conatus([...experiment, "--out", "local"], { cwd });
  expect(rowsIn(join(cwd, "shared"))).toBe(rowsIn(join(cwd, "local")));
});

test("experiments that share a worker all finish", async (context) => {
  const cwd = folderWith({ "die.asl": "!roll. +!roll <- +rolled(math.random)." });
  const server = await natsServer(context, { cwd });
  const batches = [2, 20, 30].map((seeds) =>
    server.conatus(["experiment", "die.asl", "--seeds", `${seeds}`, "--out", `out${seeds}`]),
  );
  await Promise.all(batches.map((each) => each.says(/No worker/)));
  server.conatus(["worker", "--workers", "1"]);
  for (const { ended } of batches) expect((await ended).status).toBe(0);
});

test("computed paths, folders, warnings and reports of any size are as on one machine", async (context) => {
  const cwd = folderWith({
    "nats.conf": "max_payload: 2048",
    "a.asl": `part(1). !g.
      +!g : part(P) <- .list_files("./data", L); .concat("parts/p", P, ".asl", F); .include(F);
        ?size(S); +n(.length(L) * S); if (P == 3) { .findall(X, .range(X, 1, 900), Xs); ?no(Xs) }.`,
    "data/x.txt": "",
    "data/deep/y.txt": "",
    ...Object.fromEntries([1, 2, 3].map((part) => [`parts/p${part}.asl`, `size(${part}0).`])),
  });
  const server = await natsServer(context, { cwd, args: ["--config", join(cwd, "nats.conf")] });
  const experiment = [
    "experiment",
    "a.asl",
    "--seeds",
    "3",
    "--set",
    "part=1..3",
    "--measure",
    "n=n(N)",
  ];
  server.conatus(["worker", "--workers", "1"]);
  const { status, stdout } = await server.conatus([...experiment, "--out", "shared"]).ended;
  expect([status, stdout]).toEqual([1, conatus([...experiment, "--out", "local"], { cwd }).stdout]);
  expect(rowsIn(join(cwd, "shared"))).toBe(rowsIn(join(cwd, "local")));
  expect(rowsIn(join(cwd, "shared"))).toMatch(/a,2,3,finished,40,[^]*a,3,3,unhandled-failure,60,/);
});

test("an experiment that is ended or killed holds up no other", async (context) => {
  const cwd = folderWith({ "long.asl": "!g. +!g <- .wait(1); !g.", "short.asl": "b." });
  const server = await natsServer(context, { cwd });
  const nats = await connect({ servers: server.url });
  context.onTestFinished(() => nats.close());
  const { streams } = await jetstreamManager(nats);
  const queued = async () => (await streams.info("conatus-trials")).state.messages;
  for (const [signal, left] of [
    ["SIGTERM", 0],
    ["SIGKILL", 20],
  ]) {
    const batch = server.conatus(["experiment", "long.asl", "--seeds", "20"]);
    await expect.poll(queued, { timeout: 60_000 }).toBe(20);
    await batch.kill(signal);
    expect(await queued()).toBe(left);
  }
  server.conatus(["worker", "--workers", "1"]);
  expect((await server.conatus(["experiment", "short.asl", "--seeds", "1"]).ended).status).toBe(0);
});

test("a worker answers a job by version 0.1.0, and reports one that it cannot read", async (context) => {
  const server = await natsServer(context, { cwd: folderWith() });
  await server.conatus(["worker", "--workers", "1"]).says(/Taking runs/);
  const nats = await connect({ servers: server.url });
  context.onTestFinished(() => nats.close());
  const reports = nats.subscribe("conatus.batches.b.reports", { max: 2 });
  const texts = { "a.asl": "n(4). !g. +!g <- .wait({ +never })." };
  await nats.request("conatus.batches.b.p.0", JSON.stringify({ format: 1, texts }));
  const trial = { files: ["a.asl"], seed: 1, measures: { n: "n(N)" }, parameters: {} };
  const job = { format: 1, batch: "b", version, seconds: 60, program: "p", pieces: 1 };
  await nats.request("conatus.trials.b", JSON.stringify({ ...job, serial: 0, trial }));
  await nats.request("conatus.trials.b", JSON.stringify({ ...job, serial: 1 }));
  const received = [];
  for await (const each of reports) received.push(each.json());
  expect(received).toMatchObject([
    { format: 1, serial: 0, status: "unfinished", trouble: "stuck", values: { n: 4 } },
    { format: 1, serial: 1, status: "failed", message: expect.stringContaining('"trial"') },
  ]);
});
