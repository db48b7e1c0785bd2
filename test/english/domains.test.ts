import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { conatus, folderWith, ROOT } from "../support/command.js";
import { talking } from "../support/english.js";
import { read } from "../support/world.js";

describe("the paper's blocks", () => {
  const { lines, status, stderr } = conatus(["run", "examples/english/blocks.english"]);
  const exchanges = lines
    .join("\n")
    .split(/^> /m)
    .slice(1)
    .map((each) => each.trim().split("\n"));
  const done = (at) => exchanges[at].flatMap((line) => /^Now doing: (.*)\./.exec(line)?.[1] ?? []);

  test("section 2", () => {
    expect([status, stderr]).toEqual([0, ""]);
    expect(exchanges[0]).toEqual([
      "Is A a support?",
      "I wonder if A is a support.",
      "I wonder if A is a block.",
      "I know A is a block.",
      "Since A is a block and blocks are supports, I infer A is a support.",
      "Yes, A is a support.",
    ]);
    expect([1, 2].map((at) => exchanges[at].at(-1))).toEqual([
      "I don't know if A is wooden.",
      "I don't know of any.",
    ]);
    expect(exchanges[3]).toEqual(
      expect.arrayContaining([
        "The act pick up A has the following precondition: A is clear.",
        "It is satisfied.",
        "I now believe A is held.",
      ]),
    );
    expect([3, 4, 5, 6].map(done)).toEqual([["Pick up A"], ["Pick up B", "Put B on C"], [], []]);
  });

  test("section 4: it looks and then infers, and looks and then acts", () => {
    expect(exchanges[7].slice(-5)).toEqual([
      "I wonder if the act look at A has any preconditions.",
      "Now doing: Look at A.",
      "Sensory-add: A is colored red.",
      "Since A is a block and A is colored red and red colored blocks are wooden, I infer A is wooden.",
      "Yes, A is wooden.",
    ]);
    expect(done(10)).toEqual(["Look at C", "Look at B", "Pick up B"]);
    expect(done(11).at(-1)).toBe("Put A on B");
  });

  test("request 7 looks, and never takes A for the other block", () => {
    const [told] = read("examples/english/blocks.english").split(/^1\./m);
    const senses = `:environment ${join(ROOT, "examples/english/Table.ts")}\nLooking is a primitive action. If you want to know the color of something, look at it.`;
    const cwd = folderWith({
      "b.english": `${told}${senses}\nIs A wooden? Put A on a wooden block.`,
    });
    const acts = conatus(["run", "b.english"], { cwd }).lines.filter((line) =>
      line.startsWith("Now doing"),
    );
    expect(acts.map((line) => line.slice(11, -1))).toEqual([
      "Look at A",
      "Look at C",
      "Look at B",
      "Pick up A",
      "Put A on B",
    ]);
  });
});

test("a kitchen", async () => {
  const { say, acts, warnings } = talking(
    read("examples/english/kitchen.english").split("Make tea.")[0],
    { language: "english" },
  );
  expect(await say("Make tea. Is the teapot ready? Is the kettle full?")).toBe(
    "Done. Yes, the teapot is ready. No, the kettle is not full.",
  );
  expect(acts).toEqual(["fill(kettle)", "boil(kettle)", "pour(kettle,teapot)"]);
  expect(warnings).toEqual([]);
});

test("a clinic, with an environment", async () => {
  const { say, society, acts } = talking();
  society.environment({
    act: ({ name, args: [patient] }, world) =>
      void (
        name === "examine" &&
        world.percepts().add("temperature", patient, patient === "bob" ? "high" : "normal")
      ),
  });
  await say(`Ann, Bob and Eve are patients. Examining and treating are primitive actions.
    If the temperature of a patient is high then the patient is feverish.
    If you want to know the temperature of a patient, examine the patient.
    After treating a patient the patient is comfortable.
    Whenever a patient is comfortable, discharge the patient.
    To discharge a patient, first thank the patient and then wave. Thanking and waving are primitive actions.`);
  expect(await say("Is Ann feverish?")).toBe("I don't know if Ann is feverish.");
  expect(await say("What is the temperature of Ann?")).toBe("The temperature of Ann is normal.");
  expect(await say("Treat every feverish patient.")).toBe("Done.");
  expect(acts).toEqual([
    "examine(ann)",
    "examine(eve)",
    "examine(bob)",
    "treat(bob)",
    "thank(bob)",
    "wave",
  ]);
  expect(await say("Why did you thank Bob?")).toMatch(
    /part of discharging Bob; .* whenever Bob is comfortable, discharge Bob/,
  );
});

