import { describe, expect, test } from "vitest";
import { mistakeIn, open, operator, world } from "../support/world.js";

function afterOneStep(facts, fields, more = "") {
  const opened = open(world(facts, more + operator("act", fields)));
  opened.steps(1);
  return opened;
}

describe("an action ends", () => {
  const drain = {
    pars: "?n",
    pre: "(level AG ?n)",
    deletes: "(level AG ?any)",
    stop: "(level AG 0)",
  };

  test("when a quantity drained in tenths reaches zero", () => {
    const opened = afterOneStep("(level AG 0.3)", {
      ...drain,
      adds: "(level AG (- ?n (* 0.1 (elapsed_time?))))",
    });
    expect(opened.value("*AG-history*")).toBe("(((ACT 0.3) 3 1 2) ((ACT 0.3) 1 1 0))");
    expect(opened.value("*real-clock*")).toBe("4");
  });

  test("when the quantity steps past the number named", () => {
    const opened = afterOneStep("(level AG 2.2)", {
      ...drain,
      adds: "(level AG (- ?n (* 0.5 (elapsed_time?))))",
    });
    expect(opened.believes("(level AG -0.3)")).toBe("T");
  });

  test("when a tick changes nothing, though its stop condition is unknown", () => {
    const opened = afterOneStep("", { adds: "(done AG)", stop: "(not (is_shut far))" });
    expect(opened.value("*AG-clock*")).toBe("2");
  });

  test("but not then, if a stop condition calls a function", () => {
    expect(afterOneStep("", { stop: "(> (elapsed_time?) 5)" }).value("*AG-clock*")).toBe("6");
  });

  test("with a warning, after ten times its expected duration", () => {
    const opened = afterOneStep("", { adds: "(count AG (elapsed_time?))", time: 20 });
    expect(opened.value("*AG-clock*")).toBe("201");
    expect(opened.warnings).toEqual([expect.stringMatching(/ACT.ACTUAL was cut off/)]);
  });
});

test("each wildcard delete is matched on its own", () => {
  const opened = afterOneStep("(p AG 1) (q AG 1)", {
    deletes: "(p AG ?#1) (q AG ?#2) (absent AG ?#3)",
  });
  expect([opened.believes("(p AG ?n)"), opened.believes("(q AG ?n)")]).toEqual(["NIL", "NIL"]);
});

test("adding a negation removes the fact", () => {
  const opened = afterOneStep("(is_shut far)", { adds: "(not (is_shut far))" });
  expect([opened.believes("(is_shut far)"), opened.isTrue("(is_shut far)")]).toEqual([
    "NIL",
    "NIL",
  ]);
});

test("actual parameters bind by name, else by position, and start conditions bind the rest", () => {
  const model = { pars: "?a ?b", pre: "(p ?a ?b)" };
  const byName = afterOneStep("(p 1 2)", { ...model, actualPars: "?b", adds: "(got AG ?b)" });
  expect(byName.believes("(got AG 2)")).toBe("T");
  const byPosition = afterOneStep("(p 1 2) (q 3)", {
    ...model,
    actualPars: "?b ?c ?d",
    start: "(q ?d)",
    adds: "(got AG ?b ?c ?d)",
  });
  expect(byPosition.believes("(got AG 1 2 3)")).toBe("T");
});

