import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { converse, dialogues, talking } from "../support/english.js";

describe("rules", () => {
  dialogues({
    '"it" and "they" are what the rule is about': `
      If someone sees the cat and they are not green then they see the cow.
      If something chases the tiger and the tiger is cold then it needs the lion.
      The dog sees the cat. The dog is not green. The cow chases the tiger. The tiger is cold.
      Does the dog see the cow? -> Yes, the dog sees the cow.
      Does the cow need the lion? -> Yes, the cow needs the lion.
      Does the tiger need the lion? -> I don't know if the tiger needs the lion.`,
    "a person tells two variables apart": `
      If a customer owns a van then they are busy and it is insured.
      Ann is a customer. V1 is a van. Ann owns V1.
      Who is busy? -> Ann is busy.
      What is insured? -> V1 is insured.`,
    "adjectives in a list": `
      Red, cold things are round. All red things are rough. Bob is red and cold.
      Is Bob round and rough? -> Yes, Bob is rough and Bob is round.`,
    "a choice inside a description": `
      Every block that is red or blue is nice. A is a red block.
      Is A nice? -> Yes, A is nice.`,
    "two kinds as one subject need not both exist": `
      Dogs and cats are animals. Tom is a cat.
      Is Tom an animal? -> Yes, Tom is an animal.`,
    "one of two things is enough, though the other does not exist": `
      An animal is sick if it has a fever or a cough. Daisy is an animal. Daisy has a fever.
      Is Daisy sick? -> Yes, Daisy is sick.`,
    unless: `
      An order is open unless it is shipped or cancelled. O1 is an order.
      Is o1 open? -> Yes, O1 is open.
      O1 has been shipped.
      Is o1 open? -> I don't know if O1 is open.`,
    '"only if" runs from the first part to the second': `
      An order is refundable only if it is paid. O1 and O2 are orders. O1 is refundable. O2 is paid.
      Is o1 paid? -> Yes, O1 is paid.
      Is o2 refundable? -> I don't know if O2 is refundable.`,
    only: `
      Only members can vote. Ann can vote. Bob is not a member. Carl is a member.
      Is Ann a member? -> Yes, Ann is a member.
      Can Bob vote? -> No, Bob cannot vote.
      Can Carl vote? -> I don't know if Carl can vote.`,
    "either, neither and exactly": `
      A, B and C are blocks. Either A is wet or B is wet. A isn’t wet. Neither A nor B is green.
      Is B wet? -> Yes, B is wet.
      Is A green? -> No, A is not green.
      Exactly two of A, B and C are heavy. A and B are heavy.
      Is C heavy? -> No, C is not heavy.
      Exactly one block is blue. A is blue.
      Is B blue? -> No, B is not blue.`,
    "what was denied of any is denied": `
      Ann does not own a dog. There are no cats in the garden.
      Does Ann own a dog? -> No, Ann does not own a dog.
      Are there any cats in the garden? -> No, there are no cats in the garden.`,
  });
});

