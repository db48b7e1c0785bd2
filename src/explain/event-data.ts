import type { Support } from "../beliefs/belief.js";
import type { Plan } from "../intentions/configuration.js";
import type { Diagnostic } from "../kernel/diagnostic.js";
import { spanLocation } from "../kernel/source.js";
import type { TraceEvent } from "../kernel/trace.js";
import { bare } from "../logic/annotations.js";
import { Structure, type Term } from "../logic/term.js";
import type { Prospect } from "../search/motivation.js";
import { describeObstacle, type Obstacle } from "../search/planning/obstacles.js";
import { planOf } from "./decision.js";

/** An event as JSON can hold it, with each term as `print` gives it: as a text, or as an object that has a `text`. */
export function eventData(
  event: TraceEvent,
  print: (term: Structure) => unknown,
): Record<string, unknown> {
  const plain = (value: unknown): unknown =>
    value instanceof Structure ? print(value) : Array.isArray(value) ? value.map(plain) : value;
  const printed = (term: Term): string => {
    const value = plain(term) as { text: string } | string | number;
    return typeof value === "object" ? value.text : String(value);
  };
  const prospect = (each: Prospect): unknown => ({ plan: plain(planOf(each)), worth: each.worth });
  const special: Record<string, (value: never) => Record<string, unknown>> = {
    span: (span: TraceEvent["span"]) => ({ at: span && spanLocation(span) }),
    diagnostic: ({ message, fix }: Diagnostic) => ({ message, fix }),
    plan: ({ label }: Plan) => ({ plan: print(bare(label)) }),
    best: (best: Prospect | undefined) => ({ best: best ? prospect(best) : null }),
    alternatives: (others: Prospect[]) => ({ alternatives: others.map(prospect) }),
    obstacle: (obstacle: Obstacle | undefined) => ({
      reason: obstacle && describeObstacle(obstacle, printed),
    }),
    support: (support: Support) => ({
      support: support.kind,
      by: support.kind === "told" ? plain(support.by) : undefined,
      premises:
        support.kind === "derived"
          ? support.premises.map(({ literal }) => print(literal))
          : undefined,
    }),
  };
  const fields = Object.entries(event).map(
    ([name, value]) => special[name]?.(value as never) ?? { [name]: plain(value) },
  );
  return Object.assign({}, ...fields) as Record<string, unknown>;
}
