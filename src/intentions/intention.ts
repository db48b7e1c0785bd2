import type { Event } from "./event.js";
import type { Frame } from "./frame.js";
import type { Wait } from "./waiting.js";

export type Status = "running" | "succeeded" | "failed";

/** An action that takes any number of its intention's steps. */
export interface Activity {
  advance(): Status;
}

/** A stack of plan instances, each serving a goal of the one beneath. */
export class Intention {
  nextInQueue: Intention | undefined = undefined;
  /** Undefined once it has ended. */
  top: Frame | undefined = undefined;
  /** The event of its own that it waits to have dealt with. */
  event: Event | undefined = undefined;
  wait: Wait | undefined = undefined;
  activity: Activity | undefined = undefined;
  /** A suspended intention does nothing, even when what it waited for has come. */
  isSuspended = false;
  /** How many plans for acts, loop turns and reactions it has begun since its last primitive act. */
  expansions = 0;

  constructor(readonly id: number) {}

  get state(): "suspended" | "waiting" | "running" {
    if (this.isSuspended) return "suspended";
    return this.wait && !this.wait.ending ? "waiting" : "running";
  }

  /** The lowest frame whose event passes the test. */
  outermost(test: (event: Event) => boolean): Frame | undefined {
    let found: Frame | undefined;
    for (let frame = this.top; frame; frame = frame.below) {
      if (!frame.event.particulars?.isReplaced && test(frame.event)) found = frame;
    }
    return found;
  }

  /** From the top down, as a program sees them. */
  frames(): Frame[] {
    const frames: Frame[] = [];
    for (let frame = this.top; frame; frame = frame.below) {
      if (!frame.event.particulars?.isReplaced) frames.push(frame);
    }
    return frames;
  }
}
