import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createSociety } from "../../src/index.js";
import { BIN, folderWith, ROOT } from "../support/command.js";

const DEEP = 100_000;
const nested = (open, inner, close) => open.repeat(DEEP) + inner + close.repeat(DEEP);

function start(cwd, args, heap = 512) {
  const child = spawn(process.execPath, [`--max-old-space-size=${heap}`, BIN, ...args], {
    cwd,
    timeout: 80_000,
    killSignal: "SIGKILL",
  });
  let stderr = "";
  child.stderr.on("data", (bytes) => (stderr += bytes));
  return {
    child,
    ended: once(child, "close").then(([status, signal]) => ({ status, signal, stderr })),
  };
}

async function expectEnd(cwd, file, message, heap) {
  const { child, ended } = start(cwd, ["run", file], heap);
  child.stdout.resume();
  const { status, stderr } = await ended;
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at |FATAL/m);
  expect(stderr.length).toBeLessThan(20_000);
  expect([0, 1]).toContain(status);
}

test.each([
  ["terms.asl", `${nested("b(", "x", ")")}.`, /nested more than 500/],
  ["calls.asl", `b(${"f(".repeat(1100)}x${")".repeat(1100)}).`, /nested more than 1000/],
  ["annotations.asl", `b(${"a[".repeat(990)}x${"]".repeat(990)}).`, /nested more than 500/],
  ["braces.asl", `b(${"{".repeat(990)}x${"}".repeat(990)}).`, /nested more than 500/],
  ["blocks.asl", `+!g <- ${nested("if (a) {", "", "}")}.`, /nested more than/],
  ["sum.asl", `+!g <- X = ${nested("1 + ", "1", "")}.`, /nested more than/],
  ["project.mas2j", `MAS m { environment: E(${nested("[", "", "]")}) }`, /nested more than 200/],
  ["lists.lisp", nested("(", "", ")"), /nested more than 200/],
  ["terms.snepslog", `${nested("p(", "x", ")")}.`, /nested more than 200/],
  ["clauses.english", nested("A knows that ", "A is a block.", ""), /at most 150 words/],
  [
    "rules.asl",
    "p(X) :- p(X) & q. !g. +!g : p(1).",
    /^rules.asl:1:23: .*(depth of a query|memory limit)/,
  ],
  ["text.asl", '!g("a"). +!g(S) <- .concat(S, S, T); !g(T).', /length of a text passed its limit/],
  ["list.asl", "!g([a]). +!g(S) <- .concat(S, S, T); !g(T).", /length of a list passed its limit/],
  [
    "findall.asl",
    "!g. +!g <- .findall(X, .range(X, 1, 1000000000), _).",
    /length of a list passed its limit/,
  ],
  ["recursion.lisp", "(defun f (x) (+ 1 (f x))) (f 1)", /depth of recursion in F passed its limit/],
  ["rules.snepslog", "all(x)(P(x) => P(f(x))).\nP(a)!", /inference was cut off/],
  ["plans.snepslog", "ActPlan(go(a), go(a)).\nperform go(a)", /seems never to end/],
  [
    "flood.asl",
    "!g. +!g <- .send([self, self, self, self], tell, m); !g.",
    /unread messages passed its limit of 1,000,000/,
  ],
])("%s ends with a clear message, in a heap of 512 MiB", (file, text, message) =>
  expectEnd(folderWith({ [file]: text }), file, message),
);

test.each([
  ["goals", "!g. +!g <- !g; a."],
  ["sums", "!g(a). +!g(S) <- T = S + S; !g(T)."],
])("%s that pile up end with a clear message, in a heap of 256 MiB", (_, text) =>
  expectEnd(
    folderWith({ "a.asl": text }),
    "a.asl",
    /:1:\d+: error: .* memory limit of 256 MiB/,
    256,
  ),
);

test("operations on new names and values leave nothing on the heap", { timeout: 200_000 }, () => {
  const script = join(ROOT, "test/robustness/heap-growth.js");
  const growth = JSON.parse(execFileSync(process.execPath, ["--expose-gc", script, "20000"]));
  // A name that is kept costs over 300 bytes. Compiled code and tables that have grown make the noise.
  expect(Object.entries(growth).filter(([, bytes]) => bytes > 150)).toEqual([]);
  expect(Object.keys(growth)).toHaveLength(6);
});

test("a file of 100 MB is refused unread", async () => {
  const cwd = folderWith({ "large.asl": "" });
  truncateSync(join(cwd, "large.asl"), 100e6);
  await expectEnd(cwd, "large.asl", /larger than the limit of 32 MiB/);
});

test.each([
  ["!g. +!g <- .create_agent(_); !g.", /number of agents passed its limit of 20/],
  ["!g. +!g <- !!g; !!g.", /a's pending events and intentions passed its limit of 20/],
])("%s passes a limit that the library has set", async (source, message) => {
  const society = createSociety({ limits: { agents: 20, queueLength: 20 } });
  society.agent("a", source);
  await expect(society.run()).rejects.toThrow(message);
});

const ENDLESS = [
  ["p.asl", "!g. +!g <- .print(again); !g."],
  ["p.lisp", '(loop (format t "again~%") (dotimes (i 50)))'],
];

test.each(ENDLESS)(
  "%s ends in silence when its pipe is closed, and on Ctrl-C",
  async (file, text) => {
    const cwd = folderWith({ [file]: text });
    const [piped, interrupted] = [0, 1].map(() => start(cwd, ["run", file, "--no-check"]));
    piped.child.stdout.once("data", () => piped.child.stdout.destroy());
    interrupted.child.stdout.once("data", () => interrupted.child.kill("SIGINT"));
    expect(await piped.ended).toEqual({ status: 0, signal: null, stderr: "" });
    expect(await interrupted.ended).toEqual({ status: null, signal: "SIGINT", stderr: "" });
  },
);
