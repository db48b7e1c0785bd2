// A tool call through a guard, and `permits`, against the same call made directly.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { performance } from "node:perf_hooks";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { createSociety } from "../dist/index.js";
import { conatus } from "./measure.js";

const [RULES, FACTS, CALLS, RUNS] = [50, 10_000, 3000, 5];
const SHOP = [process.execPath, "examples/guard/shop.js"];

/** `count` of the rules are about the tool that is called, and the others about nine more. None applies, so a call is tested by all of its own. */
function program(count) {
  const kinds = 20;
  const facts = Array.from(
    { length: FACTS },
    (_, at) => `flag${at % kinds}("B-${at}", ${at % 7}).`,
  );
  const rules = Array.from({ length: RULES }, (_, at) =>
    [
      `refund({ order: O }) :- flag${at % kinds}(O, ${at % 7}).`,
      `refund({ order: O, amount: A }) :- A > ${at} & flag${at % kinds}(O, Level) & A > Level.`,
      `refund({ amount: A }) :- A > ${1000 + at} & not flag${at % kinds}(_, A).`,
    ]
      .at(at % 3)
      .replace("refund", at < count ? "refund" : `tool${at % 9}`),
  );
  return [...facts, "{ begin forbid }", ...rules, "{ end }"].join("\n");
}

const inputFor = (at) => ({ order: `A-${at}`, amount: 60 + (at % 40) });
const middle = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Microseconds for each, one after another. */
async function timed(call) {
  const start = performance.now();
  for (let at = 0; at < CALLS; at++)
    if (!(await call(inputFor(at)))) throw new Error("a call was stopped");
  return (1000 * (performance.now() - start)) / CALLS;
}

async function connected([command, ...args]) {
  const client = new Client({ name: "benchmark", version: "1.0.0" });
  await client.connect(new StdioClientTransport({ command, args, stderr: "ignore" }));
  const call = async (input) =>
    !(await client.callTool({ name: "refund", arguments: input })).isError;
  return { client, call };
}

export async function benchmarkGuard() {
  for (const count of [RULES / 10, RULES]) {
    console.log(`With ${count} of the ${RULES} rules about the tool that is called:`);
    await compare(program(count));
  }
}

async function compare(text) {
  const folder = mkdtempSync(join(tmpdir(), "conatus-"));
  const rules = join(folder, "rules.asl");
  writeFileSync(rules, text);
  const [direct, guarded] = [
    await connected(SHOP),
    await connected(conatus("mcp", rules, "--guard", "--", ...SHOP)),
  ];
  const agent = createSociety().agent("guard", text);
  const permits = async (input) => (await agent.permits("refund", input)).isPermitted;
  try {
    for (const call of [guarded.call, permits])
      if (await call({ order: "B-0", amount: 1 })) throw new Error("a forbidden call was allowed");
    const runs = [];
    // The first round warms Node up.
    for (let run = 0; run <= RUNS; run++)
      runs.push([await timed(direct.call), await timed(guarded.call), await timed(permits)]);
    runs.shift();
    for (const [at, name] of ["a direct call", "a guarded call", "permits"].entries()) {
      const ratio = middle(runs.map((each) => each[at] / each[0])).toFixed(3);
      console.log(
        `${name}: ${middle(runs.map((each) => each[at])).toFixed(0)} µs, ${ratio} times a direct call`,
      );
    }
  } finally {
    await Promise.all([direct.client.close(), guarded.client.close()]);
    rmSync(folder, { recursive: true });
  }
}
