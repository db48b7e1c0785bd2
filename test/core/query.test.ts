import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ASSUMED, Belief, PERCEIVED } from "../../src/beliefs/belief.js";
import { BeliefStore } from "../../src/beliefs/store.js";
import { DEFAULT_LIMITS, OutOfBudget } from "../../src/kernel/limits.js";
import { Bindings } from "../../src/logic/bindings.js";
import { match } from "../../src/logic/goal.js";
import { listOf } from "../../src/logic/list.js";
import { structure } from "../../src/logic/term.js";
import { Query } from "../../src/reasoning/query.js";
import { instances } from "../../src/reasoning/solve.js";
import { forAll, show, term, terms, Variables } from "../support/terms.js";

function storeOf(facts, ...clauses) {
  const store = new BeliefStore();
  for (const fact of terms(facts).reverse()) store.add(fact, ASSUMED);
  for (const text of clauses.reverse()) {
    const variables = new Variables();
    const [head, ...body] = terms(text, variables);
    store.insert(new Belief(head, variables.count, body.map(match)), ASSUMED);
  }
  return store;
}

/** `next()` gives the first literal as solved, the act to be performed, or "exhausted". */
function ask(store, text, options?, arrange = (goal) => goal) {
  const variables = new Variables();
  const literals = terms(text, variables);
  const bindings = new Bindings(variables.count);
  const query = new Query(arrange(literals.map(match)), store, bindings, 0, {
    limits: DEFAULT_LIMITS,
    ...options,
  });
  const next = () => {
    const progress = query.next();
    if (progress === "solved") return show(bindings.resolve(literals[0]));
    return progress === "paused" ? `do ${show(query.look.act)}` : progress;
  };
  const all = () => {
    const answers = [];
    for (let answer = next(); answer !== "exhausted"; answer = next()) answers.push(answer);
    return answers;
  };
  return { next, all };
}

test("the newest belief answers first", () => {
  const store = storeOf("(p a) (p b)");
  store.add(term("(p c)"), PERCEIVED);
  expect(ask(store, "(p ?x)").all()).toEqual(["(P C)", "(P A)", "(P B)"]);
});

test("clauses are tried in written order", () => {
  const store = storeOf(
    "(edge a b) (edge b c)",
    "(path ?x ?y) (edge ?x ?y)",
    "(path ?x ?z) (edge ?x ?y) (path ?y ?z)",
  );
  expect(ask(store, "(path a ?to)").all()).toEqual(["(PATH A B)", "(PATH A C)"]);
});

test("negation binds nothing, and each alternative is tried", () => {
  const store = storeOf("(p a) (p b) (p c) (q a) (r b) (s b)");
  const either = ([p, q, r]) => [p, { kind: "any", alternatives: [[q], [r]] }];
  const neither = ([p, ...rest]) => [p, { kind: "not", goal: either([p, ...rest]).slice(1) }];
  expect(ask(store, "(p ?x) (q ?x) (r ?x)", {}, either).all()).toEqual(["(P A)", "(P B)"]);
  expect(ask(store, "(p ?x) (q ?x) (r ?x)", {}, neither).all()).toEqual(["(P C)"]);
});

test("recursion half a million deep needs no call stack", () => {
  const store = storeOf("(short nil) (fine)", "(short (?x . ?rest)) (short ?rest) (fine)");
  const goal = [match(structure("short", listOf(new Array(500_000).fill(1))))];
  expect(new Query(goal, store, new Bindings()).next()).toBe("solved");
});

test("an endless query is out of budget, which is not a no", () => {
  const store = storeOf("", "(p) (p)");
  expect(() => ask(store, "(p)", { limits: { querySteps: 1000 } }).next()).toThrow(OutOfBudget);
});

test("indexed lookup agrees with a scan, as beliefs come and go", () => {
  const name = fc.constantFrom("a", "b", "c", "1", "(f a)", "(f b)");
  const change = fc.tuple(fc.boolean(), name, name, fc.boolean());
  forAll(fc.array(change, { size: "max", maxLength: 60 }), (changes) => {
    const store = new BeliefStore();
    let held = [];
    for (const [isAdded, left, right, asksLeft] of changes) {
      const fact = term(`(p ${left} ${right})`);
      const others = held.filter((each) => each.text !== show(fact));
      if (isAdded) store.add(fact, ASSUMED);
      else store.retract(fact);
      if (!isAdded) held = others;
      else if (others.length === held.length) held.unshift({ left, right, text: show(fact) });
      const pattern = term(asksLeft ? `(p ${left} ?y)` : `(p ?x ${right})`);
      const wanted = held.filter((each) => (asksLeft ? each.left === left : each.right === right));
      expect(instances(pattern, store).map(show)).toEqual(wanted.map(({ text }) => text));
    }
  });
});

describe("a query that can find things out", () => {
  const blocks = () =>
    storeOf("(block a) (block b) (block c)", "(wooden ?x) (block ?x) (colour ?x red)");
  const looking = () => {
    const tried = new Set();
    const nextLook = ({ args: [block] }) =>
      tried.size < tried.add(block).size ? { act: structure("look", block) } : undefined;
    return {
      inquirer: {
        before() {},
        failedLook() {},
        concerns: ({ functor }) => functor.name === "colour",
        nextLook,
      },
    };
  };

  test("pauses inside a clause, and resumes with what was learnt", () => {
    const store = blocks();
    const query = ask(store, "(wooden ?x)", looking());
    expect(query.next()).toBe("do (LOOK A)");
    store.add(term("(colour a blue)"), PERCEIVED);
    expect(query.next()).toBe("do (LOOK B)");
    store.add(term("(colour b red)"), PERCEIVED);
    expect(query.next()).toBe("(WOODEN B)");
  });

  test("gives believed answers first, and repeats none", () => {
    const store = storeOf("(colour a red)");
    const query = ask(store, "(colour a ?c)", looking());
    expect([query.next(), query.next()]).toEqual(["(COLOUR A RED)", "do (LOOK A)"]);
    store.add(term("(colour a gold)"), PERCEIVED);
    expect(query.all()).toEqual(["(COLOUR A GOLD)"]);
  });

  test("keeps its older choices as they were, and lets other queries run meanwhile", () => {
    const store = blocks();
    const query = ask(store, "(wooden ?x)", looking());
    expect(query.next()).toBe("do (LOOK A)");
    store.add(term("(block d)"), PERCEIVED);
    store.add(term("(colour d red)"), PERCEIVED);
    expect(ask(store, "(wooden ?x)").all()).toEqual(["(WOODEN D)"]);
    expect(query.all()).toEqual(["do (LOOK B)", "do (LOOK C)"]);
  });
});
