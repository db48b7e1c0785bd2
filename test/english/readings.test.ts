import { describe, expect, test } from "vitest";
import { check, createSociety } from "../../src/index.js";
import { Source } from "../../src/kernel/source.js";
import { talking } from "../support/english.js";
import { crashed, newStore, opened } from "../support/stores.js";
import { read } from "../support/world.js";

const IN = '{ reads(holds(Place, Thing), "Thing is in Place") }';
const PANTRY = `${IN}
  { reads(stock(Who, Food, Count), "Who has Count units of Food") }
  { reads(wet, "it is raining") }
  { reads(level(N), "my charge is N") }
  { reads(owes(Creditor, Debtor, _), "Debtor owes money to Creditor") }
  { reads(path(A, B), "there is a way from A to B") }
  { reads(met(A), "I have seen A") }
  { reads(stow(Place, Thing), "to put Thing into Place") }
  { reads(restore(Thing, Place), "to put Thing back in Place") }
  { reads(order(Id, _Receipt), "to handle order Id") }
  holds(fridge, beer). ~holds(crate, beer). drink(beer). stock(ann, rice, 3). ~stock(bob, rice, 3). wet. level(80).
  owes(bob, ann, rent). path(hall, study). ~path(study, hall). ~met(bob).
  +!stow(Place, Thing) <- +holds(Place, Thing).
  +!restore(Thing, Place) <- +holds(Place, Thing).
  +!order(Id, Receipt) <- Receipt = r1; +handled(Id).`;

test.each([
  ["Is there beer in the fridge?", "Yes, beer is in the fridge."],
  ["Is beer in the crate?", "No, beer is not in the crate."],
  ["What is in the fridge?", "Beer is in the fridge."],
  ["What is beer in?", "Beer is in the fridge."],
  ["Where is beer?", "Beer is in the fridge."],
  ["Is there a drink that is in the fridge?", "Yes, beer is a drink and beer is in the fridge."],
  ["Does the fridge hold beer?", "Yes, beer is in the fridge."],
  ["Does Ann have 3 units of rice?", "Yes, Ann has 3 units of rice."],
  ["Does Bob have 3 units of rice?", "No, Bob does not have 3 units of rice."],
  ["Who has 3 units of rice?", "Ann has 3 units of rice."],
  ["What does Ann have 3 units of?", "Ann has 3 units of rice."],
  ["Is Ann a drink? Is it raining?", "I don't know if Ann is a drink. Yes, it is raining."],
  ["What is your charge?", "My charge is 80."],
  ["Does Ann owe money to Bob?", "Yes, Ann owes money to Bob."],
  ["Is there a way from the hall to the study?", "Yes, there is a way from the hall to the study."],
  ["Is there a way from the study to the hall?", "No, there is no way from the study to the hall."],
  ["Have you seen Bob?", "No, I have not seen Bob."],
  ["Put milk into the crate. Is milk in the crate?", "Done. Yes, milk is in the crate."],
  ["Put milk back in the crate. Is milk in the crate?", "Done. Yes, milk is in the crate."],
  ["Handle order o1. Is o1 handled?", "Done. Yes, o1 is handled."],
])("%s", async (said, answer) => {
  expect(await talking(PANTRY).say(said)).toEqual(answer);
});

test.each([
  ["Milk is in the crate.", "holds(crate,milk)"],
  ["Milk is not in the crate.", "~holds(crate,milk)"],
  ["Bob has 2 units of flour.", "stock(bob,flour,2)"],
  ["Bob does not have 2 units of flour.", "~stock(bob,flour,2)"],
  ["It is not raining.", "~wet"],
  ["There is no way from the hall to the cellar.", "~path(hall,cellar)"],
  ["Your charge is 20.", "level(20)"],
])("%s is stated as %s", async (said, formula) => {
  expect(await talking(PANTRY).formulas(said)).toEqual([formula]);
});

test.each([
  ["Did you put beer into the crate?", "No, I did not put beer into the crate."],
  ["Did you put milk into the crate?", "Yes, I put milk into the crate."],
  ["Did you put a drink into the crate?", "No, I did not put a drink into the crate."],
  ["Did you put every drink into the crate?", "No, I did not put beer into the crate."],
  ["Did you put milk?", "Yes, I put milk into the crate."],
  ["Did you put the crate?", "No, I did not put the crate into something."],
  ["May you put milk into the crate?", "Yes, no rule forbids me to put milk into the crate."],
])("an act's reading serves in %s", async (said, answer) => {
  const { say } = talking(PANTRY);
  await say("Put milk into the crate.");
  expect(await say(said)).toEqual(answer);
});

test("a reading that leaves out an argument cannot be stated", async () => {
  expect(await talking(PANTRY).refusal("Bob owes money to Ann.")).toMatchObject({
    message: "these words leave out an argument of owes",
  });
});

