/* What `conatus check` says of prohibitions. */
import { expect, test } from "vitest";
import { check, memoryFiles } from "../../src/index.js";
import { conatus, folderWith } from "../support/command.js";

test("a head that matches nothing is a warning, and so is a belief that a look adds in passing", () => {
  const cwd = folderWith({
    "a.asl": `paid(o1). !go(o1). +!go(O) <- refund(O, 5); !close(O). +!close(_).
      @[to_know] +?paid(O) <- fetch(O); +paid(O); +large(O).
      { begin forbid }
      refund(O) :- not paid(O).
      refnud(O) :- large(O).
      close(_, _).
      !refund(_, _).
      .kill_agent(_).
      { end }
      close(O) :- paid(O).`,
    "b.english": "Refunding is a primitive action. Never refund o1. Never refnud o2.",
  });
  const warnings = conatus(["check", "a.asl", "b.english"], { cwd }).stdout.match(
    /^\S+: warning: .*|^fix: Did.*/gm,
  );
  expect(
    warnings.map((each) => each.replace(/:\d+: warning: .*[ ,]\s?(?=\S+ \[)| \[.*/g, " ").trim()),
  ).toEqual([
    expect.stringMatching(/^a\.asl:2/),
    "a.asl:5 refnud",
    "fix: Did you mean refund?",
    "a.asl:6 arguments",
    "a.asl:7 refund",
    "a.asl:10 close",
    "b.english:1 refnud",
    "fix: Did you mean refund?",
  ]);
});

test.each([
  ["blockd(U)", "", "Did you mean blocked?"],
  ["blockd(U)", "+!learn(P) <- .add_plan(P).", "Did you mean blocked?"],
  [".count(blockd(U)) > 0", "", "Did you mean blocked?"],
  ["not fine(U)", "fine(U) :- not blockd(U).", "Did you mean blocked?"],
  ["blocked(U, _)", "", "Elsewhere blocked has 1 argument."],
  ["blockd(U)", "+!block(U) <- +blockd(U).", undefined],
  ["blocked(U) | suspended(U)", "", undefined],
])("the condition %s, beside '%s', gets the fix: %s", (condition, rest, fix) => {
  const program = `blocked(eve). !go(eve). +!go(U) <- refund(U). ${rest}
    { begin forbid } refund(U) :- ${condition}. { end }`;
  expect(
    check(["a.asl"], memoryFiles({ "a.asl": program })).map((each) => [each.code, each.fix]),
  ).toEqual(fix ? [["idle-prohibition", fix]] : []);
});

test.each([
  [".print(O)", ["this never holds: refund is a goal, and only actions are counted as calls"]],
  ["refund(O)", []],
])("earlier calls are asked of a goal whose plan is %s", (body, messages) => {
  const program = `!refund(o1). +!refund(O) <- ${body}.
    { begin forbid } refund(O) :- .called(refund(O)). { end }`;
  const findings = check(["a.asl"], memoryFiles({ "a.asl": program }));
  expect(findings.map(({ message }) => message)).toEqual(messages);
});
