import { expect, test } from "vitest";
import { talking } from "../support/english.js";

test("beliefs that only questions about new values gave do not pile up, and come again when asked for", () => {
  const { agent } = talking(
    "all(x)(nonderivable(Banned(x)) => Welcome(x)).\nall(x,y)(Admin(x) => May(x, y)).\nAdmin(ann).\nBanned(7).",
    { language: "snepslog" },
  );
  const holds = (value) => agent.query(`welcome(${value}) & may(ann, ${value})`).truth === "true";
  const refused = Array.from({ length: 2000 }, (_, at) => at).filter((each) => !holds(each));
  expect(refused).toEqual([7]);
  expect(agent.beliefs().length).toBeLessThan(1600);
  expect([holds(1), holds(7)]).toEqual([true, false]);
});
