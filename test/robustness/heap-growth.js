// Prints how many bytes of live heap each of many operations leaves behind. It needs --expose-gc.
import { setTimeout as sleep } from "node:timers/promises";
import { createSociety, formula } from "../../dist/index.js";

const society = createSociety({ console: null, fast: true });
const world = society.environment({ act() {} });
const agent = society.agent(
  "a",
  `known(1). p(X) :- known(X).
   +!read(N) <- .concat("name", N, "(other", N, ")", S); .term2string(_, S).
   +!churn(N) <- .concat("fact", N, S); .term2string(B, S); +B; -B.`,
);
const reasoner = society.agent("r", "all(x)(Man(x) => Mortal(x)).\nMan(bob).", {
  language: "snepslog",
});

const OPERATIONS = {
  ".term2string": (n) => agent.post(formula`read(${n})`) && society.advance(1),
  "a belief of a new name": (n) => agent.post(formula`churn(${n})`) && society.advance(1),
  "a query about a value": (n) => agent.query(formula`p(${`value${n}`})`),
  "a query in source text": (n) => agent.query(`p(value${n}) | other${n}(1)`),
  "a SNePSLOG ask": (n) => reasoner.ask(formula`mortal(${`person${n}`})`),
  "an agent that comes and goes": (n) => {
    const visitor = society.agent(`visitor${n}`, `!go. +!go <- .df_register(service${n}).`);
    world.percepts(visitor.name).add("welcome");
    if (n % 2 === 0) society.advance(1);
    visitor.remove();
  },
};

async function liveHeapAfter(operation, from, to) {
  for (let n = from; n < to; n++) {
    await operation(n);
    if (n % 5000 === 0) await sleep(0);
  }
  // Names that nothing refers to leave their table in a turn after they are collected.
  for (let round = 0; round < 3; round++) await sleep(5, globalThis.gc());
  return process.memoryUsage().heapUsed;
}

/** More than the table of names holds strongly. */
const WARM_UP = 12_000;
const count = Number(process.argv[2]);
const growth = {};
for (const [name, operation] of Object.entries(OPERATIONS)) {
  const before = await liveHeapAfter(operation, 0, WARM_UP);
  growth[name] = ((await liveHeapAfter(operation, WARM_UP, WARM_UP + count)) - before) / count;
}
console.log(JSON.stringify(growth));
