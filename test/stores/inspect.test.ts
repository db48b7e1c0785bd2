import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import Libsql from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { openSociety } from "../../src/node/index.js";
import { SqliteFile } from "../../src/node/storage/sqlite-file.js";
import { BIN, conatus, folderWith, ROOT } from "../support/command.js";

const WEEK = 604_800_000;
const LIBRARY = JSON.stringify(pathToFileURL(join(ROOT, "dist/node/index.js")).href);

const CLERK = `limit(500).
safe(Amount) :- risk(Amount) < 1.
+!order(Id, Amount) <- +amount(Id, Amount); !approve(Id); bank.pay(Id); +paid(Id).
+!approve(Id) : amount(Id, Amount) & limit(Limit) & Amount <= Limit.
+!approve(Id) <- .wait(approved(Id) & not held(Id), ${WEEK}).
+!next(N, M) <- M = N + 1.
+!review <- .at("now +1 h", {+!remind}); !listen[hard_deadline(60000)].
+!listen <- .wait({+go}).`;

/** A host that is killed with an order paid, one failed, one waiting, one being paid and one not begun. */
const HOST = `import { openSociety } from ${LIBRARY};
  const pay = ({ args: [id], idempotencyKey }) =>
    id === 4 ? new Promise(() => console.log(idempotencyKey)) : id !== 2;
  const society = await openSociety({
    store: "orders.db", console: null, actions: { "bank.pay": pay }, functions: { risk: (n) => n / 1000 },
  });
  const clerk = society.agent("clerk", ${JSON.stringify(CLERK)});
  await clerk.achieve("order(1, 100)", { id: "paid" });
  await clerk.achieve("order(2, 100)", { id: "refused" });
  await clerk.achieve("next(1, M)", { id: "sum" });
  clerk.post("order(3, 900)", { id: "large" });
  clerk.post("order(4, 100)", { id: "paying" });
  clerk.post("review", { id: "review" });
  await society.run({ milliseconds: 20 });
  clerk.post("order(5, 100)", { id: "new" });
  process.kill(process.pid, "SIGKILL");`;

function inspector(cwd, store) {
  const inspect = (...args) => conatus(["inspect", store, ...args], { cwd });
  return { inspect, json: (...args) => JSON.parse(inspect(...args, "--json").stdout) };
}

function crashed() {
  const cwd = folderWith({ "host.mjs": HOST });
  const { stdout, pid } = spawnSync(process.execPath, ["host.mjs"], { cwd, encoding: "utf8" });
  return { cwd, pid, key: stdout.trim(), ...inspector(cwd, "orders.db") };
}

async function stored(work, options = {}) {
  const cwd = folderWith();
  const store = join(cwd, "s.db");
  const session = async (work) => {
    const society = await openSociety({ store, console: null, ...options });
    await work(society);
    await society.close();
  };
  await session(work);
  return { cwd, store, session, ...inspector(cwd, "s.db") };
}

test("after a crash it shows what each goal waits for, and changes nothing", () => {
  const { cwd, pid, key, inspect, json } = crashed();
  const bytes = () =>
    ["orders.db", "orders.db-wal"].map((name) => readFileSync(join(cwd, name), "hex"));
  const before = bytes();
  expect(inspect().stdout.replace(/\d{4}-\d\d-\d\d \S+ UTC/g, "DATE")).toBe(
    `orders.db was left open by process ${pid}, which has gone. It was last written at DATE.
It has 1 agent, with 4 goals.

clerk:
  order(3, 900)  (id large)
    in approve(3)
    waits until (approved(3) & not (held(3))) holds, or until DATE
    at clerk.asl:5:18  .wait(approved(Id) & not held(Id), ${WEEK})
  order(4, 100)  (id paying)
    waits for the action bank.pay(4), with the key ${key}
    at clerk.asl:3:59  bank.pay(Id)
  review  (id review)
    in listen
    waits for the event +go
    fails unless it is over by DATE
    at clerk.asl:8:13  .wait({+go})
  order(5, 100)  (id new)
    has not been started
  remind is scheduled for DATE

Latest outcomes:
  clerk: next(1, M)  (id sum)  achieved, M = 2
  clerk: order(2, 100)  (id refused)  failed with ia_failed: order(2,100) failed
  clerk: order(1, 100)  (id paid)  achieved
`,
  );
  const { state, written, goal } = json("--goal", "large");
  expect(state).toBe("crashed");
  expect(Date.parse(goal.intentions[0].waitsFor.due) - Date.parse(written)).toBeCloseTo(WEEK, -4);
  expect(json("--goal", "sum").goal.outcome).toEqual({ status: "achieved", bindings: { M: 2 } });
  expect(inspect("--agent", "clerk").lines).toContain("  paid(1)  (assumed)");
  expect(bytes()).toEqual(before);
});

