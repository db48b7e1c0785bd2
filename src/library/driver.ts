import { MILLISECOND } from "../kernel/clock.js";
import type { RunEnd, Society } from "../society/society.js";

/** Someone who wants the society to run. */
interface Passenger {
  readonly ticket: number;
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
  /** Those who may get off before the run ends. */
  private readonly watchful = new Set<Passenger>();
  private tickets = 0;
  private isRunning = false;

  constructor(
    private readonly society: Society,
    private readonly fast: boolean,
    private readonly afterRun: () => void,
  ) {}

  ride(milliseconds = Infinity, until?: () => boolean): Ride {
    const deadline = this.society.clock.microseconds + milliseconds * MILLISECOND;
    const ticket = this.tickets++;
    let passenger!: Passenger;
    const end = new Promise<RunEnd>((resolve, reject) =>
      this.passengers.add((passenger = { ticket, deadline, until, resolve, reject })),
    );
    if (until || deadline < Infinity) this.watchful.add(passenger);
    if (this.isRunning) this.society.pause();
    else void this.drive();
    const leave = (): void => {
      if (!this.passengers.has(passenger)) return;
      this.setDown(passenger, "paused");
      this.society.pause();
    };
    return { end, leave };
  }

  private setDown(passenger: Passenger, end: RunEnd): void {
    this.passengers.delete(passenger);
    this.watchful.delete(passenger);
    passenger.resolve(end);
  }

  private async drive(): Promise<void> {
    const { society, passengers, fast } = this;
    const { clock } = society;
    this.isRunning = true;
    // Whatever the caller goes on to do at once comes before the first cycle.
    await Promise.resolve();
    try {
      while (passengers.size > 0) {
        const aboard = [...this.watchful];
        const { tickets } = this;
        const tests = aboard.flatMap(({ until }) => until ?? []);
        const deadline = aboard.reduce((least, each) => Math.min(least, each.deadline), Infinity);
        const until = tests.length > 0 ? () => tests.some((test) => test()) : undefined;
        const end = await society.run({
          fast,
          until,
          milliseconds: (deadline - clock.microseconds) / MILLISECOND,
        });
        this.afterRun();
        // One who joined as the run ended may have brought more to do.
        const arrived =
          end === "paused"
            ? aboard.filter((each) => clock.microseconds >= each.deadline || each.until?.())
            : [...passengers].filter(({ ticket }) => ticket < tickets);
        for (const each of arrived) this.setDown(each, end);
      }
    } catch (error) {
      for (const { reject } of passengers) reject(error);
      passengers.clear();
      this.watchful.clear();
    } finally {
      this.isRunning = false;
    }
  }
}
