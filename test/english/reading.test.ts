import { expect, test } from "vitest";
import { baseOf } from "../../src/explain/wording/morphology.js";
import { talking } from "../support/english.js";

test.each([
  ["A, B, and C are blocks.", "block(a) block(b) block(c)"],
  ["Fido is a big brown dog.", "big(fido) brown(fido) dog(fido)"],
  ["A is clear and it isn’t on the table.", "clear(a) ~on(a,table)"],
  ["Ann likes Bob and Carl.", "likes(ann,bob) likes(ann,carl)"],
  ["Ann lives in New York.", "lives_in(ann,new_york)"],
  ["Ann gives the book to Bob.", "gives(ann,book,bob)"],
  ["Ann is taller than Bob.", "taller_than(ann,bob)"],
  ["Ann is the mother of Bob.", "mother_of(ann,bob)"],
  ["Ann's age is 30.", "age(ann,30)"],
  ["José likes Zoë.", "likes(josé,zoë)"],
  ["Bob is tall. Ann likes him.", "tall(bob) likes(ann,bob)"],
  ["Tom is a cat. Every dog chases it.", "cat(tom) all(x)(dog(x) => chases(x,tom))"],
  ["Tweety cannot swim.", "~can_swim(tweety)"],
  ["A is neither red nor blue.", "~blue(a) ~red(a)"],
  ["A is red or B is red.", "red(a) or red(b)"],
  ["Mice are animals.", "all(x)(mouse(x) => animal(x))"],
  ["A whale is not a fish.", "all(x)(whale(x) => ~fish(x))"],
  ["No cat barks.", "all(x)(cat(x) => ~barks(x))"],
  ["Cats chase mice.", "all(x,y)({cat(x),mouse(y)} &=> {chases(x,y)})"],
  ["Mint flavored sweets are fresh.", "all(x)({sweet(x),flavor(x,mint)} &=> {fresh(x)})"],
  ["Everyone who owns a dog is happy.", "all(x,y)({dog(y),owns(x,y)} &=> {happy(x)})"],
  [
    "If a door is locked or it is jammed then it is shut.",
    "all(x)({door(x),jammed(x)} &=> {shut(x)}) all(x)({door(x),locked(x)} &=> {shut(x)})",
  ],
  ["If X is above Y then Y is below X.", "all(x,y)(above(x,y) => below(y,x))"],
  ["Some dog is hungry.", "exists(x)(dog(x) and hungry(x))"],
  [
    "Ann does not know whether Bob knows that A is red.",
    "~knows(ann,whether(knows(bob,that(red(a)))))",
  ],
  ["Turning off is a primitive action.", "primitive_action(turn_off)"],
  ["After turning a lamp off it is dark.", "all(x)(lamp(x) => effect(turn_off(x),dark(x)))"],
  ["Before picking up A it must be clear.", "precondition(pick_up(a),clear(a))"],
  ["After picking up A it is no longer clear.", "effect(pick_up(a),~clear(a))"],
  ["Whenever something is broken, fix it.", "all(x)(wheneverdo(broken(x),fix(x)))"],
  ["A plan to achieve that A is held is to pick it up.", "goalplan(held(a),pick_up(a))"],
  ["Look at A to find out its color.", "all(x)(ifdo(color(a,x),look(a)))"],
  [
    "To pile A on B first put B on the table and then put A on B.",
    "actplan(pile(a,b),snsequence(put(b,table),put(a,b)))",
  ],
  ["After taking A to B it is moved. After taking A from B A is free.", undefined],
])("%s", async (text, formulas) => {
  const { formulas: become, refusal } = talking();
  const sorted = (all) =>
    all
      .join(" ")
      .split(/[ ,{}]+/)
      .sort();
  if (formulas) expect(sorted(await become(text))).toEqual(sorted([formulas]));
  else expect((await refusal(text)).at).toBe("it");
});

test("a preposition tells two acts of one verb apart", async () => {
  const { formulas } = talking();
  expect(
    await formulas("After taking A to B, A is moved. After taking A from B, A is free."),
  ).toEqual(["effect(take(a,b),moved(a))", "effect(take_from(a,b),free(a))"]);
});

test.each([
  ["Fido is quite happy.", "quite", /cannot read/],
  ["Block the is red.", "is", /cannot read/],
  ["A is", "is", /stops short/],
  ["A is red & B is blue.", "&", /cannot read/],
  ["It is clear.", "It", /no one thing has just been spoken of/],
  ["Ann likes her.", "her", /no one thing has just been spoken of/],
  ["How kind is Ann?", "How kind is Ann?", /no measure of how kind/],
  ["A is on B and it is clear.", "it", /two ways/],
  ["After putting a block on another block the block is clear.", "the", /two ways/],
  ["A is clear and B is held or C is red.", "or", /two ways/],
  ["Ann knows that A is clear and B is held.", "and", /two ways/],
  ["A block is on the table.", "A", /two ways/],
  ["Ann does not like every cat.", "every", /two ways/],
  ["Ann sees a man with a telescope.", "Ann sees a man with a telescope.", /two ways/],
  ["A is a block. B is a block. The block is red.", "The", /two ways/],
])("%s is refused at %s", async (text, at, message) => {
  const { refusal, agent } = talking();
  const refused = await refusal(text);
  expect(refused).toMatchObject({
    at,
    message: expect.stringMatching(message),
    fix: expect.stringMatching(/\w/),
  });
  expect(agent.beliefs().filter(({ name }) => name !== "block")).toEqual([]);
});

test("a long sentence is read quickly, and one past the limit is refused", async () => {
  const { formulas, refusal } = talking();
  const clauses = (count) =>
    `${Array.from({ length: count }, (_, at) => `B${at} likes red blocks`).join(" and ")}.`;
  expect(await formulas(clauses(28))).toHaveLength(28);
  expect((await refusal(clauses(40))).message).toMatch(/at most 150 words/);
});

test("verbs are found in their forms, whether or not the dictionary has them", () => {
  const bases = (form, text) =>
    text
      .split(" ")
      .map((word) => baseOf(word, form))
      .join(" ");
  expect(
    bases(
      "gerund",
      "putting piling opening inviting tying filling seeing frobbing glazing juggling",
    ),
  ).toBe("put pile open invite tie fill see frob glaze juggle");
  expect(bases("present", "carries pushes goes has likes sees frobs uses fixes")).toBe(
    "carry push go have like see frob use fix",
  );
});
