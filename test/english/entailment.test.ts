// What a sentence lets the agent conclude, and what it does not.
import { describe } from "vitest";
import { dialogues } from "../support/english.js";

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
