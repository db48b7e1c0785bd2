import { type Clock, MILLISECOND } from "../kernel/clock.js";
import type { RealTime } from "./outside.js";

/** How far the calendar may fall behind the real date, in milliseconds, before it is put right. */
const TOLERANCE = 1000;

export interface CalendarState {
  readonly origin: number | undefined;
  readonly pinned: number | undefined;
}

/**
 * The date. It moves with the logical clock, so that a wait which is skipped still moves it. That
 * clock stands still while a society is not run, so a calendar that is not pinned catches up.
 */
export class Calendar {
  /** The date at which the logical clock stood at 0, as far as the calendar is concerned. */
  private origin: number | undefined = undefined;

  constructor(
    private readonly clock: Clock,
    /** An outside input: a recorder keeps what this returns, and a replay gives that back. */
    public realTime: () => RealTime,
    private pinned: number | undefined,
  ) {}

  get state(): CalendarState {
    return { origin: this.origin, pinned: this.pinned };
  }

  set state({ origin, pinned }: CalendarState) {
    // A run that has never read the date would otherwise take the start of this society for its own.
    this.origin = origin ?? -Infinity;
    this.pinned = pinned;
  }

  /** In milliseconds since 1970. */
  get date(): number {
    const logical = this.clock.microseconds / MILLISECOND;
    if (this.pinned !== undefined) return this.pinned + logical;
    const { start, date } = this.realTime();
    this.origin ??= start;
    if (date - (this.origin + logical) > TOLERANCE) this.origin = date - logical;
    return this.origin + logical;
  }
}

/** Reads a date in ISO 8601, such as `2030-05-17` or `2030-05-17T09:30+02:00`. With no zone it is in UTC. */
export function parseDate(text: string): number | undefined {
  const [, day, time = "T00:00", zone = "Z"] =
    /^(\d{4}-\d\d-\d\d)(?:(T\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[-+]\d\d:\d\d)?)?$/.exec(text) ?? [];
  const date = Date.parse(`${day}${time}${zone}`);
  // `Date` takes 30 February for a day in March.
  return !Number.isNaN(date) && new Date(day!).toISOString().startsWith(day!) ? date : undefined;
}
