import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compare, conatus, measure, report } from "./measure.js";

const range = (count, line) => Array.from({ length: count }, (_, at) => line(at));

const chain = (size, recursion) => [
  "set-mode-3 t",
  "define-frame Par(nil par kid)",
  "define-frame Anc(nil anc des)",
  "all(x,y)(Par(x,y) => Anc(x,y)).",
  `all(x,y,z)({${recursion}(x,y), Anc(y,z)} &=> Anc(x,z)).`,
  ...range(size, (at) => `Par(n${at}, n${at + 1}).`),
];

/** A ternary tree of 121 classes, with things spread over its leaves. */
const taxonomy = (size, rules, link) => [
  "set-mode-3 t",
  "define-frame Sub(nil sub super)",
  "define-frame Isa(nil member class)",
  ...rules,
  ...range(120, (at) => link(`k${at + 1}`, `k${Math.floor(at / 3)}`)),
  ...range(size - 120, (at) => `Isa(t${at}, k${40 + (at % 81)}).`),
  "Isa(?x, k1)?",
];

const MOVES = ["pickup(A)", "put(A, B)", "pickup(A)", "put(A, table)"];

/** Each has its usual size, how many times larger it is also run, its lines, and its last question's answers. */
const PROGRAMS = {
  "chain-eachnode": [
    80,
    10,
    (size) => [...chain(size, "Par"), ...range(size, (at) => `clear-infer\nAnc(?x,n${at + 1})?`)],
    (size) => size,
  ],
  "chain-open": [
    80,
    3,
    (size) => [...chain(size, "Anc"), "Anc(?x,?y)?"],
    (size) => (size * (size + 1)) / 2,
  ],
  "taxonomy-rules": [
    5000,
    10,
    (size) => taxonomy(size, [], (sub, parent) => `all(x)(Isa(x, ${sub}) => Isa(x, ${parent})).`),
    underFirstBranch,
  ],
  "taxonomy-generic": [
    5000,
    10,
    (size) =>
      taxonomy(
        size,
        ["all(x,c,d)({Isa(x,c), Sub(c,d)} &=> Isa(x,d))."],
        (sub, parent) => `Sub(${sub}, ${parent}).`,
      ),
    underFirstBranch,
  ],
  acts: [
    200,
    10,
    (size) => [
      readFileSync("bench/blocks.snepslog", "utf8"),
      ...range(size, (at) => `perform ${MOVES[at % 4]}`),
      "On(?x,?y)?",
      "Held(?x)?",
    ],
    () => 1,
  ],
};

function underFirstBranch(size) {
  return range(size - 120, (at) => at % 81).filter((leaf) => leaf < 27).length;
}

const diamonds = (count) => [
  ...range(
    count,
    (at) => `P${at}() => L${at}().\nP${at}() => R${at}().\n{L${at}(), R${at}()} v=> P${at + 1}().`,
  ),
  `P0().\nP${count}()?\nremove-from-context default-defaultct P0()\nP${count}()??\nP0().\nP${count}()??`,
];

export function benchmarkKnowledge() {
  const folder = mkdtempSync(join(tmpdir(), "conatus-"));
  const run = (name, lines, answers, runs) => {
    const file = join(folder, `${name}.snepslog`);
    writeFileSync(file, `${lines.join("\n")}\n`);
    const expected = {
      test: (output) =>
        output.slice(output.lastIndexOf("\n: ")).match(/^wff/gm)?.length === answers,
      toString: () => `${answers} answers`,
    };
    return [measure(conatus("run", file), { runs, expected }), file];
  };
  try {
    for (const [name, [size, factor, lines, answers]] of Object.entries(PROGRAMS)) {
      const [usual, file] = run(name, lines(size), answers(size), 5);
      report(`${name}, ${size}`, usual);
      compare(usual, "SNEPS_PEER", { file }, { expected: /CPU time/ });
      const [large] = run(name, lines(size * factor), answers(size * factor), 1);
      report(
        `${name}, ${size * factor}`,
        large,
        `${(large.seconds / usual.seconds).toFixed(1)} times as long`,
      );
    }
    report("30 diamonds", run("diamonds", diamonds(30), 1, 5)[0]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
