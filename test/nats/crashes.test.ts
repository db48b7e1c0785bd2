// `npm run search:crashes:nats` runs this with 200 kills. `PROPERTY_SEED` chooses other moments and victims.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { jetstream } from "@nats-io/jetstream";
import { expect, test } from "vitest";
import { Random } from "../../src/kernel/random.js";
import { folderWith } from "../support/command.js";
import { fromGuest, linkTo, natsServer } from "../support/nats.js";

const KILLS = Number(process.env.PROPERTY_RUNS ?? 6);
const SEED = Number(process.env.PROPERTY_SEED ?? 1);
const IS_LONG = KILLS >= 50;
const PARTS = ["desk,east", "west", "ledger,north"];
/** How a process may end by itself: it found the server away as it started, or its link was silent. */
const EXCUSES = /cannot be reached|offers no JetStream|has been silent/;

// Every message is a goal, so one that came twice would be carried out twice.
const FILES = {
  "p.mas2j": `MAS p {
    agents: desk; ledger; east clerk.asl #17; west clerk.asl #17; north clerk.asl #16; }`,
  "desk.asl": `next(0).
    @[atomic] +!order(N) : next(N) <- -+next(N + 1); .nth(N mod 50 mod 3, [east, west, north], Office);
      .concat(Office, (N mod 50) div 3 + 1, Clerk); .send(Clerk, achieve, handle(N)).
    +!order(N) <- .send(shop, tell, out_of_order(N)).`,
  "clerk.asl": `last(-1).
    +!handle(N) <- !follow(N); bank.pay(N, Receipt); .wait(N mod 20); .send(ledger, achieve, enter(N, Receipt)).
    @[atomic] +!follow(N) : last(L) & (L < 0 | N = L + 50) <- -+last(N).
    -!handle(N)[error_msg(M)] <- .send(shop, tell, failed(N, M)).`,
  "ledger.asl": `count(0).
    @[atomic] +!enter(N, Receipt) : count(C) <- -+count(C + 1); .send(shop, tell, paid(N, Receipt, C)).
    +!close <- .stopMAS.`,
  "bank/pay.js": `export default async ({ agent, idempotencyKey, args: [order] }) => {
    const body = JSON.stringify({ agent, idempotencyKey, order });
    return [order, await (await fetch(process.env.BANK, { method: "POST", body })).json()];
  };`,
};

