import TinyQueue from "tinyqueue";

export const MICROSECOND = 1;
export const MILLISECOND = 1000;

/** Some 140 years. Much later, a step would be too small to move the clock, so a timer past this never rings. */
const END_OF_TIME = 2 ** 52;

export interface Alarm {
  ring(): void;
}

export interface Timer {
  readonly time: number;
  readonly serial: number;
  /** To cancel the timer, clear this. */
  alarm: Alarm | undefined;
}

export interface ClockState {
  readonly microseconds: number;
  readonly rung: number;
  readonly serial: number;
  readonly timers: readonly Timer[];
}

function byTime(one: Timer, other: Timer): number {
  return one.time - other.time || one.serial - other.serial;
}

/** Logical time, and what is due when. It passes because work is done, never because a machine is slow. */
export class Clock {
  microseconds = 0;
  /** How many timers have rung. */
  rung = 0;
  /** No timer is due before this. */
  private earliest = Infinity;
  private serial = 0;
  private timers = new TinyQueue<Timer>([], byTime);

  /** The timers in it are those that are still set, in the order in which they are to ring. */
  get state(): ClockState {
    const { microseconds, rung, serial } = this;
    const timers = this.timers.data.filter(({ alarm }) => alarm).sort(byTime);
    return { microseconds, rung, serial, timers };
  }

  set state({ microseconds, rung, serial, timers }: ClockState) {
    Object.assign(this, { microseconds, rung, serial });
    this.timers = new TinyQueue([...timers], byTime);
    this.nextTime();
  }

  advance(microseconds: number): void {
    this.microseconds += microseconds;
  }

  /** The clock never goes back. */
  advanceTo(microseconds: number): void {
    this.microseconds = Math.max(this.microseconds, microseconds);
  }

  after(milliseconds: number, alarm: Alarm): Timer {
    const due = this.microseconds + Math.max(0, Math.round(milliseconds * MILLISECOND) || 0);
    const time = due > END_OF_TIME ? Infinity : due;
    const timer = { time, serial: this.serial++, alarm };
    this.timers.push(timer);
    this.earliest = Math.min(this.earliest, time);
    return timer;
  }

  /** When the next timer is due; Infinity if there is none. */
  nextTime(): number {
    while (this.timers.length > 0 && !this.timers.peek()!.alarm) this.timers.pop();
    return (this.earliest = this.timers.peek()?.time ?? Infinity);
  }

  /** Whether a timer may be due. */
  get isDue(): boolean {
    return this.microseconds >= this.earliest;
  }

  ringDueTimers(): void {
    if (!this.isDue) return;
    for (; this.nextTime() <= this.microseconds; this.rung++) this.timers.pop()!.alarm!.ring();
  }
}
