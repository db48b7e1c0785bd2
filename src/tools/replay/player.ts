import { adapterOf } from "../../environments/environments.js";
import { type Diagnostic, ProgramError } from "../../kernel/diagnostic.js";
import { type Files, Source } from "../../kernel/source.js";
import { type RealTime } from "../../society/outside.js";
import type { Playback, Society } from "../../society/society.js";
import { Boundary, isPrimitiveCall, type Means, REAL_TIME, signatureOf } from "./boundary.js";
import { Eventual } from "./eventual.js";
import { errorOf } from "./outcomes.js";
import { type Entry, keyOf, type Moment, momentOf, type Outcome } from "./tape.js";

/** How far a player has got, which with a snapshot of the run is all that another needs to go on from there. */
export interface TapePosition {
  readonly cursor: number;
  readonly calls: number;
  readonly digest: number;
  readonly due: number;
  readonly agreed: number;
  readonly lastReading: RealTime;
}

const NOT_DONE = { error: "an error, since a copy of a run does nothing outside" };

/** Gives a run the inputs on a tape, and calls no module. */
export class Player extends Boundary implements Playback {
  /** Why it has stopped short: a warning if the tape was cut off, and an error if the run has parted from it. */
  interruption: Diagnostic | undefined = undefined;
  private cursor = 0;
  /** The last cycle at which the run was known to be the same. */
  private agreed = 0;
  private readonly means = new Map<number, Means>();
  private readonly pending = new Map<number, Eventual>();
  private isChecked = false;
  private hasLeft = false;
  private lastReading: RealTime = { start: 0, date: 0, elapsed: 0 };

  /** The tape may still be growing. */
  constructor(private readonly tape: readonly Entry[]) {
    super();
  }

  override attach(society: Society, isChecked: boolean): void {
    super.attach(society, isChecked);
    this.isChecked = isChecked;
    society.playback = this;
  }

  finish(): void {
    this.takeDigest();
    this.expect({ kind: "end" });
  }

  /** Undefined while a call is pending, since a restored run would make that call again. */
  get position(): TapePosition | undefined {
    const { cursor, calls, digest, due, agreed, lastReading } = this;
    if (this.pending.size > 0 || this.interruption) return undefined;
    return { cursor, calls, digest, due, agreed, lastReading };
  }

  seek(position: TapePosition): void {
    Object.assign(this, position);
  }

  /** What the recording printed from the point at which the run stopped following it. */
  get unplayedOutput(): string[] {
    return this.tape
      .slice(this.cursor)
      .flatMap((entry) => (entry.kind === "output" ? entry.text : []));
  }

  /** From now on the run goes its own way, and the outside does nothing. */
  leaveTape(): void {
    this.society.playback = undefined;
    this.hasLeft = true;
  }

  /** Ends with an error each call that is still pending, since a run that has left its tape would wait for ever. */
  failPending(): void {
    for (const call of [...this.pending.keys()]) this.settle(call, NOT_DONE);
  }

  /** Texts come from the tape unless others are given. */
  files(texts?: Files): Files {
    const latest = <Kind extends "file" | "module">(
      kind: Kind,
      test: (entry: Entry & { kind: Kind }) => boolean,
    ): (Entry & { kind: Kind }) | undefined => {
      const all = this.tape.flatMap((entry, at) =>
        entry.kind === kind && test(entry as Entry & { kind: Kind })
          ? { entry: entry as Entry & { kind: Kind }, at }
          : [],
      );
      return (all.findLast(({ at }) => at <= this.next()) ?? all[0])?.entry;
    };
    const sources = new Map<string, Source | undefined>();
    const read: Files["read"] = (path, from) => {
      const key = keyOf(path, from);
      const isRewritten = this.tape[this.cursor]?.kind === "file";
      if (!sources.has(key) || isRewritten) {
        const name = latest("file", (each) => each.key === key)?.name;
        const text = latest("file", (each) => each.name === name && each.text !== undefined)?.text;
        sources.set(key, text === undefined ? undefined : new Source(name!, text));
      }
      return sources.get(key);
    };
    return {
      ...this.folders(undefined),
      read: texts ? (path, from) => texts.read(path, from) : read,
      import: (path, from) => {
        const { exports, error } = latest("module", ({ key }) => key === keyOf(path, from)) ?? {};
        if (error !== undefined) throw new ProgramError(error);
        return exports && this.standIn(exports, undefined);
      },
    };
  }

  catchUp(): void {
    for (
      let entry;
      !this.interruption &&
      (entry = this.tape[this.next()]) &&
      "at" in entry &&
      entry.at &&
      this.hasReached(entry.at);
    ) {
      this.cursor = this.next() + 1;
      if (entry.kind === "effect") this.repeat(entry);
      else if (entry.kind === "wait") this.society.clock.advance(entry.microseconds);
      else this.settle(entry.call, entry.outcome);
    }
    // Past the end of a tape that was cut off, the outside may have done anything.
    if (this.isChecked && this.next() >= this.tape.length) this.interrupt(undefined, "goes on");
  }

