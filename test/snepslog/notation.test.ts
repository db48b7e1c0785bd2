import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Source } from "../../src/index.js";
import { Parser } from "../../src/languages/snepslog/parser.js";
import { Printer } from "../../src/languages/snepslog/printer.js";
import { Scanner } from "../../src/languages/snepslog/scanner.js";
import { Vocabulary } from "../../src/languages/snepslog/vocabulary.js";
import * as logic from "../../src/logic/formula.js";
import { listOf } from "../../src/logic/list.js";
import { atom, equal, Structure } from "../../src/logic/term.js";
import { answersIn, check, mistakes, open, series } from "../support/snepslog.js";
import { forAll } from "../support/terms.js";

function read(text, vocabulary = new Vocabulary()) {
  const scanner = new Scanner(new Source("a", text));
  const name = vocabulary.name.bind(vocabulary);
  const term = new Parser(scanner, {
    name,
    mention() {},
    allowsPredicateVariables: true,
  }).formula();
  expect(scanner.next.kind, text).toBe("end");
  return term;
}

describe("the signs of printed logic", () => {
  test.each([
    ["¬Clear(A)", "~Clear(A)"],
    ["P(a)∧Q(a)∧¬R(a)", "P(a) and Q(a) and ~R(a)"],
    ["P(a) ∨ Q(a) ⇒ R(a) ∧ S(a)", "(P(a) or Q(a)) => (R(a) and S(a))"],
    ["P(a) ↔ Q(a) ∧ R(a)", "P(a) <=> (Q(a) and R(a))"],
    ["∀x,y[On(x, y)\n → ¬Clear(y)]", "all(x,y)(On(x, y) => ~Clear(y))"],
    ["∀x(P(x)→Q(x))", "all(x)(P(x) => Q(x))"],
    ["∀(x)(P(x))", "all(x)(P(x))"],
    ["∀x ∃y Likes(x, y)", "all(x)(exists(y)(Likes(x, y)))"],
  ])("%s is %s", (signed, plain) => expect(equal(read(signed), read(plain))).toBe(true));

  test("reason as the words do", () =>
    check(`∀x,y[Block(x) ∧ On(x, y) → ¬Clear(y)].
      Block(A) ∧ On(A, B).
      Clear(B)?
      ;> ~Clear(B)`));

  test.each([
    ["P(a) ∧ Q(a) ∨ R(a).", "1:13 ∨ cannot follow ∧ without parentheses"],
    ["P(a) and Q(a) ∨ R(a).", "1:15 ∨ cannot follow and without parentheses"],
    ["∀x P(x) → Q(x).", "1:1 it is not clear how far this ∀ reaches"],
    ["□Clear(A).", "1:1 □ cannot begin a name"],
    ["-Clear(A).", "1:1 - cannot begin a name"],
    ["P(a≠b).", "1:4 ≠ cannot be part of a name"],
    ["P(a&b).", "1:4 & cannot be part of a name"],
    ["P(?x⊕y)?", "1:5 ⊕ cannot be part of a name"],
    ["Cle\u200bar(A).", "1:4 the invisible character U+200B cannot be part of a name"],
  ])("%s is refused", async (text, mistake) => expect(await mistakes(text)).toEqual([mistake]));
});

test("strings print in quotes, and odd names between bars", () =>
  check(String.raw`Said(|New York|, "a \"b\", c", |12|, 12, café-1).
    Said(?a, ?b, ?c, ?d, ?e)?
    ;> Said(|New York|,"a \"b\", c",|12|,12,café-1)`));

test("every term reads back as it is printed", () => {
  const tricky =
    `x X and or all exists nor iff andor thresh nexists withsome wff1 12 1e+21 v _ a. a..b
    WhenDo whendo wheneverdo acteffect effect < => ? ?x | \\ ¬p Σ İ`.split(/\s+/);
  const text = fc.oneof(
    fc.constantFrom(...tricky),
    fc.string({ unit: "binary", maxLength: 3 }),
    fc.string({ maxLength: 3 }),
  );
  const name = text.filter((each) => each !== "~" && each !== "[|]").map((each) => atom(each));
  const x = logic.bound("x");
  const { formula } = fc.letrec((tie) => {
    const some = (what) => fc.array(tie(what), { minLength: 1, maxLength: 3 });
    const simple = fc.oneof(name, text, fc.double({ noNaN: true }), fc.integer());
    return {
      argument: fc.oneof(
        { maxDepth: 3 },
        simple,
        tie("formula"),
        fc.array(simple, { minLength: 1, maxLength: 3 }).map(logic.setOf),
        fc
          .tuple(some("argument"), fc.option(simple, { nil: undefined }))
          .map(([items, tail]) => listOf(items, tail)),
      ),
      formula: fc.oneof(
        { maxDepth: 3 },
        name,
        fc.tuple(name, some("argument")).map(([head, args]) => logic.predication(head, args)),
        tie("formula").map(logic.denial),
        fc
          .tuple(some("formula"), fc.nat(), fc.nat(), fc.boolean())
          .map(([all, one, other, isAndor]) => {
            const [least, most] = [one, other].map((each) => each % (all.length + 1)).sort();
            return isAndor
              ? logic.andor(least, most, all)
              : new Structure(logic.THRESH, [least, most, logic.members(all)]);
          }),
        fc
          .tuple(some("formula"), some("formula"), fc.nat())
          .map(
            ([left, right, count]) =>
              new Structure(logic.ENTAILS, [
                1 + (count % left.length),
                logic.members(left),
                logic.members(right),
              ]),
          ),
        fc
          .tuple(fc.constantFrom(logic.ALL, logic.EXISTS), name, tie("argument"))
          .map(
            ([quantifier, head, other]) =>
              new Structure(quantifier, [listOf([x]), logic.predication(head, [x, other])]),
          ),
      ),
    };
  });
  const vocabulary = new Vocabulary();
  read("P(WhenDo(a, b), ActEffect(a, b), X, All(), Thresh)", vocabulary);
  forAll(formula, (term) => {
    const printed = new Printer(vocabulary).term(term);
    expect(equal(read(printed, vocabulary), term), printed).toBe(true);
  });
});

test("old questions are forgotten, and beliefs keep their numbers and spellings", async () => {
  const base = open();
  await base.load(
    `Likes(Ann, Tea(Green)).\n${series(5000, (at) => `Likes(Guest${at}, x)?`, "\n")}`,
  );
  const terms = await base.type("list-terms");
  expect(terms.length).toBeLessThan(3000);
  expect(terms.slice(-2)).toEqual(["wff2!:  Likes(Ann,Tea(Green))", "wff1:  Tea(Green)"]);
  expect(answersIn(await base.type("wff5002."))).toEqual(["Likes(Guest4999,x)"]);
});
