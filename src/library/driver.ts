import { MILLISECOND } from "../kernel/clock.js";
import type { RunEnd, RunOptions, Society } from "../society/society.js";

/** A caller's request that the society should run. */
interface Request {
  /** Requests are numbered in the order in which they were made. */
  readonly number: number;
  readonly deadline: number;
  readonly until: (() => boolean) | undefined;
  readonly fast: boolean | undefined;
  readonly resolve: (end: RunEnd) => void;
  readonly reject: (error: unknown) => void;
}

export interface RequestedRun {
  readonly end: Promise<RunEnd>;
  /** Withdraws the request before the next cycle, so that it ends as "paused". */
  readonly cancel: () => void;
}

/** One loop runs a society, however many callers are waiting for it, and only while one is. */
export class Driver {
  private readonly requests = new Set<Request>();
  /** The requests that have a deadline or a condition, and so may be met before the run ends. */
  private readonly bounded = new Set<Request>();
  private requestCount = 0;
  private isRunning = false;

  constructor(
    private readonly society: Society,
    private readonly fast: boolean,
    /** If it throws, that goes to the callers who are waiting, so it is told whether there are any. */
    private readonly afterRun?: (isAwaited: boolean) => void,
  ) {}

  /**
   * Has the society run for so much logical time, or until the condition holds, or until it ends.
   * `fast` counts only in a request that has a time or a condition.
   */
  request({ milliseconds = Infinity, until, fast }: RunOptions = {}): RequestedRun {
    const deadline = this.society.clock.microseconds + milliseconds * MILLISECOND;
    const number = this.requestCount++;
    let request!: Request;
    const end = new Promise<RunEnd>((resolve, reject) =>
      this.requests.add((request = { number, deadline, until, fast, resolve, reject })),
    );
    if (until || deadline < Infinity) this.bounded.add(request);
    if (this.isRunning) this.society.pause();
    else void this.drive();
    const cancel = (): void => {
      if (!this.requests.has(request)) return;
      this.settle(request, "paused");
      this.society.pause();
    };
    return { end, cancel };
  }

  private settle(request: Request, end: RunEnd): void {
    this.requests.delete(request);
    this.bounded.delete(request);
    request.resolve(end);
  }

  private async drive(): Promise<void> {
    const { society, requests } = this;
    const { clock } = society;
    this.isRunning = true;
    // Whatever the caller goes on to do at once comes before the first cycle.
    await Promise.resolve();
    try {
      while (requests.size > 0) {
        const bounded = [...this.bounded];
        const { requestCount } = this;
        const tests = bounded.flatMap(({ until }) => until ?? []);
        const deadline = bounded.reduce((least, each) => Math.min(least, each.deadline), Infinity);
        const until = tests.length > 1 ? () => tests.some((test) => test()) : tests[0];
        const end = await society.run({
          fast: this.fast || bounded.some(({ fast }) => fast),
          until,
          milliseconds: (deadline - clock.microseconds) / MILLISECOND,
        });
        this.afterRun?.(requests.size > 0);
        // A request that was made as the run ended may have brought more to do, so it stays.
        const met =
          end === "paused"
            ? bounded.filter((each) => clock.microseconds >= each.deadline || each.until?.())
            : [...requests].filter(({ number }) => number < requestCount);
        for (const each of met) this.settle(each, end);
      }
    } catch (error) {
      for (const { reject } of requests) reject(error);
      requests.clear();
      this.bounded.clear();
    } finally {
      this.isRunning = false;
    }
  }
}
