/* Why an agent did not do something that a prohibition stopped. */
import { spanText } from "../kernel/source.js";
import type { TraceEvent } from "../kernel/trace.js";
import { type Explanation, moment, reason, type Witness } from "./explanation.js";

export function forbidden({ wording }: Witness, event: TraceEvent<"forbidden">): Explanation {
  const { deed, isDecided, conditions, span, time } = event;
  const opening = `at ${moment(time)} I was forbidden to ${wording.act(deed)}`;
  const cause = event.reason.replace(/\.$/, "");
  const text = isDecided
    ? `${opening}${cause && `: ${cause}`}`
    : `${opening}, because I could not check a rule: ${cause}`;
  const because = conditions.map((each) =>
    reason("unmet", `at that time, ${wording.clause(each)}`, { subject: each }),
  );
  if (span)
    because.push({
      ground: "rule",
      text: `The rule is: ${spanText(span).replace(/\s+/g, " ")}`,
      span,
      because: [],
    });
  return reason("forbidden", text, { subject: deed, because });
}
