import { describe, expect, test } from "vitest";
import { Source } from "../../src/index.js";
import { mistakeIn, open, operator, read, world } from "../support/world.js";

const rule = (text) => `(push '${text} *general-knowledge*)`;
const move = operator("move", {
  pars: "?from ?to",
  pre: "(is_at AG ?from) (point ?to)",
  effects: "(not (is_at AG ?from)) (is_at AG ?to)",
});

describe("the agent sees", () => {
  const cook =
    "(place-object 'cook 'robot 'away 0 '((pan pan1)) '((is_busy cook) (likes cook AG)) nil)";

  test("the visible facts of what is where it is, and remembers them", () => {
    const opened = open(world("", cook + move));
    const view = () =>
      ["(is_busy cook)", "(pan pan1)", "(can_fly cook)", "(likes cook AG)"].map(opened.believes);
    expect(view()).toEqual(["UNKNOWN", "UNKNOWN", "UNKNOWN", "UNKNOWN"]);
    opened.steps(2);
    expect(view()).toEqual(["T", "T", "NIL", "UNKNOWN"]);
  });

  test("what has changed behind its back only when it returns", () => {
    const opened = open(world("", cook + move));
    opened.enter("(go!) (go!) (remove_tuple_from_hashtable '(is_at cook away) *world-facts* nil)");
    expect(opened.believes("(is_at cook away)")).toBe("T");
    opened.steps(1);
    expect(opened.believes("(is_at cook away)")).toBe("NIL");
  });

  test("what the world's own list of occluded predicates allows", () => {
    const opened = open(`(defvar *occluded-preds* '(is_busy)) ${world("", cook + move)}`);
    opened.steps(1);
    expect(["(is_busy cook)", "(likes cook AG)"].map(opened.believes)).toEqual(["UNKNOWN", "T"]);
  });
});

describe("rules", () => {
  const chain = ["((a ?x) => (b ?x))", "((b ?x) => (c ?x))", "((c ?x) => (d ?x))"]
    .map(rule)
    .join("");

  test("fire until nothing is new, or as often as the world allows", () => {
    expect(open(world("(a far)", chain)).believes("(d far)")).toBe("T");
    const limited = open(world("(a far)", `${chain} (setq *inference-limit* 2)`));
    expect(["(c far)", "(d far)"].map(limited.believes)).toEqual(["T", "UNKNOWN"]);
    expect(["(d far)", "(unrelated far)"].map(limited.isTrue)).toEqual(["UNKNOWN", "NIL"]);
  });

  test("have no limit of their own on the length of a chain", () => {
    const links = Array.from({ length: 45 }, (_, at) => rule(`((p${at} ?x) => (p${at + 1} ?x))`));
    expect(open(world("(p0 far)", links.join(""))).believes("(p45 far)")).toBe("T");
  });

  test("lose a conclusion with its last support, even out of sight", () => {
    const opened = open(world("(a far)", chain + operator("undo", { deletes: "(a far)" })));
    opened.steps(1);
    expect(opened.believes("(d far)")).toBe("UNKNOWN");
  });

  test("conclude each part of a conjunction", () => {
    const opened = open(
      world("(a far)", rule("((a ?x) => (and (b ?x) (and (c ?x) (not (d ?x)))))")),
    );
    expect(["(b far)", "(c far)", "(d far)"].map(opened.believes)).toEqual(["T", "T", "NIL"]);
  });

  test.each([
    ["nothing", "", "", 1],
    ["a fact", "(not (b far))", "", 0],
    ["an action", "", operator("deny", { adds: "(not (b far))" }), 0],
    ["asking", "", operator("ask", { adds: "(knows AG (whether (b far)))" }), 0],
    ["a rule", "", rule("((e ?x) => (not (b ?x)))"), 0],
  ])(
    "match only a stored negation, and warn if need be where %s stores it",
    (_, fact, body, count) => {
      const negative = rule("((and (a ?x) (not (b ?x))) => (and (c ?x) (d ?x)))");
      const opened = open(world(`(a far) ${fact}`, negative + body));
      expect(opened.believes("(c far)")).toBe(fact ? "T" : "UNKNOWN");
      opened.steps(2);
      expect(opened.warnings).toEqual(
        Array(count).fill(expect.stringMatching(/only a stored negation/)),
      );
    },
  );

  test("may test numbers, and may be added in the middle of a run", () => {
    const opened = open(world("(hunger AG 4)", move));
    opened.enter(`(go!) ${rule("((and (hunger ?x ?n) (> ?n 0)) => (is_hungry ?x))")} (go!)`);
    expect(opened.believes("(is_hungry AG)")).toBe("T");
  });
});

test("asking teaches what is so, either way", () => {
  const box = "(place-object 'box 'crate 'away 0 nil '((contains box key)) nil)";
  const adds = "(knows AG (whether (contains box key))) (knows AG (whether (contains box cat)))";
  const opened = open(world("", box + operator("ask", { adds })));
  opened.steps(1);
  expect(["(contains box key)", "(contains box cat)"].map(opened.believes)).toEqual(["T", "NIL"]);
});

