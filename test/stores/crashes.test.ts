/* `npm run search:crashes` kills the service 200 times. `PROPERTY_SEED` gives other moments. */
import { fork } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { Random } from "../../src/kernel/random.js";
import { folderWith } from "../support/command.js";
import { SEED } from "../support/stores.js";

const KILLS = Number(process.env.KILLS ?? 4);

/** It makes one payment for each key, and sends a mail whenever it is asked to. */
async function startBank(random) {
  const bank = { payments: [], mails: [], repeats: 0, requests: 0, url: "" };
  const receipts = new Map();
  const server = createServer(async (request, response) => {
    const { order, idempotencyKey } = await json(request).catch(() => ({}));
    if (order === undefined) return;
    bank.requests++;
    await sleep(random.below(10));
    if (request.url === "/mail") bank.mails.push(order);
    else if (receipts.has(idempotencyKey)) bank.repeats++;
    else receipts.set(idempotencyKey, bank.payments.push(order));
    await sleep(random.below(10));
    response.end(JSON.stringify(receipts.get(idempotencyKey) ?? null));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return Object.assign(bank, { url: `http://127.0.0.1:${server.address().port}` });
}

test(
  `after ${KILLS} kills, every order is paid exactly once and nothing accepted is lost`,
  { timeout: KILLS * 25_000 },
  async () => {
    const random = new Random(SEED);
    const bank = await startBank(new Random(SEED));
    const store = join(folderWith(), "shop.db");
    const unaccepted = new Set();
    let orderCount = 0;

    /** Each start is also an upgrade. Only the orders that were never acknowledged are sent again. */
    function start(release) {
      const child = fork(join(import.meta.dirname, "shop.js"), [store, bank.url, release], {
        execArgv: [],
      });
      const send = (message) => child.send(message, () => undefined);
      const exit = once(child, "exit");
      onTestFinished(() => void child.kill("SIGKILL"));
      child.on("message", ({ accepted }) => unaccepted.delete(accepted));
      const opened = Promise.race([once(child, "message"), exit]).then(() => {
        for (const order of unaccepted) send({ order });
      });
      return { child, send, exit, opened };
    }

    let startingTime = 0;
    for (let kill = 0; kill < KILLS; kill++) {
      const began = performance.now();
      const { child, send, exit, opened } = start(kill);
      // Some kills fall late in the start, as it recovers and upgrades.
      if (kill % 4 === 3) await sleep(startingTime * (0.7 + 0.3 * random.fraction()));
      else {
        await opened;
        startingTime = performance.now() - began;
        // Counting the bank's requests puts the moment among the work, however slow the machine is.
        const last = bank.requests + random.below(100);
        do {
          if (unaccepted.size < 10) send({ order: [...unaccepted.add(++orderCount)].at(-1) });
          await sleep(random.below(6));
        } while (bank.requests < last && child.exitCode === null);
      }
      child.kill("SIGKILL");
      expect(await exit).toEqual([null, "SIGKILL"]);
    }

    const orders = Array.from({ length: orderCount }, (_, at) => at + 1);
    const { child, send, opened } = start(KILLS);
    await opened;
    send({ report: orders });
    const report = await new Promise((resolve) =>
      child.on("message", (each) => each.outcomes && resolve(each)),
    );
    const sorted = (numbers) => numbers.toSorted((one, other) => one - other);
    expect(sorted(bank.payments)).toEqual(orders);
    expect(sorted(report.received)).toEqual(orders);
    expect(sorted(report.paid)).toEqual(orders);
    expect(report.outcomes).toEqual(
      orders.map((order) => ({
        status: "achieved",
        bindings: { Receipt: bank.payments.indexOf(order) + 1 },
      })),
    );
    // A mail is unsafe to repeat: none is sent twice, and the clerks know of each that may not have been sent.
    expect(new Set(bank.mails).size).toBe(bank.mails.length);
    expect(sorted([...new Set([...bank.mails, ...report.unsure])])).toEqual(orders);
    if (process.env.KILLS)
      console.log(
        `${orderCount} orders, ${bank.repeats} repeated payments, ${report.unsure.length} interrupted mails`,
      );
    expect(bank.repeats + report.unsure.length).toBeGreaterThan(0);
  },
);