describe("start conditions", () => {
  test("that fail cost a tick, earn nothing, and are not retried until beliefs change", () => {
    const box = "(place-object 'box 'crate 'away 0 nil '((is_locked box)) nil)";
    const opened = open(
      world("", box + operator("lift", { start: "(not (is_locked box))", value: 9 })),
    );
    expect(opened.enter("(go!) (go!) *total-value* *AG-clock*")).toEqual([
      "STEP TAKEN: (LIFT)",
      "It failed: (NOT (IS_LOCKED BOX)) did not hold.",
      "No action is possible, so AG waits.",
      "0",
      "2",
    ]);
    opened.enter("(listen!) ((tell (box crate)))");
    expect(opened.steps(1)).toEqual(["(LIFT)"]);
  });

  test.each([
    ["changes nothing", { value: 0 }],
    ["draws a random number", { value: "(random 1)" }],
    ["asserts what a rule concludes", { effects: "(is_animate AG)", value: 0 }],
    [
      "can be undone",
      {
        pars: "?p ?q",
        pre: "(is_at AG ?p) (point ?q)",
        value: 0,
        effects: "(not (is_at AG ?p)) (is_at AG ?q)",
      },
    ],
  ])("that fail are not foreseen to hold after an action that %s", (_, idle) => {
    const free = "(is_at AG home) (not (busy AG))";
    const body = `(place-object 'door 'thing 'far 0 nil '((is_locked door)) nil)
      (push '((is_at ?x away) => (is_out ?x)) *general-knowledge*)
      ${operator("enter", { pre: free, effects: "(busy AG)", start: "(not (is_locked door))", value: 10 })}
      ${operator("work", { pre: "(is_at AG home)", effects: "(busy AG)", value: 3 })}
      ${operator("idle", idle)}`;
    expect(open(world("", body, 3)).steps(3)).toEqual(["(ENTER)", "(WORK)", "(WORK)"]);
  });

  test("that fail take the mistaken belief with them", () => {
    const opened = open(
      world("(is_ripe pear)", operator("pick", { pre: "(is_ripe pear)", start: "(is_ripe pear)" })),
    );
    opened.enter(
      "(initialize-state-node) (remove_tuple_from_hashtable '(is_ripe pear) *world-facts* nil) (go!)",
    );
    expect(opened.believes("(is_ripe pear)")).toBe("UNKNOWN");
  });

  test("that no state can satisfy are skipped with a warning", () => {
    const opened = afterOneStep("", { start: "(point y)", adds: "(done AG)" });
    expect(opened.believes("(done AG)")).toBe("T");
    expect(opened.warnings).toEqual([expect.stringMatching(/no state can satisfy .*\(POINT Y\)/)]);
  });
});

describe("roads", () => {
  const road = "(def-roadmap '(a b c) '((way a 2 b 3 c)))";
  const along = (units, from, to) =>
    `(the_pt+units_from+towards+on_road? ${units} '${from} '${to} 'way)`;

  test("a position has one name, whichever way it is reached", () => {
    const name = "THE_PT_1_UNITS_FROM_B_TOWARDS_C_ON_ROAD_WAY";
    expect(open(road).enter(along(3, "a", "c") + along(2, "c", "b") + along(2, "a", "c"))).toEqual([
      name,
      name,
      "B",
    ]);
  });

  test("a point lists its neighbours, and a position the road's points", () => {
    expect(open(road).enter(`(get 'b 'next) (get ${along(1, "a", "b")} 'next)`)).toEqual([
      "((WAY A 2) (WAY C 3))",
      "((WAY A 1) (WAY B 1) (WAY C 4))",
    ]);
  });

  test("a walk whose distance is NIL does not apply", () => {
    const walk = operator("walk", {
      pars: "?to",
      pre: "(is_on ?to way)",
      value: "(* 2 (hop? ?to))",
    });
    const hop = "(defun hop? (to) (loop for (r n d) in (get 'a 'next) when (eq n to) return d))";
    const opened = open(
      `${road} (place-object 'AG 'robot 'a nil nil nil) ${hop} ${walk} (setq *search-beam* '((3 walk)))`,
    );
    expect(opened.steps(1)).toEqual(["(WALK B)"]);
  });
});

