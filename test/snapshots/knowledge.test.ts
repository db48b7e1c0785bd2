import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import Table from "../../examples/english/Table.js";
import { createSociety } from "../../src/index.js";
import { Random } from "../../src/kernel/random.js";
import { Source } from "../../src/kernel/source.js";
import { Run } from "../../src/library/runs/run.js";
import { resumeRun, saveRun } from "../../src/library/runs/saving.js";
import { SILENCE } from "../../src/library/runs/settings.js";
import { ROOT } from "../support/command.js";
import { expectSame, expectToResume } from "../support/snapshots.js";
import { SEARCH } from "../support/terms.js";

const STOPS = Math.ceil(SEARCH.numRuns / 100);
const read = (path) => readFileSync(join(ROOT, path), "utf8");
const throughJson = (snapshot) => JSON.parse(JSON.stringify(snapshot));
const namedIn = (folder, ending) =>
  readdirSync(join(ROOT, folder)).flatMap((name) =>
    name.endsWith(ending) ? `${folder}/${name}` : [],
  );

const MODULES = {
  Table: { default: Table },
  robot: {
    look: async ({ args: [thing], tell, isRepeat }) =>
      void (isRepeat || tell(`Color(${thing}, red)!`)),
    jam: () => false,
  },
};
const FILES = { read: () => undefined, import: (stem) => MODULES[stem] };

/** As `conatus run` does it, with some files or from a snapshot. */
async function command(texts, { snapshot, ...given }) {
  const lines = [];
  const output = { ...SILENCE, line: (text) => lines.push(text) };
  const options = { json: true, fast: true, date: 0, files: FILES, ...given };
  const sources = Object.entries(texts).map(([name, text]) => new Source(name, text));
  const run = await (snapshot
    ? resumeRun(snapshot, options, output)
    : Run.open(Object.keys(texts), options, output));
  if (!snapshot) await run.load(sources);
  const ending = await run.finish({ steps: given.steps });
  const save = () => throughJson(saveRun(run, sources));
  return { lines, ending, run, save };
}

/** The run is made in pieces, each of which goes on from the snapshot of the last. Together they must give its whole trace. */
async function expectToGoOn(texts, options = {}) {
  const whole = await command(texts, options);
  const { cycles } = whole.run.society;
  const random = new Random(SEARCH.seed + cycles);
  const stops = [...new Set(Array.from({ length: STOPS }, () => random.below(cycles + 1)))];
  const lines = [];
  let piece;
  let taken = 0;
  for (const stop of [...stops.sort((a, b) => a - b), Infinity]) {
    const snapshot = piece?.save();
    piece = await command(texts, {
      ...options,
      seed: snapshot && 99,
      snapshot,
      steps: stop - taken,
    });
    lines.push(...piece.lines);
    taken = stop;
  }
  expectSame(lines, whole.lines, `stopping at ${stops.join(", ")}`);
  expect([piece.ending, piece.run.society.cycles]).toEqual([whole.ending, cycles]);
}

const VOICE = `^(define-primaction say ((what)) (format t "~A~%" what))
^(attach-primaction say say)
`;

