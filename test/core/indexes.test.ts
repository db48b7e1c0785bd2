import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ASSUMED, Belief } from "../../src/beliefs/belief.js";
import { BeliefStore } from "../../src/beliefs/store.js";
import { annotationsOf, difference, hasSource, union } from "../../src/logic/annotations.js";
import { withAnnotations } from "../../src/logic/annotations.js";
import { Bindings } from "../../src/logic/bindings.js";
import { members } from "../../src/logic/formula.js";
import { match } from "../../src/logic/goal.js";
import { listOf } from "../../src/logic/list.js";
import { forEachMatch } from "../../src/logic/matching.js";
import { compare, sortedSet } from "../../src/logic/order.js";
import { Annotations, atom, structure, text, variable } from "../../src/logic/term.js";
import { shifted } from "../../src/logic/variables.js";
import { Query } from "../../src/reasoning/query.js";
import { chance, forAll } from "../support/terms.js";

const range = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const VARIABLES = range(3, (slot) => variable(`V${slot}`, slot));
const [X, Y] = VARIABLES;

/** One leaf in `rarity` is a variable; with 0, none is. */
function randomTerm(below, rarity, depth = 2, constants = [0, 1, 2, atom("a"), "a", text("a")]) {
  if (rarity > 0 && below(rarity) === 0) return VARIABLES[below(3)];
  const part = () => randomTerm(below, rarity, depth - 1, constants);
  const makers = [
    () => constants[below(constants.length)],
    () => structure("f", part()),
    () => structure("source", part()),
    () => structure("g", part(), part()),
    () => withAnnotations(structure("f", part()), annotationsOf([below(2)])),
    () => members([part(), part()]),
  ];
  return makers[depth === 0 ? 0 : below(makers.length)]();
}

const storeWith = (count, fact) => {
  const store = new BeliefStore();
  for (let at = 0; at < count; at++) store.add(fact(at), ASSUMED);
  return store;
};

describe("looking beliefs up", () => {
  test("finds what a scan would, in the same order, as beliefs come and go", () => {
    forAll(chance, fc.constantFrom(0, 8, 60), (below, rarity) => {
      const store = new BeliefStore();
      const literal = (rarity) => structure("p", ...range(2, () => randomTerm(below, rarity)));
      let held = [];
      for (let step = 0; step < 160; step++) {
        const [fact, place] = [literal(rarity), below(4) ? "first" : "last"];
        if (!fact.ground || !store.has(fact)) {
          const belief = new Belief(fact, fact.ground ? 0 : 3);
          store.insert(belief, ASSUMED, undefined, place);
          held = place === "first" ? [...held, belief] : [belief, ...held];
        }
        if (below(4) === 0) store.strip(held.splice(below(held.length), 1)[0], ASSUMED);
        if (step % 8 > 0) continue;
        const bindings = new Bindings(9);
        bindings.unify(X, 3, randomTerm(below, 0), 0);
        const pattern = literal(4);
        const isMatch = ({ believed, literal }) => {
          let isFound = false;
          forEachMatch(shifted(pattern, 3), shifted(literal, 6), bindings, () => (isFound = true));
          return believed && isFound;
        };
        const places = (beliefs) => beliefs.filter(isMatch).map((each) => held.indexOf(each));
        expect(places(store.candidates(pattern, bindings, 3))).toEqual(places(held));
      }
    });
  });

  const nested = (count, inner) =>
    range(count, () => "s").reduce((term) => structure("s", term), inner);
  test.each([
    ["a nested argument", (n) => [atom("k"), structure("f", n)]],
    [
      "a nested argument beside a variable",
      (n, any = 0) => [structure("f", any, structure("g", n))],
    ],
    ["the end of a long list", (n) => [listOf([...range(100, () => 0), n])]],
    ["the bottom of a deep term", (n) => [nested(100, n)]],
    [
      "three arguments, of which each tells little",
      (n) => [n % 10, Math.floor(n / 10) % 10, Math.floor(n / 100)],
    ],
  ])(
    "reads few of many that differ in %s, though a clause with variables is among them",
    (_, args) => {
      const store = storeWith(1000, (n) => structure("b", ...args(n)));
      const pattern = structure("b", ...args(567, X));
      expect(store.candidates(pattern, new Bindings(1), 0).length).toBeLessThan(5);
      store.insert(
        new Belief(structure("b", ...VARIABLES.slice(0, pattern.args.length)), 3),
        ASSUMED,
      );
      expect(store.candidates(pattern, new Bindings(1), 0).length).toBeLessThan(6);
    },
  );
});

describe("many annotations", () => {
  const annotation = (below, rarity) => randomTerm(below, rarity, 2, [0, 1, 2, 3, atom("a"), "b"]);

  /** The values of the variables in each answer. */
  function answers(wanted, annotations) {
    const store = new BeliefStore();
    store.insert(new Belief(atom("b")), annotations);
    const bindings = new Bindings(3);
    const query = new Query([match(withAnnotations(atom("b"), wanted))], store, bindings);
    const found = [];
    while (query.next() === "solved") found.push(bindings.resolve(listOf(VARIABLES)));
    return listOf(found);
  }

  test("are added, removed and matched as a short list would be", () => {
    forAll(chance, (below) => {
      let annotations = undefined;
      let held = [];
      for (let step = 0; step < 12; step++) {
        const added = range(below(20), () => annotation(below, 0));
        annotations = below(2)
          ? union(annotations, annotationsOf(added))
          : union(annotationsOf(added), annotations);
        held = sortedSet([...held, ...added]);
        const lost = [annotation(below, 0), ...held.filter(() => below(step === 8 ? 2 : 12) === 0)];
        annotations = difference(annotations, annotationsOf(lost));
        held = held.filter((item) => lost.every((each) => compare(each, item) !== 0));

        const plain = new Annotations(held);
        expect(compare(listOf(annotations?.items ?? []), listOf(held))).toBe(0);
        expect(hasSource(annotations)).toBe(hasSource(plain));
        if (held.length === 0) continue;
        const wanted = annotationsOf(range(step < 5 ? 2 : 1, () => annotation(below, 4)));
        expect(compare(answers(wanted, annotations), answers(wanted, plain))).toBe(0);
        const [first, expected] = [annotations, plain].map((given) => {
          const bindings = new Bindings(3);
          return bindings.unifyAnnotations(wanted, 0, given, 0)
            ? bindings.resolve(listOf(VARIABLES))
            : 0;
        });
        expect(compare(first, expected)).toBe(0);
      }
    });
  });

  test("are sought by any part that is given, among thousands that came and went one at a time", () => {
    const vote = (n) => annotationsOf([structure("vote", n % 2, n)]);
    let annotations = range(3000, (n) => (n * 7) % 3000).reduce(
      (all, n) => union(all, vote(n)),
      ASSUMED,
    );
    const votes = (...args) => annotations.candidates(structure("vote", ...args)).length;
    expect([votes(X, 17), votes(1, X), votes(X, Y), votes(0, 17)]).toEqual([1, 1500, 3000, 0]);
    for (let n = 0; n < 2900; n++) annotations = difference(annotations, vote(n));
    expect([votes(X, 17), votes(1, X), votes(X, Y), votes(1, 2901)]).toEqual([0, 50, 100, 1]);
  });
});
