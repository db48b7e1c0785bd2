/* Planning and lookahead never choose what is forbidden. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { talking } from "../support/english.js";
import { shop } from "../support/prohibitions.js";

const MAP = `at(a). road(a, b). road(b, d). road(a, c). road(c, e). road(e, d). closed(b).
  @[deletes([at(A)]), adds([at(B)])] +!go(A, B) : at(A) & road(A, B) <- .print(off); drive(B); -+at(B).`;

test.each(["go(_, b).", "go(_, B) :- closed(B).", "drive(B) :- closed(B).", 'drive("b").'])(
  "a plan goes round %s",
  async (rule) => {
    const { agent, society } = shop(`${MAP} { begin forbid } ${rule} { end }`);
    const stopped = [];
    society.on("forbidden", (event) => stopped.push(event));
    expect((await agent.plan("at(d)")).steps.map(({ text }) => text)).toEqual([
      "go(a,c)",
      "go(c,e)",
      "go(e,d)",
    ]);
    expect((await agent.do(".achieve(at(d))")).status).toBe("achieved");
    expect(stopped).toEqual([]);
  },
);

test("a plan first makes a step allowed", async () => {
  const { agent, done } = shop(`order(o1). { begin forbid } ship(O) :- not paid(O). { end }
    @[adds([shipped(O)])] +!send(O) : order(O) <- ship(O); +shipped(O).
    @[adds([paid(O)])] +!bill(O) : order(O) <- charge(O); +paid(O).`);
  await agent.do(".achieve(shipped(o1))");
  expect(done.join(" ")).toBe("charge,o1 ship,o1");
});

test("a large problem is still grounded, with prohibitions on states and on names", async () => {
  const balls = Array.from({ length: 30 }, (_, at) => `ball${at}`);
  const { agent } = shop(
    `at(a). room(a). room(b). room(lab). hand(left). hand(right). free(left). free(right). heavy(ball0). heavy(ball1).
     ${balls.map((each) => `in(${each}, a).`).join(" ")}
     @[deletes([at(A)]), adds([at(B)])] +!move(A, B) : at(A) & room(B) & A \\== B.
     @[deletes([in(X, R), free(H)]), adds([holds(H, X)])] +!pick(X, H) : at(R) & in(X, R) & free(H).
     @[deletes([holds(H, X)]), adds([in(X, R), free(H)])] +!drop(X, H) : at(R) & holds(H, X).
     { begin forbid } move(_, lab). pick(X, left) :- heavy(X). pick(X, _) :- heavy(X) & holds(_, _). { end }`,
    { limits: { planningStates: 50_000 } },
  );
  const { status, steps } = await agent.plan(balls.map((each) => `in(${each}, b)`).join(" & "));
  expect(status).toBe("found");
  const texts = steps.map(({ text }) => text);
  expect(texts.filter((each) => /lab|pick\(ball[01],left/.test(each))).toEqual([]);
  for (const ball of ["ball0", "ball1"])
    expect(texts[texts.indexOf(`pick(${ball},right)`) - 1] ?? "").not.toMatch(/^pick/);
});

test.each(["", ", deep"])("lookahead passes over the most rewarding action%s", async (how) => {
  const { agent } = shop(`food(cake, 9). food(soup, 2). { begin forbid } eat(cake). { end }
    @[adds([ate(F)]), value(V)] +!eat(F) : food(F, V) & not ate(_) <- +ate(F).`);
  expect((await agent.do(`.deliberate(Act${how})`)).bindings.Act.args).toEqual(["soup"]);
});

test("an agent in a world keeps to what it is told", async () => {
  const world = readFileSync("examples/worlds/guru.lisp", "utf8");
  const deeds = async (sentence) => {
    const { agent, society, say } = talking(world, { language: "lisp", events: false });
    const started = [];
    society.on("action-started", ({ action }) => started.push(action.name));
    await say(sentence);
    await agent.do("for (.range(_, 1, 10)) { .deliberate(_) }");
    return started;
  };
  expect(await deeds("Never sing.")).toContain("eat");
  expect(await deeds("Never eat the pizza.")).not.toContain("eat");
});
