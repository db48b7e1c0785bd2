/* A crash may fall while a query is in the middle of a user's generator. That cannot be saved, so the query fails. */
import { FailedCall } from "../../intentions/failed-call.js";
import { made, type RecordType, state } from "../../kernel/record-types.js";
import { GeneratedAnswers } from "../../languages/agentspeak/user-answers.js";
import { ALL_FEATURES } from "../../library/features/all.js";
import type { BuiltIn } from "../../logic/goal.js";

class LostAnswers implements BuiltIn {
  constructor(readonly name: string) {}

  holds(): never {
    throw new FailedCall(
      `the action ${this.name} was interrupted before it had given all its answers`,
    );
  }
}

function recordsWith(losesAnswers: boolean): RecordType[] {
  return [
    ...ALL_FEATURES.records,
    state("lost answers", LostAnswers),
    made<Pick<GeneratedAnswers, "name">, [string]>("interrupted answers", GeneratedAnswers, {
      when: () => losesAnswers,
      parts: ({ name }) => [name],
      make: ([name]) => new LostAnswers(name),
    }),
  ];
}

/** For checkpoints, which wait until no generator is under way, and for reading any snapshot of a store. */
export const STORE_RECORDS = /* @__PURE__ */ recordsWith(false);
/** For the snapshot at the end of a replay, which cannot wait. */
export const RECOVERY_RECORDS = /* @__PURE__ */ recordsWith(true);