/** It pays once for each key, and answers a moment later. */
async function mockBank({ onTestFinished }) {
  const bank = { url: "", payments: [], repeats: 0, visits: { east: 0, west: 0, north: 0 } };
  const receipts = new Map();
  const server = createServer(async (request, response) => {
    const { agent, idempotencyKey, order } = await json(request).catch(() => ({}));
    if (agent === undefined) return;
    bank.visits[agent.replace(/\d+/, "")]++;
    if (receipts.has(idempotencyKey)) bank.repeats++;
    else receipts.set(idempotencyKey, bank.payments.push(order) - 1);
    await sleep(order % 40);
    response.end(String(receipts.get(idempotencyKey)));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => (server.closeAllConnections(), void server.close()));
  await once(server, "listening");
  bank.url = `http://127.0.0.1:${server.address().port}`;
  return bank;
}

test(`every order is paid exactly once, through ${KILLS} kills, restarts of the server and cut links`, async (context) => {
  const random = new Random(SEED);

  const server = await natsServer(context, { cwd: folderWith(FILES) });
  const bank = await mockBank(context);
  const { nats, manager } = await server.client();
  const client = jetstream(nats, { timeout: 1000 });
  const faults = [];
  const until = async (isMet) => {
    for (const deadline = Date.now() + 60_000; !(await isMet()); await sleep(10)) {
      expect(faults).toEqual([]);
      if (Date.now() > deadline)
        throw new Error(
          `it waited in vain for ${isMet}\n${JSON.stringify(parts.map(({ now }) => now.output))}`,
        );
    }
  };

  let isClosing = false;
  context.onTestFinished(() => void (isClosing = true));
  const parts = await Promise.all(
    PARTS.map(async (only) => ({
      only,
      office: only.split(",").at(-1),
      link: await linkTo(context, server.port),
    })),
  );
  const supervised = parts.map(async (part) => {
    for (;;) {
      const words = ["run", "p.mas2j", "--no-check", "--stay", "--only", part.only];
      part.now = server.conatus([...words, "--nats", part.link.url], { BANK: bank.url });
      part.visits = bank.visits[part.office];
      const { status, stderr } = await part.now.ended;
      if (/lost mail|refused:/.test(stderr) || (status && !EXCUSES.test(stderr)))
        faults.push(stderr);
      if (isClosing || status === 0) return status;
    }
  });
  const isAtWork = (part) => bank.visits[part.office] > part.visits;

  // An order is accepted once the server has acknowledged it.
  const tell = (to, goal) => {
    const publish = () =>
      client.publish("conatus.run.p.messages", fromGuest(to, "achieve", goal), { msgID: goal });
    return until(() => publish().catch(() => false));
  };
  await until(() =>
    manager.streams.info("conatus-mail-p").then(
      ({ state }) => state.messages >= 3,
      () => false,
    ),
  );
  let [accepted, isOrdering] = [0, true];
  const ordering = (async () => {
    for (; isOrdering && !isClosing; await sleep(10)) await tell("desk", `order(${accepted++})`);
  })();

  let [kills, restarts, cuts] = [0, 0, 0];
  for (let round = 0; kills < KILLS; round++) {
    const part = parts[random.below(3)];
    // Most kills come while the process is paying, and the others wherever it is, as in recovering.
    if (random.below(4) > 0) await until(() => isAtWork(part));
    await sleep(random.below(300));
    if (round % 20 === 2) {
      await server.kill();
      await sleep(random.below(300));
      await server.start();
      restarts++;
    } else if (round % 5 === 1) {
      part.link.cut();
      cuts++;
    } else if (IS_LONG && round % 100 === 34) {
      await until(() => isAtWork(part));
      part.link.isSilent = true;
      await part.now.ended;
      part.link.isSilent = false;
      cuts++;
    } else {
      const victims = (round % 10 === 4 ? parts : [part]).slice(0, KILLS - kills);
      const results = await Promise.all(victims.map(({ now }) => now.kill()));
      kills += results.filter(({ status }) => status === null).length;
    }
  }
  isOrdering = false;
  await ordering;

  const [answers, seen] = [[], new Set()];
  const reader = await client.consumers.get("conatus-run-p", {
    filter_subjects: "conatus.run.p.guest.shop",
  });
  const callback = (message) => {
    const { process, serial, records } = message.json();
    if (!seen.has(`${process} ${serial}`)) answers.push(...records.map(({ content }) => content));
    seen.add(`${process} ${serial}`);
  };
  await reader.consume({ callback });
  await until(() => answers.length >= accepted);
  await tell("ledger", "close");
  expect(await Promise.all(supervised)).toEqual([0, 0, 0]);

  const orders = Array.from({ length: accepted }, (_, order) => order);
  const sorted = (numbers) => numbers.toSorted((a, b) => a - b);
  expect(faults).toEqual([]);
  expect(sorted(bank.payments)).toEqual(orders);
  expect(answers.filter(({ name }) => name !== "paid")).toEqual([]);
  expect(sorted(answers.map(({ args: [order] }) => order))).toEqual(orders);
  expect(answers.map(({ args: [, , count] }) => count)).toEqual(orders);
  expect(answers.filter(({ args: [order, receipt] }) => bank.payments[receipt] !== order)).toEqual(
    [],
  );
  expect(Math.min(restarts, cuts)).toBeGreaterThan(0);
  if (!IS_LONG) return;
  expect(bank.repeats).toBeGreaterThan(0);
  console.log({
    seed: SEED,
    kills,
    restarts,
    cuts,
    orders: accepted,
    repeatedRequests: bank.repeats,
  });
});
