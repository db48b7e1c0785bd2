/*
 * Finds the intentions that hold a goal, for an agent that has too many to look through each time. It is
 * a cache: it can be dropped at any moment, and made again from the executive's list of intentions.
 */
import { PatternIndex } from "../logic/pattern-index.js";
import type { Term } from "../logic/term.js";

/** What the index reads of a frame. */
interface Frame {
  readonly event: { readonly kind: string; readonly instance: Term };
  readonly below: Frame | undefined;
  readonly depth: number;
}

interface Filing {
  /** Those of its frames whose goals have been filed. */
  readonly frames: Set<Frame>;
  /** When it last joined a queue or began to wait. */
  arrival: number;
}

export class GoalIndex<Intention extends { readonly top: Frame | undefined }> {
  private readonly byGoal = new PatternIndex<Intention>();
  private readonly filings = new Map<Intention, Filing>();
  private arrivals = 0;
  /** Nothing is ever taken out, so it may take in only as much again as it began with, and then must be dropped. */
  private allowance = Infinity;

  /** The intentions must be in the executive's order. */
  constructor(intentions: readonly Intention[]) {
    let frames = 0;
    for (const each of intentions) {
      this.file(each);
      frames += each.top!.depth;
    }
    this.allowance = frames;
  }

  get isSpent(): boolean {
    return this.allowance < 0;
  }

  /** To be called whenever an intention joins a queue or begins to wait, which follows every change to its frames. */
  file(intention: Intention): void {
    let filing = this.filings.get(intention);
    if (!filing) this.filings.set(intention, (filing = { frames: new Set(), arrival: 0 }));
    filing.arrival = this.arrivals++;
    for (let frame = intention.top; frame && !filing.frames.has(frame); frame = frame.below) {
      filing.frames.add(frame);
      this.allowance--;
      if (frame.event.kind === "+!") this.byGoal.add(frame.event.instance, intention);
    }
  }

  /** Those that pass the test, of the intentions that have had a goal like the pattern, in the order of their arrival. */
  find(pattern: Term, holds: (intention: Intention) => boolean): Intention[] {
    const filed = this.byGoal.unifiable(pattern);
    const found = [...new Set(filed)].filter(holds);
    this.allowance -= filed.length - found.length;
    return found.sort((a, b) => this.filings.get(a)!.arrival - this.filings.get(b)!.arrival);
  }
}
