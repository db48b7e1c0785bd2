import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { forAll } from "../support/terms.js";
import { open, operator, world } from "../support/world.js";

/** The decision at the next step. */
function decide(opened) {
  let decision;
  opened.gridworld.society.trace.subscribe((event) => (decision = event), ["decision"]);
  opened.steps(1);
  return decision;
}

const choices = (opened) => {
  const { best, alternatives } = decide(opened);
  return best ? alternatives.length + 1 : 0;
};

describe("an operator applies", () => {
  test.each([
    ["with no preconditions", "", "", 1],
    ["to different symbols for different variables", "(p a) (p b)", "(p ?x) (p ?y)", 2],
    ["though numbers coincide", "(p 1) (q 1.0)", "(p ?x) (q ?y)", 1],
    ["whatever the order of its preconditions", "(p 2)", "(> ?x 1) (not (q ?x)) (p ?x)", 1],
    ["with arithmetic inside a precondition", "(p 1) (p 2) (p 4)", "(p ?x) (p (+ ?x 1))", 1],
    [
      "unless a negated pattern has an instance",
      "(p a) (p b) (q a 1)",
      "(p ?x) (not (q ?x ?any))",
      1,
    ],
    [
      "with min, max, abs and if evaluated",
      "(p -3)",
      "(p ?x) (= (if (< ?x 0) (min 2 (abs ?x)) 0) (max 1 2))",
      1,
    ],
    ["on any test result but NIL", "(p a)", "(p ?x) (itself? ?x) (not (itself? nil))", 1],
    ["with a bare function name as a call", "(p 3)", "(p three?)", 1],
    [
      "by introspection",
      "",
      "(knows AG (whether (can_fly AG))) (not (knows AG (whether (p far))))",
      1,
    ],
    ["not on what it cannot know", "", "(knows AG (whether (p far)))", 0],
  ])("%s", (_, facts, pre, count) => {
    const functions = "(defun itself? (x) x) (defun three? () 3)";
    expect(choices(open(world(facts, functions + operator("act", { pre }))))).toBe(count);
  });
});

test("a state's level is earned again at every step", () => {
  const gather = operator("gather", {
    pars: "?n",
    pre: "(n ?n)",
    effects: "(not (n ?n)) (n (+ ?n 1)) (has AG ?n)",
    value: 10,
  });
  const opened = open(world("(n 0)", gather, 3));
  expect(decide(opened).best.worth).toBe(38);
  opened.steps(2);
  expect(opened.value("*total-value*")).toBe("36");
});

test("the reward is for the state really reached", () => {
  const rest = operator("rest", {
    effects: "(not (is_tired_to_degree AG 5)) (is_tired_to_degree AG 0)",
    deletes: "(is_tired_to_degree AG ?any)",
    adds: "(is_tired_to_degree AG 3)",
  });
  const opened = open(world("(is_tired_to_degree AG 5)", rest));
  opened.steps(1);
  expect(opened.value("*total-value*")).toBe("3");
});

test("actions outside the beam still compete, and ties go by the seed", () => {
  const text = world("(p a) (p b) (p c)", operator("pick", { pars: "?x", pre: "(p ?x)" }));
  const picks = Array.from({ length: 20 }, (_, seed) => open(text, { seed }).steps(1)[0]);
  expect(new Set(picks).size).toBe(3);
  const trap = operator("lure", { pre: "(free)", effects: "(not (free)) (caught)", value: 5 });
  const pay = operator("pay", { pre: "(caught)", value: -50 });
  const narrow = `${world("(free)", trap + pay + operator("stay", { pre: "(free)" }))}
    (setq *search-beam* (list (cons 1 *operators*) (cons 1 *operators*)))`;
  expect(open(narrow).steps(1)).toEqual(["(STAY)"]);
});

describe("lookahead infers", () => {
  const rules = "(push '((and (has AG ?k) (fits ?k ?d)) => (can_open AG ?d)) *general-knowledge*)";
  const unlock = operator("unlock", { pre: "(can_open AG door) (not (fresh))", value: 50 });
  const foreseen = (facts, effects) => {
    const first = operator("first", {
      pre: "(fresh)",
      effects: `(not (fresh)) ${effects}`,
      value: 99,
    });
    return (
      decide(open(world(`(fresh) (fits key door) ${facts}`, rules + unlock + first, 2))).best
        .next !== undefined
    );
  };

  test("from what an effect adds", () => expect(foreseen("", "(has AG key)")).toBe(true));
  test("and keeps a conclusion whose premises stay", () =>
    expect(foreseen("(has AG key)", "")).toBe(true));
  test("but not one whose premise goes", () =>
    expect(foreseen("(has AG key)", "(not (has AG key))")).toBe(false));
  test("nor one that an effect denies", () =>
    expect(foreseen("", "(has AG key) (not (can_open AG door))")).toBe(false));
});

