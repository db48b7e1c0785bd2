import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { createSociety, formula } from "../../src/index.js";

function open(program) {
  const society = createSociety({ fast: true });
  const signals = [];
  society.action("hang", ({ signal }) => new Promise(() => signals.push(signal)));
  society.action("halt", () => society.stop());
  return { society, signals, agent: society.agent("a", `+!busy <- hang. ${program}`) };
}

test.each(["halt", ".stopMAS", "+news"])("stopping by %s drops every goal", async (step) => {
  const { society, agent, signals } = open(`+!end <- .wait(1); ${step}; hang.`);
  society.on("belief-added", () => society.stop());
  const outcomes = [agent.post("busy").outcome, agent.post("end").outcome];
  expect(await society.run()).toBe("stopped");
  expect(await Promise.all(outcomes)).toMatchObject([{ status: "dropped" }, { status: "dropped" }]);
  expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
});

test.each([
  ["is cancelled", ({ posted }) => posted.cancel()],
  ["loses its agent", ({ agent }) => agent.remove()],
  ["loses its society", ({ society }) => society.stop()],
])("a listener's goal that %s before it begins is dropped", async (_, end) => {
  const { society, agent, signals } = open("");
  let posted;
  society.on("belief-added", () => (posted = agent.post("busy")));
  agent.tell("news");
  end({ society, agent, posted });
  society.advance(1);
  expect([(await posted.outcome).status, signals]).toEqual(["dropped", []]);
});

test("a removed agent refuses steps", async () => {
  const { agent } = open("");
  agent.remove();
  await expect(agent.do("true")).rejects.toThrow(/removed/);
});

test("a question whose signal has fired is not answered", async () => {
  const signal = AbortSignal.abort(new Error("late"));
  await expect(open("p.").agent.ask("p", { signal })).rejects.toThrow("late");
});

test("a name that came as data is the same as one that is read later", () => {
  const { agent } = open("");
  agent.tell(formula`seen(${["un", "heard", "of"].join("")})`);
  expect(agent.query("seen(unheardof)").truth).toBe("true");
});

test("telling, forgetting and asking about ever new names leaves nothing behind", () => {
  const script = `import { createSociety, formula } from "./dist/index.js";
    const agent = createSociety().agent("a");
    const used = async () => {
      for (let i = 0; i < 4; i++) await new Promise((done) => setTimeout(done, 5, gc()));
      return process.memoryUsage().heapUsed;
    };
    const before = await used();
    for (let i = 0; i < 20000; i++) {
      const fact = formula\`seen(\${"user" + i})\`;
      agent.tell(fact), agent.query(fact), agent.forget(fact);
    }
    console.log((await used()) - before, agent.name);`;
  const output = execFileSync(process.execPath, [
    "--expose-gc",
    "--input-type=module",
    "-e",
    script,
  ]);
  expect(parseInt(String(output))).toBeLessThan(4_000_000);
});