describe("events", () => {
  const event = (fields) => `(setq drip.actual (make-op.actual :name 'drip.actual ${fields}))`;
  const filling = event(`:pars '(?n) :startconds '((depth well ?n) (< ?n 3))
    :deletes '((depth well ?n)) :adds '((depth well (+ ?n 1)))
    :starredStopConds '((>= ?n 3)) :starredAdds '((is_full well))`);

  test("bind their parameters again at each tick, and the agent learns of them anywhere", () => {
    const opened = open(world("(depth well 0)", filling));
    opened.steps(5);
    expect(opened.value("(reverse *real-history*)")).toBe(
      "(((DRIP 0) 0) ((DRIP 1) 1) ((DRIP 2) 2))",
    );
    expect(opened.believes("(is_full well)")).toBe("T");
  });

  test.each(["(> ?n 0)", "(not (is_dry ?w))"])("keep to %s when they bind again", (filter) => {
    const draining = event(`:startconds '((depth ?w ?n) ${filter})
      :deletes '((depth ?w ?n)) :adds '((depth ?w (- ?n 1)))`);
    const opened = open(world("(depth well 50) (depth pit 0) (is_dry pit)", draining));
    opened.steps(20);
    expect(["(depth well 30)", "(depth pit 0)"].map(opened.isTrue)).toEqual(["T", "T"]);
  });

  test("leave chance, and conditions on none of their variables, to the start", () => {
    const lucky = "(defun lucky? (n) (< (random 1.0) (if (= n 0) 1 0)))";
    const rising = event(`:startconds '((depth well ?n) (lucky? ?n) (not (is_wet ?any)))
      :deletes '((depth well ?n)) :adds '((depth well (+ ?n 1)) (is_wet well))`);
    const opened = open(world("(depth well 0)", lucky + rising));
    opened.steps(5);
    expect(opened.isTrue("(depth well 5)")).toBe("T");
  });

  test("keep their binding when no other will do", () => {
    const burning = event(`:pars '(?t) :startconds '((tree ?t) (not (is_safe ?t)) (not (burns ?t)))
      :adds '((burns ?t))`);
    const opened = open(world("(tree oak) (tree elm) (is_safe elm)", burning));
    opened.steps(9);
    expect([opened.value("*event-queue*"), opened.isTrue("(burns elm)")]).toEqual([
      "((DRIP OAK))",
      "NIL",
    ]);
  });

  test("stay with a thing for as long as it meets their conditions", () => {
    const burning = event(`:startconds '((tree ?t)) :adds '((burns ?t))
      :starredStopConds '((> (elapsed_time?) 5)) :starredDeletes '((burns ?t))`);
    const opened = open(world("(tree oak) (tree elm) (tree ash)", burning));
    opened.steps(6);
    expect(opened.value("(gethash '(burns) *world-facts*)")).toBe("NIL");
  });

  test("that are redefined are no longer under way", () => {
    const opened = open(world("", event(":adds '((is_wet well))")));
    opened.enter(`(go!) ${event(":startconds '((is_dry well))")} (go!)`);
    expect(opened.value("*event-queue*")).toBe("NIL");
  });

  test("can be switched off", () => {
    const opened = open(world("(depth well 0)", filling), { events: false });
    opened.steps(5);
    expect(opened.believes("(depth well 0)")).toBe("T");
  });

  test("that would add an unbound variable are disabled with a warning", () => {
    const opened = open(world("", event(":adds '((is_wet ?place))")));
    expect(opened.enter("(go!)")).toEqual(["No action is possible, so AG waits."]);
    expect(opened.warnings).toEqual([expect.stringMatching(/DRIP.ACTUAL is disabled.*\?place/)]);
  });
});