test("it answers why, but not where that would take the host's code", () => {
  const { inspect, json } = crashed();
  expect(inspect("--why", "did(bank.pay(1))").lines).toEqual([
    expect.stringMatching(/^I did bank.pay\(1\) because that is in my plan to do order\(1,100\)/),
    "  That is in my plan to do order(1,100). (clerk.asl:3:1)",
    expect.stringContaining("I was given the goal"),
  ]);
  expect(json("--why", "waiting").why.because).toHaveLength(3);
  expect(inspect("--why", "not safe(10)")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/cannot be worked out .* a call of risk/),
  });
});

test("a store of the command needs none of its files, and runs no module", () => {
  const cwd = folderWith({
    "a.asl": "big(X) :- m.size(X). !g. +!g <- m.size(N); +size(N); .wait(never).",
    "b.asl": "!g. +!g <- .stopMAS.",
    "m/size.js": 'console.log("loaded"); export default () => [7];',
  });
  for (const name of ["a", "b"]) conatus(["run", `${name}.asl`, "--store", `${name}.db`], { cwd });
  const elsewhere = folderWith();
  copyFileSync(join(cwd, "a.db"), join(elsewhere, "a.db"));
  const { inspect } = inspector(elsewhere, "a.db");
  const { lines } = inspect("--agent", "a");
  expect(lines[0]).toMatch(/^a.db is closed\./);
  expect(lines).toEqual(
    expect.arrayContaining(["    waits until never holds", "  size(7)  (assumed)"]),
  );
  const { stdout, stderr } = inspector(cwd, "a.db").inspect("--why", "big(7)");
  expect([stdout, stderr]).toEqual(["", expect.stringContaining("a call of a module")]);
  expect(inspector(cwd, "b.db").json().state).toBe("ended");
});

test("an intention that has outlasted an edit is placed in the earlier text", async () => {
  const { session, inspect } = await stored((society) =>
    society.agent("a", "+!g <- .wait(old).").achieve("g", { id: "first" }),
  );
  await session((society) => society.agent("a", "\n+!g <- .wait(new).").achieve("g"));
  expect(inspect().lines.filter((line) => line.startsWith("    at"))).toEqual([
    "    at a (earlier).asl:1:8  .wait(old)",
    "    at a.asl:2:8  .wait(new)",
  ]);
});

test("why reaches the history that has been archived", async () => {
  const { store, inspect } = await stored((society) =>
    society.agent("a", "+!g <- +first; for (.range(N, 1, 3000)) { -+n(N) }.").achieve("g"),
  );
  const file = await SqliteFile.open(store);
  expect(file.segments().size).toBeGreaterThan(0);
  file.close();
  expect(inspect("--why", "first").stdout).toMatch(/^I came to believe .* while .*g/);
});

