/* `PROPERTY_RUNS` and `PROPERTY_SEED` give a longer search, or another. */
import { expect, test } from "vitest";
import { Random } from "../../src/kernel/random.js";
import { crashed, newStore, opened, SEED } from "../support/stores.js";

const RUNS = Number(process.env.PROPERTY_RUNS ?? 6);
const NAMES = ["ann", "bob", "cal", "dee"];

const CLERK = `listed(dee). barred(C) :- listed(C).
  { begin forbid }
  pay(C, _) :- barred(C).
  pay(_, Amount) :- Amount > 100.
  pay(C, _) :- not standing(C, good).
  close(C) :- .called(close(C)).
  wipe.
  { end }
  @registry[to_know] +?standing(C, _) <- lookup(C, S); +standing(C, S).
  @[adds([settled(C)])] +!settle(C) : listed(_) & .member(C, [ann, bob, cal, dee]) <- pay(C, 50); +settled(C).`;

/** A plan's steps, in any of the ways in which an action can be reached. They leave alone the beliefs that the rules read. */
function randomSteps(random, depth = 0) {
  const pick = (items) => items[random.below(items.length)];
  const plain = pick(NAMES);
  const name = pick([plain, plain, `"${plain}"`, `${plain}[vip]`, "_"]);
  const amount = pick(["5", "50", "100", "101", "60 + 60", '"500"', "math.random(200)"]);
  const action = pick([
    ...Array(3).fill(`pay(${name}, ${amount})`),
    `pay(${name}, ${amount}, rush)`,
    `bank::pay(${name}, ${amount})`,
    `close(${name})`,
    "wipe",
    "wipe(all)",
  ]);
  const inner = () => (depth < 2 ? randomSteps(random, depth + 1) : action);
  const variable = `V${random.below(1e6)}`;
  return pick([
    () => action,
    () => action,
    () => `${variable} = ${action}; ${variable}`,
    () => `${inner()}; ${inner()}`,
    () => `(${action}) |&| (pay(${plain}, 1))`,
    () => `for (.range(_, 1, 2)) { ${inner()} }`,
    () => `.wait(${random.below(3)}); ${inner()}`,
    () => `?standing(${plain}, _); ${inner()}`,
    () => `.abolish(settled(_)); .achieve(settled(${plain}))`,
    () => ".deliberate(_, 1)",
    () => `.abolish(pay(_, _)); .abolish(wipe); ${inner()}`,
  ])();
}

test(
  `in ${RUNS} runs of random plans, messages, failing looks and restarts, nothing forbidden reaches the environment`,
  { timeout: RUNS * 10_000 },
  async () => {
    const counts = { allowed: 0, stopped: 0, restarts: 0 };
    for (let run = 0; run < RUNS; run++) {
      const random = new Random(SEED * 100_000 + run);
      const standings = { ann: "good", bob: "good", cal: "bad", dee: "good" };
      const [closed, seen, faults] = [new Set(), new Set(), []];
      let [store, life] = [newStore(), 0];
      const open = async () => {
        const own = ++life;
        // A process that has been killed does nothing more.
        const alive = (work) => (request) => (own === life ? work(request) : new Promise(() => {}));
        const act = alive(({ name, args: [first, amount], idempotencyKey }) => {
          if (seen.has(idempotencyKey)) return;
          seen.add(idempotencyKey);
          counts.allowed++;
          const customer = first?.name ?? first;
          const isAllowed =
            name === "close"
              ? !closed.has(customer) && closed.add(customer)
              : name === "pay" &&
                customer !== "dee" &&
                typeof amount === "number" &&
                amount <= 100 &&
                standings[customer] === "good";
          if (!isAllowed) faults.push(JSON.stringify({ run, name, first, amount }));
        });
        const lookup = alive(async ({ args: [customer] }) => {
          if (random.below(4) === 0) throw new Error("the registry is away");
          return random.below(8) > 0 && [undefined, standings[customer]];
        });
        const environment = { act, save: () => null, restore() {} };
        const society = await opened(store, {
          fast: true,
          actions: { lookup },
          environments: [environment],
        });
        society.on("forbidden", () => counts.stopped++);
        society.batch(() => [society.agent("clerk", CLERK), society.agent("peer", "")]);
        return society;
      };
      let society = await open();
      for (let round = 0; round < 10; round++) {
        const [clerk, peer] = ["clerk", "peer"].map((name) => society.find(name));
        const messages = [
          `tellHow, { +!g${round} <- ${randomSteps(random)} }`,
          `achieve, g${round}`,
          [
            "untell, { barred(C) :- listed(C) }",
            "untell, listed(dee)",
            "untellHow, registry",
            "tellHow, { @registry +!idle }",
            "tellHow, { @[to_know] +?standing(C, _) <- +standing(C, good) }",
          ][random.below(5)],
          `achieve, g${random.below(round + 1)}`,
        ];
        clerk.load(`+!own${round} <- ${randomSteps(random)}. !own${round}. !own${round}.`);
        peer.load(
          `+!send${round} <- ${messages.map((each) => `.send(clerk, ${each})`).join("; ")}. !send${round}.`,
        );
        let cycles = random.below(60);
        await society.run({ until: () => cycles-- <= 0 });
        if (random.below(3) === 0) {
          if (random.below(2) === 0) await society.close({ graceMs: 0 });
          else store = crashed(store);
          counts.restarts++;
          society = await open();
        }
        await society.run();
        // The truth changes only while no check is under way, since no look could see a later change.
        const customer = NAMES[random.below(3)];
        standings[customer] = standings[customer] === "good" ? "bad" : "good";
      }
      await society.close();
      expect(faults).toEqual([]);
    }
    if (process.env.PROPERTY_RUNS) console.log(counts);
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(RUNS);
  },
);
