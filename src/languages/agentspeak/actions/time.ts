/* Waiting, and the logical clock. */
import type { Agent } from "../../../agent/agent.js";
import { eventFor } from "../../../intentions/belief-update.js";
import {
  type Awaited,
  type Ending,
  type Event,
  type Frame,
  Wait,
} from "../../../intentions/configuration.js";
import { Failure, type StepResult } from "../../../intentions/step-result.js";
import { type Alarm, type Clock, MILLISECOND, type Timer } from "../../../kernel/clock.js";
import { annotated } from "../../../logic/annotations.js";
import { isStructure, spellingOf, structure, type Term } from "../../../logic/term.js";
import { solve } from "../../../reasoning/solve.js";
import { parseDate } from "../../../society/calendar.js";
import { asString, literal, number, string, wrong } from "../action-arguments.js";
import { action, type Call, effect, type InternalAction } from "../action.js";
import { stateOf } from "../agent-state.js";
import { isInternalAction, triggerOf } from "../forms.js";
import { compileFormula } from "../formulas.js";
import { trigger } from "./trigger.js";

const TIMEOUT = new Failure("wait_timeout", "the time limit of .wait passed");

/** A `.wait` for an event or a condition. With `elapsed`, it gives the time that it took and never fails. */
export class TimedWait implements Awaited {
  private readonly start: number;

  constructor(
    private readonly frame: Frame,
    private readonly clock: Clock,
    private readonly elapsed: Term | undefined,
  ) {
    this.start = clock.microseconds;
  }

  conclude(isTimeout: boolean): Ending {
    const { frame, clock, elapsed, start } = this;
    if (elapsed === undefined) return isTimeout ? TIMEOUT : "next";
    frame.unify(elapsed, 0, Math.floor((clock.microseconds - start) / MILLISECOND), 0);
    return "next";
  }
}

/** An event that `.at` is to post. It is among the agent's `timers` until then. */
export class ScheduledEvent implements Alarm {
  private readonly timer: Timer;

  constructor(
    readonly agent: Agent,
    readonly event: Event,
    private readonly timers: Set<Timer>,
    delay: number,
  ) {
    timers.add((this.timer = agent.surroundings.clock.after(delay, this)));
  }

  ring(): void {
    this.timers.delete(this.timer);
    this.agent.wake();
    this.agent.executive.post(this.event);
  }
}

function wait(call: Call, frame: Frame, awaited: Term, limit?: Term, elapsed?: Term): StepResult {
  const { executive, runtime, compiler } = call;
  const { society } = runtime;
  const intention = executive.current!;
  const reasonFor = (what: Term): Term => annotated(structure("wait", intention.id), [what]);
  if (typeof awaited === "number") {
    const pause = new Wait(executive, intention, reasonFor(structure("time", Math.trunc(awaited))));
    pause.limit(awaited);
    return executive.waits.begin(pause);
  }
  // Any other text is a name, and so a condition.
  const isWritten = typeof awaited === "string" || /^\s*[-+^]/.test(asString(awaited) ?? "");
  const event = isWritten || triggerOf(awaited) ? trigger(call, awaited) : undefined;
  const waiting = new Wait(executive, intention, reasonFor(event?.literal ?? awaited));
  const timing = (waiting.awaited = new TimedWait(frame, society.clock, elapsed));
  if (event) {
    waiting.trigger = {
      kind: event.kind,
      pattern: isWritten ? frame.adopt(event.literal) : event.literal,
    };
  } else {
    // The formula as written, so that what it counts is counted afresh each time.
    const form = frame.step!.form;
    const formula = isStructure(form) && form.functor.name === ".wait" ? form.args[0]! : awaited;
    const condition = compiler.atRunTime(() => compileFormula(formula, compiler), undefined);
    if (!condition) throw wrong(awaited, "a time, a trigger or a condition");
    if (solve(condition, frame, society)) return timing.conclude(false);
    waiting.condition = condition;
    waiting.isVolatile = callsActions(awaited);
  }
  if (limit !== undefined && number(limit) >= 0) waiting.limit(number(limit));
  return executive.waits.begin(waiting);
}

function callsActions(formula: Term): boolean {
  return (
    isInternalAction(formula) ||
    (isStructure(formula) &&
      formula.functor.behaviour !== undefined &&
      formula.args.some(callsActions))
  );
}

const UNITS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

function delayOf(when: Term): number {
  const [, amount, unit = "ms"] =
    /^\s*now\s*\+\s*(\d+)\s*(ms|milliseconds?|s|seconds?|m|minutes?|h|hours?|d|days?)?\s*$/.exec(
      string(when),
    ) ?? [];
  if (amount === undefined) throw wrong(when, 'a time such as "now +3 s"');
  return Number(amount) * (/^(ms|mil)/.test(unit) ? 1 : UNITS[unit[0]!]!);
}

function now({ runtime }: Call): Date {
  return new Date(runtime.society.calendar.date);
}

export const TIME_ACTIONS: readonly InternalAction[] = [
  {
    usage: ".wait(What, Limit?, Elapsed?)",
    summary:
      "Waits some milliseconds, or for an event or a condition. Passing the limit on those fails, unless `Elapsed` is given.",
    perform: wait,
  },
  effect(
    ".at(When, Trigger)",
    'Posts an event later: `"now +3 s"`, or `ms`, `m`, `h` or `d`.',
    (call, when, term) => {
      const { agent } = call;
      const { kind, literal: content } = trigger(call, term);
      const event = eventFor(kind, literal(content));
      const { timers } = stateOf(agent);
      event.cause = agent.cause;
      new ScheduledEvent(agent, event, timers, delayOf(when));
    },
  ),
  action(
    ".date(Year, Month, Day)",
    "The date, in UTC. It starts at the real one, and moves with the logical clock.",
    (call, year, month, day) => {
      const date = now(call);
      return call.rows(
        [year, month, day],
        [[date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()]],
      );
    },
  ),
  action(
    ".time(Hour, Minute, Second, Millisecond?)",
    "The time of day, by the same calendar.",
    (call, ...wanted) => {
      const date = now(call);
      return call.rows(wanted, [
        [date.getUTCHours(), date.getUTCMinutes(), date.getUTCSeconds(), date.getUTCMilliseconds()],
      ]);
    },
  ),
  action(
    ".timestamp(Date?, Milliseconds)",
    "The milliseconds from 1970 until now, or until a date in ISO 8601, which is in UTC unless it says otherwise.",
    (call, first, second) => {
      if (second === undefined) return call.unify(first, now(call).getTime());
      const time = parseDate(spellingOf(first)?.replace(" ", "T") ?? "");
      if (time === undefined) throw wrong(first, "a date such as 2030-05-17T09:30");
      return call.unify(second, time);
    },
  ),
  action(".nano_time(Time)", "The logical clock, in nanoseconds.", (call, time) =>
    call.unify(time, call.runtime.society.clock.microseconds * 1000),
  ),
];
