/* The timers that run code from outside the agents. That code cannot be saved, so in a restored society they do nothing. */
import type { Alarm } from "../kernel/clock.js";

/** Whose code it is: the host's, which is due before the next cycle, or an environment's. */
export type Caller = "host" | "environment";

/** What a restored callback does. */
export function ringSilently(): void {}

export class Callback implements Alarm {
  constructor(
    readonly ring: () => void,
    readonly caller: Caller,
  ) {}
}

/** Resolves the promise of a sleep. A repeated action that sleeps again gives it a new one. */
export class Sleep implements Alarm {
  hasRung = false;

  constructor(public wakeUp: (() => void) | undefined) {}

  ring(): void {
    this.hasRung = true;
    this.wakeUp?.();
  }
}