test("a crowd is cut short in words, and whole in JSON", async () => {
  const { inspect, json } = await stored(async (society) => {
    society.batch(() => {
      for (let n = 0; n < 100; n++) society.agent(`a${n}`, n < 30 ? "" : "!g. +!g <- .wait(go).");
    });
    await society.run();
  });
  const { lines } = inspect();
  expect(lines.filter((line) => /^a\d+:$/.test(line))).toHaveLength(20);
  expect(lines.slice(-2)).toEqual([
    "and 50 more busy agents; --agent shows one, and --json all",
    expect.stringMatching(/^Idle: a0, .* a19 and 10 more$/),
  ]);
  expect(json().agents).toHaveLength(100);
  expect(inspect("--why", "doing")).toMatchObject({
    status: 2,
    stderr: "error: s.db has 100 agents; name one with --agent\n",
  });
});

test("users' text carries no control characters to the terminal", async () => {
  const text = "x\u001b[2J\u009b\u202e\n";
  const { inspect, json } = await stored(async (society) => {
    const agent = society.agent("a", "+!g(T) <- +said(T); .wait(T == go).");
    await agent.achieve(`g("${text.trim()}")`, { id: text });
  });
  for (const args of [[], ["--json"], ["--agent", "a"], ["--why", "said(_)"], ["--agent", text]]) {
    const { stdout, stderr } = inspect(...args);
    expect(stdout + stderr).toContain("[2J");
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  }
  expect(json("--goal", text).goal.id).toBe(text);
});

test("what cannot be shown gets a clear error", async () => {
  const { cwd, store, inspect } = await stored((society) => society.agent("a", "secret(4242)."));
  const altered = (name, statement) => {
    copyFileSync(store, join(cwd, name));
    const database = new Libsql(join(cwd, name));
    database.exec(`${statement}; PRAGMA wal_checkpoint(TRUNCATE)`);
    database.close();
  };
  writeFileSync(join(cwd, "text.db"), "some text");
  writeFileSync(join(cwd, "empty.db"), "");
  altered("newer.db", "PRAGMA user_version = 99");
  altered("damaged.db", "UPDATE journal SET body = replace(body, '4242', '4243')");
  for (const [name, status, message] of [
    ["missing.db", 2, "there is no file missing.db"],
    ["empty.db", 1, "empty.db is empty"],
    ["text.db", 1, "text.db is not a store of Conatus"],
    ["newer.db", 1, "newer.db is in format 99"],
    ["damaged.db", 1, "damaged.db is damaged"],
  ])
    expect(inspector(cwd, name).inspect()).toMatchObject({
      status,
      stderr: expect.stringContaining(`error: ${message}`),
    });
  expect(inspect("--goal", "g").stderr).toMatch(/^error: s.db has no goal with the id g/);
  expect(inspect("--why", "3").stderr).toMatch(/^error: 3 is not a question for why/);
});

test("it sees one moment of a run that commits and checkpoints at full speed", async () => {
  const cwd = folderWith({
    "a.asl": `n(0). m(0). !g. +!g : n(N) <- bank.pay(N); !count(N + 1); !!g.
      @count[atomic] +!count(N) <- -+n(N); -+m(N).`,
    "bank/pay.js": `export default ({ args: [n] }) => void (n === 1 && console.log("begun"));`,
  });
  const run = spawn(process.execPath, [BIN, "run", "a.asl", "--store", "a.db"], { cwd });
  onTestFinished(() => void run.kill("SIGKILL"));
  const exit = once(run, "exit");
  await once(run.stdout, "data");
  const { json } = inspector(cwd, "a.db");
  const counts = Array.from({ length: 4 }, () => {
    const { state, agent } = json("--agent", "a");
    const [m, n] = agent.beliefs.map(({ text }) => Number(/\d+/.exec(text)));
    expect([state, m]).toEqual(["running", n]);
    return n;
  });
  expect(counts).toEqual([...new Set(counts)].sort((one, other) => one - other));
  run.kill("SIGTERM");
  expect(await exit).toEqual([130, null]);
  expect(json().state).toBe("closed");
});
