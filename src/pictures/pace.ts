import { MILLISECOND } from "../kernel/clock.js";
import type { Society } from "../society/society.js";

/** In real milliseconds: an action of each agent that acts, a world's step, and the longest that a wait may seem. */
const MOVE = 100;
export const WORLD_STEP = 500;
const LONGEST_WAIT = 1000;
/** A beat lasts at least this long. It is just under half a move, whatever the rounding. */
const SHORTEST_BEAT = 49;

/**
 * Divides a run into beats, after each of which its picture is worth showing, and says how long each should last for
 * the eye to follow. That is as long as it took by the run's clock, or longer if the agents act too quickly.
 * It only reads the society, and no real time, so the same run has the same beats.
 */
export class Pace {
  private readonly actors = new Set<string | undefined>();
  private microseconds = 0;
  private actionCount = 0;
  /** How long the present beat has lasted, and when in it the moves made so far will be over. */
  private elapsed = 0;
  private movesEnd = MOVE;

  constructor(
    private readonly society: Society,
    private readonly isWorld: boolean,
  ) {}

  /** Leaves out of account whatever the run has done since the last call of `stepped`. */
  resume(): void {
    this.microseconds = this.society.clock.microseconds;
    this.actionCount = this.society.actionCount;
  }

  /** To be called after each step, and after timers that led to none. Returns whether that completes a beat. */
  stepped(): boolean {
    const { clock, actionCount, latest } = this.society;
    const passed = (clock.microseconds - this.microseconds) / MILLISECOND;
    this.elapsed += this.isWorld ? WORLD_STEP : Math.min(passed, LONGEST_WAIT);
    this.movesEnd = Math.max(this.movesEnd, this.elapsed);
    if (actionCount > this.actionCount && !this.isWorld) {
      this.movesEnd += MOVE / this.actors.add(latest?.name).size;
      // The last move is not yet charged for, since the clock may be about to pay for it.
      this.elapsed = Math.max(this.elapsed, this.movesEnd - MOVE);
    }
    this.resume();
    return this.elapsed >= SHORTEST_BEAT;
  }

  /** Begins the next beat, and returns the real milliseconds that the last should take. */
  endBeat(): number {
    const { elapsed } = this;
    this.movesEnd -= elapsed;
    this.elapsed = 0;
    return elapsed;
  }
}
