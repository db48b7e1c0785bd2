import { describe, expect, test } from "vitest";
import { createSociety } from "../../src/index.js";
import { doing, said } from "../support/agents.js";
import { conatus, folderWith } from "../support/command.js";
import { talking } from "../support/english.js";

async function after(program, options?) {
  const { society, agent } = talking(program, options);
  await society.run();
  return agent;
}

describe("the household robot explains", () => {
  const ask = (question) => {
    const cwd = folderWith({ "q.english": question });
    const { lines } = conatus([
      "run",
      "examples/household/household.mas2j",
      `${cwd}/q.english`,
      "--fast",
    ]);
    return lines.slice(lines.findIndex((line) => line.startsWith("> ")) + 1).join("\n");
  };

  test("its detour", () => {
    expect(ask("Why did you go to the study?")).toMatch(
      /once it was because .* I am at the kitchen, after going from the hall to the kitchen had gone wrong/,
    );
    expect(ask("Why didn't you go from the hall to the kitchen?")).toMatch(
      /I tried .* failed\. .* the door from the hall to the kitchen is jammed/,
    );
  });

  test("its look", () => {
    expect(ask("Why did you look in the crate?")).toMatch(
      /because I needed to know whether beer is in the crate; .* owner asked me to serve beer\.$/,
    );
  });

  test("why it did not deliver, and why it put the beer back", () => {
    expect(ask("Why didn't you give the beer?")).toMatch(
      /^I meant to give the beer, .* dropped it because owner told me not to serve the beer\.$/,
    );
    expect(ask("Why did you put back the beer?")).toMatch(
      /I am empty handed; .* owner told me not to serve the beer\.$/,
    );
  });
});

test("a belief is explained down to what was perceived, told or assumed, with its lines", async () => {
  const { society, agent } = talking(
    "wet(lawn).\nslippery(X) :- wet(X) & cold(X) & muddy(X) & not salted(X).",
  );
  society.environment({ init: (world) => void world.percepts().add("cold", "lawn"), act() {} });
  agent.tell("muddy(lawn)[source(bob)]");
  await society.run();
  const { text, because } = agent.why("slippery(lawn)");
  expect(text).toMatch(
    /^Lawn is slippery because lawn is wet, lawn is cold, lawn is muddy, and it cannot be shown/,
  );
  expect(because.map(({ ground, at }) => [ground, at])).toEqual([
    ["assumed", "agent.asl:1:1"],
    ["perceived", undefined],
    ["told", undefined],
    ["unknown", undefined],
    ["rule", "agent.asl:2:1"],
  ]);
});

test("an action is explained by the goal stack, the trigger and the context that held", async () => {
  const { society, agent } = talking(`dry(fern). level(3).
    +dry(Plant) : level(N) & N > 2 <- !tend(Plant).
    +!tend(Plant) <- water(Plant).`);
  society.environment({ act() {} });
  await society.run();
  expect(agent.why("did(water(_))").details()).toEqual([
    "I watered fern because that is in my plan to tend fern; and in the end because I had come to believe that fern is dry, given that my level is 3 and 3 is more than 2. (agent.asl:3:22)",
    "  That is in my plan to tend fern. (agent.asl:3:5)",
    "  I had come to believe that fern is dry, given that my level is 3 and 3 is more than 2. (agent.asl:2:5)",
  ]);
});

describe("why not:", () => {
  test("the condition that failed, as it was then", async () => {
    const agent = await after(
      `level(1). !pump. +!pump : level(N) & N > 2 <- !open. +!pump <- -+level(9).`,
    );
    expect(agent.why("not did(open)").text).toBe(
      "That is in my plan to pump, which did not apply because I did not find that 1 is more than 2.",
    );
  });

  test("the plan that came first", async () => {
    const agent = await after(`!eat.\n+!eat <- true.\n+!eat <- !cook.`);
    expect(agent.why("not did(cook)")).toMatchObject({
      ground: "outdone",
      because: [{ at: "agent.asl:2:1" }, { at: "agent.asl:3:1" }],
    });
  });

  test("the better action", async () => {
    const agent = await after(
      doing(".deliberate(_, 1)", "@[value(1)] +!nap. @[value(5)] +!dance."),
    );
    expect(agent.why("not did(nap)").text).toBe(
      "To nap was worth 1 when I last chose, and to dance was worth 5.",
    );
    expect(agent.why("did(dance)").text).toBe(
      "I danced because I foresaw a worth of 5 if I were to dance, and the next best, to nap, was worth 1.",
    );
  });

  test("what it does not know", async () => {
    const agent = await after("bird(tux). flies(X) :- bird(X) & healthy(X). healthy(X) :- fed(X).");
    const [rule] = agent.why("not flies(tux)").because;
    expect(rule.subject.text).toBe("healthy(tux)");
    expect(rule.because[0].text).toBe(
      "I do not know that tux is healthy, because I do not know that tux is fed.",
    );
  });
});

