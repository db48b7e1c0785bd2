/* A run, and perhaps another that is kept at the same step. Whichever ends first stays at its last. */
import type { Debugger } from "conatus";
import type { Position } from "../protocol.js";

export class Lockstep {
  other: Debugger | undefined = undefined;
  /** The step that both are to be at. */
  step: number;

  constructor(public own: Debugger) {
    this.step = own.step;
  }

  get runs(): Debugger[] {
    return this.other ? [this.own, this.other] : [this.own];
  }

  /** The run that takes the next step, which the other then follows. */
  get leader(): Debugger {
    return this.runs.find((each) => !isOver(each)) ?? this.own;
  }

  /** A run that has yet to come to the step, and can. */
  get straggler(): Debugger | undefined {
    return this.runs.find((each) => each.step < this.step && !isOver(each));
  }

  get isOver(): boolean {
    return this.runs.every(isOver);
  }

  get position(): Position {
    const frontier = Math.max(...this.runs.map((each) => each.frontier));
    const outcome = this.other ? undefined : this.own.outcome;
    return { step: Math.min(this.step, frontier), frontier, outcome };
  }

  goTo(step: number): void {
    this.step = Math.max(0, Math.min(step, this.position.frontier));
    for (const each of this.runs) each.goTo(this.step);
  }

  /** To be called when one run has moved by itself. */
  follow(mover: Debugger): void {
    if (isOver(mover) && mover.step < this.step && this.other) return;
    this.step = mover.step;
    for (const each of this.runs)
      if (each !== mover && each.step !== this.step) each.goTo(this.step);
  }

  /** Has these two runs, or this one, in place of those that it had. */
  take(own: Debugger, other: Debugger | undefined): void {
    [this.own, this.other] = [own, other];
    if (!other) this.step = own.step;
    else this.follow(own.step > other.step ? own : other);
  }
}

function isOver({ step, frontier, outcome }: Debugger): boolean {
  return step === frontier && outcome !== undefined;
}
