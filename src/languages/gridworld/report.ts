/* A world's trace, as the lines that a person reads. */
import { explainDecision } from "../../explain/decision.js";
import type { EventKind, TraceEvent } from "../../kernel/trace.js";
import { printLiteral, printTerm } from "./vocabulary.js";

export interface Line {
  readonly text: string;
  /** `step` and `speech` are what the program says; `aside` and `reason` comment on it. */
  readonly role: "step" | "speech" | "aside" | "reason";
}

/** Turns events into lines. It holds a step's reasons until the step itself has been named. */
export class WorldReporter {
  private reasons: string[] = [];

  constructor(private readonly showsReasons: boolean) {}

  get kinds(): EventKind[] {
    const always: EventKind[] = [
      "decision",
      "action-started",
      "action-failed",
      "answer",
      "event-started",
      "event-ended",
      "arrived",
    ];
    return this.showsReasons ? [...always, "reward"] : always;
  }

  lines(event: TraceEvent): Line[] {
    switch (event.kind) {
      case "decision":
        this.reasons = this.showsReasons ? explainDecision(event, printLiteral) : [];
        return event.best
          ? []
          : [{ role: "aside", text: `No action is possible, so ${event.agent} waits.` }];
      case "action-started":
        return [
          { role: "step", text: `STEP TAKEN: ${printLiteral(event.action)}` },
          ...this.reasons.map((reason): Line => ({ role: "reason", text: `  ${reason}` })),
        ];
      case "action-failed": {
        const cause =
          event.unmet.length > 0
            ? event.unmet.map(printLiteral).join(" and ")
            : "a start condition";
        return [{ role: "aside", text: `It failed: ${cause} did not hold.` }];
      }
      case "answer":
        return [
          ...event.sentences.map((text): Line => ({ role: "speech", text })),
          { role: "aside", text: event.remark },
        ];
      case "event-started":
      case "event-ended": {
        const verb = event.kind === "event-started" ? "begins" : "ends";
        return [
          {
            role: "aside",
            text: `Event ${printLiteral(event.event)} ${verb} at time ${event.clock}.`,
          },
        ];
      }
      case "arrived":
        return [
          {
            role: "aside",
            text: `${event.agent} has reached its goal, ${printTerm(event.place)}.`,
          },
        ];
      case "reward":
        if (!this.showsReasons) return [];
        return [
          { role: "reason", text: `  earned ${event.reward}, for a total of ${event.total}` },
        ];
      default:
        return [];
    }
  }
}