test.each([
  ["(knows cook (whether (likes cook AG)))", "T"],
  ["(knows cook (whether (is_hot stove)))", "T"],
  ["(knows cook (that (is_hot stove)))", "T"],
  ["(knows cook (that (is_cold stove)))", "NIL"],
  ["(knows cook (that (likes cook AG)))", "UNKNOWN"],
  ["(knows cook (whether (contains stove pie)))", "UNKNOWN"],
  ["(knows cook (whether (is_hot sun)))", "UNKNOWN"],
  ["(knows stove (whether (is_hot stove)))", "NIL"],
  ["(knows cook (whether (is_red mars)))", "T"],
  ["(road motorway)", "NIL"],
])("by simulating others, %s is %s", (literal, truth) => {
  const kitchen = `(place-object 'cook 'robot 'home nil nil nil) (place-object 'stove 'oven 'home nil '((is_hot stove)) nil)`;
  expect(open(world("(knows cook (that (is_red mars)))", kitchen)).believes(literal)).toBe(truth);
});

describe("the agent is", () => {
  const named = (name) => `(def-roadmap '(home) nil) (place-object 'pot 'thing 'home nil nil nil)
    (place-object '${name} 'robot 'home nil nil nil) ${operator("act", { pre: `(is_at ${name} ?p)` })}`;

  test.each(["AG", "ME", "TED"])("%s, if the operators act on that", (name) => {
    expect(open(named(name)).enter("(peer-into-state '(ynq (p far)))")[0]).toBe(
      `${name} DOES NOT KNOW WHETHER FAR P.`,
    );
  });

  test("missing from a world that places nobody", () => {
    expect(mistakeIn(() => open().steps(1)).message).toBe("no agent has been placed in this world");
  });
});

test("a later roadmap keeps the types, and loading a world again starts it afresh", () => {
  const text = `(def-object 'bird '(can_fly)) ${world("(bird AG)", move)}`;
  const opened = open(text);
  opened.steps(1);
  opened.gridworld.load(new Source("world.lisp", text.replace("can_fly", "can_sing")));
  expect(["(can_fly AG)", "(can_sing AG)", "(is_at AG home)"].map(opened.believes)).toEqual([
    "NIL",
    "T",
    "T",
  ]);
});

test("a table of facts takes NIL for anything, and gives a count and the facts", () => {
  const opened = open(world("(likes AG tea) (likes AG jam)", ""));
  expect(
    opened.enter(
      "(gethash '(likes AG nil) *world-facts*) (gethash '(likes nil cod) *world-facts*)",
    ),
  ).toEqual(["(2 (LIKES AG JAM) (LIKES AG TEA))", "NIL"]);
});

test.each([
  ["(wants AG nil)", "2"],
  ["(wants AG that nil)", "1"],
  ["(wants AG (that nil))", "1"],
  ["(wants nil that has nil tea)", "1"],
  ["(wants AG whether nil)", "NIL"],
  ["(wants nil)", "NIL"],
])("NIL in the key %s stands for a whole argument, or a part of one", (key, count) => {
  const opened = open(world("(wants AG (that (has AG tea))) (wants AG rest)", ""));
  expect(opened.value(`(car (gethash '${key} *world-facts*))`)).toBe(count);
});

test.each([
  ["(not (has_IQ Grunt 50))", "IT IS NOT THE CASE THAT GRUNT HAS IQ 50."],
  ["(not (not (there_is_a_fire)))", "THERE IS A FIRE."],
  [
    "(says+to+at_time AG (that (gives+to bo 3 cy)) USER -2.5)",
    "AG SAYS THAT BO GIVES 3 TO CY TO USER AT TIME -2.5.",
  ],
  [
    "(is_at AG (the_point+units_from+towards+on_road? 2 x y z))",
    "AG IS AT THE POINT 2 UNITS FROM X TOWARDS Y ON ROAD Z.",
  ],
  ["(is_edible ?x)", "SOMETHING IS EDIBLE."],
  ["(not (is_edible ?x))", "IT IS NOT THE CASE THAT ANYTHING IS EDIBLE."],
  ["(knows bo (that (has cy ?x)))", "BO KNOWS THAT CY HAS SOMETHING."],
  ["(knows bo (whether (has cy ?x)))", "BO KNOWS WHETHER CY HAS ANYTHING."],
  ["(owl hoot)", "HOOT IS AN OWL."],
])("%s is worded as %s", (literal, sentence) => {
  expect(open("(def-object 'owl nil)").enter(`(verbalize '${literal})`)[0]).toBe(sentence);
});