  starve(): void {
    this.interrupt(this.tape[this.next()], "waits for the outside");
  }

  protected observe(entry: Entry & { kind: "output" | "digest" }): boolean {
    return this.hasLeft || this.expect(entry);
  }

  /** Where the tape has no reading, real time stands still. A tape with none at all began in 1970. */
  protected override realTime(real: () => RealTime): RealTime {
    if (!this.hasLeft) this.catchUp();
    const entry = this.hasLeft ? undefined : this.tape[this.next()];
    if (entry?.kind === "call" && entry.name === REAL_TIME)
      this.lastReading = super.realTime(real) ?? this.lastReading;
    return this.lastReading;
  }

  protected call(name: string, args: readonly unknown[]): unknown {
    if (this.hasLeft) throw errorOf(NOT_DONE);
    const call = this.calls++;
    if (!this.expect({ kind: "call", name, args: signatureOf(args) })) return undefined;
    const means = args.find(isPrimitiveCall);
    if (means) this.means.set(call, means);
    for (let entry; !this.interruption && (entry = this.tape[this.next()]);) {
      if (entry.kind !== "effect" && entry.kind !== "return") break;
      this.cursor = this.next() + 1;
      if (entry.kind === "effect") this.repeat(entry);
      else if ("isPending" in entry.outcome)
        return this.pending.set(call, new Eventual()).get(call);
      else if ("error" in entry.outcome) throw errorOf(entry.outcome);
      else return entry.outcome.value;
    }
    return void this.interrupt(this.tape[this.next()], `waits for ${name} to return`);
  }

  /** The place of the next entry that has its turn. */
  private next(): number {
    let at = this.cursor;
    while (this.tape[at]?.kind === "file" || this.tape[at]?.kind === "module") at++;
    return at;
  }

  private hasReached([cycles, microseconds, timers]: Moment): boolean {
    const [now, time, rung] = momentOf(this.society);
    return now > cycles || (now === cycles && time >= microseconds && rung >= timers);
  }

  private repeat({ call, world, name, args }: Entry & { kind: "effect" }): void {
    const primitive = world === undefined ? this.means.get(call) : undefined;
    try {
      this.perform(primitive ?? adapterOf(this.society, world ?? 1)!.world, name, args);
    } catch {
      // The module met this error too, and the tape says what it made of it.
    }
  }

  private settle(call: number, outcome: Outcome): void {
    this.pending
      .get(call)
      ?.settle(
        !("error" in outcome),
        "error" in outcome ? errorOf(outcome) : (outcome as { value?: unknown }).value,
      );
    this.pending.delete(call);
  }

  private expect(actual: Entry): boolean {
    this.catchUp();
    const recorded = this.tape[this.next()];
    if (this.interruption) return false;
    if (!recorded || !agree(recorded, actual))
      return (this.interrupt(recorded, described(actual)), false);
    this.cursor = this.next() + 1;
    if (actual.kind === "digest") this.agreed = actual.cycles;
    return true;
  }

  private interrupt(recorded: Entry | undefined, actual: string): void {
    if (this.interruption) return;
    const { cycles, clock } = this.society;
    const place = `cycle ${cycles}, ${Math.round(clock.microseconds / 1000)} ms`;
    const isSilent = recorded?.kind === "digest" && actual === described(recorded);
    this.interruption = !recorded
      ? { severity: "warning", message: `the recording was cut off at ${place}` }
      : {
          severity: "error",
          message: isSilent
            ? `the replay parts from the recording between cycle ${this.agreed} and ${place}: beliefs, messages or actions differ`
            : `the replay parts from the recording at ${place}: the recording ${described(recorded)}, but the replay ${actual}`,
        };
    this.society.stop();
  }
}

function agree(recorded: Entry, actual: Entry): boolean {
  const areCalls = recorded.kind === "call" && actual.kind === "call";
  if (areCalls && recorded.name === actual.name && recorded.args === actual.args) return true;
  return (
    JSON.stringify(recorded) === JSON.stringify(actual) || canonical(recorded) === canonical(actual)
  );
}

/** The keys of a JSON object have no order, whether in an entry or in the arguments of a call. */
function canonical(entry: Entry): string {
  const sorted = (_: string, value: unknown): unknown =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)))
      : value;
  return JSON.stringify(
    entry.kind === "call" ? { ...entry, args: JSON.parse(entry.args) as unknown } : entry,
    sorted,
  );
}

function described(entry: Entry): string {
  if (entry.kind === "output") return `prints ${JSON.stringify(entry.text)}`;
  if (entry.kind === "call") return `calls ${entry.name} with ${entry.args}`;
  return entry.kind === "end"
    ? "ends"
    : entry.kind === "digest"
      ? "changes a belief, sends a message or acts"
      : "hears from the outside";
}
