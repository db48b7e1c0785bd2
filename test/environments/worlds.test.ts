import { describe, expect, test } from "vitest";
import { createSociety, Debugger, memoryFiles } from "../../src/index.js";
import { doing, project, run, said } from "../support/agents.js";
import { conatus, folderWith } from "../support/command.js";
import { expectToResume } from "../support/snapshots.js";

const within = (environment, agents, files = {}) =>
  project(agents, { settings: "environment: Env", files: { Env: environment, ...files } });

describe("several environments", () => {
  const both = (program, One, Two) =>
    project({ a: program }, { settings: "environment: One, Two(2)", files: { One, Two } });

  test("an action goes to the one that names it, or to each in turn until one does it", async () => {
    const offers = [];
    const taking = (wanted) => ({
      async act({ name }) {
        offers.push(`${wanted}:${name}`);
        return name === wanted;
      },
    });
    const program = doing("first; second; third", '-!main <- .print("refused").');
    expect(await said(both(program, taking("first"), taking("second")))).toEqual(["refused"]);
    expect(offers.join(" ")).toBe(
      "first:first first:second second:second first:third second:third",
    );
    offers.length = 0;
    await said(both(doing("own; first"), taking("first"), { actions: { own() {} } }));
    expect(offers).toEqual(["first:first"]);
  });

  test("a percept lasts while any offers it, and one cannot clear another's", async () => {
    const offering = (action) => ({
      init: (world, size = 1) => void world.percepts().add("lit").add("size", size),
      actions: { [action]: ({ world }) => void world.percepts().clear() },
    });
    const program = doing(
      '?size(1); one; ?lit; ?size(2); .print("still"); two',
      '-lit <- .print("dark").',
    );
    expect(await said(both(program, offering("one"), offering("two")))).toEqual(["still", "dark"]);
  });

  test("two cannot name one action", async () => {
    const environment = { actions: { go() {} } };
    await expect(run(both("", environment, environment))).rejects.toThrow("have the action go");
  });
});

