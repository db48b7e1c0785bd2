import { describe, expect, test } from "vitest";
import { check, open } from "../support/snepslog.js";

const VOICE = `set-mode-3
  ^(define-primaction speak (object1) (format t "~{~A~^ ~}~%" object1))
  ^(attach-primaction say speak)
  `;
const acting = (program) => check(VOICE + program);

describe("control acts", () => {
  test("a sequence takes any number of acts, and do-all does each", () =>
    acting(`perform snsequence(say(1), do-all({say(2), say(3)}), say(4))
      ;> 1
      ;> 2
      ;> 3
      ;> 4`));

  test.each([
    "snif({if(Vast(0), say(yes)), else(say(no))})",
    "withsome(?x, {Vast(?x), Num(?x)}, say(yes), say(no))",
  ])("the last resort is not taken where inference was cut off: %s", async (act) => {
    const fifth = "s(s(s(s(s(x)))))";
    const lines = await open().load(`${VOICE}Num(0).
      all(x)(Num(x) => Num(s(x))).
      all(x)(Num(${fifth}) => Big(x)).
      all(x)(Big(${fifth}) => Huge(x)).
      all(x)(Huge(${fifth}) => Vast(x)).
      perform snsequence(say(before), ${act}, say(after))`);
    expect(lines.filter((each) => /^[a-z]+$/.test(each))).toEqual(["before"]);
  });

  test("do-one chooses by the seed", async () => {
    const chosen = async (seed) =>
      (await open({ seed }).load(`${VOICE}perform do-one({say(1), say(2)})`)).at(-1);
    const choices = await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map(chosen));
    expect(new Set(choices)).toEqual(new Set(["1", "2"]));
    expect(await chosen(1)).toBe(choices[0]);
  });

  test("snif takes a branch that can be proved, or else the last resort", () =>
    acting(`Dark(sky) => Night(now).
      perform snif({if(Night(now), say(sleep)), else(say(day))})
      ;> day
      Dark(sky).
      perform snif({if({Night(now), Dark(sky)}, say(sleep)), else(say(day))})
      ;> sleep`));

  test("sniterate repeats until no branch can be proved", () =>
    acting(`Full(cup).
      Full(pot).
      all(x)(ActPlan(empty(x), snsequence(say(poured), disbelieve(Full(x))))).
      perform sniterate({if(Full(cup), empty(cup)), if(Full(pot), empty(pot)), else(say(done))})
      ;> poured
      ;> poured
      ;> done`));

  test("withall and withsome act on what is described, or do the alternative", () =>
    acting(`Owns(ann, {van, car}).
      Red(van).
      perform withall({?x, ?y}, Owns(?x, ?y) and Red(?y), say(pair(?x, ?y)))
      ;> pair(ann,van)
      perform withall(?x, Owns(ann, ?x), say(one))
      ;> one
      ;> one
      perform withsome(?x, Owns(ann, ?x), say(one))
      ;> one
      perform withsome(?x, Owns(bob, ?x), say(?x), say(nothing))
      ;> nothing`));

  test("achieve does nothing for a goal that holds", () =>
    acting(`GoalPlan(Lit(lamp), say(click)).
      Effect(say(click), Lit(lamp)).
      perform achieve(Lit(lamp))
      ;> click
      perform achieve(Lit(lamp))`));

  test("the paper's names for transformers are the same beliefs", () =>
    acting(`PreconditionAct(Ready(), go()).
      PlanGoal(believe(Ready()), Ready()).
      PlanAct(SEQUENCE(say(left), say(right)), go()).
      ActEffect(go(), Gone()).
      DoWhen(go(), Gone()).
      Gone()?
      ;> left
      ;> right
      ;> Gone()
      askwh Precondition(go(), ?p)
      ;> ((?p . Ready()))`));
});

describe("mental acts", () => {
  test("an effect retracts what rested on the old state", () =>
    acting(`Shut(door).
      Shut(door) => Dark(hall)!
      Effect(say(sesame), ~Shut(door)).
      perform say(sesame)
      ;> sesame
      Dark(hall)?`));

  test("disbelieving what is derived says which hypothesis went, even if it was also asserted", () =>
    acting(`Wet(lawn).
      Wet(lawn) => Slippery(lawn)!
      Slippery(lawn).
      perform disbelieve(Slippery(lawn))
      Slippery(lawn)?
      ;! Slippery(lawn) was derived, so to disbelieve it the agent gave up Wet(lawn)`));
});

