import { expect, test } from "vitest";
import { talking } from "../support/english.js";
import { open } from "../support/snepslog.js";

const MEN =
  "all(x)(Man(x) => Mortal(x)).\nMan(bob)!\nMortal(?x)?\nperform believe(Man(cy))\nMan(ann).";
const snepslog = (text) => talking(text, { language: "snepslog" });

test("the first query, beliefs or why meets the whole program", () => {
  expect(snepslog(MEN).agent.query("mortal(ann) & man(cy)").truth).toBe("true");
  expect(snepslog(MEN).agent.beliefs()).toContainEqual(expect.objectContaining({ args: ["ann"] }));
  expect(snepslog(MEN).agent.why("man(ann)").ground).toBe("assumed");
  const english = talking("Bob is a man. Men are mortal. Is Bob mortal? Ann is a man.", {
    language: "english",
  });
  expect(english.agent.query("mortal(ann)").truth).toBe("true");
});

test("the host's changes come after the whole program", async () => {
  const { society, agent } = snepslog(MEN);
  agent.forget("man(ann)");
  await society.run();
  expect(agent.query("man(ann)").truth).toBe("unknown");
  expect(await snepslog(MEN).say("Who is a man?")).toMatch(/Ann is a man/i);
});

test("loading does not start the agent's own goals", () => {
  const { agent } = talking(`{ include("k.snepslog") } !g. +!g <- +started.`, {
    files: { "k.snepslog": MEN },
  });
  expect(agent.query("man(ann) & not started").truth).toBe("true");
});

test("while the program waits for an act, query refuses and ask waits", async () => {
  const { society, agent } = snepslog("perform fetch(list)\nMan(ann).");
  society.action("fetch", () => Promise.resolve());
  expect(() => agent.query("man(ann)")).toThrow("is still loading");
  expect((await agent.ask("man(ann)")).truth).toBe("true");
});

test("a later file's mode takes nothing from an agent", () => {
  const { agent } = snepslog(`define-frame Isa(nil member class)\ndefine-frame Kind(nil sub super)
    define-path class (compose class (kstar (compose sub- ! super)))\nKind(cat, pet).\nIsa(tom, cat).`);
  agent.load("set-mode-3", { language: "snepslog" });
  expect(agent.query("isa(tom, pet)").truth).toBe("true");
});

test("on its own, SNePSLOG says what a mode has emptied", async () => {
  const base = open();
  await base.load("set-mode-1\nMan(bob).\nMan(ann).");
  await base.load("set-mode-3");
  expect(base.warnings).toEqual([
    "set-mode-3 has emptied the knowledge base, which held 2 hypotheses",
  ]);
});