describe("what is remembered between steps", () => {
  const text = (body) =>
    world(
      "",
      `(defun worth? () ${body})` + operator("act", { value: "(worth?)", adds: "(did AG)" }),
    );
  const values = (opened, between = "") =>
    [1, 2].map(() => {
      const { value } = decide(opened).best.action;
      opened.enter(between);
      return value;
    });

  test("follows a global variable", () => {
    expect(values(open(`(setq n 1) ${text("n")}`), "(setq n 2)")).toEqual([1, 2]);
  });
  test("follows the clock and the agent's beliefs", () => {
    expect(values(open(text("(current_time?)")))).toEqual([0, 2]);
    expect(values(open(text("(if (evalFunctionPredicate '(did AG)) 1 0)")))).toEqual([0, 1]);
  });
  test("follows a table of facts that was put aside", () => {
    const opened = open(
      `${text("(if (gethash '(did) kb) 1 0)")} (initialize-state-node) (setq kb *world-facts*)`,
    );
    expect(values(opened)).toEqual([0, 1]);
  });
  test("is never a random number, or a closure's count", () => {
    expect(new Set(values(open(text("(random 1.0)")))).size).toBe(2);
    expect(values(open(`${text("0")} (let ((n 0)) (defun worth? () (incf n)))`))).toEqual([1, 2]);
  });
});

test("a world may read the imagined state, and say what it hopes of one", () => {
  const climb = operator("climb", {
    pars: "?n",
    pre: "(n ?n)",
    effects: "(not (n ?n)) (n (+ ?n 1))",
    value: "(imagined?)",
  });
  const functions = `
    (defun height (facts) (second (second (gethash '(n nil) facts))))
    (defun imagined? () (height (state-node-wff-htable *node-now*)))
    (defun expected-rewards (facts) (* 100 (height facts)))`;
  expect(decide(open(world("(n 0)", functions + climb, 3))).best.worth).toBe(0 + 1 + 2 + 300);
});

test("the search agrees with an exhaustive one that remembers nothing", () => {
  const subset = fc.subarray([0, 1, 2, 3]);
  const model = fc.record({
    needs: fc.subarray([0, 1, 2, 3], { maxLength: 1 }),
    adds: subset,
    deletes: subset,
    value: fc.integer({ min: -3, max: 3 }),
  });
  forAll(fc.array(model, { minLength: 1, maxLength: 4 }), subset, (models, start) => {
    const sum = (facts) => facts.reduce((total, each) => total + each, 0);
    const best = (state, level, depth) => {
      const worths = (depth === 4 ? [] : models)
        .filter(({ needs }) => needs.every((each) => state.includes(each)))
        .map(({ adds, deletes, value }) => {
          const dropped = deletes.filter((each) => !adds.includes(each));
          const reached = level + sum(adds) - sum(dropped);
          const next = [...state.filter((each) => !dropped.includes(each)), ...adds];
          return value + reached + (best(next, reached, depth + 1) ?? 2);
        });
      return worths.length > 0 ? Math.max(...worths) : undefined;
    };
    const facts = (numbers, sign = "$&") =>
      numbers.map((n) => `(p ${n})`.replace(/.*/, sign)).join(" ");
    const operators = models.map(({ needs, adds, deletes, value }, i) =>
      operator(`op${i}`, {
        pre: facts(needs),
        effects: facts(adds) + facts(deletes, "(not $&)"),
        value,
      }),
    );
    const valuing = `(defun state-value (adds deletes level)
      (+ level (loop for f in adds sum (second f)) (- (loop for f in deletes sum (second f)))))`;
    const opened = open(world(facts(start), valuing + operators.join(""), 4));
    expect(decide(opened).best?.worth).toBe(best(start, 0, 0));
  });
});

describe("a world's own Lisp", () => {
  const stairs = world(
    "(is_on_step AG 0)",
    operator("climb", {
      pars: "?n",
      pre: "(is_on_step AG ?n)",
      effects: "(not (is_on_step AG ?n)) (is_on_step AG (+ ?n 1))",
      deletes: "(is_on_step AG ?n)",
      adds: "(is_on_step AG (+ ?n 1))",
      value: 5,
    }) + operator("wait", {}),
    2,
  );
  const steps = "(mapcar (lambda (s) (third (second (gethash '(is_on_step AG nil) s)))) *states*)";

  test("can look ahead without a step, and read the states foreseen", () => {
    const { value, enter } = open(stairs);
    expect(value("*states*")).toBe("NIL");
    expect(value("(chain-forward *curr-state-node* *search-beam*)")).toBe(
      "(((CLIMB 0) . 12) ((WAIT) . 8))",
    );
    expect(["*plan*", steps, "*real-clock*"].map(value)).toEqual([
      "((CLIMB 0) (CLIMB 1))",
      "(0 1 2)",
      "0",
    ]);
    expect(value("(chain-forward *curr-state-node* '((1 wait)))")).toBe("(((WAIT) . 3))");
    enter("(go!)");
    expect(value(steps)).toBe("(1 2)");
  });

  test("may keep something else in *states*", () => {
    const { value } = open(`(defparameter *states* '(ohio)) ${stairs} (go!)`);
    expect(value("*states*")).toBe("(OHIO)");
  });

  test.each([
    ["(random 1.0)", false],
    ["(random (* 2 0.5))", false],
    ["(random (bound?))", false],
    ["(draw? 1.0)", false],
    ["(draw? 1)", true],
    ["(random 1)", true],
  ])("%s in an operator gives a whole number: %s", (formula, isWhole) => {
    const lisp = "(defun bound? () 1.0) (defun draw? (n) (random n))";
    const opened = open(world("", lisp + operator("try", { value: formula })));
    opened.steps(1);
    expect(Number.isInteger(opened.gridworld.totalValue)).toBe(isWhole);
  });
});