describe("after (listen!)", () => {
  const guru = () => open(read("examples/worlds/guru.lisp"), { events: false });
  const sentences = (lines) => lines.filter((line) => /^[A-Z][A-Z0-9 ]*\.$/.test(line));

  test.each([
    "((ask-yn (AG can_talk)))",
    "((ask-yn user (AG can_talk)))",
    "(ask-yn (AG can_talk))",
    "((ask-yn (can_talk AG)))",
  ])("%s is answered, as often as it is asked", (question) => {
    const asking = `(listen!) ${question} (go!)`;
    expect(sentences(guru().enter(asking + asking))).toEqual(["AG CAN TALK.", "AG CAN TALK."]);
  });

  test("a question with a variable is answered with SOMETHING, if it is true", () => {
    const said = guru().enter("(listen!) ((ask-yn (?x can_talk))) (go!)");
    expect(sentences(said)).toEqual(["SOMETHING CAN TALK."]);
  });

  test.each([
    ["(ask-yn (robot is_tasty))", "AG DOES NOT KNOW WHETHER ROBOT IS TASTY."],
    ["(ask-yn (robot likes AG))", "AG DOES NOT KNOW WHETHER ROBOT LIKES AG."],
    ["(ask-yn (road meanders))", "AG DOES NOT KNOW WHETHER ROAD MEANDERS."],
    ["(ask-yn (is_tasty robot))", "AG DOES NOT KNOW WHETHER ROBOT IS TASTY."],
    ["(ask-yn (AG robot))", "AG IS A ROBOT."],
    ["(ask-yn (robot AG))", "AG IS A ROBOT."],
    ["(ask-wh (AG likes ?wh))", "IT IS NOT THE CASE THAT AG LIKES ANYTHING."],
    ["(ask-wh (not (AG likes ?wh)))", "IT IS NOT THE CASE THAT AG LIKES ANYTHING."],
    ["(ask-wh (box1 likes ?wh))", "AG DOES NOT KNOW WHETHER BOX1 LIKES ANYTHING."],
    ["(ask-wh (not (?x is_in box1)))", "IT IS NOT THE CASE THAT KEY1 IS IN BOX1."],
    ["(ask-wh (?x is_in box1))", "AG DOES NOT KNOW WHETHER ANYTHING IS IN BOX1."],
    ["(ask-wh (key1 is_in box1))", "IT IS NOT THE CASE THAT KEY1 IS IN BOX1."],
    ["(ask-wh (not (key1 is_in ?y)))", "IT IS NOT THE CASE THAT KEY1 IS IN BOX1. KEY1 IS IN BAG."],
  ])("%s is answered with %s", (question, answer) => {
    const answering = ["whether", "answer_to_whq"].map((kind) => {
      const wish = `(wants USER (that (tells AG USER (${kind} ?q))))`;
      const reply = kind === "whether" ? "answer_to_ynq.actual?" : "answer_to_whq.actual?";
      const query = kind === "whether" ? "check-yn-fact-in-kb" : "check-whq-answer-in-kb";
      const fields = { pars: "?q", pre: wish, deletes: wish, stop: "(> (elapsed_time?) 1)" };
      return `(defun ${reply} (q) (${query} t q *curr-state-node*))
        ${operator(kind, { ...fields, adds: `(said AG (${reply} ?q))` })}`;
    });
    const opened = open(world("(not (is_in key1 box1)) (is_in key1 bag)", answering.join("")));
    expect(sentences(opened.enter(`(listen!) (${question}) (go!)`)).join(" ")).toBe(answer);
  });

  test("only what is true is taken in", () => {
    const opened = guru();
    const said = opened.enter(
      "(listen!) ((tell (juice is_potable)) (tell (guru can_fly)) (tell (not (guru likes pizza))))",
    );
    expect(said.at(-1)).toMatch(/\(CAN_FLY GURU\) is not true/);
    expect(
      ["(is_potable juice)", "(can_fly guru)", "(likes guru pizza)"].map(opened.believes),
    ).toEqual(["T", "UNKNOWN", "NIL"]);
  });

  test("a malformed question spoils the whole list, and the agent goes on listening", () => {
    const opened = guru();
    expect(
      mistakeIn(() => opened.enter("(listen!) ((ask-yn (AG is_bored)) (ask (AG can_talk)))")).text,
    ).toBe("(ask (AG can_talk))");
    expect(sentences(opened.enter("((ask-yn (AG can_talk))) (go!) (go!)"))).toEqual([
      "AG CAN TALK.",
    ]);
  });
});

test("all-inferences applies the rules that it is given, as often as it is told", () => {
  const { value, warnings } = open(`(setq rules '(((a ?x) => (b ?x)) ((b ?x) => (c ?x))))`);
  expect([0, 1, 2].map((limit) => value(`(all-inferences '((a one)) rules ${limit})`))).toEqual([
    "NIL",
    "((B ONE))",
    "((B ONE) (C ONE))",
  ]);
  const table = "(all-inferences (make-htable '((a one) (b one) (b two))) rules 1)";
  expect(value(`(gethash '(b nil) ${table})`)).toBe("(1 (B ONE))");
  expect(warnings).toEqual([]);
});
