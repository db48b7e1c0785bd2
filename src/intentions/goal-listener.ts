import type { GoalObserver } from "./configuration.js";

/** Calls the host back as a goal ends. The callback is not saved, so in a restored society nobody hears. */
export class GoalListener implements GoalObserver {
  constructor(
    readonly ended: GoalObserver["ended"],
    readonly isSilent = false,
  ) {}
}
