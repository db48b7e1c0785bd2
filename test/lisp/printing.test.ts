import fc from "fast-check";
import { expect, test } from "vitest";
import { Source } from "../../src/index.js";
import { displayed, written } from "../../src/languages/lisp/printer.js";
import { readAll } from "../../src/languages/lisp/reader.js";
import { Character, Cons, intern, LispArray, toList } from "../../src/languages/lisp/values.js";
import { atom } from "../../src/logic/term.js";
import { forAll } from "../support/terms.js";

/** A value as plain data, by which two can be compared. */
function plain(value) {
  if (value instanceof Cons) return [plain(value.car), plain(value.cdr)];
  if (value instanceof LispArray) return { vector: value.items.map(plain) };
  if (value instanceof Character) return { character: value.text };
  return value?.functor ? { symbol: value.functor.name } : value;
}

test("whatever prin1 writes is read back", () => {
  const text = fc.oneof(
    fc.constantFrom(..."QUOTE CL:CAR A|B A\\B 1E5 1/2 . #A ǅ ß Σ ς İ ⓐ ’ nil".split(" ")),
    fc.string({ maxLength: 3 }),
    fc.string({ unit: "binary", maxLength: 3 }).filter((each) => !/[\r\uFFFD]/.test(each)),
  );
  const character = fc.oneof(
    ...["binary", "binary-ascii"].map((unit) => fc.string({ unit, minLength: 1, maxLength: 1 })),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(
        text,
        text.map(intern),
        fc.constantFrom(atom("straße"), atom("οδος"), atom("Ann")),
        fc.integer(),
        character.map((each) => new Character(each)),
      ),
      fc
        .tuple(fc.array(tie("value"), { maxLength: 3 }), tie("value"))
        .map(([items, tail]) => toList(items, tail)),
      tie("value").map((each) => new LispArray([2], [intern("QUOTE"), each])),
      tie("value").map((each) => toList([intern("QUOTE"), each])),
    ),
  }));
  forAll(value, (each) => {
    const forms = readAll(new Source("a", written(each)));
    expect(
      forms.map(({ value }) => plain(value)),
      written(each),
    ).toEqual([plain(each)]);
  });
});

test("a language's own spelling of a symbol is for people, unless it reads back", () => {
  const symbol = intern("NEW YORK");
  expect(displayed(symbol, () => "New York")).toBe("New York");
  expect(written(symbol, () => "New York")).toBe("|NEW YORK|");
  expect(written(intern("ANN"), () => "Ann")).toBe("Ann");
});
