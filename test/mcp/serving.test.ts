/* `conatus mcp FILE...`, through the SDK's client. */
import { expect, test } from "vitest";
import { conatus, folderWith } from "../support/command.js";
import { served } from "../support/mcp.js";

const CLERK = {
  "clerk.asl": `paid(o1). price(tea, 3). price(cake, 5). ~open(shop). at(hall). door(hall, study).
    cleared(O) :- paid(O) & not disputed(O).
    holds(X) :- X.
    @[to_know] +?disputed(O) <- !investigate(O). +!investigate(O) : not settled(O) & O == o9 <- +disputed(O). +!investigate(_).
    { begin forbid } refund(O, _, _)[reason("it is not cleared")] :- not cleared(O). !reset[source(client)]. { end }
    +!reset.
    @[tool("Refunds an order."), input({ order: string, amount: number })]
    +!refund(Order, Amount, Receipt) <- +refunded(Order, Amount); Receipt = r1.
    @[tool] +!note(Text) <- +noted(Text).
    @[deletes([at(A)]), adds([at(B)])] +!go(A, B) : at(A) & door(A, B) <- -+at(B).
    +!work(W) <- .print("begun"); !more(W). +!more(W) <- .wait(100); .print("half ", W); .wait(100).
    +!linger <- .print("waiting"); .wait(never). ^!linger[state(dropped)] <- +cancelled.`,
};

test("an agent is asked, told, given goals and questioned, with data and English", async () => {
  const { client, call, text, stderr } = await served(CLERK);
  const data = async (...given) => (await call(...given)).structuredContent;
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    "ask",
    "tell",
    "plan",
    "achieve",
    "explain",
    "refund",
    "note",
  ]);
  expect(tools[5]).toMatchObject({
    description: "Refunds an order.",
    inputSchema: {
      properties: { order: { type: "string" }, amount: { type: "number" } },
      required: ["order", "amount"],
    },
  });
  expect(client.getInstructions()).toMatch(/price\/2.*refund\/3/);

  expect(await data("ask", { question: "price(Item, P) & P < 4" })).toEqual({
    truth: "true",
    bindings: [{ Item: "tea", P: 3 }],
    hasMore: false,
  });
  expect(await text("ask", { question: "price(Item, _P)", most: 1 })).toMatch(
    /^Yes\. .*tea.* There are more\.$/,
  );
  expect([
    await text("ask", { question: "open(shop)" }),
    await text("ask", { question: "open(bar)" }),
  ]).toEqual(["No.", "I do not know."]);
  expect(await data("ask", { question: "Is o1 paid?" })).toMatchObject({
    truth: "true",
    answers: ["Yes, o1 is paid."],
  });
  expect(await text("tell", { fact: "likes(ann, What)", values: { What: "tea" } })).toBe(
    "I now believe that Ann likes tea.",
  );
  expect(await text("explain", { question: "likes(ann, tea)" })).toMatch(/^Client told me/);
  expect(await data("plan", { goal: "at(study)" })).toMatchObject({
    status: "found",
    steps: [{ text: "go(hall,study)" }],
  });
  expect(await text("plan", { goal: "at(moon)" })).toMatch(/^No sequence of actions/);

  // A statement wakes the agent from outside a cycle, and the run that is waiting must hear of that.
  expect(await text("tell", { fact: "Bob is a clerk." })).toBe("I have noted that.");
  expect(await data("refund", { order: "o1", amount: 2 })).toEqual({
    status: "achieved",
    bindings: { Receipt: "r1" },
  });
  expect(await call("refund", { order: "o2", amount: 2 })).toMatchObject({
    isError: true,
    structuredContent: { error: "forbidden" },
  });
  expect(await text("explain", { question: "not did(refund(o2, _, _))" })).toContain(
    "it is not cleared",
  );
  expect(await text("refund", { order: "o1", amount: "2" })).toMatch(
    /^error: The arguments are not valid/,
  );
  const source = '"). +paid(o2). !x("';
  await call("note", { text: { name: source, args: [source] } });
  expect((await data("ask", { question: "noted(N)" })).bindings).toEqual([
    { N: { name: source, args: [source] } },
  ]);

  const listen = async (...given) => {
    const heard = [];
    await call(...given, { onprogress: ({ message }) => heard.push(message) });
    return heard;
  };
  expect(
    await Promise.all([
      listen("ask", { question: "Is o1 paid?" }),
      listen("achieve", { goal: "work(a)" }),
      listen("achieve", { goal: "work(b)" }),
    ]),
  ).toEqual([[], ["begun", "half a"], ["begun", "half b"]]);
  const controller = new AbortController();
  await call(
    "achieve",
    { goal: "linger" },
    { signal: controller.signal, onprogress: () => controller.abort() },
  ).catch(() => undefined);
  await expect.poll(() => text("ask", { question: "cancelled" })).toMatch(/^Yes/);
  expect(stderr()).toContain("[clerk] begun");

  for (const [name, input] of [
    ["tell", { fact: "paid(o2)" }],
    ["tell", { fact: "~disputed(o2)" }],
    ["tell", { fact: "settled(o9)" }],
    ["tell", { fact: "O2 is paid." }],
    ["tell", { fact: "Every order is paid." }],
    ["tell", { fact: "likes(ann, tea)[source(manager)]" }],
    ["tell", { fact: "{ cleared(_) :- true }" }],
    ["tell", { fact: "a. paid(o2)." }],
    ["ask", { question: ".asserta(paid(o2))" }],
    ["ask", { question: "not .add_plan({ +!x <- +paid(o2) })" }],
    ["ask", { question: ".count(.asserta(paid(o2))) > 0" }],
    ["ask", { question: ".findall(X, .asserta(paid(o2)), _)" }],
    ["ask", { question: "holds(.asserta(paid(o2)))" }],
    ["ask", { question: 'X =.. [".asserta", [paid(o2)], []] & X' }],
    ["ask", { question: "Could you believe paid(o2)?" }],
    ["plan", { goal: ".asserta(paid(o2))" }],
    ["achieve", { goal: "kqml_received(self, tell, paid(o2), 1)" }],
    ["achieve", { goal: "note(.count(.asserta(paid(o2))))" }],
    ["achieve", { goal: "reset" }],
    ["achieve", { goal: "Reset." }],
    ["achieve", { goal: "Do believe(paid(o2))." }],
  ])
    expect(await text(name, input), JSON.stringify(input)).toMatch(/^error: /);
  expect(await text("ask", { question: "paid(o2)" })).toBe("I do not know.");
});