describe("a world", () => {
  test("reads beliefs by their rules, changes them, and posts goals", async () => {
    const inspect = ({ agent, world }) => {
      const beliefs = world.beliefs("b");
      world.print(JSON.stringify([beliefs.all("rich"), beliefs.has("cash", "bob", 9)]));
      beliefs.remove("cash", "ann").set("taxed", agent);
      world.post("b", "grumble", "loudly");
    };
    const b = `cash(ann, 90)[source(bank)]. cash(bob, 1). rich(P) :- cash(P, N) & N > 50.
      -cash(P, _) <- .print("lost ", P). +taxed(By) <- .print("by ", By).
      +!grumble(How) <- .findall(P, cash(P, _), Left); .print(How, Left).`;
    const result = await run(
      project({ a: doing("tax.man"), b }, { files: { "tax/man": inspect } }),
    );
    expect(result.output).toBe('[[{"name":"rich","args":["ann"]}],false]\n');
    expect(result.said).toEqual(["lost ann", "by a", "loudly[bob]"]);
  });

  test("creates and removes agents, of which the environment hears", async () => {
    const heard = [];
    const environment = {
      init: (world) => void world.createGrid({ width: 3, height: 1 }),
      agentJoined: (agent, { grid }) => void heard.push(`${agent} ${grid.place(agent)}`),
      agentLeft: (agent, { grid }) => void heard.push(`${agent} left ${grid.isPlaced(agent)}`),
      actions: {
        breed: ({ world }) => void heard.push(world.createAgent("a", "child.asl")),
        die: ({ agent, world }) => world.removeAgent(agent),
        count: ({ world }) => void heard.push(world.grid.agents().join()),
      },
    };
    const files = { "child.asl": doing(".wait(5); count") };
    await said(within(environment, { a: doing('breed; die; .print("ghost")') }, files));
    expect(heard).toEqual(["a true", "a_1 true", "a_1", "a left true", "a_1"]);
  });

  test("is asked what agents perceive after any change, whoever makes it", async () => {
    const lines = [];
    const society = createSociety({ fast: true, console: { log: (line) => lines.push(line) } });
    let level = 0;
    const world = society.environment({
      init: (world) => world.after(10, () => level++),
      perceive: () => [["level", level]],
      actions: {
        async fill({ world }) {
          for (let count = 0; count < 2; count++) {
            await world.sleep(50);
            level++;
          }
        },
      },
    });
    society.agent("a", doing("fill"));
    society.agent("b", "+level(N) <- .print(N).");
    await society.run();
    level = 9;
    world.refresh();
    await society.run();
    expect(lines.join("")).toBe("[b] 0[b] 1[b] 2[b] 3[b] 9");
  });

  test("does a timed action at its end, unless it is dropped, and may hold back its result", async () => {
    const environment = {
      actionDuration: ({ args: [time] }) => time,
      resultDelay: 7,
      actions: { dig: ({ world }, time) => void world.percepts().add("dug", time) },
    };
    const a = `!dig(50). !dig(20). !stop. +!stop <- .wait(30); .drop_intention(dig(50)).
      +!dig(T) <- dig(T); .print("done ", math.floor(system.time)).
      +dug(T) <- .print("dug ", T, " ", math.floor(system.time)).`;
    expect(await said(within(environment, { a }))).toEqual(["dug 20 20", "done 27"]);
  });

  test("with a sight, asks fewer agents what they perceive, and they perceive the same", async () => {
    const play = async (sight) => {
      let asked = 0;
      const environment = {
        init: (world) => void world.createGrid({ width: 12, height: 12, wraps: true, sight }),
        agentJoined: (agent, { grid }) => void grid.place(agent),
        actionDuration: ({ agent }) => 100 + Number(agent.slice(1)) * 0.97,
        perceive: (agent, { grid }) => (
          asked++,
          grid
            .neighbours(agent, 1, 8)
            .flatMap((each) => grid.agentsAt(each).map((it) => ["near", it]))
        ),
        actions: {
          roam: ({ agent, world }) => void world.grid.move(agent, world.pick(["up", "left"])),
          vanish: ({ agent, world }) => world.removeAgent(agent),
        },
      };
      const a = `${doing("roam; roam; roam; vanish")} +near(A) <- .print("+", A). -near(A) <- .print("-", A).`;
      const { lines } = await run(within(environment, { "a #30": a }));
      return { lines: lines.sort(), asked };
    };
    const [all, near] = [await play(undefined), await play(1)];
    expect(near.lines).toEqual(all.lines);
    expect(all.lines.length).toBeGreaterThan(100);
    expect(near.asked).toBeLessThan(all.asked / 4);
  });

  test("warns of a misspelt member, a percept in one text and a callback that rejects", async () => {
    const environment = {
      init(world) {
        world.percepts().add("pos(1,2)");
        world.after(1, () => Promise.reject(new Error("late")));
      },
      percieve() {},
    };
    expect((await run(within(environment, { a: "" }))).warnings).toEqual([
      "a percept is given as the text pos(...), which is taken as one name",
      "the environment's percieve is never used",
      "the environment threw Error: late",
    ]);
  });

  test("takes as many of a generator's answers as a query or a step needs", async () => {
    function* squares({ args: [most] }) {
      for (let root = 0; root <= (most ?? Infinity); root++) yield [undefined, root, root * root];
    }
    const a = doing(`.findall(S, n.squares(3, _, S), All); ?(n.squares(_, R, T) & T > 5000);
      n.squares(_, Q, 49); not n.squares(5, _, 49); .print(All, R, " ", Q)`);
    expect(await said(project({ a }, { files: { "n/squares": squares } }))).toEqual([
      "[0,1,4,9]71 7",
    ]);
  });

  test("warns once of a perceive that always throws", async () => {
    const environment = { perceive: () => ["pos", 1], actions: { go() {} } };
    const { warnings } = await run(within(environment, { a: doing("go; go"), b: "" }));
    expect(warnings).toEqual([expect.stringContaining("perceive must give arrays")]);
  });
});