describe("amounts", () => {
  dialogues({
    comparisons: `
      O1 and O2 are orders. O1 costs 120. The price of O2 is 20. An order is big if it costs more than 100.
      Which orders are big? -> O1 is big.
      Why is o1 big? -> O1 is big because O1 is an order, O1 costs 120, and an order is big if it costs more than 100.
      Does o2 cost at least 50? -> No, O2 costs 20.
      Is o1 more expensive than o2? -> Yes, O1 costs 120 and O2 costs 20.
      How much does o1 cost? -> O1 costs 120.
      How many orders are there? -> I know of 2.
      Is there exactly one order? -> No, I know of 2.
      Are there more than 5 orders? -> I don't know. I know of 2.`,
    "different units are not compared": `
      The box weighs 3 kg.
      Does the box weigh more than 2 kilos? -> Yes, the box weighs 3 kilograms.
      Does the box weigh more than 500 grams? -> I don't know.`,
    "a bound settles only what it covers": `
      The van weighs more than 900.
      Does the van weigh at least 900? -> Yes, the van weighs more than 900.
      Does the van weigh less than 500? -> No, the van weighs more than 900.
      Does the van weigh more than 1,000? -> I don't know.`,
    "a number of things, told or counted": `
      Anyone who owns at least two dogs is busy.
      Ann owns 3 dogs. Fido and Rex are dogs. Bob owns Fido and Rex. Carl owns Fido.
      Is Ann busy? -> Yes, Ann is busy.
      Is Bob busy? -> Yes, Bob is busy.
      Is Carl busy? -> I don't know if Carl is busy.
      How many dogs does Ann own? -> Ann owns 3 dogs.
      How many dogs does Bob own? -> I know of 2.`,
    "equal numbers of different things stay apart": `
      Ann has 3 copies of Dune. Bob has 3 copies of Emma.
      How many copies of Dune does Ann have? -> Ann has 3 copies of Dune.
      How many copies of Emma does Ann have? -> I don't know the word "copy".`,
    "an amount in one place is no total": `
      Ann keeps 3 eggs in the fridge.
      Does Ann keep more than 5 eggs? -> I don't know. Ann keeps 3 eggs in the fridge.
      Does Ann keep more than 5 eggs in the fridge? -> No, Ann keeps 3 eggs in the fridge.`,
    ages: `
      Ann is 30 years old. Bob is 12. Everyone over 17 is an adult.
      Who is an adult? -> Ann is an adult.
      How old is Bob? -> The age of Bob is 12.`,
    "a measure in an exception, a reaction and a step's condition": `
      Tom and Ann are members. Tom is 15. Ann is 30. Members can swim unless they're under 16.
      Can Tom swim? -> I don't know if Tom can swim.
      Can Ann swim? -> Yes, Ann can swim.
      Greeting and warning are primitive actions. Whenever someone is over 90, warn them. Eve is 95.
      Greet Tom unless he is under 16. -> Done.
      Greet Ann if she is over 16. -> Done.
      What did you do? -> I warned Eve and greeted Ann.`,
    "a measure that a thing has, or is described by": `
      Ann is a patient. Ann has a temperature of 39. Any patient with a temperature over 38 is ill.
      Is Ann ill? -> Yes, Ann is ill.
      Raj drives a van that is 3 metres tall. Anyone who drives something taller than 2 metres is careful.
      Is Raj careful? -> Yes, Raj is careful.`,
    "a prohibition with a limit": `
      Refunding is a primitive action. Never refund an order that costs more than $100.
      O1 costs $120. O2 costs $20. O3 costs €20.
      Refund o1. -> I cannot refund O1: that is forbidden. Never refund an order that costs more than $100.
      Refund o2. -> Done.
      Refund o3. -> I cannot refund O3: I could not check a rule, because an amount cannot be compared with the rule's.`,
  });

  test("a comparison, and its denial, agree with arithmetic in rules and in questions", () => {
    const tests = {
      "more than": (a, b) => a > b,
      "at least": (a, b) => a >= b,
      "less than": (a, b) => a < b,
      "at most": (a, b) => a <= b,
    };
    const number = fc.integer({ min: 0, max: 4 });
    const cases = [fc.constantFrom(...Object.keys(tests)), number, number, fc.boolean()];
    return fc.assert(
      fc.asyncProperty(...cases, async (words, price, limit, isDenied) => {
        const { agent } = talking();
        const verb = isDenied ? "does not cost" : "costs";
        await agent.say(`A costs ${price}. Everything that ${verb} ${words} ${limit} is special.`);
        const holds = tests[words](price, limit);
        expect((await agent.say(`Does A cost ${words} ${limit}?`)).truth).toBe(String(holds));
        expect((await agent.say("Is A special?")).truth === "true").toBe(holds !== isDenied);
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe("tenses and times", () => {
  dialogues({
    "what was done": `
      Ann placed O1 on Monday. Bob has paid O1. Carl hasn't paid yet.
      Who placed o1? -> Ann placed O1.
      Was o1 placed by Ann? -> Yes, Ann placed O1.
      When did Ann place o1? -> Ann placed O1 on Monday.
      Has o1 been paid? -> Yes, Bob paid O1.
      Has Carl paid? -> No, Carl did not pay.`,
    "what held may hold no longer": `
      Ann was happy. Bob is happy.
      Is Ann happy? -> I don't know if Ann is happy.
      Was Ann happy? -> Yes, Ann was happy.`,
    "what it once believed": `
      A is on B.
      A is not on B.
      Was A on B? -> Yes, I once believed that A is on B.
      B is not on A.
      Was B on A? -> I don't know if it was ever so that B is on A.`,
    "a time narrows a denial": `
      Luis doesn't work on Sundays. Ann works.
      Does Luis work on Sundays? -> No, Luis does not work on Sundays.
      Does Luis work? -> I don't know if Luis works.`,
  });
});

describe("things", () => {
  dialogues({
    possessives: `
      Carol is the mother of Ann. Ann's mother is happy. Tom Reilly's order is late.
      Is Carol happy? -> Yes, Carol is happy.
      Which orders are late? -> Tom Reilly's order is late.
      Is Tom's order late? -> Yes, Tom Reilly's order is late.`,
    "an apple tree is a tree, and no apple": `
      Apples are edible. T1 is an apple tree.
      Is t1 a tree? -> Yes, T1 is a tree.
      Is t1 edible? -> I don't know if T1 is edible.`,
    "an adjective that the dictionary lacks": `
      Every zorpal passport is useful. P1 is a passport. P1 is zorpal.
      Is p1 useful? -> Yes, P1 is useful.`,
    '"he" and "she" go by names': `
      Ann likes Bob. She is tall. He is short.
      Who is tall? -> Ann is tall.
      Who is short? -> Bob is short.
      Zorb plays bass but he doesn't sing.
      Does Zorb sing? -> No, Zorb does not sing.`,
    "an unnamed thing is called by its kind": `
      John gave Mary a book.
      What did John give to Mary? -> John gave a book to Mary.`,
    "things that are spoken of only together": `
      Ann likes cats. The tomatoes are in the greenhouse. Everyone who likes cats is kind.
      What does Ann like? -> Ann likes cats.
      Is Ann kind? -> Yes, Ann is kind.
      Where are the tomatoes? -> The tomatoes are in the greenhouse.
      How many tomatoes are there? -> I don't know how many.`,
    "someone's things": `
      The red bike's brakes are worn. If a bike's brakes are worn, it's dangerous.
      The red bike is dangerous, right? -> Yes, the red bike is dangerous.`,
    'a noun after "and" is no verb': `
      Lena is allergic to peanuts. The satay contains chicken and peanuts.
      What does the satay contain? -> The satay contains chicken. The satay contains peanuts.`,
    "a kind of, and except": `
      Penguins are a kind of bird. All birds can fly, except penguins. Pingu is a penguin. Tweety is a bird.
      Who can fly? -> Tweety can fly.`,
    "what is denied or conditional entails nothing": `
      It is false that Ann is a member of the club. Bob is a member of the club if he is rich.
      Carl likes cats if he is rich. Dan is a member of the club or he is rich. Eve is a member of the club.
      Who is a member? -> Eve is a member.
      What does Carl like? -> I don't know if Carl likes anything.`,
    ellipsis: `
      Ann has a licence but Bob doesn't. Ann has been paid, and so has Carl.
      Does Bob have a licence? -> No.
      Has Carl been paid? -> Yes, Carl is paid.`,
    "idle words": `
      OK, Ann is still a member of the club too. Ben only owes 3 pounds now.
      Is Ann a member? -> Yes, Ann is a member.
      So how much does Ben owe? -> Ben owes 3 pounds.`,
    "a question inside another": `
      The cat is in the garden.
      Do you know where the cat is? -> The cat is in the garden.
      Tell me what is in the garden. -> The cat is in the garden.`,
  });

  test.each([
    ["Ann has a dog and a cat. It is brown.", /no one thing/],
    ["We invited Ann and Eve to her party.", /two ways/],
    ["Ann has a cat. It is going to rain.", /what the weather is now/],
    ["Never tell one member another member's number.", /two ways/],
    ["Does Lou get one?", /no one thing/],
    ["Never use weedkiller near the pond.", /part of the act's name/],
    ["Never open the shop on Sundays.", /no calendar/],
  ])("%s is refused rather than misread", async (text, message) => {
    expect((await talking().refusal(text)).message).toMatch(message);
  });

  test("a line needs no full stop, and a sentence can still take two lines", async () => {
    const { formulas } = talking();
    expect(await formulas("Ann is happy\nBob likes Ann\nThe cat is on\nA.")).toEqual([
      "happy(ann)",
      "likes(bob,ann)",
      "on(cat,a)",
    ]);
  });
});

describe("acts", () => {
  const BLOCKS = `
    A, B and C are blocks. A and C are clear. There is a table.
    Picking up and putting are primitive actions.
    Before picking up a block the block must be clear. After picking up a block it is held.
    To pile a block on another block, first put the latter block on the table and then put the former block on the latter block.`;

  dialogues({
    "how, before and after": `${BLOCKS}
      How do you pile A on C? -> To pile A on C, first put C on the table and then put A on C.
      What must be true before picking up A? -> Before picking up A, it must be clear.
      What happens after picking up a block? -> After picking up a block it is held.
      How do you fly? -> I don't know how to fly.`,
    '"Can you" only asks, and "Could you" requests': `${BLOCKS}
      Never pick up a block that is red. C is red.
      Can you pick up A? -> Yes, I have a way to pick up A, and no rule forbids it.
      Can you pick up C? -> No, I may not pick up C. Never pick up a block that is red.
      Did you pick up A? -> No, I did not pick up A.
      Could you pick up A, please? -> Done.
      Have you picked up A? -> Yes, I picked up A.`,
    '"cannot" and the passive forbid': `
      Refunding and lending are primitive actions. You cannot refund o1. Reference books must not be lent.
      Refund o1. -> I cannot refund o1: that is forbidden. You cannot refund o1.
      B1 is a reference book.
      Lend B1. -> I cannot lend B1: that is forbidden. Reference books must not be lent.`,
    "a pronoun for the receiver": `
      Serving is a primitive action. The satay is a dish. The satay is unsafe for Lena. Omar is hungry.
      Never serve anyone a dish that's unsafe for them.
      Serve Omar the satay. -> Done.
      Can you serve Lena the satay? -> No, I may not serve the satay to Lena. Never serve anyone a dish that's unsafe for them.`,
    "a plan for things that the agent has no names for": `
      Closing and opening are primitive actions. R1 is a room.
      To air a room, close its door and then open its window.
      Would you mind airing R1? -> Done.
      What did you do? -> I closed the door of R1 and opened the window of R1.`,
    "a choice": `${BLOCKS}
      Never pick up A.
      Pick up A or pick up C. -> Done.
      What did you do? -> I picked up C.`,
    "a loop": `
      Wiping is a primitive action. After wiping a thing it is not dirty. The table is dirty.
      While the table is dirty, wipe it. -> Done.
      Wipe the table if it is dirty. -> Done.
      What did you do? -> I wiped the table.`,
    '"every" repeats only the steps that speak of it': `
      Washing and resting are primitive actions. C1 and C2 are cups.
      Wash every cup and then rest. -> Done.
      What did you do? -> I washed C2, washed C1, and rested.`,
  });

  test("an AgentSpeak agent is asked about its plans, and given a choice of them", () =>
    converse(
      `How do you refund o1? -> I have this plan: +!refund(O) : paid(O) <- +refunded(O).
       Refund o1 or refund o2. -> Done.
       Did you refund o2? -> Yes, I refunded o2.
       Does o2 cost more than 10? -> Yes, the price of o2 is 30.`,
      "paid(o2). price(o2, 30). +!refund(O) : paid(O) <- +refunded(O).",
    ));

  test("only the plans for the very things that are named answer for an act", () =>
    converse(
      `What must be true before serving o1? -> One way to serve o1 needs that o1 is paid.
       What must be true before shipping o1? -> I have this plan: +!ship(O) : owns(P, O) & rich(P).
       Can you pack o1? -> I don't know how to pack o1.`,
      "+!serve(O) : paid(O). +!serve(o2) : late(o2). +!pack(o2). +!ship(O) : owns(P, O) & rich(P).",
    ));

  test("where it went is not where it went from", () =>
    converse(
      `Go from the hall to the study. -> Done.
       Did you go from the hall? -> Yes, I went from the hall to the study.
       Did you go from the study? -> I don't know which act you mean.`,
      "+!go(_, _).",
    ));

  test("one deed does not answer for several", () =>
    converse(
      `Refund o1. -> Done.
       What did you do? -> I refunded o1.
       Did you refund every order? -> No, I did not refund o2.
       Why not? -> I have had no reason to refund o2.
       Did you refund o2 and o1? -> I don't know: I can ask that only of one act at a time.
       Why didn't you refund o2 and o1? -> I don't know: I can ask that only of one act at a time.
       Did you refund no order? -> I don't know: I can ask that only of one act at a time.
       Refund o2. -> Done.
       Did you refund every order? -> Yes, every one that I know of.`,
      "order(o1). order(o2). +!refund(_).",
    ));
});

describe("what others have to do, may do or will do", () => {
  dialogues({
    "an obligation with an exception": `
      All drivers have to pay, except for permit holders. Hannah and Olga are drivers. Olga is a permit holder.
      Does Olga need to pay? -> No, Olga does not have to pay.
      Must Hannah pay? -> Yes, Hannah has to pay.
      Has Hannah paid? -> I don't know the word "pay" in that use. The nearest that I have is "something has to pay".`,
    "a permission is an ability": `
      Only members may vote. Bob is not a member. Ann is allowed to vote. Eve must not vote.
      Is Bob allowed to vote? -> No, Bob cannot vote.
      May Eve vote? -> No, Eve cannot vote.
      Is Ann a member? -> Yes, Ann is a member.`,
    "what has to be done to a thing is not done": `
      A book that is damaged has to be repaired. B1 is a damaged book. B2 is repaired.
      Which books have to be repaired? -> B1 has to be repaired.
      Is B1 repaired? -> I don't know if B1 is repaired.`,
    '"will" is the future of a fact, and no tense in a rule': `
      Ann will leave. Anyone who is late will get a fine. Bob is late.
      Will Ann leave? -> Yes, Ann is going to leave.
      Will Bob get a fine? -> Yes, Bob gets a fine.`,
    "a named exception": `
      All the animals sleep in the barn, apart from Pepper. Pepper and Rex are animals.
      Does Rex sleep in the barn? -> Yes, Rex sleeps in the barn.
      Does Pepper sleep in the barn? -> No, Pepper does not sleep in the barn.`,
  });
});

describe("a sentence that leans on the one before", () => {
  dialogues({
    "for its predicate": `
      Carl is a doctor. So is Dan. Eve isn't. Neither is Fay.
      Is Dan? -> Yes, Dan is a doctor.
      What about Fay? -> No, Fay is not a doctor.
      And Carl? -> Yes, Carl is a doctor.`,
    'for "they" and "one"': `
      Ann and Bob are nurses. They work on Sundays. Priya looks after both of them.
      Who's looking after Bob? -> Priya looks after Bob.
      Every nurse gets a badge.
      Does Bob get one? -> Yes, Bob gets a badge.`,
    'for the "it" that it brought in': `
      Hannah drives a blue van. It's parked on level 2.
      Where is Hannah's van? -> A van is parked on level 2.
      What colour is it? -> A van is blue.`,
    "for a request": `
      Waving is a primitive action.
      Wave. -> Done.
      Thanks!
      Try again. -> Done.`,
  });

  test("a refused sentence that names someone leaves no earlier person for a pronoun", async () => {
    const { say, refusal } = talking("Priya is a nurse.", { language: "english" });
    await say("Priya is tall.");
    await refusal("Mrs Okafor whom whom.");
    expect((await refusal("She is ill.")).message).toMatch(/no one thing/);
  });
});

describe("kinds and corrections", () => {
  dialogues({
    "a kind with no known member": `
      A latte costs £3.50. Brownies are £2.80 each. Penguins cannot fly.
      How much is a latte? -> Lattes cost 3.5 pounds.
      Why? -> It follows from what I know of lattes in general.
      Can a penguin fly? -> No, penguins cannot fly.
      Is there a latte? -> I don't know if anything is a latte.`,
    "a number that has changed": `
      Ann's temperature is 39. Brownies cost £2. Bob paid £5.
      Ann's temperature has dropped to 37. -> I no longer believe that the temperature of Ann is 39.
      Sorry, brownies actually cost £3. -> I no longer believe that brownies cost £2.
      What do brownies cost? -> Brownies cost 3 pounds.
      Bob has now paid £6.`,
    "a denial before the subject of a wh-question": `
      Shrek and Alien are films. Tom has seen Alien but not Shrek.
      Which film hasn't Tom seen? -> Tom did not see Shrek.`,
    "anyone, anywhere, and a pronoun that is used twice": `
      Anyone who plays the cello is in the orchestra. Hana plays the cello. It is winter.
      A bike is unsafe if it has a flat tire or its chain is rusty. B1 is a bike. B1's chain has turned rusty.
      Who is in the orchestra? -> Hana is in the orchestra.
      Is B1 unsafe? -> Yes, B1 is unsafe.
      Explain why Hana is in the orchestra. -> Hana is in the orchestra because Hana plays the cello and anyone who plays the cello is in the orchestra.
      Is it winter? -> Yes, it is winter.`,
    "what it may not do": `
      What are you not allowed to do? -> I have no prohibitions.
      Never give a bike back.
      What are you not allowed to do? -> Never give a bike back.`,
    "labels, lists and asides": `
      Rooms 11 and 12 are singles. 12 is dirty, 11 is clean. The guests are Ann and Bob.
      Mrs Patel, who is the caretaker, doesnt drive. Nina has 12 stamps and Sam has 3.
      Is room 12 dirty? -> Yes, room 12 is dirty.
      List the guests. -> Ann is a guest. Bob is a guest.
      Who is the caretaker? -> Mrs Patel is a caretaker.
      How many stamps does Sam have? -> Sam has 3 stamps.`,
  });
});