test("it says what it is doing, wants and is waiting for", async () => {
  const agent = await after("!host. +!host <- !greet(ann). +!greet(Who) <- .wait(hungry(Who)).");
  expect(["doing", "wanting", "waiting"].map((each) => agent.why(each).text)).toEqual([
    "I am trying to greet Ann, in order to host.",
    "I want to host.",
    "I am waiting until Ann is hungry, so as to greet Ann.",
  ]);
});

test("a plan can ask, and that turns the history on", async () => {
  const program = doing(
    "!wave; .why(did(wave), Text, [_ | Lines]); .print(Text); .print(.length(Lines)); .why(waiting)",
    "+!wave.",
  );
  expect(await said(program)).toEqual([
    "I waved because that is in my plan to main; and in the end because I was given the goal to main.",
    "2",
    "I am not waiting for anything.",
  ]);
});

test("what was forgotten, or never recorded, is said to be", async () => {
  const program = doing(
    "!wave; !count(200); !bow",
    "+!wave. +!bow. +!count(0). +!count(N) <- !count(N - 1).",
  );
  const forgetful = await after(program, { limits: { history: 50 } });
  expect(forgetful.why("did(wave)")).toMatchObject({
    ground: "forgotten",
    text: expect.stringContaining("I have forgotten what came before"),
  });
  expect(forgetful.why("did(bow)").text).toContain("something that I have forgotten");
  expect((await after(program, { history: false })).why("did(bow)").text).toContain(
    "I keep no history",
  );
});

test("keeping a history, and being asked, change nothing in a run", async () => {
  const program = doing(
    "!pick(30)",
    "+!pick(0). +!pick(N) : .random(R) & R < 0.5 & lucky <- .print(N, R); !pick(N - 1). +!pick(N) <- !pick(N - 1). lucky :- .random(R) & R < 0.7.",
  );
  const lines = (history) => {
    const printed = [];
    const society = createSociety({
      history,
      console: { log: (line) => printed.push(line), warn() {} },
    });
    const agent = society.agent("a", program);
    while (society.step()) if (history) agent.why("lucky");
    return printed;
  };
  expect(lines(true)).toEqual(lines(false));
  expect(lines(false).length).toBeGreaterThan(3);
});

test.each(["request", "answer", "command", "reaction", "typed"])(
  "a goal named %s is explained like any other",
  async (name) => {
    const lines = await said(`!${name}(tea). +!${name}(X) <- .why(wanting).`);
    expect(lines.join()).toMatch(new RegExp(`${name}.*tea`));
  },
);

test("a choice of the sooner reward is not put down to chance", async () => {
  const program = `dusty. @d[deletes([dusty]), value(3)] +!dust : dusty <- -dusty. @r[value(0)] +!rest.
    !go. +!go <- .deliberate(A); .why(did(A)).`;
  expect((await said(program)).join()).toMatch(/its reward came sooner than if I were to rest/);
});

test("a question that led to a look was no request to look", () => {
  const cwd = folderWith({
    "k.snepslog": `set-mode-3\n^(define-primaction feel (object1) nil)\n^(attach-primaction feel feel)
      ifdo(Dry(fred), feel(fred)).\n`,
  });
  const input = "Dry(fred)?\n:english Why did you feel Fred?\n";
  expect(conatus(["repl", "k.snepslog"], { cwd, input }).lines.at(-1)).toMatch(
    /^I felt Fred because I needed to know [^;]*$/i,
  );
});
