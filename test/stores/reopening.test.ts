// What has changed by the time that a store is opened again: the date, or the program.
import { describe, expect, test, vi } from "vitest";
import { crashed, DAY, later, newStore, opened, texts } from "../support/stores.js";

describe("time", () => {
  test("passes while no process has the store", async () => {
    const store = newStore();
    const society = await opened(store);
    society.agent(
      "clerk",
      `!wait(2). !wait(4). +!wait(Days) <- .wait(Days * ${DAY}); .print(Days).`,
    );
    await society.run({ milliseconds: 30 });
    const copy = crashed(store);
    later(3 * DAY);
    const next = await opened(copy);
    await next.run({ milliseconds: 5 });
    expect(next.lines).toEqual(["[clerk] 2"]);
    expect(Math.round(next.now / DAY)).toBe(3);
  });

  test.each(["goes on", "is paused"])(
    "passes for a wait that began in a busy run, which %s",
    async (course) => {
      const store = newStore();
      const society = await opened(store);
      const program = `!wait. !spin. +!wait <- .print(began); .wait(${DAY}); .print(over). +!spin <- !!spin.`;
      society.agent("clerk", program);
      if (course === "goes on") void society.run();
      else await society.run({ milliseconds: 30 });
      await new Promise((resume) => setTimeout(resume, 500));
      const copy = crashed(store);
      await society.close();
      later(2 * DAY);
      const next = await opened(copy);
      await next.run({ milliseconds: 50 });
      expect(next.lines).toEqual(["[clerk] over"]);
    },
  );

  test("passes for an action that sleeps", async () => {
    const store = newStore();
    const options = { actions: { nap: ({ world }) => world.sleep(DAY) } };
    const society = await opened(store, options);
    society.agent("cat", "!nap. +!nap <- nap; .print(awake).");
    await society.run({ milliseconds: 30 });
    const copy = crashed(store);
    later(DAY);
    const next = await opened(copy, options);
    await next.run();
    expect(next.lines).toEqual(["[cat] awake"]);
  });

  test("goes on for the timers that an environment sets as it starts, and a timer that is lost is warned of", async () => {
    const store = newStore();
    const ticking = () => ({
      ticks: 0,
      init(world) {
        const tick = () => (world.percepts().set("ticks", ++this.ticks), world.after(2, tick));
        world.after(2, tick);
      },
      actions: { remind: ({ world }) => world.after(DAY, () => undefined) },
    });
    const society = await opened(store, { environments: [ticking()] });
    const clerk = society.agent("clerk", "");
    await clerk.do(".wait(ticks(N) & N >= 3)");
    const next = await opened(crashed(store), { environments: [ticking()] });
    expect((await next.find("clerk").do(".wait({+ticks(N)}); N > 3")).status).toBe("achieved");
    expect(next.lines).toEqual([]);
    await clerk.do("remind");
    const last = await opened(crashed(store), { environments: [ticking()] });
    expect(last.lines.join()).toContain("more timers set than it has set again");
  });
});

describe("an upgrade", () => {
  test("finishes the plans under way as they were, after replaying the old ones", async () => {
    const store = newStore();
    const version = (name) =>
      `+!order <- !check; .wait(approved); .print(${name}); !ship. +!check <- log(${name}). +!ship <- .print(ships, ${name}).`;
    const log = vi.fn();
    const society = await opened(store, { actions: { log } });
    await society.agent("clerk", version("old")).achieve("order");
    const next = await opened(crashed(store), { actions: { log } });
    next.agent("clerk", version("new")).tell("approved");
    await next.run();
    expect(next.lines).toEqual(["[clerk] old", "[clerk] shipsnew"]);
    expect(log).toHaveBeenCalledTimes(1);
  });

  test("that names another class for an agent is refused", async () => {
    const store = newStore();
    const options = { agentClasses: { Old: class {}, New: class {} } };
    const society = await opened(store, options);
    society.agent("clerk", "", { agentClass: "Old" });
    society.agent("porter", "");
    const next = await opened(crashed(store), options);
    next.agent("clerk", "+!go.", { agentClass: "Old" });
    for (const name of ["clerk", "porter"])
      expect(() => next.agent(name, "", { agentClass: "New" })).toThrow("with the class New");
    expect((await next.find("clerk").achieve("go")).status).toBe("achieved");
  });

  test("that lacks an action is refused, and the store stays as it was", async () => {
    const store = newStore();
    const society = await opened(store, { actions: { pay() {} } });
    society.agent("clerk", "a.");
    await society.close();
    await expect(opened(store)).rejects.toThrow("had the action pay");
    expect(texts((await opened(store, { actions: { pay() {} } })).find("clerk"))).toEqual(["a"]);
  });
});