const SCRIPTS = {
  "loops, choices and descriptions": `set-mode-3
    ${VOICE}Todo({a, b, c}).
    all(x)(Effect(finish(x), ~Todo(x))).
    all(x)(ActPlan(finish(x), do-one({say(x), say(done), snsequence(say(x), say(x))}))).
    perform withall(?x, Todo(?x), say(?x))
    perform sniterate({if(Todo(a), withsome(?y, Todo(?y), finish(?y))), else(say(over))})
    perform snsequence(believe(Tired()), snif({if(Tired(), disbelieve(Tired()))}), believe(3))`,
  "a search for acts, and a failure": `set-mode-3
    ${VOICE}Effect(say(key), Have(key)).
    Precondition(say(open), Have(key)).
    Effect(say(open), Open(door)).
    Precondition(say(in), Open(door)).
    perform say(in)
    perform achieve(Rich())`,
  "defaults, policies and looks": `load robot.ts
    ${VOICE}all(x, c)(ifdo(Color(x, c), look(x))).
    ifdo(Stuck(), jam()).
    all(x)({Block(x), nonderivable(Color(x, red))} &=> Plain(x)).
    all(x)(wheneverdo(Plain(x), say(x))).
    whendo(Block(b), say(first)).
    Block(a)!
    Block(b)!
    Plain(?x)?
    Stuck()?
    Color(c, ?k)?`,
  "counting rules while it looks": `load robot.ts
    all(x, c)(ifdo(Color(x, c), look(x))).
    {Color(a, red), Color(b, red), Color(c, red)} 2=> {Warm()}.
    all(x)(Thing(x)).
    nexists(_,2,_)(x)({Thing(x)}:{Color(x, red)}).
    Warm()?
    ~Color(d, red)?`,
  "contexts, menus and narration": `trace inference acting
    ${VOICE}all(x)(Bird(x) => Flies(x)).
    Bird(tweety)!
    set-context other {wff1}
    ~Flies(tweety)!
    c
    expert
    Flies(?x)?
    set-default-context other
    Bird(robin)!
    perform say(hi)
    ^(list *infertrace* (ask "Flies(?x)"))
    untrace
    list-wffs`,
  paths: `set-mode-3
    define-frame Isa (nil member class)
    define-frame Ako (nil sub super)
    define-path class (compose class (kstar (compose sub- ! super)))
    Isa(rex, dog)!
    Ako(dog, mammal)!
    Ako(mammal, animal)!
    Isa(rex, ?c)?`,
};

describe("a command's run goes on from any step of", () => {
  test.each([
    ...namedIn("test/cases/snepslog", ".snepslog"),
    ...namedIn("examples/knowledge", ".snepslog"),
    ...namedIn("examples/english", ".english"),
  ])("%s", (path) => expectToGoOn({ [path]: read(path) }));

  test.each(Object.entries(SCRIPTS))("%s", (_, text) => expectToGoOn({ "a.snepslog": text }));

  test("several files, with questions in English about them", () =>
    expectToGoOn({
      "a.snepslog": SCRIPTS["a search for acts, and a failure"],
      "b.snepslog": "perform say(again)\nOpen(?x)?",
      "c.english": "Why is the door open?\nTell me more.",
    }));

  test("English that is put to a world", async () => {
    const texts = { "a.lisp": read("examples/worlds/guru.lisp"), "b.english": "Where are you?" };
    const first = await command(texts, { steps: 3 });
    const second = await command(texts, { snapshot: first.save(), steps: 0 });
    for (const { run, lines } of [first, second]) {
      lines.length = 0;
      await run.enter(new Source("input", ":english Why? What are you doing? Why?"));
    }
    expect(first.lines.join()).toContain("reply");
    expectSame(second.lines, first.lines, "the replies");
  });

  test("several files of English, one of which turns the narration off", () =>
    expectToGoOn({
      "a.english": `:quiet\n${read("examples/english/kitchen.english")}`,
      "b.english": "Is the kettle full?\nWhy?\nBoil the kettle.\nWhy?\nTell me more.",
    }));
});

test("a run is not saved while a menu waits for its answer", async () => {
  const { run, save } = await command({ "a.snepslog": "P(a)." }, {});
  await run.enter(new Source("input", "~P(a)."));
  expect(save).toThrow("while a menu waits");
  await run.enter(new Source("input", "d"));
  expect(save().kind).toBe("conatus snapshot");
});

test("a snapshot whose module has gone is refused", async () => {
  const { save } = await command({ "a.snepslog": "load robot.ts" }, {});
  const files = { read: () => undefined };
  await expect(command({}, { snapshot: save(), files })).rejects.toThrow("needs the module robot");
});

