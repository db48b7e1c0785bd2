import { describe, expect, test } from "vitest";
import { run } from "../support/agents.js";
import { talking } from "../support/english.js";

const ORDERS = "order(o1). order(o2). paid(o2). late(o2). +!refund(_). -!_. ";

describe("why not is about the instance that was asked about", () => {
  test.each([
    [
      "the trigger",
      "!handle(o1). !handle(o2). +!handle(O) : paid(O) & not late(O) <- !refund(O).",
      "That is in my plan to handle o1, which did not apply because I did not know that o1 is paid.",
    ],
    [
      "the context",
      "!work. +!work : order(O) & paid(O) & not late(O) <- !refund(O).",
      "That is in my plan to work, which does not apply because I do not know that o1 is paid.",
    ],
    [
      "a plan that was taken for another",
      "!work. +!work : order(O) & paid(O) <- !refund(O).",
      "That is in my plan to work, which does not apply because I do not know that o1 is paid.",
    ],
    [
      "an earlier plan that applied to another",
      "!handle(o2). +!handle(O) : late(O). +!handle(O) <- !refund(O).",
      "I have had no reason to refund o1.",
    ],
    [
      "the body",
      "!handle(t2). +!handle(T) : open(T) <- ?about(T, O); !refund(O).",
      "I have had no reason to refund o1.",
    ],
  ])("where %s gives the value", async (_, plans, answer) => {
    const { society, agent, say } = talking(ORDERS + plans);
    await society.run();
    const expected = answer.toLowerCase();
    expect(agent.why("not did(refund(o1))").text.toLowerCase()).toBe(expected);
    expect((await say("Why didn't you refund o1?")).toLowerCase()).toBe(expected);
  });

  test("where a look failed as the plan was chosen", async () => {
    const { society, say } = talking(`!handle(o1). @l[to_know] +?blocked(O) <- .fail.
      +!handle(O) : not blocked(O) <- refund(O).`);
    await society.run();
    expect(await say("Why didn't you refund o1?")).toMatch(
      /^That is in my plan to handle o1, but I could not find out whether o1 is blocked/i,
    );
  });
});

describe("no inner name is shown", () => {
  const INNER = /#|::|default told|\b(answer|command|reaction|load|typed)\(/i;
  const everything = ({ text, subject, because }) =>
    [text, subject?.text, ...because.map(everything)].join("\n");

  test.each([
    "(vip(O) & paid(O)) | (late(O) & not order(O))",
    "not (order(O) & (vip(O) | not paid(O)))",
    "paid(O) | (amount(O, A) & A > 3)",
  ])("for the context %s", async (context) => {
    const { society, agent } = talking(`${ORDERS} !go(o1). +!go(O) : ${context} <- !refund(O).
      fit(O) :- ${context}.`);
    await society.run();
    for (const question of ["not did(refund(o1))", "not did(go(o1))", "fit(o1)", "fit(o2)"])
      expect(everything(agent.why(question))).not.toMatch(INNER);
  });

  test("for SNePSLOG's connectives, quantifiers, sets and defaults", async () => {
    const knowledge = `all(x)(Lamp(x) => xor{On(x), Off(x)}).\nLamp({porch, hall}).\nOn(porch).
      all(x)({Lamp(x), nonderivable(Broken(x))} &=> thresh(1){Lit(x), On(x), Warm(x)}).`;
    const { agent, say } = talking(`{ include("k.snepslog") } +!rest.`, {
      files: { "k.snepslog": knowledge },
    });
    for (const question of ["~off(porch)", "lit(porch)", "lamp(hall)", "lit(hall)"])
      expect(everything(agent.why(question))).not.toMatch(INNER);
    const { narration } = await agent.say("Is the hall warm?");
    expect([...narration, await say("Why is the porch warm? Tell me more.")].join()).not.toMatch(
      INNER,
    );
  });

  test("in a warning", async () => {
    const { warnings } = await run({
      "a.asl": `{ include("k.snepslog") } broken(a). !g. +!g <- +wet(a).`,
      "k.snepslog": "all(x)(wheneverdo(Wet(x), do-all({mop({x, floor}), believe(P(x) or Q(x))}))).",
    });
    expect(warnings).toHaveLength(1);
    expect(warnings[0]).toMatch(/^a gave up the act that a policy called for: /);
    expect(warnings[0]).not.toMatch(INNER);
  });
});
