import { describe, expect, test } from "vitest";
import { doing, project, run, said } from "../support/agents.js";
import { talking } from "../support/english.js";
import { answersIn, open } from "../support/snepslog.js";

const FAILING = `customer(a). customer(b).
  @l[to_know] +?banned(C) : customer(C) <- if (C == a) { lookup(C) } else { +banned(C) }.
  -!main[error(E), look(Sought)] <- .print(E, " ", Sought).
`;
const FAILED = "action_failed banned(a)";

describe("after a look has failed", () => {
  test.each([
    ["not banned(a)", ""],
    ["?banned(a)", ""],
    ["?banned(a)", "+?banned(_) <- .print(fallback)."],
    ["if (banned(a)) { .print(yes) } else { .print(no) }", ""],
    ["while (banned(a)) { .print(yes) }", ""],
    ["for (banned(C)) { true }", ""],
    [".count(banned(_), N)", ""],
    ["N = .count(banned(_))", ""],
    [".print(.count(banned(_)))", ""],
    ["+total(.count(banned(_)) + 1)", ""],
    ["?few", "few :- Most = 2 & .count(banned(_)) < Most."],
    [".findall(C, banned(C), L)", ""],
    [".setof(C, banned(C), L)", ""],
    [".max(C, banned(C), L)", ""],
    [".eval(Truth, banned(a))", ""],
    ["not (customer(C) & not banned(C))", ""],
    ["(banned(a) | true) & not banned(a)", ""],
    ["?clear(a)", "clear(C) :- customer(C) & not flagged(C). flagged(C) :- banned(C)."],
    ["?clear(a)", "{ begin derive } clear(C) :- customer(C) & not banned(C). { end }"],
    ["not worse(a)", "{ begin derive } bad(C) :- banned(C). worse(C) :- bad(C). { end }"],
    ["not risky(a)", "@r[to_know] +?risky(C) : banned(C) <- +risky(C)."],
    ["!pay(a)", "+!pay(C) : not banned(C) <- .print(paid)."],
    ["!pay(a)", "+!pay(C) : banned(C). +!pay(C) <- .print(paid)."],
    ["!pay(a)", "select__option(_, _, _, _) :- true. +!pay(C) : not banned(C) <- .print(paid)."],
  ])("%s fails with its error: %s", async (steps, clauses) =>
    expect((await run(doing(steps, FAILING + clauses))).said).toEqual([FAILED]),
  );

  test.each([
    ["?banned(C); .print(C)", "", "b"],
    ["banned(a) | customer(a); .print(ok)", "", "ok"],
    ["if (not banned(_)) { .print(none) } else { .print(some) }", "", "some"],
    ["not banned(a); .print(ok)", "@m[to_know] +?banned(C) <- +~banned(C).", "ok"],
    ["not banned(a); .print(ok)", "-?banned(C) <- +~banned(C).", "ok"],
  ])("%s does not need it: %s", async (steps, clauses, line) =>
    expect((await run(doing(steps, FAILING + clauses))).said).toEqual([line]),
  );

  test.each([
    [".fail", "ia_failed"],
    ["+banned(b); .fail", "ia_failed"],
    ["!nowhere", "no_relevant"],
    ["!slow[hard_deadline(5)]", "deadline_reached"],
    ["?endless(0)", "out_of_budget"],
  ])("by %s, the error is %s", async (body, error) => {
    const clauses = `@l[to_know] +?banned(_) <- ${body}. +!slow <- .wait(50).
      endless(N) :- endless(N + 1) & true. -!main[error(E)] <- .print(E).`;
    const { said } = await run(doing("not banned(a)", clauses), { limits: { querySteps: 500 } });
    expect(said).toEqual([error]);
  });

  test.each([
    ["a", "no_plan"],
    ["b", "no_plan"],
    ["c", "paid"],
  ])("an operator's precondition is looked into before it is relied on: %s", async (who, line) => {
    const operator = `@p[adds([paid(C)])] +!pay(C) : .member(C, [a, b, c]) & not banned(C)
      <- .print(paid); +paid(C). -!main[error(E)] <- .print(E).`;
    expect((await run(doing(`.achieve(paid(${who}))`, FAILING + operator))).said).toEqual([line]);
  });

  test.each(["my.risk(a) == 0", "X = my.risk(a) + 1", ".print(my.risk(a))"])(
    "a function that a rule defines looks too: %s",
    async (steps) => {
      const rules = `{ register_function("my.risk", 1, "risk") }
        risk(C, 1) :- banned(C). risk(C, 0) :- not banned(C).`;
      const program = rules + doing(`.print(my.risk(b)); ${steps}`, FAILING);
      expect((await run(program)).said).toEqual(["1", FAILED]);
    },
  );

  test("a blind commitment looks again only once the beliefs have changed", async () => {
    const program = `!paid(a). !mend. +!mend <- .wait(5); +up.
      @l[to_know] +?cleared(C) <- .print(look); ?up; +cleared(C).
      { begin bc(paid(C)) } +!paid(C) : cleared(C) <- .print(paid); +paid(C). { end }`;
    expect((await run(program)).said).toEqual(["look", "look", "paid"]);
  });

  test("no plan for a belief is taken, nor a sub-plan", async () => {
    const plan = "+order(C) : not banned(C) <- .print(paid).";
    for (const clauses of [
      `!g. +!g <- ++order(a). ${plan}`,
      `!g. !main. +!main <- .wait(1); ++order(a). +!g <- .wait(9). { ${plan} }`,
    ]) {
      const { said, warnings } = await run(FAILING + clauses);
      expect(said).toEqual([]);
      expect(warnings.at(-1)).toMatch(/gave up its plan for \+order\(a\)/);
    }
  });

  test.each(["askOne", "askAll"])("an agent that sent %s fails too", async (kind) => {
    const asker = doing(`.send(bank, ${kind}, banned(a), R)`, "-!main[error(E)] <- .print(E).");
    expect((await run(project({ asker, bank: FAILING }))).said).toEqual(["action_failed"]);
  });

  test.each([
    ["all(x)({Customer(x), nonderivable(Banned(x))} &=> Clear(x)).", ""],
    ["all(x)(Unlisted(x) => Clear(x)).", "unlisted(C) :- customer(C) & not banned(C)."],
  ])("a plan does not rely on %s", async (knowledge, clauses) => {
    const program = doing("?clear(a)", `{ include("k.snepslog") } ${FAILING} ${clauses}`);
    expect((await run({ "a.asl": program, "k.snepslog": knowledge })).said).toEqual([FAILED]);
  });
});

