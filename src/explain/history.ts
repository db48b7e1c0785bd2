import type { EventKind, TraceEvent } from "../kernel/trace.js";
import type { Prospect } from "../search/motivation.js";
import { type Attachment, type Society } from "../society/society.js";

export const RECORDED_KINDS = [
  "goal",
  "plan",
  "plan-rejected",
  "planned",
  "no-plan",
  "decision",
  "action",
  "action-started",
  "action-failed",
  "step-failed",
  "act",
  "branch",
  "look",
  "forbidden",
  "reaction",
  "request",
  "message",
  "belief-added",
  "belief-removed",
] as const satisfies readonly EventKind[];

declare module "../kernel/trace.js" {
  interface EventKinds {
    /** Someone outside the society has asked an agent to do or to answer something. */
    request: { readonly text: string };
  }
}

export type Recorded = TraceEvent<(typeof RECORDED_KINDS)[number]>;

/** The society's history, which begins when it is first asked for. */
export function keepHistory(society: Society): History {
  let history = historyOf(society);
  if (!history) society.attachments.set("history", (history = new History(society)));
  return history;
}

export function historyOf(society: Society): History | undefined {
  return society.attachments.get("history") as History | undefined;
}

/** The latest events that explanations need. It holds from one to two times as many as the limit `history`. */
export class History implements Attachment {
  /** The logical time, in microseconds, before which it knows nothing. Undefined if it knows the whole run. */
  horizon: number | undefined;
  /** Oldest first. */
  events: Recorded[] = [];
  /** Gives the events before those, where a store has taken them out to keep its snapshots small. */
  archived: (() => readonly Recorded[]) | undefined = undefined;
  private unsubscribe: (() => void) | undefined = undefined;

  constructor(private readonly society: Society) {
    const { microseconds } = society.clock;
    this.horizon = microseconds > 0 ? microseconds : undefined;
    this.listen();
  }

  listen(): void {
    const { trace, limits } = this.society;
    this.unsubscribe = trace.subscribe((event) => {
      // Only a decision's first level is of use here, and the rest is large.
      if (this.events.push(event.kind === "decision" ? pruned(event) : event) < 2 * limits.history)
        return;
      this.events = this.events.slice(limits.history);
      this.horizon = this.events[0]?.time;
    }, RECORDED_KINDS);
  }

  close(): void {
    this.unsubscribe?.();
  }

  /** The event that has this id, or undefined if it has been forgotten. */
  find(id: number): Recorded | undefined {
    const isRecent = id >= (this.events[0]?.id ?? Infinity);
    const events = isRecent ? this.events : this.earlier();
    let [low, high] = [0, events.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (events[middle]!.id < id) low = middle + 1;
      else high = middle;
    }
    return events[low]?.id === id ? events[low] : undefined;
  }

  latest(agent: string, test: (event: Recorded) => boolean): Recorded | undefined {
    const isWanted = (event: Recorded): boolean => event.agent === agent && test(event);
    return this.events.findLast(isWanted) ?? this.earlier().findLast(isWanted);
  }

  /** An agent's events, oldest first. */
  of(agent: string): Recorded[] {
    return [this.earlier(), this.events].flatMap((events) =>
      events.filter((event) => event.agent === agent),
    );
  }

  /** A copy that hears nothing, and knows only the events that `hasHappened`. */
  upTo(hasHappened: (event: Recorded) => boolean): History {
    const copy = new History(this.society);
    copy.close();
    copy.events = [...this.earlier(), ...this.events].filter(hasHappened);
    copy.horizon = this.horizon;
    return copy;
  }

  private earlier(): readonly Recorded[] {
    return this.archived?.() ?? [];
  }
}

function pruned(decision: TraceEvent<"decision">): Recorded {
  const bare = (prospect: Prospect): Prospect => ({
    ...prospect,
    options: undefined,
    next: prospect.next && bare(prospect.next),
  });
  const { best, alternatives, motive } = decision;
  return motive
    ? decision
    : { ...decision, best: best && bare(best), alternatives: alternatives.map(bare) };
}
