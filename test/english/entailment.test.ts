// What a sentence lets the agent conclude, and what it does not.
import { describe, expect, test } from "vitest";
import { dialogues, talking } from "../support/english.js";

describe("a bare plural as an object", () => {
  dialogues({
    "is some, after a verb of having": `
      Ann has dogs and hens. Rex is a dog. Anyone who has a dog is busy.
      Does Ann have Rex? -> I don't know if Ann has Rex.
      Does Ann have dogs? -> Yes, Ann has dogs.
      Does Ann have a hen? -> Yes, Ann has a hen.
      Is Ann busy? -> Yes, Ann is busy.
      How many hens does Ann have? -> I don't know how many.`,
    "is some for each of a kind": `
      Dogs have legs. Rex is a dog. L1 is a leg.
      Does Rex have L1? -> I don't know if Rex has L1.
      What does Rex have? -> Rex has legs.`,
    "is some, in what was or is being done": `
      Bob ate cookies. Bob is feeding ducks. C1 is a cookie. Donald is a duck.
      Did Bob eat C1? -> I don't know if Bob ate C1.
      Did Bob eat a cookie? -> Yes, Bob ate a cookie.
      Is Bob feeding Donald? -> I don't know if Bob is feeding Donald.`,
    "is each, after an attitude, an ability, a habit or a denial": `
      Kim liked mice. Kim can catch mice. Cats chase mice. Bob doesn't sell mice. Tom is a cat. Jerry is a mouse.
      Did Kim like Jerry? -> Yes, Kim liked Jerry.
      Can Kim catch Jerry? -> Yes, Kim can catch Jerry.
      Does Tom chase Jerry? -> Yes, Tom chases Jerry.
      Does Bob sell Jerry? -> No, Bob does not sell Jerry.`,
  });
});

describe("a bare plural or an indefinite as a subject", () => {
  dialogues({
    "is some, in what has happened or is going on": `
      A dog barked. Dogs are digging. Rex is a dog.
      Did Rex bark? -> I don't know if Rex barked.
      Is Rex digging? -> I don't know if Rex is digging.
      Did a dog bark? -> Yes, a dog barked.
      Who is digging? -> Dogs are digging.`,
    "is each, in a rule or a lasting quality": `
      Dogs are charming. A dog has eaten if it is full. All cats slept. Rex is a full dog. Tom is a cat.
      Is Rex charming? -> Yes, Rex is charming.
      Did Rex eat? -> Yes, Rex ate.
      Did Tom sleep? -> Yes, Tom slept.`,
  });
});

describe("things", () => {
  dialogues({
    "a former teacher is no teacher": `
      Ann is a teacher. Bob is a tall former teacher. G1 is a fake gun. G2 is a gun.
      Who is a teacher? -> Ann is a teacher.
      Is Bob tall? -> Yes, Bob is tall.
      Who is a former teacher? -> Bob is a former teacher.
      Is G1 a gun? -> I don't know if G1 is a gun.`,
    "one with no name may be one that has a name": `
      Ann has a dog.
      Is there a dog? -> Yes, there is a dog.
      Rex is a dog. Ann has Rex.
      How many dogs does Ann have? -> I know of 1.`,
    "a request about every such thing says if there is none": `
      Washing is a primitive action. K is a cup.
      Wash every dirty cup. -> I know of no such thing, so I have done nothing.
      Wash every cup. -> Done.`,
  });
});