test("rules, explanations and prohibitions have the words of a reading", async () => {
  const { say, agent } = talking(PANTRY);
  await say("If something is in the fridge and it is raining then Ann is happy.");
  expect(await say("Why is Ann happy?")).toMatch(/^Ann is happy because .*beer is in the fridge/);
  await say("Never put a drink into the crate.");
  expect((await agent.permits("!stow(crate, beer)")).isPermitted).toBe(false);
  expect((await agent.permits("!stow(beer, crate)")).isPermitted).toBe(true);
  await say("Put milk into the fridge.");
  expect(await say("Why did you put milk into the fridge?")).toMatch(
    /^I put milk into the fridge because/,
  );
});

test.each([
  ["english", 'holds(Place, Thing) reads "Thing is in Place". holds(fridge, beer) holds.'],
  ["snepslog", 'reads Holds(?place, ?thing) "?thing is in ?place"\nHolds(fridge, beer).'],
])("%s has readings", async (language, program) => {
  expect(await talking(program, { language }).say("What is in the fridge?")).toEqual(
    "Beer is in the fridge.",
  );
});

test("the library gives a reading, in place of an earlier one", async () => {
  const { agent, say } = talking(`${IN} holds(fridge, beer).`);
  expect(await say("What is in the fridge?")).toEqual("Beer is in the fridge.");
  agent.reads("holds(Place, Thing)", "Thing lies inside Place");
  expect(await say("What lies inside the fridge?")).toEqual("Beer lies inside the fridge.");
  expect(() => agent.reads("holds(Place, Thing)", "Thing is here")).toThrow("leaves out Place");
});

test("a module's reading is for its own predicate", async () => {
  const { say } = talking(
    `{ begin namespace(shop) } ${IN} holds(fridge, beer). { end } holds(crate, wine).`,
  );
  expect(await say("What is in the fridge? Is wine in the crate?")).toEqual(
    "Beer is in the fridge. I don't know if wine is in the crate.",
  );
});

test("someone may still read a book", async () => {
  expect(await talking().formulas('Ann reads "Emma".')).toEqual(['reads(ann,"Emma")']);
});

describe("a reading lasts", () => {
  const answer = async (society, question) =>
    (await society.find("agent").say(question)).answers.join(" ");

  test("through a snapshot, whether the program gave it or English did", async () => {
    const { society, say } = talking(`${IN} holds(fridge, beer). wet.`);
    await say('wet() reads "it is raining". Is it raining?');
    const restored = createSociety({ fast: true });
    restored.restore(JSON.parse(JSON.stringify(society.snapshot())));
    expect(await answer(restored, "Is beer in the fridge? Is it raining?")).toEqual(
      "Yes, beer is in the fridge. Yes, it is raining.",
    );
  });

  test("in a store, until an upgrade replaces it or drops it", async () => {
    const store = newStore();
    const facts = "holds(fridge, beer). wet.";
    const first = await opened(store);
    first
      .agent("agent", `${IN} { reads(wet, "it is raining") } ${facts}`)
      .reads("dry", "the sun is out");
    await first.find("agent").say("Is it raining? The sun is out.");
    await first.close();
    const second = await opened(crashed(store));
    expect(await answer(second, "What is in the fridge?")).toEqual("Beer is in the fridge.");
    second.agent("agent", `{ reads(holds(P, T), "T lies in P") } ${facts}`);
    expect(await answer(second, "What lies in the fridge? Is it raining? Is the sun out?")).toEqual(
      `Beer lies in the fridge. I don't know the word "raining". Yes, the sun is out.`,
    );
  });
});