describe("rounds", () => {
  const logging = (options, more = {}) => ({
    init: (world) => world.startRounds(options),
    act: ({ agent, name }, world) => world.print(`${world.round} ${agent} ${name}`),
    ...more,
  });
  const linesOf = async (environment, agents, options?) =>
    (await run(within(environment, agents), options)).output.trim().split("\n");

  test("play Life as its rule says", async () => {
    const side = 6;
    const cellOf = (agent) => ({
      x: (agent.slice(4) - 1) % side,
      y: ((agent.slice(4) - 1) / side) | 0,
    });
    const boards = [];
    const environment = {
      init(world) {
        const layers = { life: {} };
        const grid = world.createGrid({ width: side, height: side, layers, neighbourhood: 8 });
        for (const cell of grid.cells()) if (world.random() < 0.45) grid.put("life", cell);
        world.startRounds({ milliseconds: 0 });
        this.afterRound(0, world);
      },
      perceive: (agent, { grid, round }) => [
        ["alive", grid.neighbours(cellOf(agent)).filter((each) => grid.has("life", each)).length],
        ["round", round],
      ],
      actions: {
        live: ({ agent, world }) => world.grid.put("life", cellOf(agent)),
        die: ({ agent, world }) => void world.grid.take("life", cellOf(agent)),
      },
      afterRound(round, world) {
        boards.push([...world.grid.cells()].map((each) => world.grid.has("life", each)));
        if (round === 8) world.stop();
      },
    };
    // Some cells think for longer than others, and those with two neighbours do not act at all.
    const cell = `+round(_) : alive(2).
      +round(_) : alive(N) <- for (.range(_, 0, N * 300)) { true }; if (N == 3) { live } else { die }.`;
    await said(within(environment, { "cell #36": cell }));
    const next = (board) =>
      board.map((isAlive, at) => {
        const isNear = (other) =>
          Math.abs((other % side) - (at % side)) < 2 &&
          Math.abs(Math.floor(other / side) - Math.floor(at / side)) < 2;
        const count = board.filter((each, other) => each && other !== at && isNear(other)).length;
        return count === 3 || (count === 2 && isAlive);
      });
    expect(boards.slice(1)).toEqual(boards.slice(0, 8).map(next));
    expect(boards[8]).not.toEqual(boards[0]);
  });

  test.each([
    ["queue", "1 a one\n2 a two\n", "done"],
    ["ignore", "1 a one\n", "done"],
    ["fail", "1 a one\n", "failed"],
  ])("%s a second action", async (secondAction, output, outcome) => {
    const a = `!one. !two. +!one <- one. +!two <- two; .print(done). -!two <- .print(failed).`;
    const result = await run(within(logging({ secondAction }), { a }));
    expect([result.output, result.said]).toEqual([output, [outcome]]);
  });

  test("let an action take several, which others can see", async () => {
    const environment = logging(
      {},
      {
        actionDuration: ({ name }) => (name === "eat" ? 3 : 1),
        perceive: (_, world) => (world.pendingAction("a") ? [["busy"]] : []),
      },
    );
    const b = "+busy <- look. -busy <- pounce.";
    expect(await linesOf(environment, { a: doing("eat"), b })).toEqual([
      "2 b look",
      "3 a eat",
      "4 b pounce",
    ]);
  });

  test("favour no agent, and do not wait for ever for a busy one", async () => {
    const agents = { a: doing("go; .stopMAS"), b: doing("go"), c: doing("while (true) { true }") };
    const firsts = new Set();
    for (let seed = 1; seed < 9; seed++)
      firsts.add((await linesOf(logging({ milliseconds: 1, timeout: 3 }), agents, { seed }))[0]);
    expect([...firsts].sort()).toEqual(["1 a go", "1 b go"]);
  });

  test("wait for an agent that is asking the outside", async () => {
    const think = () => new Promise((resolve) => setTimeout(resolve, 30));
    const agents = { a: doing("go"), b: doing("slow.think; go") };
    const { output } = await run(
      within(logging({ milliseconds: 1 }), agents, { "slow/think": think }),
    );
    expect(output.match(/^\d/gm)).toEqual(["1", "1"]);
  });
});

