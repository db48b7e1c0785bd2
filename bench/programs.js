// The cost of making agents, and of work that must not grow with the square of an agent's plans or intentions.
import { performance } from "node:perf_hooks";
import { compile, createSociety } from "../dist/index.js";

const AGENTS = 1000;
const SIZE = 20_000;

const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");

/** In milliseconds. */
async function median(work) {
  const times = [];
  for (let run = 0; run < 3; run++) {
    const timed = work();
    const start = performance.now();
    await timed();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[1];
}

export async function benchmarkPrograms() {
  const text = `at(home). energy(10).\n${lines(50, (at) => `+!task${at}(X) : at(P) & energy(E) & E > ${at} <- -+energy(E - 1); go(P, X); !task${(at + 1) % 50}(X).`)}`;
  const making = (programOf) => () => () => {
    const [society, program] = [createSociety(), programOf()];
    for (let at = 0; at < AGENTS; at++) society.agent(`a${at}`, program);
  };
  const fromText = await median(making(() => text));
  const compiled = await median(making(() => compile(text)));
  console.log(
    `1,000 agents of 50 plans: ${fromText.toFixed(0)} ms from text, ${compiled.toFixed(1)} ms compiled, ${(fromText / compiled).toFixed(0)} times faster`,
  );
}

const each = (size, steps) => `for (.range(I, 1, ${size})) { ${steps} }`;
const holding = (size, body, steps) =>
  `+!hold(I) <- ${body}. +!main <- ${each(size, "!!hold(I)")}; ${each(size, steps)}; not .intend(hold(_)).`;

const SCALING = {
  ".add_plan": (size) =>
    `+!main <- ${each(size, '.concat("+!g(", I, ") <- true.", Plan); .add_plan(Plan); !g(I)')}.`,
  ".intend, .drop_intention": (size) =>
    holding(size, ".wait(never)", ".intend(hold(I)); .drop_intention(hold(I))"),
  "the same, of busy intentions": (size) => `
    +!hold(I) <- .wait(go); while (true) { true }.
    +!main <- ${each(size, "!!hold(I)")}; .wait(1000); +go; .wait(1); !drop.
    @[atomic] +!drop <- ${each(size, `J = ${size} + 1 - I; .intend(hold(J)); .drop_intention(hold(J))`)}.`,
  "plans for one goal name": (size) =>
    `${lines(size, (at) => `+!g(same, ${at + 1}).`)} +!main <- ${each(size, "!g(same, I)")}.`,
};

/** Twice the size should take about twice the time. Parsing and linking the program are left out. */
export async function benchmarkScaling() {
  for (const [name, programOf] of Object.entries(SCALING)) {
    const timeAt = (size) =>
      median(() => {
        const agent = createSociety({ fast: true }).agent("a", programOf(size));
        return async () => {
          const { status, message } = await agent.achieve("main");
          if (status !== "achieved") throw new Error(`${name}: ${status}, ${message}`);
        };
      });
    const [half, whole] = [await timeAt(SIZE / 2), await timeAt(SIZE)];
    console.log(
      `${name.padEnd(34)}${whole.toFixed(0).padStart(6)} ms for 20,000, ${(whole / half).toFixed(1)} times that for 10,000`,
    );
  }
}