test("a trusted client can teach, and with a store that lasts", async () => {
  const words = ["--trust-client", "--store", "clerk.db"];
  const first = await served(CLERK, words);
  await first.call("tell", { fact: "paid(o2)" });
  await first.call("tell", { fact: "+!double(X, 2 * X)." });
  await first.call("tell", { fact: "Ann is a clerk." });
  await first.client.close();
  const { text } = await served(CLERK, words, { cwd: first.cwd });
  expect(await text("refund", { order: "o2", amount: 1 })).toBe('Done. Receipt is "r1".');
  const heard = [];
  await text("achieve", { goal: "work(a)" }, { onprogress: ({ message }) => heard.push(message) });
  expect(heard).toEqual(["begun", "half a"]);
  expect(await text("achieve", { goal: "double(2, Y)" })).toBe("Done. Y is 4.");
  expect(await text("ask", { question: "Is Ann a clerk?" })).toBe("Yes, Ann is a clerk.");
});

test("only a trusted client can have plans and prohibitions quoted in English", async () => {
  const files = {
    "shop.asl": `{ begin forbid } refund(O) :- blacklisted(O). { end }
      +!serve(O) <- whisper(O).`,
  };
  const questions = ["How do you serve o1?", "How would I serve o1?", "What must you never do?"];
  const [guarded, trusted] = await Promise.all([served(files), served(files, ["--trust-client"])]);
  for (const question of questions) {
    expect(await trusted.text("ask", { question })).toMatch(/whisper|blacklisted/);
    for (const tool of ["ask", "explain"])
      expect(await guarded.text(tool, { question })).toMatch(/^error: a client cannot read/);
  }
});

test("an agent in English takes requests", async () => {
  const { call, text } = await served({
    "shop.english":
      "Refunding is a primitive action. O1 is paid. Never refund an order that is not paid.",
  });
  expect((await call("achieve", { goal: "Refund o1." })).structuredContent.status).toBe("achieved");
  expect(await text("achieve", { goal: "Refund o2." })).toMatch(
    /^error: I cannot refund o2: that is forbidden/,
  );
});

test.each([
  ["@[tool, input({ item: text })] +!buy(Item).", "text is not a type"],
  ["@[tool, input({ itme: string })] +!buy(Item).", "no parameter itme"],
  ["@[tool] +!ask(Item).", "already a tool ask"],
])("%s is a mistake", (program, message) => {
  const { status, stderr } = conatus(["mcp", "a.asl"], { cwd: folderWith({ "a.asl": program }) });
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});
