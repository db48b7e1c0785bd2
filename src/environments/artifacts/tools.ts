/* The artifacts that come with CArtAgO, under the names of its operations. */
import type { Plain } from "../../logic/plain.js";
import { Artifact } from "./artifact.js";

/** Linda's tuple space. In a template, an unbound variable matches anything and takes its value. */
export class TupleSpace extends Artifact {
  private tuples: Plain[][] = [];

  out(...tuple: Plain[]): void {
    if (tuple.includes(undefined)) this.fail("a tuple cannot hold an unbound variable");
    this.tuples.push(tuple);
  }

  in(...template: Plain[]): unknown {
    return this._search(template, "take", () => this.retry());
  }

  inp(...template: Plain[]): unknown {
    return this._search(template, "take", () => this.fail("no_match"));
  }

  rd(...template: Plain[]): unknown {
    return this._search(template, "read", () => this.retry());
  }

  rdp(...template: Plain[]): unknown {
    return this._search(template, "read", () => this.fail("no_match"));
  }

  private _search(template: Plain[], use: "take" | "read", otherwise: () => unknown): unknown {
    const agrees = (wanted: Plain, given: Plain): boolean =>
      wanted === undefined ||
      wanted === given ||
      (typeof wanted === "object" && JSON.stringify(wanted) === JSON.stringify(given));
    const at = this.tuples.findIndex(
      (tuple) =>
        tuple.length === template.length && template.every((each, i) => agrees(each, tuple[i])),
    );
    if (at < 0) return otherwise();
    const values = this.tuples[at]!.filter((_, i) => template[i] === undefined);
    if (use === "take") this.tuples.splice(at, 1);
    return values.length === 1 ? values[0] : values;
  }
}

/** `waitForAll` returns once so many have called `hit`. The count then begins again. */
export class Barrier extends Artifact {
  private size = 0;
  private hits = 0;

  override init(size: number): void {
    this.size = size;
  }

  hit(): void {
    this.hits++;
  }

  waitForAll(): unknown {
    if (this.hits < this.size) return this.retry();
    this.hits -= this.size;
    return undefined;
  }
}

export class Latch extends Artifact {
  private isSet = false;

  set(): void {
    this.isSet = true;
  }

  waitForSet(): unknown {
    return this.isSet ? undefined : this.retry();
  }
}

/** While it runs, it signals `tick` and adds the milliseconds between ticks to `nticks`. */
export class Clock extends Artifact {
  private period = 10;
  /** It changes at each start and stop, so that a tick of an earlier run is ignored. */
  private run = 0;

  override init(): void {
    this.properties.set("nticks", 0);
  }

  setFrequency(hertz: number): void {
    if (!(hertz > 0)) this.fail("a frequency must be above 0");
    this.period = Math.max(1, Math.floor(1000 / hertz));
  }

  start(): void {
    this.after(0, "_tick", ++this.run);
  }

  stop(): void {
    this.run++;
  }

  _tick(run: number): void {
    if (run !== this.run) return;
    this.properties.set("nticks", this.properties.get<number>("nticks") + this.period);
    this.signal("tick");
    this.after(this.period, "_tick", run);
  }
}
