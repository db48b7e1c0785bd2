import { describe, expect, test } from "vitest";
import { createSociety } from "../../src/index.js";

const quiet = (options?) => createSociety({ console: null, fast: true, ...options });
const textsOf = (agent) => agent.beliefs().map(({ text }) => text.replace("[source(self)]", ""));

describe("beliefs()", () => {
  const including = (source) =>
    quiet({ files: { "k.snepslog": source } }).agent("a", '{ include("k.snepslog") }');

  test("gives facts and their denials, and no rules or connectives", () => {
    const agent = including(
      "all(x)(P(x) => Q(x)).\nA(b) or A(c).\n~(B(b) and B(c)).\nP(a).\n~P(b).",
    );
    expect(textsOf(agent).sort()).toEqual(["p(a)", "~p(b)"]);
  });

  test("shows no inner names for the sets and connectives in a fact", () => {
    const agent = including("Man({al, bo}).\nSays(al, P(a) or P(b)).");
    expect(textsOf(agent).sort()).toEqual(["man([al,bo])", "says(al,or(p(a),p(b)))"]);
  });
});

describe("an agent that starts with another's percepts", () => {
  test.each(['.create_agent(b, "s.asl")', ".clone(b)"])(
    "keeps only those that it perceives: %s",
    async (creation) => {
      const society = quiet({ files: {} });
      const world = society.environment({ act() {} });
      world.percepts().set("stock", 5).add("open");
      world.percepts("a").add("secret").add("noted");
      const agent = society.agent("a");
      await society.run();
      await agent.do(`+noted; .save_agent("s.asl"); ${creation}`);
      world.percepts().set("stock", 1);
      await society.run();
      expect(textsOf(society.find("b")).sort()).toEqual([
        "noted",
        "open[source(percept)]",
        "stock(1)[source(percept)]",
      ]);
    },
  );
});