describe("saving and replaying", () => {
  class Field {
    eaten = new Map();
    constructor(hasRounds) {
      this.hasRounds = hasRounds;
    }
    init(world) {
      this.actionDuration = this.hasRounds ? ({ name }) => (name === "eat" ? 2 : 1) : 30;
      this.grid = world.createGrid({ width: 4, height: 4, layers: { grass: {} } });
      for (let count = 0; count < 9; count++) this.grid.put("grass", this.grid.randomCell());
      if (this.hasRounds) world.startRounds();
    }
    agentJoined(agent) {
      this.grid.place(agent);
    }
    *perceive(agent) {
      if (this.grid.has("grass", agent)) yield ["grass"];
      yield ["eaten", this.eaten.get(agent) ?? 0];
    }
    actions = {
      roam: ({ agent, world }) =>
        void this.grid.move(agent, world.pick(this.grid.neighbours(agent))),
      eat: ({ agent }) => {
        if (this.grid.take("grass", agent)) this.eaten.set(agent, (this.eaten.get(agent) ?? 0) + 1);
      },
    };
  }
  const SHEEP = doing("for (.range(_, 1, 12)) { if (grass) { eat } else { roam } }");

  test.each([false, true])(
    "a grid goes on from a snapshot with no code (rounds: %s)",
    (hasRounds) =>
      expectToResume((society) => ["a", "b", "c"].forEach((name) => society.agent(name, SHEEP)), {
        equip(society) {
          society.environment({ actions: { other() {} } });
          society.environment(new Field(hasRounds));
        },
      }),
  );

  test("fields, and what save gives, come back in their order", () => {
    const tally = () => ({
      counts: { z: 1, a: new Map([[2, new Set([3])]]) },
      actions: { go() {} },
    });
    const saving = { save: () => tally().counts, restore: (saved) => void (saving.counts = saved) };
    for (const environment of [tally(), Object.assign(saving, tally())]) {
      const society = createSociety();
      society.environment(environment);
      const snapshot = JSON.parse(JSON.stringify(society.snapshot()));
      Object.assign(environment, { counts: {}, later: 1 });
      society.restore(snapshot);
      expect(Object.entries(environment.counts)).toEqual(Object.entries(tally().counts));
      expect("later" in environment).toBe(environment === saving);
    }
  });

  test("a field that cannot be saved is refused, and not lost", () => {
    const society = createSociety();
    society.environment(Object.assign(new Field(false), { since: new Date() }));
    expect(() => society.snapshot()).toThrow("Field holds a Date in its field since");
  });

  test("the debugger's past has the pictures that the run had", async () => {
    class Drawn extends Field {
      picture() {
        const { marks } = this.grid.picture();
        return { kind: "canvas", width: 4, height: 4, marks, caption: `${this.eaten.size}` };
      }
    }
    const texts = { "p.mas2j": "MAS p { environment: Env agents: a #3; }", "a.asl": SHEEP };
    for (const Env of [Field, Drawn]) {
      const files = { ...memoryFiles(texts), import: () => ({ default: Env }) };
      const debugging = await Debugger.open({ paths: ["p.mas2j"], files, now: () => 0 });
      const pictureAt = async (step) =>
        (await debugging["timeline"].reach(step)).society.environment.pictures();
      const seen = [];
      while ((await debugging.forward(7)) !== "ended")
        seen.push([debugging.step, structuredClone(await pictureAt(debugging.step))]);
      expect(new Set(seen.map(([, each]) => JSON.stringify(each))).size).toBeGreaterThan(5);
      expect(debugging["timeline"].live.society.clock.microseconds).toBeGreaterThan(360_000);
      for (const [step, pictures] of seen) expect(await pictureAt(step)).toEqual(pictures);
    }
  });

  test("a recording replays all that a world did, without the modules", () => {
    const cwd = folderWith({
      "p.mas2j": "MAS p { environment: Nest, Weather agents: a; }",
      "a.asl": `${doing("hatch; luck.draw(N); .print(N); fly")} +rain(R) <- .print("rain ", R).`,
      "chick.asl": "+!peep(At) : mother(M) <- .print(At, M); fly.",
      "luck/draw.js":
        "export default function* ({ world }) { yield [world.pick(world.grid.cellsWith('wall')).x]; }",
      "Weather.js": `export default { init: (world) => world.after(150, () => world.percepts().add("rain", world.random())) };`,
      "Nest.js": `export default {
        init(world) { world.createGrid({ map: "##..#.." }); world.startRounds(); },
        agentJoined: (agent, { grid }) => grid.place(agent),
        actions: {
          hatch({ agent, world }) {
            const chick = world.createAgent("chick", "chick.asl");
            world.beliefs(chick).add("mother", agent);
            world.post(chick, "peep", world.grid.cellOf(chick).x);
          },
          fly: ({ agent, world }) => world.removeAgent(agent),
        },
      };`,
    });
    const recorded = conatus(["run", "p.mas2j", "--fast", "--record", "tape"], { cwd });
    expect([recorded.stderr, recorded.lines.length]).toEqual(["", 3]);
    expect(conatus(["replay", `${cwd}/tape`], { cwd: folderWith() })).toEqual(recorded);
  });
});