describe("an agent of the library", () => {
  const files = Object.fromEntries(
    namedIn("test/cases/one-agent", "").map((path) => [path.replace(/.*\//, ""), read(path)]),
  );
  /** An action that takes time, so that a file is still loading when the society first steps. */
  const equip = (society) =>
    society.environment({ act: (_, world) => world.sleep(1), save: () => 0, restore() {} });

  test("goes on from any step of the case knowledge.asl", () =>
    expectToResume((society) => society.agent("a", files["knowledge.asl"]), { files }));

  test.each([
    ["snepslog", `perform rest()\n${SCRIPTS["loops, choices and descriptions"]}`],
    ["snepslog", `perform rest()\n${SCRIPTS["contexts, menus and narration"]}`],
    ["english", read("examples/english/kitchen.english")],
  ])("goes on from the middle of its program in %s", (language, text) =>
    expectToResume((society) => society.agent("a", text, { language }), { equip, history: true }),
  );

  test("goes on from the middle of acts that its plans and its percepts set off", () =>
    expectToResume(
      (society) =>
        society.agent(
          "a",
          `{ include("acts.snepslog") } !main.
          +!main <- .perform(enter); for (lit(X)) { .print(X) }; +dark(hall); .wait(5); .why(unlock, W); .print(W).
          +!unlock <- .wait(2); .print(unlocked).`,
        ),
      {
        equip,
        files: {
          "acts.snepslog": `Precondition(enter(), Open()).
            GoalPlan(Open(), unlock()).
            Effect(unlock(), Open()).
            ifdo(Lit(hall), believe(Lit(hall))).
            all(x)(wheneverdo(Dark(x), light(x))).`,
        },
      },
    ));

  async function talked(program, before, options = {}) {
    const [first, second] = [1, 2].map(() =>
      createSociety({ console: null, fast: true, history: true }),
    );
    await first.agent("a", program, options).say(before);
    second.restore(throughJson(first.snapshot()));
    return [first, second];
  }

  const SHOP = `at(home). @walk[deletes([at(A)]), adds([at(B)])] +!walk(A, B) : at(A) & road(A, B) <- -+at(B).
    road(home, lane). road(lane, shop).`;

  test.each([
    [
      "its words, its topic and its history",
      "",
      read("examples/english/kitchen.english").replace(/Why.*/gs, ""),
      "Why? Tell me more. Why did you fill the kettle? Is the kettle hot? Is it full?",
    ],
    ["a question with a new word", "", "A is a block. Is A heavy?", "Why? Tell me more."],
    ["a request that failed", "", "A is a block. Lift A.", "Why? What are you doing?"],
    ["a request that took a search", SHOP, "Walk to the shop.", "Why? Tell me more."],
  ])("goes on with a conversation after %s", async (_, program, before, after) => {
    const replies = [];
    for (const society of await talked(program, before))
      replies.push((await society.find("a").say(after)).answers);
    expect(replies[1]).toEqual(replies[0]);
    expect(replies[1].join()).not.toMatch(/nothing to explain|no history/);
  });

  test("goes on from any step of requests that need a search, a look and a second attempt", () =>
    expectToResume(
      (society) =>
        society
          .agent(
            "a",
            `${SHOP.replace("<- -+at(B)", "<- .wait(1); not jammed(A, B); -+at(B)")}
            road(home, shop). jammed(home, shop). place(home). place(lane). place(shop).
            @[to_know] +?open(P) <- .wait(1); P == shop; +open(P).`,
          )
          .load("Walk to the shop. Is the lane open? Walk to an open place. Why?", {
            language: "english",
          }),
      { history: true },
    ));

  test("hears the later sentences of a pending say, through any number of snapshots", async () => {
    let society = createSociety({ console: null, fast: true });
    void society
      .agent("a", `${SHOP} road(shop, park).`)
      .say("Walk to the lane. The shop is open. Walk to the park. The park is green.");
    do {
      const snapshot = throughJson(society.snapshot());
      society = createSociety({ console: null, fast: true });
      society.restore(snapshot);
    } while (society.step());
    expect(society.find("a").query("at(park) & open(shop) & green(park)").truth).toBe("true");
  });

  test("finishes a request that was under way, and can say why it did", async () => {
    const [first, second] = [1, 2].map(() =>
      createSociety({ console: null, fast: true, history: true }),
    );
    void first.agent("a", SHOP).say("Walk to the shop.");
    for (let step = 0; step < 3; step++) first.step();
    second.restore(throughJson(first.snapshot()));
    expect(
      second
        .find("a")
        .beliefs()
        .map(({ text }) => text),
    ).not.toContain("at(shop)[source(self)]");
    await second.run();
    expect(
      second
        .find("a")
        .beliefs()
        .map(({ text }) => text),
    ).toContain("at(shop)[source(self)]");
    expect((await second.find("a").say("Why?")).answers.join()).toContain(
      'you said "Walk to the shop"',
    );
  });
});