describe("a query looks for what a derive rule needs", () => {
  test("before it trusts a conclusion", async () => {
    const clauses = `customer(a). customer(b). @l[to_know] +?banned(a) <- +banned(a).
      { begin derive } clear(C) :- customer(C) & not banned(C). { end }`;
    expect(await said(doing(".findall(C, clear(C), L); .print(L)", clauses))).toEqual(["[b]"]);
  });

  test("through a recursion", async () => {
    const clauses = `@l[to_know] +?edge(N, _) : .number(N) & N < 4 <- +edge(N, N + 1).
      { begin derive } reach(X, Z) :- reach(X, Y) & edge(Y, Z). reach(X, Y) :- edge(X, Y). { end }`;
    expect(await said(doing(".setof(Y, reach(1, Y), L); .print(L)", clauses))).toEqual(["[2,3,4]"]);
  });
});

describe("the host", () => {
  const PROGRAM = "customer(ann). @l[to_know] +?sanctioned(C) : customer(C) <- lookup(C).";

  test.each([
    ["throws", () => JSON.parse("down")],
    ["rejects", () => Promise.reject(new Error("down"))],
    ["returns false", () => false],
  ])("gets no answer when the look's action %s", async (_, lookup) => {
    const { society, agent, say } = talking(`${PROGRAM} +!pay(C) : not sanctioned(C).`);
    society.action("lookup", lookup);
    await expect(agent.ask("not sanctioned(ann)")).rejects.toThrow(/lookup|look for/);
    expect(await agent.achieve("pay(ann)")).toMatchObject({ error: "action_failed" });
    expect(await say("Why didn't you pay Ann?")).toMatch(/I could not find out whether Ann is/);
    expect(await agent.say("Is Ann sanctioned?")).toMatchObject({ truth: "unknown" });
    expect(await say("How many customers are sanctioned?")).toMatch(/^I could not find out/);
  });

  test.each([".drop_intention", ".wait(never)"])("gets no answer after %s", async (step) => {
    const { agent } = talking(PROGRAM.replace("lookup(C)", step));
    await expect(agent.ask("not sanctioned(ann)")).rejects.toThrow("was not answered");
  });
});

describe("in SNePSLOG, after an ifdo has failed", () => {
  const KNOWLEDGE = `set-mode-3
    Customer(a).
    all(x)(Customer(x) => ifdo(Banned(x), lookup(x))).
    all(x)({Customer(x), nonderivable(Banned(x))} &=> Clear(x)).\n`;

  test.each([
    "snif({if(Banned(a), believe(Refused(a))), else(believe(Paid(a)))})",
    "sniterate({if(Banned(a), believe(Refused(a))), else(believe(Paid(a)))})",
    "snif({if(Clear(a), believe(Paid(a)))})",
    "withsome(?x, Banned(?x), believe(Refused(?x)), believe(Paid(a)))",
    "snsequence(withall(?x, Banned(?x), believe(Refused(?x))), believe(Paid(a)))",
    "withall(?x, Clear(?x), believe(Paid(?x)))",
  ])("%s fails", async (act) => {
    const base = open();
    await base.load(`${KNOWLEDGE}perform ${act}`);
    expect(base.warnings.at(-1)).toMatch(/was not done: lookup\(a\) is not a primitive act/);
    expect(await base.type("Paid(a)?")).toEqual([]);
  });

  test("a policy does not act on a default", async () => {
    const base = open();
    await base.load(`${KNOWLEDGE}all(x)(wheneverdo(Clear(x), believe(Paid(x)))).\nCustomer(b)!`);
    expect(base.warnings.at(-1)).toMatch(/lookup\(b\) is not a primitive act/);
    expect(await base.type("Paid(b)??")).toEqual([]);
    await base.type("all(x)(ActPlan(lookup(x), snif({if(Bad(x), believe(Banned(x)))}))).\nBad(c).");
    await base.type("Customer(c)!\nCustomer(d)!");
    expect(answersIn(await base.type("Paid(?x)??"))).toEqual(["Paid(d)"]);
  });

  test("a default gives no answer, however often it is asked for", async () => {
    const base = open();
    await base.load(KNOWLEDGE);
    for (const question of ["Clear(a)?", "Clear(a)?", "Clear(?x)?", "nonderivable(Banned(a))?"]) {
      expect(answersIn(await base.type(question))).toEqual([]);
      expect(base.warnings.pop()).toBe(
        "there may be more answers, since the look for Banned(a) failed",
      );
    }
  });
});
