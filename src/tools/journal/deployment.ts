import type { Participant } from "../../society/society.js";

interface Saved {
  readonly project: string | undefined;
  readonly started: Set<string>;
  readonly digests: Map<string, number>;
}

/** Where a stored society's agents came from, by which it can be told what has been added or edited. */
export class Deployment implements Participant<Saved> {
  /** The name of its project. */
  project: string | undefined = undefined;
  /** The agents that files have declared. One that has since ended is not started again. */
  started = new Set<string>();
  /** By agent: of the program that the host last gave it. */
  digests = new Map<string, number>();

  save(): Saved {
    const { project, started, digests } = this;
    return { project, started, digests };
  }

  restore(saved: Saved): void {
    Object.assign(this, saved);
  }
}