test.each([
  ["Who owns a dog?", "Ann owns Fido."],
  ["What does Ann own?", "Ann owns Fido."],
  ["Where is Fido?", "Fido is in the garden."],
  ["Where is Ann?", "I don't know where Ann is."],
  ["Is Fido a cat?", "No, Fido is not a cat."],
  ["Is there a dog in the garden?", expect.stringMatching(/^Yes, /)],
  ["How many dogs are hungry?", "I know of 1."],
  ["Is every dog hungry?", "I don't know if Rex is hungry."],
  ["Is Fido hungry?", "Yes, Fido is hungry."],
  ["Does Ann know whether Fido is hungry?", "Yes, Ann knows whether Fido is hungry."],
  ["Does Bob know that Fido is hungry?", "I don't know if Bob knows that Fido is hungry."],
  ["Do you know whether Rex is hungry?", "No, I don't know whether Rex is hungry."],
  ["Is Fido a mammal?", 'I don\'t know the word "mammal".'],
  [
    "Fido is not in the garden. Where is Fido?",
    "I no longer believe that Fido is in the garden. I don't know where Fido is.",
  ],
  [
    "Feed Fido.",
    "I cannot feed Fido: I have no plan to feed Fido, and it is not a primitive action.",
  ],
])("%s", async (question, answer) => {
  const { say } = talking();
  await say(
    "Fido and Rex are dogs. No dog is a cat. Ann owns Fido. Fido is in the garden. Ann knows that Fido is hungry.",
  );
  expect(await say(question)).toEqual(answer);
});

test("a contradiction that only rules reveal is settled before the next question", async () => {
  const { say } = talking();
  await say("Birds fly. Penguins do not fly. Penguins are birds. Tweety is a penguin.");
  expect(await say("Does Tweety fly?")).toBe(
    "I no longer believe that birds fly. No, Tweety does not fly.",
  );
  await say("No dog is a cat. Rex is a dog. Rex is a cat.");
  expect(await say("Is Rex a dog?")).toBe(
    "I no longer believe that Rex is a dog. No, Rex is not a dog.",
  );
});

test("an act may have the name of its effect, and --steps ends one that never would", () => {
  const cwd = folderWith({
    "door.english":
      "Gate1 is a gate. Opening is a primitive action. After opening a gate the gate is open.\nAchieve that Gate1 is open.\nIs Gate1 open?",
    "loop.english":
      "Resting is a primitive action. A plan to wait is to rest and then wait.\nWait.\nRest.",
  });
  expect(conatus(["run", "door.english"], { cwd }).lines.at(-1)).toBe("Yes, Gate1 is open.");
  expect(conatus(["run", "loop.english", "--steps", "200"], { cwd }).lines.at(-1)).toBe(
    "I am still at it.",
  );
});

