import { expect, test } from "vitest";
import { mistakeIn, open } from "../support/world.js";

/** A corridor from A to E, with a siding S beside B. */
const corridor = (settings) => `
  (def-roadmap '(a b c d e s) '((hall a 1 b 1 c 1 d 1 e) (siding b 1 s)))
  (place-object 'one 'agent 'a 0 nil '((has_secret one)) nil)
  (place-object 'two 'agent 'e 0 nil nil nil)
  (setq *agent-array* (vector 'one 'two))
  (defun reward? (agent point) (if (eq point (if (eq agent 'one) 'e 'a)) 10 0))
  (setq walk (make-op :name 'walk :pars '(?agent ?from ?to) :value '(reward? ?agent ?to)
    :preconds '((is_at ?agent ?from) (is_adjacent_to ?from ?to) (not (is_occupied ?to)))
    :effects '((is_at ?agent ?to) (is_occupied ?to) (not (is_at ?agent ?from)) (not (is_occupied ?from)))))
  (setq walk.actual (make-op.actual :name 'walk.actual :pars '(?agent ?from ?to)
    :startconds '((is_at ?agent ?from) (not (is_occupied ?to))) :stopconds '((is_at ?agent ?to))
    :deletes '((is_at ?agent ?from)) :adds '((is_at ?agent ?to))))
  (setq *search-beam* (make-list 4 :initial-element '(4 walk)))
  ${settings}`;

test("a step is a round, in which each agent acts as itself; (go! j) moves one alone", () => {
  const opened = open(corridor(""));
  expect(opened.steps(1)).toEqual(["(WALK ONE A B)", "(WALK TWO E D)"]);
  expect(opened.enter("(go! 1)")).toEqual(["STEP TAKEN: (WALK TWO D C)"]);
});

test("each has its own beliefs, and sees only the points next to it", () => {
  const { value } = open(corridor("(setq *blocked-points* '(b))"));
  const believers = (literal) =>
    [0, 1].map((agent) => value(`(evalFunctionPredicate '${literal} ${agent})`));
  expect(believers("(has_secret one)")).toEqual(["T", "UNKNOWN"]);
  expect(believers("(is_occupied b)")).toEqual(["T", "UNKNOWN"]);
});

test("agents that meet head on find the siding, and stop at their goals", () => {
  const finished = [1, 2, 3, 4, 5, 6].filter((seed) => {
    const opened = open(corridor("(setq *goals* '(e a))"), { seed, search: "deep" });
    opened.enter("(run-multiple-agents 200)");
    return opened.value("*here*") === "#(E A)" && opened.steps(1).length === 0;
  });
  expect(finished).toHaveLength(6);
});

test.each([
  ["(setq *agent-array* (vector 'one 'three)) (go!)", "the agent THREE has not been placed"],
  ["(setq *agent-array* (vector 'one 'one)) (go!)", "ONE is in *AGENT-ARRAY* twice"],
  ["(go! 2)", "there is no agent 2"],
])("%s is a mistake", (text, message) => {
  expect(mistakeIn(() => open(corridor(text))).message).toBe(message);
});
