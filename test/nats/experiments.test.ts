import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { conatus, folderWith, ROOT } from "../support/command.js";
import { natsServer } from "../support/nats.js";

const rowsIn = (folder) => readFileSync(join(folder, "runs.csv"), "utf8");

test("an experiment with one of its workers killed gives the same results as a local one", async (context) => {
  const [local, shared] = [folderWith(), folderWith()];
  const experiment = [
    "experiment",
    join(ROOT, "examples/thesis/colorballs.lisp"),
    "--seeds",
    "20",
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
  expect(readFileSync(journal, "utf8").split("\n").length).toBeLessThan(40);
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