describe("an agent in another language", () => {
  const prompt = (args, input) => conatus(["repl", ...args], { input }).lines;

  test("a world", () => {
    const said = `:english Where is the guru?\n:english\nIs the juice potable?\nDoes the guru know whether the juice is potable?
      Can you fly?\nHow hungry are you?\nThe piano is edible.\nThe juice is potable.\nDrink the juice.\n:code\n(+ 1 2)`;
    expect(prompt(["examples/worlds/guru.lisp", "--no-events"], said)).toEqual([
      "The guru is at the grove.",
      "I don't know if the juice is potable.",
      "Yes, the guru knows whether the juice is potable.",
      'I don\'t know the word "fly".',
      "I am hungry to degree 4.",
      "It is not so in this world that the piano is edible.",
      "STEP TAKEN: (WALK HOME PLAZA PATH2 0)",
      "STEP TAKEN: (DRINK 2 JUICE PLAZA)",
      "Done.",
      "3",
    ]);
  });

  test("a world, told of something true that it has no word for yet", () => {
    const cwd = folderWith({
      "w.lisp": `(def-roadmap '(yard shed) '((path yard 1 shed))) (setq *search-beam* '((1)))
        (place-object 'AG 'robot 'yard 0 nil nil nil) (place-object 'pump 'tool 'shed 0 nil '((is_rusty pump)) nil)`,
    });
    const input = ":english\nThe pump is rusty.\nIs the pump rusty?";
    expect(conatus(["repl", "w.lisp"], { cwd, input }).lines).toEqual(["Yes, the pump is rusty."]);
  });

  test("AgentSpeak at the prompt, whose plans react to what it is told", () => {
    const cwd = folderWith({ "a.asl": "+dusty(Room) <- .print(sweeping(Room))." });
    const input = ":english\nThe attic is dusty.";
    expect(conatus(["repl", "a.asl"], { cwd, input }).lines).toEqual(["[a] sweeping(attic)"]);
  });

  test("SNePSLOG", () => {
    const lines = prompt(
      ["examples/knowledge/blocks.snepslog", "--language", "english"],
      ":quiet\nIs B wooden?\nWhat is on A?\nPickup C.",
    );
    expect(lines.slice(-4)).toEqual([
      "Yes, B is wooden.",
      "C is on A.",
      "The arm does pickup(C).",
      "Done.",
    ]);
  });

  test("AgentSpeak", async () => {
    const { say, society, agent } =
      talking(`at(hall). door(hall, study). door(study, attic). likes(ann, tea).
      +!serve(What) <- +served(What).
      +!wait_for_ever <- .wait({ +never }).
      +dusty(Room) <- +noticed(Room).
      @[deletes([at(A)]), adds([at(B)])] +!go(A, B) : at(A) & door(A, B) <- -+at(B).`);
    expect(await say("What does Ann like? Where are you?")).toBe(
      "Ann likes tea. I am at the hall.",
    );
    expect(await say("Serve a beer. Is the beer served?")).toBe("Done. Yes, the beer is served.");
    expect(await say("Go to the attic. Are you at the attic?")).toBe(
      "Done. Yes, I am at the attic.",
    );
    await say("The attic is dusty.");
    const { outcome } = agent.post("wait_for_ever");
    await society.run();
    expect(agent.query("noticed(attic) & dusty(attic)[source(user)]").truth).toBe("true");
    expect(await say("Stop waiting for ever.")).toMatch(/^I have dropped/);
    expect((await outcome).status).toBe("dropped");
  });

  test("AgentSpeak that includes English", async () => {
    const files = { "k.english": "Dogs are animals. Fido is a dog." };
    expect(
      talking('{ include("k.english") }', { files }).agent.query("animal(X)").bindings,
    ).toEqual([{ X: "fido" }]);
  });
});

test("a file with a sentence that cannot be read does nothing, and names each such sentence", () => {
  const cwd = folderWith({
    "a.english": "Waving is a primitive action. Wave.\nA is rather red.\nB is quite red.",
  });
  const { status, stdout, stderr } = conatus(["run", "a.english"], { cwd });
  expect([status, stdout, stderr.match(/^a.english:\d+:\d+/gm)]).toEqual([
    1,
    "",
    ["a.english:2:6", "a.english:3:6"],
  ]);
});

test("a requested action that fails is tried another way, and then given up with a reason", async () => {
  const { say, agent } =
    talking(`at(hall). door(hall, kitchen). door(hall, study). door(study, kitchen). door(kitchen, vault).
    @[deletes([at(A)]), adds([at(B)])] +!walk(A, B) : at(A) & door(A, B) <- !open(A, B); -+at(B).
    +!open(hall, kitchen) <- -door(hall, kitchen); .fail.
    +!open(_, Room) : Room \\== vault.`);
  expect(await say("Walk to the kitchen.")).toBe("Done.");
  expect(agent.query("at(kitchen)").truth).toBe("true");
  expect(await say("Walk to the vault.")).toMatch(/^I cannot walk to the vault: \w/);
});

test("a walk that a fire has stopped is not said to have been done", () => {
  const said = "(go!)\n(go!)\n(go!)\n:english Did you walk to the grove?\n";
  expect(conatus(["repl", "examples/worlds/guru.lisp"], { input: said }).lines.at(-1)).toMatch(
    /^I set out to walk .*, but not all/,
  );
});
