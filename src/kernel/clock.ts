export const MICROSECOND = 1;
export const MILLISECOND = 1000;

/** Logical time. It passes because work is done, never because a machine is slow. */
export class Clock {
  microseconds = 0;

  advance(microseconds: number): void {
    this.microseconds += microseconds;
  }
}
