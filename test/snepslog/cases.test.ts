// A case's `.expected` lists each question and request, and under it the acts done and the answers.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/command.js";
import { answersIn, exchanges, open } from "../support/snepslog.js";
import { read } from "../support/world.js";

const FOLDER = "test/cases/snepslog";
const programs = readdirSync(join(ROOT, FOLDER)).filter((name) => name.endsWith(".snepslog"));
const LITERAL = /~?[\w-]+\([^()]*\)/g;

/** Ignores case, spacing and the order of operands. */
const canonical = (formula) =>
  formula
    .toLowerCase()
    .split(/[&v\d]?=>/)
    .map((side) => side.replaceAll(", ", ","))
    .map((side) => side.match(LITERAL)?.sort() + side.replace(LITERAL, "").replace(/[{}, ]/g, ""))
    .join(" => ");

function digest(command, lines) {
  const isQuestion = /\?(\(.*\))?$|^ask/.test(command);
  if (!isQuestion && !/^perform |!$/.test(command)) return [];
  const acts = lines.filter((line) => line.startsWith("DO "));
  const answers = lines.filter((line) => !acts.includes(line) && line !== "(nothing)");
  return {
    command,
    acts: acts.map((act) => act.toLowerCase()),
    answers: isQuestion ? answers.map(canonical).sort() : [],
  };
}

test.each(programs)("%s acts and answers as expected", async (name) => {
  const got = exchanges(await open().load(read(`${FOLDER}/${name}`))).flatMap(
    ({ command, replies }) =>
      digest(command, [
        ...replies.filter((line) => /^(DO |\(\()/.test(line)),
        ...answersIn(replies),
      ]),
  );
  const wanted = read(`${FOLDER}/${name.replace(/snepslog$/, "expected")}`)
    .trim()
    .split(/\n(?=\S)/)
    .flatMap((section) => {
      const [command, ...lines] = section.split("\n").map((line) => line.trim());
      return digest(command, lines);
    });
  expect(got).toEqual(wanted);
});

test("the blocks world meets all seven requests, and looks at no block twice", async () => {
  const base = open();
  const got = exchanges(await base.load(read("examples/knowledge/blocks.snepslog")));
  const under = (command) => got.findLast((each) => each.command === command).replies;
  expect(answersIn(under("Support(A)?"))).toEqual(["Support(A)"]);
  expect(under("Wooden(?x)?")).toEqual([]);
  expect(under("perform put(B, C)")).toEqual([
    "The arm does pickup(B).",
    "The arm does put(B, C).",
  ]);
  expect(under("Wooden(A)?")).toContain("The eye looks at A.");
  expect(under("perform withsome(?x, Wooden(?x), pickup(?x))").at(-1)).toBe(
    "The arm does pickup(B).",
  );
  expect(under("perform withsome(?x, Wooden(?x), put(A, ?x))")).toEqual([
    "The arm does put(A, B).",
  ]);
  const looks = got.flatMap(({ replies }) => replies.filter((line) => line.startsWith("The eye")));
  expect(looks).toEqual([...new Set(looks)]);
  expect(answersIn(under("ask On(?x, ?y)"))).toEqual(["On(A,table)", "On(B,table)", "On(C,A)"]);
  expect(base.warnings).toEqual([]);
});
