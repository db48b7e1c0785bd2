// These spend most of their time waiting, so they run side by side.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { Connection } from "../../src/node/nats/connection.js";
import { JetStreamStore } from "../../src/node/nats/jetstream-store.js";
import { Subjects } from "../../src/node/nats/wire.js";
import { fromGuest, linkTo, natsProject, natsServer } from "../support/nats.js";

const PATIENT = ["--wait", "60"];
const SHOP = {
  desk: `!open. +!open <- .send(till, achieve, add(1)).
    +!sell(N) <- .send(till, achieve, add(N)); .print(sold(N)).
    +!note(S) <- .print(noted(S)).`,
  till: `sum(0). !close.
    @[atomic] +!add(N) : sum(S) <- -+sum(S + N); .send(desk, achieve, note(S + N)).
    +!close <- .wait(sum(S) & S > 100); .print(total(S)); .stopMAS.`,
};

async function shop(context) {
  const project = await natsProject(context, SHOP);
  const { nats, manager } = await project.client();
  const sell = (n) =>
    nats.request("conatus.run.p.messages", fromGuest("desk", "achieve", `sell(${n})`));
  return {
    ...project,
    manager,
    sell,
    open: (only, ...rest) => project.part(only, "--stay", ...PATIENT, ...rest),
  };
}

test.concurrent("a link that goes silent is given up on both sides, and a replacement goes on", async (context) => {
  const { expect } = context;
  const { open, sell, port } = await shop(context);
  const link = await linkTo(context, port);
  const [desk, till] = [open("desk"), open("till", "--nats", link.url)];
  await desk.says(/noted\(1\)/);
  link.isSilent = true;
  await sell(200);
  await desk.says(/the process of till is gone/);
  expect(await till.ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("has been silent for 15 seconds"),
  });
  expect(await open("till").ended).toEqual({
    status: 0,
    stdout: "[till] total(201)\n",
    stderr: expect.not.stringContaining("silent"),
  });
  expect((await desk.ended).status).toBe(0);
});

test.concurrent("a suspended process is replaced, with no other to vouch for that, and changes nothing when it wakes", async (context) => {
  const { expect } = context;
  const { open, sell } = await shop(context);
  const first = open("desk,till");
  await first.says(/noted\(1\)/);
  first.child.kill("SIGSTOP");
  await sell(2);
  const second = open("desk,till");
  await second.says(/noted\(3\)/);
  expect(second.output.stderr).toContain("The process of desk, till is silent");
  first.child.kill("SIGCONT");
  // It may print for mail that reached it while it was suspended, but it can commit nothing, as the total shows.
  expect(await first.ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("another process has taken over these agents"),
  });
  await sell(100);
  expect((await second.ended).stdout).toContain("total(103)");
});

test.concurrent("agents go on after a signal or a kill, with the mail that came meanwhile and with edited plans", async (context) => {
  const { expect } = context;
  const { open, sell, cwd, manager } = await shop(context);
  let [desk, till] = [open("desk"), open("till")];
  await desk.says(/noted\(1\)/);
  expect((await till.kill("SIGTERM")).status).toBe(130);
  await desk.says(/the process of till is gone/);
  await sell(2);
  await desk.says(/sold\(2\)/);
  till = open("till");
  await desk.says(/noted\(3\)/);
  await Promise.all([desk.kill(), till.kill()]);
  await sell(4);
  writeFileSync(join(cwd, "till.asl"), SHOP.till.replace("note(S + N)", "note(euros(S + N))"));
  [desk, till] = [open("desk"), open("till")];
  await desk.says(/noted\(euros\(7\)\)/);
  await sell(100);
  expect(await till.ended).toMatchObject({ status: 0, stdout: "[till] total(107)\n" });
  expect((await desk.ended).status).toBe(0);
  expect(await manager.streams.names().next()).toEqual(["conatus-mail-p", "conatus-run-p"]);
  await open("till,desk").says(/noted\(euros\(1\)\)/);
});

test.concurrent("an unfinished run is not taken twice, shared out anew or discarded, unless that is asked for", async (context) => {
  const { expect } = context;
  const { open, sell, manager } = await shop(context);
  const expectRefusal = async (cause, ...words) =>
    expect(await open(...words).ended).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    });
  const [desk, till] = [open("desk"), open("till")];
  await desk.says(/noted\(1\)/);
  await sell(2);
  await desk.says(/noted\(3\)/);
  await expectRefusal("the agent till is running already, in another process", "till");
  await till.kill();
  await expectRefusal("till cannot begin afresh while other processes go on", "till", "--fresh");
  await desk.kill();
  await expectRefusal("and this one asks for desk, till", "desk,till");
  await sell(50);
  const [fresh] = [open("desk", "--fresh"), open("till", "--fresh")];
  await fresh.says(/noted\(1\)/);
  await sell(4);
  await fresh.says(/noted\(5\)/);
  expect(await manager.streams.names("conatus.run.p.store.*").next()).toHaveLength(2);
});

test.concurrent("a store keeps texts of any size, and takes none from a process that has been replaced", async (context) => {
  const { expect } = context;
  const connection = await Connection.open((await natsServer(context)).url, () => undefined);
  context.onTestFinished(() => connection.nats.close());
  const open = (process) => JetStreamStore.open(connection, new Subjects("p"), "part", process);
  const large = "é€".repeat(300_000);
  const first = await open("first");
  await first.append("dropped");
  await first.replace(large);
  await first.append(`${large}!`);
  const cutShort = first.append(large.repeat(20));
  const refusal = expect(cutShort).rejects.toThrow(/taken over/);
  // A claim loses to a writer that is busy, so here the writer is stopped between two pieces by other means.
  await connection.store(new Subjects("p").store("part"), "");
  await refusal;
  const second = await open("second");
  await second.append("kept");
  const third = await open("third");
  await expect(second.append("late")).rejects.toThrow(/taken over/);
  await expect(second.replace("late")).rejects.toThrow(/taken over/);
  expect(third.read()).toEqual({ checkpoint: large, commits: [`${large}!`, "kept"] });
});
