/* What `conatus mcp --guard --check` finds in the bodies of rules. */
import { expect, test } from "vitest";
import { conatus, folderWith } from "../support/command.js";
import { SHOP } from "../support/mcp.js";

const LOOK = `@[to_know] +?owner(O, _) <- get_order({ order: O }, R); .field(R, owner, U); +owner(O, U).`;

function checked(rules) {
  const cwd = folderWith({ "r.asl": rules });
  return conatus(["mcp", "r.asl", "--guard", "--check", "--", ...SHOP], { cwd });
}

test("a misspelt tool or parameter of an earlier call is found, also in a named condition", () => {
  const { status, stderr } = checked(`again(O) :- .returned(refund({ ordre: O }), _).
    { begin forbid } refund({ order: O }) :- .called(refnud({ order: O })) | again(O). { end }`);
  expect(status).toBe(1);
  expect(stderr).toMatch(/r\.asl:2:.*no tool refnud[^]*Did you mean refund\?/);
  expect(stderr).toMatch(/r\.asl:1:.*no parameter ordre[^]*Did you mean order\?/);
});

test("a rule for a tool that its own look calls is found", () => {
  const { status, stderr } = checked(`${LOOK} own(O) :- owner(O, ann).
    { begin forbid } get_order({ order: O }) :- not own(O). { end }`);
  expect(status).toBe(1);
  expect(stderr).toContain("needs the look for owner, which calls get_order");
});

test("a look may call a tool whose rules do not need it, or cover only other calls", () => {
  const rules = `${LOOK} { begin forbid }
    refund({ order: O }) :- not owner(O, ann) | .called(refund(O)) | not .returned(get_balance, _).
    get_order({ order: O }) :- .substring("..", O).
    get_order({ order: o2 }) :- not owner(o1, ann).
    { end }`;
  expect(checked(rules)).toMatchObject({ status: 0, stderr: "" });
});

test("a misspelt condition is found, and so is a misspelt tool in a look", () => {
  const { status, stderr } = checked(`blocked(eve). fine(O) :- not ownr(O, eve).
    @[to_know] +?owner(O, _) <- if (true) { get_ordr({ order: O }, R) }; +owner(O, R).
    { begin forbid } refund({ order: O }) :- blockd(O) | not fine(O) | holiday. { end }`);
  expect(status).toBe(1);
  expect(stderr.match(/r\.asl:\d|(?<=makes |no tool )\w+|Did you mean \w+/g).join(" ")).toBe(
    "r.asl:3 blockd Did you mean blocked r.asl:1 ownr Did you mean owner r.asl:2 get_ordr Did you mean get_order",
  );
});

test("a condition may rest on a table, a derived belief or a look", () => {
  const cwd = folderWith({
    "r.asl": `${LOOK} owners(x, y). blocks(x). flaggd(x).
      { begin derive } flagged(O) :- blocked(O). { end }
      { begin forbid } refund({ order: O }) :- blocked(O) | flagged(O) | owner(O, eve). { end }`,
    "blocked.csv": "order\no1\n",
  });
  expect(
    conatus(["mcp", "r.asl", "blocked.csv", "--guard", "--check", "--", ...SHOP], { cwd }),
  ).toMatchObject({ status: 0, stderr: "" });
});