describe("what is not said", () => {
  dialogues({
    "what is needed or sought need not exist": `
      Ann needs a ticket. Bob is looking for a job. Eve must buy a car. Selling is a primitive action.
      Is there a ticket? -> I don't know if anything is a ticket.
      Is there a job? -> I don't know if anything is a job.
      How many cars are there? -> I know of none.
      Does Ann need a ticket? -> Yes, Ann needs a ticket.
      Sell a ticket. -> I cannot sell a ticket: I don't know of any such thing.`,
    "there are dogs, but not so many": `
      There are dogs in the park.
      Is there a dog in the park? -> Yes, a dog is in the park.
      How many dogs are in the park? -> I don't know how many.`,
    "some are not all": `
      Some students passed.
      Did all students pass? -> I don't know.`,
    "one person's habit is about some": `
      Bob teaches children. Tom is a child.
      Does Bob teach Tom? -> I don't know if Bob teaches Tom.
      Does Bob teach children? -> Yes, Bob teaches children.`,
    "what will be, or was for a time, need not be so now": `
      O1 is an order. O2 is shipped. O2 is closed. Every order will be shipped. O1 was closed yesterday.
      Is O1 shipped? -> I don't know if O1 is shipped.
      Will O1 be shipped? -> Yes, O1 is going to be shipped.
      Is O1 closed? -> I don't know if O1 is closed.`,
  });

  test.each([
    ["Ann and Bob weigh 150 kg.", /each of them, or of them together/],
    ["Ann and Bob are tall. They have 3 cats.", /each of them, or of them together/],
    ["The children ate 5 apples.", /each of them, or of them together/],
    ["Ann and Bob are a couple.", /each of them, or of them together/],
    ["Ann and Bob carried the piano together.", /cannot read "together"/],
    ["Ann does not like some dogs.", /"none" or "not all"/],
    ["Ann is not just tall.", /cannot read "just"/],
    ["Ann is sick. Is Bob here?", /cannot read "here"/],
    ["Ann has 3 cats. They are black.", /that "they" could be/],
    ["A ticket costs between 5 and 10 dollars.", /a range/],
  ])("%s is refused", async (text, message) => {
    expect((await talking().refusal(text)).message).toMatch(message);
  });
});

describe("denials", () => {
  dialogues({
    "an exception to a denial is affirmed": `
      No dogs bark except Rex. Fido is a dog.
      Does Rex bark? -> Yes, Rex barks.
      Does Fido bark? -> No, Fido does not bark.`,
    "a denial reaches over a choice of verbs": `
      Ann never smokes or drinks. Bob cannot swim or dive.
      Does Ann drink? -> No, Ann does not drink.
      Can Bob dive? -> No, Bob cannot dive.`,
    "these are no requests": `
      Bob no longer smokes. None of the cats bark. Tom is a cat. Only children get free tickets.
      Does Bob smoke? -> No, Bob does not smoke.
      Does Tom bark? -> No, Tom does not bark.
      Ann gets a free ticket.
      Is Ann a child? -> Yes, Ann is a child.`,
  });
});

describe("amounts", () => {
  dialogues({
    "a number of things is some, or none, until it is corrected": `
      Bob has 3 dogs. Dogs are animals.
      Does Bob have a dog? -> Yes, Bob has a dog.
      What does Bob have? -> Bob has 3 dogs.
      How many animals does Bob have? -> I don't know how many.
      Bob now has 0 dogs. -> I no longer believe that Bob has 3 dogs.
      Does Bob have a dog? -> No, Bob does not have dogs.`,
    "none for one person is not none at all": `
      Bob gave 0 apples to Ann.
      Did Bob give an apple? -> I don't know.`,
    "each says that an amount is every member's": `
      Ann and Bob each have two hundred and fifty stamps. Eve and Tom have 2 dozen eggs each.
      How many stamps does Bob have? -> Bob has 250 stamps.
      How many eggs does Eve have? -> Eve has 24 eggs.`,
  });
});

describe("who is spoken of", () => {
  dialogues({
    "a good dancer who cooks need not be a good cook": `
      Ann is a good dancer. Ann is a cook. Bob is a good cook.
      Who is a good cook? -> Bob is a cook and Bob is a good cook.`,
    "a verb before a mass noun is no plural": `
      The cat drinks milk. The plant needs water. Rex is a guard dog. The guard dogs bark.
      What does the cat drink? -> The cat drinks milk.
      What does the plant need? -> The plant needs water.
      Does Rex bark? -> Yes, Rex barks.`,
    "only one, and not all": `
      Only Ann smokes. Not all dogs bark. Rex is a dog.
      Does Ann smoke? -> Yes, Ann smokes.
      Does Bob smoke? -> No, Bob does not smoke.
      Does Rex bark? -> I don't know if Rex barks.
      Do all dogs bark? -> No, a dog does not bark.`,
  });

  test.each([
    "A window is broken.",
    "Old men and women can rest.",
    "The pump heats water.",
    "The soup doesn't contain milk or water.",
  ])("%s is refused", async (text) => {
    expect((await talking().refusal(text)).message).toMatch("two ways");
  });
});
