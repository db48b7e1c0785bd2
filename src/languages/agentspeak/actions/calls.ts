/* The conditions that read which actions an agent has started. */
import type { Call, Detail } from "../../../intentions/prohibitions/calls.js";
import { DeedPattern, nameOfDeed } from "../../../intentions/prohibitions/deed.js";
import { ProgramError } from "../../../kernel/diagnostic.js";
import { listOf } from "../../../logic/list.js";
import { among } from "../../../logic/goal.js";
import { atom, type Structure, type Term } from "../../../logic/term.js";
import { anonymous } from "../../../logic/variables.js";
import type { InternalAction } from "../action.js";
import { isLiteral } from "../forms.js";
import { valued } from "../missing-values.js";
import { print } from "../printer.js";

/** `read` gives what the second argument is to match, or nothing if the call does not count. */
function reading(
  detail: Detail,
  read: (call: Call) => Term | undefined,
): NonNullable<InternalAction["prepare"]> {
  return ({ runtime }, written, wanted) => {
    if (!isLiteral(written))
      throw new ProgramError(`${print(written)} is not an action`, {
        fix: "Write the action's name here, since only the calls that a program names are kept.",
      });
    runtime.society.keepCalls(nameOfDeed(written), detail);
    return ({ bindings, base }) => {
      const action = valued(bindings.resolve(written, base) as Structure, runtime);
      const pattern = new DeedPattern(action);
      const calls = runtime.society.calls?.candidates(runtime.agent.name, action) ?? [];
      const rows = calls.flatMap((call) => {
        const value = read(call);
        if (value === undefined) return [];
        const values = pattern.leaves.map((leaf) => pattern.valueFor(leaf, call) ?? anonymous(0));
        return listOf([value, ...values].map((each) => bindings.adopt(each)));
      });
      const second =
        wanted === undefined
          ? anonymous(bindings.allocate(1))
          : valued(bindings.resolve(wanted, base), runtime);
      return among(listOf([second, ...pattern.leaves.map((leaf) => leaf.pattern)]), rows);
    };
  };
}

export const CALL_ACTIONS: readonly InternalAction[] = [
  {
    usage: ".called(Action, State?)",
    summary:
      "Each time that the agent has [started this action](prohibitions.md#earlier-calls). `State` is `returned`, `failed` or `unknown`.",
    prepare: reading("calls", ({ state }) => atom(state)),
  },
  {
    usage: ".returned(Action, Result)",
    summary: "The same for those that have succeeded, each with its result.",
    prepare: reading("results", ({ result }) => result),
  },
];
