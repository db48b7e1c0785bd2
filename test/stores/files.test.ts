/* The store's file, and `conatus run --store`. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { describe, expect, onTestFinished, test } from "vitest";
import { Random } from "../../src/kernel/random.js";
import { BIN, conatus, folderWith } from "../support/command.js";
import { crashed, newStore, opened, SEED } from "../support/stores.js";

async function closedStore() {
  const store = newStore();
  const society = await opened(store);
  society.agent("clerk", "kept(1). +!go <- .print(went).");
  await society.close();
  return store;
}

async function expectRefusal(store, message) {
  const bytes = readFileSync(store);
  await expect(opened(store)).rejects.toThrow(message);
  expect(readFileSync(store).equals(bytes)).toBe(true);
}

function altered(store, statement) {
  const copy = crashed(store);
  const database = new Database(copy);
  database.exec(`${statement}; PRAGMA wal_checkpoint(TRUNCATE)`);
  database.close();
  return copy;
}

describe("a store", () => {
  test("is refused to a second society, by any name, until it is closed", async () => {
    const store = newStore();
    const society = await opened(store);
    symlinkSync(store, `${store}.link`);
    await expect(opened(store)).rejects.toThrow("is in use");
    await expect(opened(`${store}.link`)).rejects.toThrow("is in use");
    society.agent("clerk", "a.");
    await society.close();
    expect((await opened(store)).agents).toHaveLength(1);
  });

  test("is whole in its one file once it is closed", async () => {
    const moved = newStore();
    cpSync(await closedStore(), moved);
    expect((await opened(moved)).find("clerk").query("kept(1)").truth).toBe("true");
  });

  test("that is newer, another program's or no database is refused, and left untouched", async () => {
    const store = await closedStore();
    await expectRefusal(altered(store, "PRAGMA user_version = 2"), "is in format 2");
    await expectRefusal(altered(store, "PRAGMA application_id = 0"), "is not a store of Conatus");
    const text = join(folderWith({ "notes.txt": "my notes" }), "notes.txt");
    await expectRefusal(text, "is not a store of Conatus");
    expect(existsSync(`${text}-lock`)).toBe(false);
    await expect(opened(folderWith())).rejects.toThrow("is not a file");
    await expect(opened(join(folderWith(), "no/such.db"))).rejects.toThrow("its folder");
  });

  test("that has lost a commit or its end is refused", async () => {
    const store = newStore();
    const clerk = (await opened(store)).agent("clerk", "");
    for (const belief of ["a", "b"]) clerk.tell(belief);
    await expectRefusal(altered(store, "DELETE FROM journal WHERE number = 2"), "is damaged");
    await expectRefusal(altered(store, "DROP TABLE journal"), "is damaged");
    const cut = newStore();
    writeFileSync(cut, readFileSync(await closedStore()).subarray(0, -5000));
    await expectRefusal(cut, "is damaged");
  });

  test("whose index of goals is damaged is refused, since it would give a goal twice", async () => {
    const store = newStore();
    const society = await opened(store);
    await society.agent("clerk", "+!pay.").achieve("pay", { id: "invoice" });
    await society.close();
    const bytes = readFileSync(store);
    // The id is in the table, where the outcome follows it, and then in the index.
    for (const index of [bytes.indexOf('"invoice"{'), bytes.lastIndexOf('"invoice"')]) {
      const copy = newStore();
      writeFileSync(copy, Buffer.from(bytes).fill("x", index + 1, index + 2));
      await expectRefusal(copy, "is damaged");
    }
    await expectRefusal(altered(store, "ALTER TABLE outcomes RENAME id TO ib"), "is damaged");
  });

  test("with any byte changed is refused and left untouched, or else has what it had", async () => {
    const bytes = readFileSync(await closedStore());
    const random = new Random(SEED);
    const used = [...bytes.keys()].filter((at) => bytes[at] !== 0);
    let refusals = 0;
    for (let trial = 0; trial < Number(process.env.PROPERTY_RUNS ?? 40); trial++) {
      const [store, changed] = [newStore(), Buffer.from(bytes)];
      changed[used[random.below(used.length)]] ^= 1 + random.below(255);
      writeFileSync(store, changed);
      const society = await opened(store).catch((error) => {
        expect(error).toMatchObject({
          name: "ProgramError",
          message: expect.stringContaining(store),
        });
        expect(readFileSync(store).equals(changed)).toBe(true);
        refusals++;
      });
      expect(society?.find("clerk").query("kept(1)").truth ?? "true").toBe("true");
      await society?.close();
    }
    expect(refusals).toBeGreaterThan(0);
  });
});

describe("run --store", () => {
  const PROJECT = {
    "shop/shop.mas2j": "MAS shop { environment: Bank agents: clerk; }",
    "shop/clerk.asl": `!serve(1).
      +!serve(N) : N <= 3 <- pay(N); !thank(N); !serve(N + 1).
      +!serve(_) <- .print(done).
      +!thank(N) <- .print(thanks, N).`,
    "shop/Bank.ts": `export default { count: 0, actions: { pay(this: { count: number }, { isRepeat, idempotencyKey }, n: number) {
      console.log("pay", n, ++this.count, isRepeat, idempotencyKey);
      if (n === 2 && !isRepeat) process.kill(process.pid, "SIGKILL");
    } } };`,
  };

  test("goes on after a kill, from another folder, with edited plans and a new agent", () => {
    const cwd = folderWith(PROJECT);
    const first = conatus(["run", "shop/shop.mas2j", "--store", "shop.db"], { cwd });
    const key = first.lines
      .find((line) => line.startsWith("pay 2"))
      .split(" ")
      .at(-1);
    renameSync(join(cwd, "shop"), join(cwd, "moved"));
    writeFileSync(
      join(cwd, "moved/clerk.asl"),
      PROJECT["shop/clerk.asl"].replace("thanks", "cheers"),
    );
    writeFileSync(join(cwd, "moved/porter.asl"), "!go. +!go <- .print(hello).");
    writeFileSync(
      join(cwd, "moved/shop.mas2j"),
      "MAS shop { environment: Bank agents: clerk; porter; }",
    );
    const again = () =>
      conatus(["run", "shop.mas2j", "--store", "../shop.db"], { cwd: join(cwd, "moved") });
    const second = again();
    expect(second).toMatchObject({ status: 0, stderr: "" });
    expect(second.lines.filter((line) => line.startsWith("pay"))).toEqual([
      `pay 2 2 true ${key}`,
      expect.stringMatching(/^pay 3 3 false/),
    ]);
    expect(second.lines.filter((line) => line.startsWith("["))).toEqual([
      "[porter] hello",
      "[clerk] cheers2",
      "[clerk] cheers3",
      "[clerk] done",
    ]);
    expect(again()).toMatchObject({ status: 0, stdout: "" });
  });

  test("refuses another project, a mistake in an edit, and files that are not agents", () => {
    const cwd = folderWith({
      "a.asl": "!go. +!go <- .print(a).",
      "b.mas2j": "MAS b { agents: a; }",
      "w.lisp": "",
    });
    const run = (file) => conatus(["run", file, "--store", "a.db"], { cwd });
    expect(run("a.asl").lines).toEqual(["[a] a"]);
    const bytes = readFileSync(join(cwd, "a.db"));
    expect(run("b.mas2j")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("holds other agents"),
    });
    expect(run("w.lisp").status).toBe(2);
    writeFileSync(join(cwd, "a.asl"), "+!go <- .print(a");
    expect(run("a.asl")).toMatchObject({ status: 1, stderr: expect.stringContaining("a.asl:1:") });
    expect(readFileSync(join(cwd, "a.db")).equals(bytes)).toBe(true);
  });

  test("stays for a second process to be refused, and closes on a signal", async () => {
    const cwd = folderWith({ "a.asl": "!go. +!go <- .print(waiting); .wait(never)." });
    const args = ["run", "a.asl", "--store", "a.db"];
    const child = spawn(process.execPath, [BIN, ...args, "--stay"], { cwd });
    onTestFinished(() => void child.kill("SIGKILL"));
    await once(child.stdout, "data");
    expect(conatus(args, { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("a.db is in use"),
    });
    child.kill("SIGTERM");
    expect(await once(child, "exit")).toEqual([130, null]);
    expect(conatus(args, { cwd })).toMatchObject({
      status: 0,
      stdout: "",
      stderr: expect.stringContaining("a is stuck"),
    });
  });

  test("stops on a full disk before an action that it cannot record, and goes on when there is room", () => {
    const cwd = folderWith({
      "a.asl": "!go(1). +!go(N) : N <= 100 <- bank.pay(N); !go(N + 1). +!go(_).",
      "bank/pay.js": `export default ({ args: [n], idempotencyKey }) => console.log(n, idempotencyKey);`,
    });
    const command = `trap '' XFSZ; ulimit -f 300; exec "$0" "$1" run a.asl --store a.db`;
    const full = spawnSync("bash", ["-c", command, process.execPath, BIN], {
      cwd,
      encoding: "utf8",
    });
    expect(full).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("a.db cannot be written"),
    });
    const rest = conatus(["run", "a.asl", "--store", "a.db"], { cwd });
    const payments = new Set([...full.stdout.trim().split("\n"), ...rest.lines]);
    expect(rest.lines.length).toBeLessThan(100);
    expect([...payments].map((each) => parseInt(each))).toEqual(
      Array.from({ length: 100 }, (_, at) => at + 1),
    );
  });
});
