import { describe, expect, test } from "vitest";
import { createSociety, formula } from "../../src/index.js";

const quiet = (options?) => createSociety({ console: null, fast: true, ...options });

describe("a string that is computed", () => {
  /** A value for `W`, and a formula by which `L` is then "eve". */
  const COMPUTATIONS = [
    ["EVE", ".lower_case(W, L)"],
    ["eve", ".upper_case(W, U) & .lower_case(U, L)"],
    ["ev", '.concat(W, "e", L)'],
    ["ve", ".concat(e, W, L)"],
    ["e-ve", '.replace(W, "-", "", L)'],
    ["v", '.replace("e-e", "-", W, L)'],
    ["eve", ".reverse(W, L)"],
    ["steve", ".substring(L, W, 2)"],
    ["steven", ".substring(W, L, 2, 5)"],
    ["xeve", ".delete(0, W, L)"],
    ["steve", ".delete(0, 2, W, L)"],
    ["e ve", '.delete(" ", W, L)'],
    ["ve", ".nth(0, W, V) & .concat(e, V, e, L)"],
    ["ve", ".nth(I, W, V) & I == 0 & .concat(e, V, e, L)"],
    ["even", ".prefix(L, W) & .length(L, 3)"],
    ["steve", ".suffix(L, W) & .length(L, 3)"],
    ["seven", ".sublist(L, W) & .length(L, 3) & .reverse(L, L)"],
    ["ve", '.puts("e#{W}", L)'],
    ["eve", ".concat(f(W), S) & .substring(L, S, 2, 5)"],
    ["eve", ".term2string(f(W), S) & .substring(L, S, 2, 5)"],
  ];
  const program = (computation, banned) =>
    `banned(${banned}). +!pay(W) : ${computation} & not banned(L). +!check(W) : ${computation}.`;

  test.each(COMPUTATIONS)("from the text %j by %s is a text", async (value, computation) => {
    for (const banned of ["eve", "'eve'", '"eve"']) {
      const agent = quiet().agent("a", program(computation, banned));
      expect((await agent.achieve(formula`check(${value})`)).status).toBe("achieved");
      expect((await agent.achieve(formula`pay(${value})`)).status).toBe("failed");
    }
  });

  test.each(COMPUTATIONS.slice(0, -2))(
    "from the string %j by %s matches no name, as in Jason",
    async (value, computation) => {
      const agent = quiet().agent("a", program(computation, "eve"));
      expect((await agent.achieve(`pay("${value}")`)).status).toBe("achieved");
    },
  );

  test("stays a text when it is read as a term or taken apart", () => {
    const agent = quiet().agent("a", 'banned("eve").');
    expect(agent.query(formula`.term2string(L, ${"eve"}) & banned(L)`).truth).toBe("true");
    expect(agent.query(formula`${"eve"} =.. [L, _, _] & banned(L)`).truth).toBe("true");
  });

  test("stays a text in the solutions that a snapshot has yet to give", async () => {
    const before = quiet();
    const agent = before.agent(
      "a",
      "banned(e). +!scan(W) <- for (.prefix(P, W)) { .wait(10); if (banned(P)) { +found } }.",
    );
    agent.tell(formula`word(${"eve"})`);
    void agent.do("?word(W); !!scan(W)");
    before.advance(5);
    const after = quiet();
    after.restore(JSON.parse(JSON.stringify(before.snapshot())));
    await after.run();
    expect(after.find("a").query("found").truth).toBe("true");
  });

  test("from a text still serves as a plan, a label or a trigger", async () => {
    const agent = quiet().agent("a", "+!raise <- .wait(5); +seen(eve, 1).");
    const { status, message } = await agent.do(
      formula`W = ${"eve"};
        .concat("@", W, " +!greet(", W, ").", Plan); .add_plan(Plan); !greet(eve);
        .concat("+!greet(", W, ")", Goal); .relevant_plans(Goal, [_]);
        .concat("+seen(", W, ", N)", Event); !!raise; .wait(Event, 100, Took); Took < 100;
        .concat("@", W, Label); .remove_plan(Label); .relevant_plans(Goal, [])`,
    );
    expect(status, message).toBe("achieved");
  });
});

describe("a text and a name from a language that ignores case", () => {
  const pays = async (file, source, context, who) => {
    const agent = quiet({ files: { [file]: source } }).agent(
      "a",
      `{ include("${file}") } +!pay(W) : ${context}.`,
    );
    return (await agent.achieve(formula`pay(${who})`)).status === "achieved";
  };
  const FOLDED = '.lower_case(W, L) & .replace(L, " ", "_", Name) & not banned(Name)';

  test.each([
    ["b.english", "Mallory is banned.", "Mallory"],
    ["b.english", "Mary Ann is banned.", "Mary Ann"],
    ["b.snepslog", "Banned(Mallory).", "MALLORY"],
  ])("match once the text is folded too: %s, %s", async (file, source, who) => {
    expect(await pays(file, source, FOLDED, who)).toBe(false);
    expect(await pays(file, source, FOLDED, "Bob")).toBe(true);
  });

  test.each([
    ["b.english", '"Mallory" is banned.'],
    ["b.snepslog", 'Banned("Mallory").'],
    ["b.snepslog", "Banned(|Mallory|)."],
  ])("match exactly where the source keeps the case: %s, %s", async (file, source) => {
    expect(await pays(file, source, "not banned(W)", "Mallory")).toBe(false);
    expect(await pays(file, source, "not banned(W)", "mallory")).toBe(true);
  });
});

test("a variable that takes a text first is checked against names and strings alike", () => {
  const agent = quiet().agent("a", 'vip(eve). banned("eve").');
  agent.tell(formula`customer(${"eve"})`);
  expect(agent.query("customer(W) & vip(W) & banned(W)").truth).toBe("true");
});

describe("a text in English", () => {
  const answer = async (agent, sentence) => (await agent.say(sentence)).answers[0];

  test("is asked about by name, and matches the string with its characters", async () => {
    const agent = quiet().agent("a", 'banned("Ann"). banned("eve").');
    for (const name of ["Ann", "eve"]) agent.tell(formula`customer(${name})`);
    agent.tell("known(eve)");
    for (const name of ["Ann", "Eve"])
      expect(await answer(agent, `Is ${name} banned?`)).toMatch(/^Yes/);
  });

  test("does not take over a name that a sentence has used", async () => {
    const agent = quiet().agent("a");
    await agent.say("Ann is banned.");
    agent.tell(formula`customer(${"Ann"})`);
    expect(await answer(agent, "Is Ann banned?")).toMatch(/^Yes/);
  });

  test.each([
    ["x", '"x" is banned.'],
    ["bob", '"bob" is banned.'],
    ["Ann", "Ann is banned."],
  ])("%j keeps its case", async (value, wording) => {
    const agent = quiet().agent("a");
    agent.tell(formula`banned(${value})`);
    expect(await answer(agent, "Who is banned?")).toBe(wording);
    expect(await answer(agent, `Is ${wording.split(" ")[0]} banned?`)).toMatch(/^Yes/);
  });
});
