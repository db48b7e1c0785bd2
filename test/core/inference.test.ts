import fc from "fast-check";
import { expect, test } from "vitest";
import { ASSUMED, PERCEIVED } from "../../src/beliefs/belief.js";
import { Projection } from "../../src/beliefs/projection.js";
import { BeliefStore } from "../../src/beliefs/store.js";
import { Clock } from "../../src/kernel/clock.js";
import { DEFAULT_LIMITS } from "../../src/kernel/limits.js";
import { Trace } from "../../src/kernel/trace.js";
import { Engine } from "../../src/reasoning/engine/engine.js";
import { Warnings } from "../../src/reasoning/engine/warnings.js";
import { ruleOf, RuleSet } from "../../src/reasoning/implication.js";
import { Implications } from "../../src/reasoning/implications.js";
import { project } from "../../src/reasoning/projected-inference.js";
import { forAll, implication, show, term, terms } from "../support/terms.js";

const NODES = ["A", "B", "C"];
const RULES = [
  "(E ?x ?y) (P ?x ?y)",
  "(P ?x ?y) (P ?y ?z) (P ?x ?z)",
  "(P ?x ?y) (Q ?y ?x)",
  "(Q ?x ?y) (P ?y ?x)",
  "(Q ?x ?x) (E ?x ?y) (Q ?y ?y)",
];

function mind(texts, depthLimit?) {
  const store = new BeliefStore();
  const engine = new Engine(store, DEFAULT_LIMITS, new Warnings(new Trace(new Clock()), undefined));
  const rules = new Implications(engine, "always");
  const written = texts.map(implication).map((each) => ({ ...each, rules: [ruleOf(each)] }));
  rules.adopt(new RuleSet(written), depthLimit);
  return { store, rules };
}

/** Applies every ground instance of every rule, round after round. */
function closure(facts, rules, rounds = Infinity) {
  let known = new Set(facts);
  for (let round = 0; round < rounds; round++) {
    const next = new Set(known);
    for (const rule of rules) {
      for (const [x, y, z] of NODES.flatMap((a) =>
        NODES.flatMap((b) => NODES.map((c) => [a, b, c])),
      )) {
        const literals = rule.replace(/\?(.)/g, (_, name) => ({ x, y, z })[name]).match(/\(.*?\)/g);
        if (literals.slice(0, -1).every((each) => known.has(each))) next.add(literals.at(-1));
      }
    }
    if (next.size === known.size) break;
    known = next;
  }
  return [...known].sort();
}

const held = (view) => view.literals().map(show).sort();
const node = fc.constantFrom(...NODES);
const fact = (...predicates) =>
  fc.tuple(fc.constantFrom(...predicates), node, node).map((parts) => `(${parts.join(" ")})`);

test("after any changes, beliefs are what the hypotheses give afresh, cycles and limits included", () => {
  const batches = fc.array(
    fc.array(fc.tuple(fc.boolean(), fact("E", "E", "P", "Q")), { maxLength: 3 }),
    { size: "+1", maxLength: 30 },
  );
  forAll(
    fc.subarray(RULES),
    fc.constantFrom(1, 2, 3, undefined),
    batches,
    (rules, limit, changes) => {
      const { store, rules: implications } = mind(rules, limit);
      const hypotheses = new Set();
      for (const batch of changes) {
        for (const [isAdded, text] of batch) {
          if (isAdded) store.add(term(text), ASSUMED);
          else store.retract(term(text));
          hypotheses[isAdded ? "add" : "delete"](text);
        }
        implications.draw();
        expect(held(store)).toEqual(closure(hypotheses, rules, limit));
      }
    },
  );
});

test("a projected state infers what the store would, and leaves no trace when undone", () => {
  const facts = fc.uniqueArray(fact("E"), { maxLength: 5 });
  forAll(
    fc.subarray(RULES),
    facts,
    fc.array(fc.tuple(facts, facts), { maxLength: 4 }),
    (rules, start, path) => {
      const { store, rules: implications } = mind(rules);
      for (const text of start) store.add(term(text), ASSUMED);
      implications.draw();
      const state = new Projection(store);
      const inference = {
        rules: implications.rules,
        depthLimit: 100,
        growth: implications.engine.growth,
      };
      let hypotheses = start;
      for (const [adds, listed] of path) {
        const deletes = listed.filter((each) => !adds.includes(each));
        project(state, { adds: terms(adds.join("")), deletes: terms(deletes.join("")) }, inference);
        hypotheses = [...hypotheses.filter((each) => !deletes.includes(each)), ...adds];
        expect(held(state)).toEqual(closure(hypotheses, rules));
      }
      state.undo(0);
      expect(held(state)).toEqual(closure(start, rules));
      expect(held(store)).toEqual(closure(start, rules));
    },
  );
});

test("a belief lasts as long as one of its supports does", () => {
  const { store, rules } = mind(["(cat ?x) (cat ?y) (friends ?x ?y)"]);
  store.add(term("(cat tom)"), ASSUMED);
  store.add(term("(friends tom tom)"), PERCEIVED);
  rules.draw();
  const kinds = () => {
    const belief = store.find(term("(friends tom tom)"));
    const supports = belief && [...belief.hypotheses, ...store.supports().justifications(belief)];
    return supports?.map(({ kind }) => kind);
  };
  expect(kinds()).toEqual(["perceived", "derived"]);
  store.retract(term("(friends tom tom)"));
  expect(kinds()).toEqual(["derived"]);
  store.retract(term("(cat tom)"));
  expect(kinds()).toBeUndefined();
});

test("after any changes, each conclusion's foundation is the end of a shortest proof", () => {
  const changes = fc.array(fc.tuple(fc.boolean(), fact("E")), { size: "+1", maxLength: 20 });
  forAll(fc.subarray(RULES), changes, (texts, steps) => {
    const { store, rules } = mind(texts);
    const hypotheses = new Set();
    for (const [isAdded, text] of steps) {
      if (isAdded) store.add(term(text), ASSUMED);
      else store.retract(term(text));
      hypotheses[isAdded ? "add" : "delete"](text);
      rules.draw();
    }
    const depthOf = (belief) =>
      belief.isDerived
        ? 1 + Math.max(...store.supports().foundation(belief).premises.map(depthOf))
        : 0;
    for (const belief of store.all().filter(({ isDerived }) => isDerived)) {
      const earlier = closure(hypotheses, texts, depthOf(belief) - 1);
      expect(earlier).not.toContain(show(belief.literal));
    }
  });
});
