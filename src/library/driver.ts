import { MILLISECOND } from "../kernel/clock.js";
import type { RunEnd, Society } from "../society/society.js";

/** Someone who wants the society to run. */
interface Passenger {
  readonly deadline: number;
  readonly until: (() => boolean) | undefined;
  readonly resolve: (end: RunEnd) => void;
  readonly reject: (error: unknown) => void;
}

export interface Ride {
  readonly end: Promise<RunEnd>;
  /** Ends it before the next cycle. */
  readonly leave: () => void;
}

/** One loop runs a society, however many are waiting for it, and only while someone is. */
export class Driver {
  private readonly passengers = new Set<Passenger>();
  private isRunning = false;

  constructor(
    private readonly society: Society,
    private readonly fast: boolean,
  ) {}

  ride(milliseconds = Infinity, until?: () => boolean): Ride {
    const deadline = this.society.clock.microseconds + milliseconds * MILLISECOND;
    let passenger: Passenger;
    const end = new Promise<RunEnd>((resolve, reject) =>
      this.passengers.add((passenger = { deadline, until, resolve, reject })),
    );
    if (this.isRunning) this.society.pause();
    else void this.drive();
    const leave = (): void => {
      if (!this.passengers.delete(passenger)) return;
      passenger.resolve("paused");
      this.society.pause();
    };
    return { end, leave };
  }

  private async drive(): Promise<void> {
    const { society, passengers, fast } = this;
    const { clock } = society;
    this.isRunning = true;
    // Whatever the caller goes on to do at once comes before the first cycle.
    await Promise.resolve();
    try {
      while (passengers.size > 0) {
        const aboard = [...passengers];
        const tests = aboard.flatMap(({ until }) => until ?? []);
        const deadline = aboard.reduce((least, each) => Math.min(least, each.deadline), Infinity);
        const until = tests.length > 0 ? () => tests.some((test) => test()) : undefined;
        const end = await society.run({
          fast,
          until,
          milliseconds: (deadline - clock.microseconds) / MILLISECOND,
        });
        for (const each of aboard) {
          if (end === "paused" && clock.microseconds < each.deadline && !each.until?.()) continue;
          passengers.delete(each);
          each.resolve(end);
        }
      }
    } catch (error) {
      for (const { reject } of passengers) reject(error);
      passengers.clear();
    } finally {
      this.isRunning = false;
    }
  }
}