describe("the checker", () => {
  const findings = (files) =>
    check([Object.keys(files)[0]], {
      read: (path) => (path in files ? new Source(path, files[path]) : undefined),
    }).map(
      ({ severity, span, message }) =>
        `${span.source.position(span.start).line} ${severity}: ${message}`,
    );

  test.each([
    ['holds(P, T), "T is in Q"', "the placeholder Q is not one of the arguments"],
    ['holds(P, T), "T is here"', "the reading leaves out P"],
    ['holds(P, T), "T is in P with T"', "the reading has T twice"],
    ['holds(P, P), "P is full"', "two arguments are called P"],
    ['holds(fridge, T), "T is cold"', "argument 1 of holds is not a variable"],
    ['holds(P, T), "T in P"', '"T in P" has no subject with a verb in the present'],
    ['holds(P, T), ""', "the reading leaves out P"],
    ['holds(P, T), "to T P"', '"to T P" has no verb after its "to"'],
    ['holds(P, T), "T is in (P)"', "a reading cannot have ( in it"],
    ["holds(P, T), inside", "a reading needs its words in quotes"],
    ['~holds(P, T), "T is out of P"', "a reading is for one predicate or act"],
    ["holds(P, T)", "reads is given the wrong arguments"],
  ])("refuses reads(%s)", (reading, message) => {
    expect(findings({ "a.asl": `holds(a, b).\n{ reads(${reading}) }` })).toEqual([
      `2 error: ${message}`,
    ]);
  });

  const WORLD =
    "(def-roadmap '(home) '()) (def-object 'robot '()) (place-object 'AG 'robot 'home 0 nil '((holds a b)) nil) (setq *operators* nil *search-beam* (list (list 1)))";
  const programs = (name, word) => [
    { "a.asl": `holds(a, b).\n{ reads(${name}(P, T), "T is in ${word}") }` },
    { "a.english": `holds(a, b) holds.\n${name}(P, T) reads "T is in ${word}".` },
    { "a.snepslog": `Holds(a, b).\nreads ${name}(?p, ?t) "?t is in ?${word}"` },
    { "a.lisp": `${WORLD}\n(defparameter *readings* '(((${name} ?p ?t) "?t is in ?${word}")))` },
  ];

  test("passes a sound reading in each language, and places a mistake or an idle one", () => {
    expect(programs("holds", "P").flatMap(findings)).toEqual([]);
    expect(programs("holds", "Q").map(findings)).toEqual(
      ["Q", "Q", "?Q", "?Q"].map((name) => [
        `2 error: the placeholder ${name} is not one of the arguments`,
      ]),
    );
    expect(programs("hlods", "P").map(findings)).toEqual(
      Array(4).fill([
        "2 warning: this reading says nothing: the program never uses hlods with 2 arguments",
      ]),
    );
  });

  test("warns of two readings in the same words", () => {
    expect(
      findings({ "a.asl": `holds(a, b). has(a, b). ${IN}\n{ reads(has(A, B), "A is in B") }` }),
    ).toEqual(["2 warning: has reads just as holds does"]);
  });

  test("reads an included English file with the program's readings", () => {
    const [include, english] = [
      '{ include("b.english") }',
      { "b.english": "Ann is 3 units short of rice." },
    ];
    const reading = '{ reads(stock(Who, Food, N), "Who is N units short of Food") }';
    expect(findings({ "a.asl": include, ...english })).toEqual([expect.stringMatching(/^1 error/)]);
    expect(findings({ "a.asl": `${include} ${reading}`, ...english })).toEqual([]);
  });
});

describe("a word that the agent lacks", () => {
  const GURU = read("examples/worlds/guru.lisp");
  const RAINY = GURU.replace("(can_talk guru))", "(can_talk guru) (there_is_rain))");
  const inWorld = (world) => talking(world, { language: "lisp", events: false });

  test("while it rains, the guru's world says so, whatever was last spoken of", async () => {
    expect(await inWorld(RAINY).say("Where is the guru? Is it raining? Is there rain?")).toEqual(
      "The guru is at the grove. Yes, it is raining. Yes, it is raining.",
    );
  });

  test("with no reading, it offers the nearest that it has", async () => {
    const { agent } = inWorld(RAINY.replace('((there_is_rain) "it is raining")', ""));
    expect(await agent.say("Where is the guru? Is it raining?")).toMatchObject({
      truth: "unknown",
      answers: [
        expect.anything(),
        `I don't know the word "raining". The nearest that I have is "there is rain".`,
      ],
    });
  });

  test.each([
    ["Are you happy?", "happy"],
    ["Are you not happy?", "happy"],
    ["Can you fly?", "fly"],
    ["Is the pizza at home and tasty?", "tasty"],
    ["How many dragons are at home?", "dragon"],
    ["Is every meal tasty?", "tasty"],
    ["Who admires the piano?", "admire"],
    ["Do you know that the pizza is tasty?", "tasty"],
  ])("%s gets neither yes nor no from an agent that would know", async (question, word) => {
    const { truth, answers } = await inWorld(GURU).agent.say(question);
    expect([truth, answers.length]).toEqual(["unknown", 1]);
    expect(answers[0]).toContain(`I don't know the word "${word}".`);
  });

  test.each([
    [
      "Is there beer in the fridge?",
      `I don't know the word "in". The nearest that I have is "the fridge holds beer".`,
    ],
    [
      "Is beer cokd?",
      `I don't know the word "cokd". The nearest that I have is "something is cold".`,
    ],
    ["Does Ann like?", "Yes, Ann likes Bob."],
    [
      "Does Ann like Bob for beer?",
      `I don't know the word "like" in that use. The nearest that I have is "something likes something".`,
    ],
    ["Is beer cold or frothy?", "Yes, beer is cold."],
    ["Where is Ann?", "I don't know where Ann is."],
  ])("%s", async (question, answer) => {
    expect(
      await talking("holds(fridge, beer). cold(beer). likes(ann, bob). at(hall).").say(question),
    ).toEqual(answer);
  });
});

test("a reading may be a verb alone", async () => {
  const { say } = talking(
    '{ reads(nap(_Hours), "to sleep") } { reads(snoring, "I snore") } snoring. +!nap(_).',
  );
  expect(await say("Sleep.")).toBe("Done.");
  expect(await say("Did you sleep?")).toBe("Yes, I slept.");
  expect(await say("Do you snore?")).toBe("Yes, I snore.");
});