describe("a mistake in a world", () => {
  test.each([
    [
      "(make-op :name 'a :startconds '())",
      ":startconds",
      /MAKE-OP has no field :STARTCONDS/,
      /make-op.actual/,
    ],
    ["(make-op.actual :name 'a :effects '())", ":effects", /has no field :EFFECTS/, /:adds/],
    ["(make-op :name 'a :precond '())", ":precond", /no keyword :PRECOND/, /:preconds/],
    [
      "(place-object 'AG 'robot)",
      "(place-object 'AG 'robot)",
      /takes 6 or 7 arguments/,
      /'name 'type/,
    ],
    ["(place-object 'a 'b 'c nil '(p a) nil)", "p", /P is not a literal/, /\(\(p a\)/],
    [
      "(def-roadmap '(a b) '((r a b 2)))",
      "(r a b 2)",
      /where a point should be/,
      /name point distance/,
    ],
  ])("%s is refused", (text, place, message, fix) => {
    const mistake = mistakeIn(() => open(text));
    expect([mistake.text, mistake.message, mistake.fix]).toEqual([
      place,
      expect.stringMatching(message),
      expect.stringMatching(fix),
    ]);
  });

  test.each([
    [
      "(setq *search-beam* '((3 . *operators*)))",
      "(3 . *operators*)",
      /not a width and/,
      /inside a quote/,
    ],
    ["(setq *search-beam* (list (cons 3 'act)))", null, /not a width and/, /\(cons 5/],
    ["(setq *search-beam* 3)", null, /not a list of levels/, /\(cons 5/],
    ["(setq *search-beam* nil)", null, /has not been set/, /\(cons 5/],
    [
      "(setq *search-beam* nil) (setq *serch-beam* 1)",
      "(setq *serch-beam* 1)",
      /has not been set/,
      /misspelt/,
    ],
    ["(setq *inference-limit* -1)", null, /not 0 or more/, /^$/],
    [
      "(defun state-value (a d) 1)",
      null,
      /must take 3 parameters/,
      /\(additions deletions prior-level\)/,
    ],
    ["(defun expected-rewards () 1)", null, /must take 1 parameter/, /\(facts\)/],
    ["(def-roadmap '(a) nil)", null, /no agent has been placed/, /place-object/],
    [operator("act", { pre: "(foo? 1)" }), "(foo? 1)", /FOO\? is not defined/, /^[^']*$/],
  ])("%s is placed, though only a step shows it", (text, place, message, fix) => {
    const { gridworld } = open(world("", operator("act", {})) + text);
    const mistake = mistakeIn(() => gridworld.go());
    expect([mistake.text, mistake.message, mistake.fix ?? ""]).toEqual([
      place ?? text,
      expect.stringMatching(message),
      expect.stringMatching(fix),
    ]);
  });

  test("such as a missing .actual shows only when reached, and can be mended at the prompt", () => {
    const late =
      "(setq late (make-op :name 'late :preconds '((done AG)) :value 5)) (push 'late *operators*)";
    const opened = afterOneStep("", { adds: "(done AG)" }, late);
    const mistake = mistakeIn(() => opened.steps(1));
    expect(mistake.message).toBe("the agent chose LATE, but LATE.ACTUAL is not defined");
    expect(mistake.text).toMatch(/^\(make-op :name 'late/);
    opened.enter("(setq late.actual (make-op.actual :name 'late.actual))");
    expect(opened.enter("(go!) *total-value* *AG-clock*")).toEqual([
      "STEP TAKEN: (LATE)",
      "6",
      "4",
    ]);
  });

  test("such as an undefined function shows only when reached, and can be mended too", () => {
    const opened = afterOneStep(
      "",
      { adds: "(done AG)" },
      operator("late", { pre: "(done AG) (ready?)", value: 5 }),
    );
    expect(mistakeIn(() => opened.steps(1))).toMatchObject({
      message: "the function READY? is not defined",
      text: "(ready?)",
    });
    opened.enter("(defun ready? () t)");
    expect(opened.steps(1)).toEqual(["(LATE)"]);
  });
});

describe("an action that a mistake interrupts", () => {
  const act = operator("act", {
    value: "(+ 7 (fine? 'model 0))",
    effects: "(never AG)",
    start: "(fine? 'start 0)",
    stop: "(> (fine? 'stop (elapsed_time?)) 3)",
    adds: "(did AG (fine? 'adds (elapsed_time?)))",
  });
  const event = (name) => `(setq ${name}.actual (make-op.actual :name '${name}.actual
    :adds '((${name} (fine? '${name} (elapsed_time?))))))`;
  const text = world(
    "",
    `${act} ${event("drip")} ${event("drop")}
    (push '((and (did AG ?n) (fine? 'rule ?n)) => (noted ?n)) *general-knowledge*)
    (defun state-value (adds deletes level) (fine? 'reward (length adds)))
    (setq broken nil)
    (defun fine? (where n) (if (equal broken (list where n)) (error "broken") n))`,
  );
  const outcome = (opened) =>
    opened.enter(`*total-value* *AG-clock* *AG-history* *real-history*
      (car (gethash '(noted nil) *world-facts*))`);

  test.each([
    "model 0",
    "start 0",
    "adds 1",
    "adds 2",
    "stop 3",
    "rule 1",
    "rule 2",
    "drop 1",
    "drop 3",
    "reward 3",
  ])("at %s ends as if there had been none", (place) => {
    const [sound, mended] = [open(text), open(`${text} (setq broken '(${place}))`)];
    sound.steps(1);
    expect(mistakeIn(() => mended.steps(1)).message).toBe("broken");
    expect(mistakeIn(() => mended.steps(1)).message).toBe("broken");
    mended.enter("(setq broken nil) (go!)");
    expect(outcome(mended)).toEqual(outcome(sound));
  });

  test("is taken up again, unless its operators were redefined", () => {
    const next = (mending) => {
      const opened = open(`${text} (setq broken '(stop 3))`);
      mistakeIn(() => opened.steps(1));
      opened.enter(`(setq broken nil) ${mending}`);
      return opened.enter("(go!)");
    };
    expect([next(""), next(act)]).toEqual([["AG goes on with (ACT)."], ["STEP TAKEN: (ACT)"]]);
  });
});

test.each(["(or (p 1) (p 2))", "(and (p 1))", "(/= ?n 2)", "(not (eq ?n 1))", "(zerop ?n)"])(
  "the condition %s is data, with one warning",
  (condition) => {
    const opened = open(world("(p 1)", operator("act", { pre: `(p ?n) ${condition}` })));
    opened.steps(2);
    expect(opened.warnings).toEqual([expect.stringMatching(/is not evaluated/)]);
  },
);
