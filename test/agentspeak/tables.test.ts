import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as small from "../../src/entries/agentspeak.js";
import { check, createSociety, memoryFiles, spanLocation } from "../../src/index.js";
import { sourcesOf } from "../../src/node/program-files.js";
import { doing, mistakes, run, said } from "../support/agents.js";
import { forAll } from "../support/terms.js";

function rowsOf(text, table = {}) {
  const agent = createSociety({ console: null }).agent("a", text, {
    table: { name: "t", ...table },
  });
  return agent
    .beliefs()
    .map(({ args }) => args)
    .reverse();
}

const including = (text, options = "") => ({
  "a.asl": `{ include("t.csv"${options && `, ${options}`}) }`,
  "t.csv": text,
});

describe("a table", () => {
  test.each([
    ["commas", "item,price\ntea,2.5\nsalt,1200"],
    ["a byte-order mark and CRLF", "\uFEFFitem,price\r\ntea,2.5\r\nsalt,1200\r\n"],
    ["semicolons and decimal commas", "item;price\ntea;2,50\nsalt;1.200\n"],
    ["tabs", "item\tprice\ntea\t2.5\nsalt\t1200\n"],
    ["quotes and grouped digits", '"item","price"\n"tea","2.5"\n"salt","1,200"\n'],
    ["a declared separator", "sep=|\nitem|price\ntea|2.5\nsalt|1.2E+03\n"],
    ["spaces", "item, price\n tea , 2.5\nsalt, 1200\n"],
    ["blank rows and columns", "\n,,,\n,item,price,\n,tea,2.5,\n,,,\n\n,salt,1200,\n"],
  ])("reads alike with %s", (_, text) => {
    expect(rowsOf(text)).toEqual([
      ["tea", 2.5],
      ["salt", 1200],
    ]);
  });

  test("gives back whatever a CSV writer was given", () => {
    const cell = fc.oneof(
      fc.integer(),
      fc.string({ unit: fc.constantFrom(...'a,;"\n\t é') }).map((each) => each.trim()),
    );
    forAll(
      fc.array(fc.tuple(cell, cell)),
      fc.constantFrom(",", ";", "\t"),
      fc.boolean(),
      (cells, delimiter, quoted) => {
        const rows = cells.map((row, at) => [at, ...row]);
        const text = stringify([["n", "x", "y"], ...rows], {
          delimiter,
          quoted,
          record_delimiter: "\r\n",
          quoted_match: "\n",
        });
        expect(rowsOf(text)).toEqual(rows);
      },
    );
  });

  test("keeps as text what only looks like a number, and what looks like code", () => {
    const cells = [
      "007",
      "+49",
      "12E3",
      "12345678901234567890",
      "0x10",
      "5%",
      "TRUE",
      "null",
      "f(X)",
      ".print",
      "[]",
      "math.pi",
      "10.100.100.100",
    ];
    expect(rowsOf(`x\n${cells.join("\n")}`).flat()).toEqual(cells);
  });

  test("takes options", () => {
    const text = "Stock\nUnit Price:Zip:Item\n1,200:90210:tea";
    const options = {
      skip: 1,
      separator: ":",
      decimal: ",",
      text: ["zip"],
      columns: [3, "unit_price", "Zip"],
    };
    expect(rowsOf(text, options)).toEqual([["tea", 1.2, "90210"]]);
    expect(rowsOf("a,,1,\nb,,2,", { header: false })).toEqual([
      ["a", "", 1],
      ["b", "", 2],
    ]);
    expect(rowsOf("name,2024\nname,3", { header: true })).toEqual([["name", 3]]);
  });

  test("is included under its file's name, in a namespace, or as a plan runs", async () => {
    const steps =
      '?q3_sales(tea, A); ?old::sale("tea", B); .include("d/Q3 Sales.CSV", { name: cost, columns: [2] }); ?cost(C); .print(A, B, C)';
    const includes =
      '{ include("d/Q3 Sales.CSV") } { include("d/Q3 Sales.CSV", old, { name: sale }) }';
    expect(
      await said({ "a.asl": doing(steps, includes), "d/Q3 Sales.CSV": "item,n\ntea,3" }),
    ).toEqual(["333"]);
  });

  test("warns of a text among numbers, and of totals", async () => {
    const text = "a,b,c\nx,1,007\ny,(4),8\nTotal,-3,9";
    const total = "this row of totals is a fact like the others";
    expect((await run(including(text))).warnings).toEqual([
      "(4) is a text, in a column of numbers",
      total,
    ]);
    expect((await run(including(text, '{ decimal: "." }'))).warnings).toEqual([total]);
  });

  test("with short rows gives one warning", async () => {
    expect((await run(including("a,b\nx\ny,1\nz"))).warnings).toEqual([
      "this row has 1 of 2 cells, so the rest are empty, as in 1 later row",
    ]);
  });

  test.each([
    ['a,b\n"x\ny",1\nz,2,3', "", "t.csv:4:5", "this row has 3 cells, but the first has 2"],
    ['a,b\nx,"y\nz,2', "", "t.csv:2:3", "does not end with a quote"],
    ["", "", "a.asl:1:1", "t.csv is empty"],
    ["x,1\ny,2", "", "t.csv:1:3", "1 looks like data"],
    ["n1,n2\nn2,n3", "", "t.csv:1:4", "n2 looks like data"],
    ["Stock\n\na;b\nx;1", "", "t.csv:1:1", "looks like a title"],
    ["a;b\nx;1.234", "", "t.csv:2:3", "not clear which number 1.234 is"],
    ['a,b\nx,"1,5"', "", "t.csv:2:4", "not clear which number 1,5 is"],
    ["a;b\n2.5;1,5", "", "t.csv:2:5", "not clear which number 1,5 is"],
    ["a,b\ncaf\uFFFD,1", "", "t.csv:2:4", "not UTF-8"],
    ["a,b", "{ columns: [c] }", "a.asl:1:1", "there is no column c"],
    ["a,a", "{ text: [a] }", "a.asl:1:1", "several columns are headed a"],
    ["a,b", "{ heder: false }", "a.asl:1:1", "no option heder"],
    ["a,b", "{ name: X }", "a.asl:1:1", "free of variables"],
    ["a,b", '{ name: "Row" }', "a.asl:1:1", "must be a name"],
  ])("%j %s is refused at %s", async (text, options, at, message) => {
    expect(await mistakes(including(text, options))).toMatchObject([
      { at, message: expect.stringContaining(message) },
    ]);
  });

  test("is seen by the checker, and gathered with its program", () => {
    const files = memoryFiles({
      "a.asl":
        '{ include("edges.csv") } !g. +!g : edge(X, Y) <- .print(X, Y); .include("late.csv").',
      "b.asl": '{ include("edges.csv") } !g. +!g : edge(X, Y) & edge(Y, X) <- .print(X).',
      "edges.csv": "from,to\nx",
      "late.csv": "x",
    });
    expect(check(["b.asl"], files).map(({ span }) => spanLocation(span))).toEqual([
      "edges.csv:2:1",
      "edges.csv:2:1",
    ]);
    expect(sourcesOf(["a.asl"], files).map(({ name }) => name)).toEqual([
      "a.asl",
      "edges.csv",
      "late.csv",
    ]);
  });

  test("lasts in a snapshot, whose society needs no file", () => {
    const files = including("a,b\nx,1");
    const first = createSociety({ files });
    first.agent("a", files["a.asl"]);
    const second = createSociety();
    second.restore(JSON.parse(JSON.stringify(first.snapshot())));
    expect(second.find("a").query("t(x, N)").bindings).toEqual([{ N: 1 }]);
  });

  test("is a feature of the small entry points", () => {
    expect(() => small.createSociety().agent("a", "x", { file: "t.csv" })).toThrow(
      'Import tables from "conatus/features"',
    );
  });
});
