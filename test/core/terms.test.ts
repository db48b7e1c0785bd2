import fc from "fast-check";
import { expect, test } from "vitest";
import { Bindings } from "../../src/logic/bindings.js";
import { listOf, splitList } from "../../src/logic/list.js";
import { TermMap } from "../../src/logic/term-map.js";
import { atom, equal, hash, structure, variable } from "../../src/logic/term.js";
import { chance, forAll, term, terms } from "../support/terms.js";

const { anyTerm } = fc.letrec((tie) => ({
  anyTerm: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(0, 1, 0.5, "a", atom("a"), atom("b")),
    fc.nat(3).map((slot) => variable("X", slot)),
    fc
      .tuple(fc.constantFrom("f", "g"), fc.array(tie("anyTerm"), { minLength: 1, maxLength: 2 }))
      .map(([name, args]) => structure(name, ...args)),
  ),
}));

test("unification is symmetric, makes its terms equal, and can be undone", () => {
  forAll(anyTerm, anyTerm, (left, right) => {
    const bindings = new Bindings(4);
    const mark = bindings.mark();
    const unifies = bindings.unify(left, 0, right, 0);
    expect(new Bindings(4).unify(right, 0, left, 0)).toBe(unifies);
    if (unifies) expect(equal(bindings.resolve(left), bindings.resolve(right))).toBe(true);
    bindings.undo(mark);
    expect(equal(bindings.resolve(left), left)).toBe(true);
  });
});

test("a term always unifies with itself renamed apart", () => {
  forAll(anyTerm, (each) => new Bindings(8).unify(each, 0, each, 4));
});

test("a variable does not unify with a term that holds it", () => {
  const [left, right] = terms("?x (f ?x)");
  expect(new Bindings(1).unify(left, 0, right, 0)).toBe(false);
});

test("case, a decimal point and parentheses around a name make no difference", () => {
  expect(equal(term("(Has_IQ Moe 50.0)"), term("(has_iq MOE 50)"))).toBe(true);
  expect(equal(term("(that (rain))"), term("(that rain)"))).toBe(true);
  expect(equal(term('(p "a")'), term("(p a)"))).toBe(false);
});

test("a term map agrees with a list of pairs", () => {
  forAll(fc.array(fc.tuple(anyTerm, fc.option(fc.nat()))), (changes) => {
    const map = new TermMap();
    let pairs = [];
    for (const [key, value] of changes) {
      pairs = pairs.filter(([other]) => !equal(other, key));
      if (value === null) map.delete(key);
      else map.set(key, value);
      if (value !== null) pairs.push([key, value]);
    }
    expect(map.keys()).toHaveLength(pairs.length);
    for (const [key, value] of pairs) expect(map.get(key)).toBe(value);
  });
});

test("a term map keeps its order as it grows, and as its entries churn", () => {
  forAll(chance, (below) => {
    const [map, model, keys] = [new TermMap(), new Map(), 1 + below(100)];
    for (let step = 0; step < 400; step++) {
      const key = below(keys);
      const change = below(2) ? "set" : "delete";
      for (const each of [map, model]) each[change](key, step);
    }
    expect([map.size, map.keys(), map.values()]).toEqual([
      model.size,
      [...model.keys()],
      [...model.values()],
    ]);
    expect(map.keys().map((key) => map.get(key))).toEqual(map.values());
  });
});

test("a very long list is compared, hashed, unified and resolved without recursion", () => {
  const numbers = Array.from({ length: 200_000 }, (_, i) => i);
  const open = listOf(numbers, variable("Rest", 0));
  const closed = listOf([...numbers, -1]);
  const bindings = new Bindings(1);
  expect(bindings.unify(open, 0, closed, 0)).toBe(true);
  const resolved = bindings.resolve(open);
  expect(splitList(resolved).items.at(-1)).toBe(-1);
  expect(equal(resolved, closed)).toBe(true);
  expect(hash(resolved)).toBe(hash(closed));
});
