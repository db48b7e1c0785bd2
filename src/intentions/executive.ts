import type { Structure } from "../logic/term.js";

export type Status = "running" | "succeeded" | "failed";

/** An action under way. It may take any number of steps. */
export interface Activity {
  advance(): Status;
}

/** A course of action that an agent has taken on. */
export class Intention {
  status: Status = "running";
  position = 0;
  activity: Activity | undefined = undefined;

  constructor(
    readonly actions: readonly Structure[],
    /** The trace event that led to it. */
    readonly cause: number | undefined,
  ) {}
}

/** Carries out an agent's intentions, a step at a time and in turn. */
export class Executive {
  private readonly ready: Intention[] = [];

  constructor(private readonly begin: (action: Structure, intention: Intention) => Activity) {}

  get isIdle(): boolean {
    return this.ready.length === 0;
  }

  adopt(intention: Intention): void {
    this.ready.push(intention);
  }

  /** If the step throws, its intention is dropped and the others are untouched. */
  step(): void {
    const intention = this.ready.shift();
    if (!intention) return;
    intention.status = "failed";
    intention.status = this.advance(intention);
    if (intention.status === "running") this.ready.push(intention);
  }

  private advance(intention: Intention): Status {
    const action = intention.actions[intention.position];
    if (!action) return "succeeded";
    intention.activity ??= this.begin(action, intention);
    const status = intention.activity.advance();
    if (status !== "succeeded") return status;
    intention.activity = undefined;
    return ++intention.position < intention.actions.length ? "running" : "succeeded";
  }
}
