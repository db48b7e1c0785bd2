/* At any commit, replaying the store gives the state that the live society had, wherever the checkpoint fell. */
import { join } from "node:path";
import { expect, test } from "vitest";
import { keepHistory } from "../../src/explain/history.js";
import { Random } from "../../src/kernel/random.js";
import { setUp } from "../../src/library/runs/agentspeak.js";
import { Run } from "../../src/library/runs/run.js";
import { SILENCE } from "../../src/library/runs/settings.js";
import { nodeFiles } from "../../src/node/files.js";
import { deploying } from "../../src/node/storage/deploying.js";
import { Journal } from "../../src/node/storage/journal.js";
import { changedStates } from "../../src/tools/journal/own-states.js";
import { checkpointIn, Replica } from "../../src/tools/journal/recovery.js";
import { folderWith, ROOT } from "../support/command.js";
import { SEED, stateOf } from "../support/stores.js";

/** Runs a project in a store in memory, and replays that at some of its commits. Returns how often. */
async function compare(path, steps, { fast = true } = {}) {
  const random = new Random(SEED);
  const contents = { checkpoint: undefined, commits: [] };
  let [comparisons, society] = [0, undefined];
  const store = {
    name: "the store",
    read: () => contents,
    replace: (checkpoint) => void Object.assign(contents, { checkpoint, commits: [] }),
    append(commit) {
      contents.commits.push(commit);
      if (random.fraction() < 0.1) journal.isStale = true;
      if (random.fraction() > 3 / (3 + comparisons)) return;
      const replica = new Replica(store, checkpointIn(store, contents));
      replica.replay(contents.commits);
      expect(stateOf(replica.society)).toEqual(stateOf(society));
      replica.snapshot();
      expect(changedStates(replica.society, new Map())).toEqual(changedStates(society, new Map()));
      comparisons++;
    },
    close() {},
  };
  const journal = new Journal(store, { fast });
  const run = new Run(setUp, { fast, files: journal.files(nodeFiles), journal }, SILENCE);
  keepHistory((society = run.society));
  await journal.open(run.language.runtime, deploying(journal, [nodeFiles.read(path)]));
  await run.finish({ steps });
  await journal.commit();
  await journal.close();
  return comparisons;
}

test.each([
  ["household/household.mas2j", 3000],
  ["agents/contract-net/contract-net.mas2j", 3000],
  ["gatherers/gatherers.mas2j", 2000],
  ["segregation/segregation.mas2j", 3000],
  ["market/market.jcm", 3000],
])("%s replays to the same state", async (path, steps) => {
  expect(await compare(join(ROOT, "examples", path), steps)).toBeGreaterThan(0);
});

const TANGLE = {
  "tangle.mas2j": `MAS tangle {
    environment: Refuser
    environment: Shop
    agents: buyer agentClass Chooser #4;
  }`,
  "buyer.asl": `
    { register_function("twice") }
    { include("eyes.snepslog") }
    !buy(1). !idle.
    +!buy(N) <- .random(R); .time(_, _, S); +at(N, R, S, twice(N));
      !!hurry(N); order(N); text.label(N, L); +label(L); slowly(N);
      if (N mod 5 == 0) { .create_agent(Name, "guest.asl"); .send(Name, achieve, greet) };
      if (text.label(N, M)) { -+last(M) }; ?seen(N); ?weight(N, W); +weighed(W); !buy(N + 1).
    -!buy(N)[error_msg(M)] <- +failed(N, M); !buy(N + 1).
    +!hurry(N) <- !!linger(N); .wait(1); .drop_intention(linger(N)).
    +!linger(N) <- order(-N).
    +?seen(N) <- glance(N).
    +!idle <- .wait(3); .broadcast(tell, tick(math.random)); !idle.
    +tick(T)[source(S)] <- -tick(T)[source(S)]; -+ticked(T).
    +stock(N) : N mod 7 == 0 <- +lucky(N).`,
  "guest.asl": `+!greet[source(S)] <- .my_name(Me); .send(S, tell, met(Me)); .kill_agent(Me).`,
  "eyes.snepslog": "load scales.js\nall(x, w)(ifdo(Weight(x, w), weigh(x))).\n",
  "scales.js": `export async function weigh({ args: [thing], tell }) {
    await new Promise((resume) => setTimeout(resume, 2 * Math.random()));
    tell(\`Weight(\${thing}, \${Math.ceil(900 * Math.random())})!\`);
  }`,
  "twice.js": "export default (n) => 2 * n + Math.random();",
  "text/label.js":
    "export default ({ args: [n] }) => [undefined, { n, note: `no. ${Math.random()}` }];",
  "Refuser.js": `export default { act: ({ name }) => name === "glance" };`,
  "Chooser.js": `export default class {
    count = 0;
    selectIntention(ready) { this.count++; return ready[Math.floor(Math.random() * ready.length)]; }
  }`,
  "Shop.js": `export default class {
    stock = 0;
    ticks = [];
    init(world) {
      const tick = () => { this.ticks = [...this.ticks.slice(-3), world.random()]; world.after(2, tick); };
      world.after(2, tick);
    }
    actionDuration = ({ name }) => (name === "slowly" ? 2 : 0);
    async agentJoined(name, world) { await null; world.beliefs(name).add("welcome"); }
    *perceive() { yield ["stock", this.stock]; yield ["ticks", this.ticks]; }
    save() { return [this.stock, this.ticks]; }
    restore([stock, ticks]) { Object.assign(this, { stock, ticks }); }
    async act({ name, args: [n], agent }, world) {
      if (name === "slowly") return world.sleep(1);
      await new Promise((resume) => setTimeout(resume, 3 * Math.random()));
      world.percepts(agent).set("served", n, ++this.stock);
      if (Math.random() < 0.2) throw Object.assign(new Error("sold out"), { code: n });
    }
  }`,
};

test.each([true, false])(
  "so does a society that uses the outside in every way, with fast %s",
  async (fast) => {
    const path = join(folderWith(TANGLE), "tangle.mas2j");
    expect(await compare(path, 4000, { fast })).toBeGreaterThan(10);
  },
);