describe("policies", () => {
  test("whendo fires once, wheneverdo and WhenDo each time, and none on a plain assertion", () =>
    acting(`whendo(Rang(bell), say(once)).
      wheneverdo(Rang(bell), say(always)).
      WhenDo(Rang(bell), say(too)).
      Rang(bell).
      perform believe(Rang(bell))
      ;> once
      ;> always
      ;> too
      perform believe(Rang(bell))
      ;> always
      ;> too`));

  test("a policy holds from adopt to unadopt", () =>
    acting(`perform adopt(wheneverdo(Rang(bell), say(hello)))
      perform believe(Rang(bell))
      ;> hello
      perform unadopt(wheneverdo(Rang(bell), say(hello)))
      perform believe(Rang(bell))`));

  test("a derived policy waits for the whole of a conjunction, which may be derived", () =>
    acting(`all(x)(Robot(x) => wheneverdo(Low(x) and Idle(x), say(x))).
      all(x)(Parked(x) => Idle(x)).
      Robot(r2).
      perform believe(Low({r2, ann}))
      perform believe(Parked({r2, ann}))
      ;> r2`));

  test("a reaction that fails does not stop the other reactions, or the act that caused it", () =>
    acting(`whendo(Rang(bell), fly()).
      whendo(Rang(bell), say(hello)).
      perform snsequence(believe(Rang(bell)), say(after))
      ;> hello
      ;> after
      ;! agent gave up the goal fly(): fly() is not a primitive act, and there is no ActPlan for it`));

  test("ifdo acts for a question, but not for a look-up or for what is known", () =>
    acting(`all(x,c)(ifdo(Color(x,c), say(x))).
      Effect(say(box), Color(box, blue)).
      Color(box, ?c)??
      Color(box, ?c)?
      ;> box
      ;> Color(box,blue)
      Color(box, red)?`));
});

describe("primitives", () => {
  test("a Lisp primitive gets its slots by name, and can ask and tell", () =>
    check(`set-mode-3
      define-frame hand(action giver things)
      ^^
      (define-primaction pass (things (giver))
        (dolist (thing things)
          (when (ask (format nil "Has(~A, ~A)" giver thing))
            (tell "Given(~A).~%Thanked(~A)." thing giver))))
      (attach-primaction hand pass)
      ^^
      Has(ann, pen).
      perform hand(ann, {pen, ink})
      ?p(?x)?
      ;> Given(pen)
      ;> Thanked(ann)
      ^(askwh "Given(?x)")
      ;> (((X . pen)))`));

  const robot = {
    show: ({ args, print }) => print(JSON.stringify(args)),
    async look({ args: [thing], tell }) {
      await Promise.resolve();
      tell(`Color(${thing}, red)!`);
    },
    count: ({ tell, print }) => print(tell("Color(?x, ?c)?").join()),
    jam: () => false,
    burn: () => Promise.reject(new Error("smoke")),
  };

  test("a module's functions are primitive acts, and may be asynchronous", () =>
    check(
      `load robot.ts
      perform show(box, 3, "a note", {p, q}, top(box))
      ;> ["box",3,"a note",["p","q"],"top(box)"]
      all(x,c)(ifdo(Color(x,c), look(x))).
      Color(box, ?c)?
      ;> Color(box,red)
      perform count()
      ;> Color(box,red)`,
      { files: { robot } },
    ));

  test("one that returns false or throws has no effects, and warns once", () =>
    check(
      `load robot.ts
      Effect({jam(), burn()}, Done()).
      perform snsequence(jam(), show())
      ;! snsequence(jam(),show()) was not done: jam() failed
      perform burn()
      ;! the action burn() threw Error: smoke
      Done()?`,
      { files: { robot } },
    ));
});

test("trace narrates inference and acting", async () => {
  const base = open();
  await base.load(`${VOICE}all(x)(Block(x) => Support(x)).\nBlock(a).\ntrace inference`);
  expect(await base.type("ask Support(a)")).toEqual([
    "I wonder if A is a support.",
    "I wonder if A is a block.",
    "I know A is a block.",
    "Since A is a block and every block is a support, I infer A is a support.",
    "wff3!:  Support(a)",
  ]);
  await base.load("untrace\ntrace acting\nPrecondition(say(hi), Block(a)).");
  expect(await base.type("perform say(hi)")).toEqual([
    "I intend to do the act say hi.",
    "The act say hi has the following precondition: A is a block.",
    "It is satisfied.",
    "Now doing: Say hi.",
    "hi",
  ]);
});
