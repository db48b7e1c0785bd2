import { describe, expect, test } from "vitest";
import { conatus } from "../support/command.js";
import { talking } from "../support/english.js";

const BLOCKS = `Picking up is a primitive action. Putting is a primitive action. A is a red block.
  B is a blue block. C is a blue block. A is clear. After picking up a block it is not clear.`;

async function afterSaying(...sentences: string[]) {
  const talk = talking("", { language: "english" });
  for (const each of [BLOCKS, ...sentences]) await talk.say(each);
  return talk;
}

describe("a described object", () => {
  test.each([
    [
      "Pick up B.",
      "Why didn't you pick up a red block?",
      "I have had no reason to pick up a red block.",
    ],
    [
      "Pick up B.",
      "Why did you pick up a red block?",
      "I do not recall setting out to pick up a red block.",
    ],
    [
      "Pick up B.",
      "Why did you pick up a blue block?",
      'I picked up B because you said "Pick up B".',
    ],
    ["Pick up B.", "Why didn't you pick up a green block?", "I know of no green block."],
    ["Pick up B.", "Why didn't you put a red block on a green block?", "I know of no green block."],
    [
      "Pick up B.",
      "Why didn't you pick up every blue block?",
      "I have had no reason to pick up C.",
    ],
    [
      "Pick up A.",
      "Why did you pick up a clear block?",
      'I picked up A because you said "Pick up A".',
    ],
    ["Pick up a green block.", "Why?", "I know of no green block."],
    [
      "Pick up a red block.",
      "Why didn't you pick up B?",
      "At 0 ms I was to pick up a red block, and chose to pick up A. I do not know that B is red",
    ],
  ])("after %s, %s", async (request, question, answer) => {
    expect(await (await afterSaying(request)).say(question)).toMatch(answer);
  });

  test("that fitted, but was not chosen, is not said to have lacked anything", async () => {
    const { say, acts } = await afterSaying("Pick up a blue block.");
    const [taken, left] = acts[0] === "pick_up(b)" ? "BC" : "CB";
    expect(await say(`Why didn't you pick up ${left}?`)).toBe(
      `At 0 ms I was to pick up a blue block, and chose to pick up ${taken}.`,
    );
  });
});

test("a branch that was not taken is explained by its condition as it was then", async () => {
  const { say } = await afterSaying(
    "Pick up B and then if B is red, put B on A, otherwise put B on C.",
    "B is red.",
    "Pick up A and then if A is red, put A on B, otherwise put A on C.",
  );
  expect(await say("Why didn't you put B on A?")).toBe(
    "At 0 ms I was to put B on A if B is red, but I did not know that B is red.",
  );
  expect(await say("Why didn't you put A on C?")).toBe(
    "At 0 ms I was to put A on C if nothing else applied, but I knew that A is red.",
  );
});

test.each([
  ["body", "all(x, y)(Likes(x, y) => Happy(y)).\nLikes(ann, ann).", "happy(ann)"],
  ["head", "all(x, y)({Tall(x), Tall(y)} &=> Likes(x, y)).", "likes(ann, ann)"],
])(
  "a rule whose %s would give two variables one value is said to be blocked",
  (_, program, question) => {
    expect(talking(program, { language: "snepslog" }).agent.why(question).text).toMatch(
      /because a rule's different variables must stand for different things, and two would both be Ann\.$/i,
    );
  },
);

test("a message is given with its performative, sender, step and line", async () => {
  const { society, agent } = talking("+!wave(_).");
  society.agent(
    "bob",
    "!go. +!go <- .wait(3);\n.send(agent, tell, [wet(lawn), hot(tea)]);\n.send(agent, achieve, wave(ann)).",
  );
  await society.run();
  expect(agent.why("did(wave(_))").details().at(-1)).toBe(
    "    The message was sent by bob at 3 ms, with the performative achieve, by the step .send(agent, achieve, wave(ann)). (bob.asl:3:1)",
  );
  expect(agent.why("hot(tea)").details()).toEqual([
    "Bob told me that tea is hot. (bob.asl:2:1)",
    "  The message was sent by bob at 3 ms, with the performative tell, by the step .send(agent, tell, [wet(lawn), hot(tea)]). (bob.asl:2:1)",
  ]);
});

describe("the words of an act", () => {
  test("may be the first of an operator's name, and name any of its arguments", () => {
    const input = `Why didn't you walk from home to home?\nWhy didn't you ask the pizza?\n`;
    const world = "examples/worlds/guru.lisp";
    const { lines } = conatus(["repl", world], {
      input: `${input.replace(/^W/gm, ":english W")}${"(go!)\n".repeat(12)}:english Why did you ask the guru?\n`,
    });
    expect(lines[0]).toMatch(/different variables .* two would both be home\.$/);
    expect(lines[1]).toBe(
      "I cannot ask the pizza now, because I do not know that the pizza can talk.",
    );
    expect(lines.at(-1)).toMatch(/^I (did|asked).*guru.* because I foresaw/i);
  });

  test("a world's agent recalls the steps that it has taken", () => {
    const input = "(go!)\n:english Did you eat the pizza?\n:english What did you do?\n";
    const { lines } = conatus(["repl", "examples/worlds/guru.lisp"], { input });
    expect(lines.slice(-2)).toEqual(["Yes, I ate the pizza.", "I ate the pizza."]);
  });

  test.each([
    [
      "Why did you wafer the fern?",
      'I do not know the word "wafer" for anything that I do. The nearest that I have is "water".',
    ],
    [
      "Why didn't you sing?",
      /^I do not know the word "sing" for anything that I do\. Those that I have include .*"water"/,
    ],
    ["Stop singing.", /^I do not know the word "sing"/],
    ["Why did you mark the fern?", /^I do not know the word "mark"/],
    ["Why did you check the fern?", /^I checked soil (the )?fern because/],
    [
      "Why did you give the fern to Ann?",
      /^I am not sure which act you mean .* give\(ann,fern\)\.$/,
    ],
    [
      "Why did you water the fern for Ann?",
      /^I am not sure which act you mean .* water\(fern\)\.$/,
    ],
    ["Why did you water the rose?", "I do not recall setting out to water the rose."],
  ])("are not taken for a deed left undone: %s", async (question, answer) => {
    const { society, say } =
      talking(`!tend. +!tend <- !water(fern); +mark(fern); !check_soil(fern); !give(ann, fern).
      +!water(_). +!check_soil(_). +!give(_, _).`);
    await society.run();
    expect(await say(question)).toMatch(answer);
  });
});

test("a failed action is not said to have been done, and is why the next step was not", async () => {
  const { society, agent } = talking("!go. +!go <- lift(o1); push(o1).");
  society.environment({ act: () => false });
  await society.run();
  expect(agent.why("did(lift(o1))").text).toMatch(/^I tried to lift o1 because/);
  expect(agent.why("not did(push(o1))").text).toBe(
    "That is in my plan to go, but before I came to that step, the action to lift o1 failed.",
  );
});
