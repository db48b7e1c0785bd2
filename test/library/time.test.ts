import { afterEach, expect, test, vi } from "vitest";
import { createSociety } from "../../src/index.js";

afterEach(() => vi.useRealTimers());

const now = (agent) => Object.values(agent.query(".date(Y, M, D) & .time(H, N, S)").bindings[0]);

test("the calendar starts at the real date, moves with skipped waits, and catches up after a pause", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.UTC(2031, 4, 17, 9) });
  const agent = createSociety({ fast: true }).agent("a");
  expect(now(agent)).toEqual([2031, 5, 17, 9, 0, 0]);
  await agent.do(".wait(3600000)");
  expect(now(agent)).toEqual([2031, 5, 17, 10, 0, 0]);
  vi.setSystemTime(Date.UTC(2031, 4, 20, 12));
  expect(now(agent)).toEqual([2031, 5, 20, 12, 0, 0]);
});

test.each([new Date(Date.UTC(2001, 1, 3, 4, 5)), "2001-02-03T04:05", "2001-02-03T06:05+02:00"])(
  "the date %s pins it",
  (date) => expect(now(createSociety({ date }).agent("a"))).toEqual([2001, 2, 3, 4, 5, 0]),
);

test("a society that is kept alive keeps up with real time, which the stopwatch reads", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  const society = createSociety().action("work", () => void vi.advanceTimersByTime(700));
  const agent = society.agent("a");
  const stopping = new AbortController();
  const running = society.run({ keepAlive: true, signal: stopping.signal });
  vi.advanceTimersByTime(5000);
  expect(society.now).toBe(5000);
  const { bindings } = await agent.do("T = system.real_time; work; Took = system.real_time - T");
  expect([bindings.Took, Math.floor(society.now)]).toEqual([700, 5700]);
  stopping.abort();
  await running;
});

test("to advance without end leaves the clock at the last timer", () => {
  const society = createSociety({ console: null });
  const agent = society.agent("a", "+!g(N) <- .wait(10); +done(N).");
  for (const goal of ["g(1)", "g(2)"]) {
    agent.post(goal);
    expect(society.advance(Infinity).milliseconds).toBeCloseTo(10, 1);
  }
  expect(agent.query("done(N)").bindings).toHaveLength(2);
});
