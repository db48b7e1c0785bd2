import { EFFECT_NAMES, type Effects, World } from "../../environments/world.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { addIfNew } from "../../kernel/sets.js";
import type { Files } from "../../kernel/source.js";
import { isThenable } from "../../kernel/thenable.js";
import type { Society } from "../../society/society.js";
import { Boundary, isPrimitiveCall, type Means, signatureOf } from "./boundary.js";
import { Eventual } from "./eventual.js";
import { copyOf, failedOutcome, thrownOutcome } from "./outcomes.js";
import { type Exports, exportsOf } from "./stand-ins.js";
import { type Entry, keyOf, momentOf, type Outcome } from "./tape.js";

/** Writes a run's tape as it goes. */
export class Recorder extends Boundary {
  /** How many calls are under way. */
  private depth = 0;
  private readonly texts = new Map<string, string>();
  private readonly keys = new Set<string>();
  private readonly standIns = new WeakMap<World, World>();

  constructor(private readonly write: (entry: Entry) => void) {
    super();
  }

  override attach(society: Society, isChecked: boolean): void {
    super.attach(society, isChecked);
    society.onWait = (microseconds) =>
      this.write({ kind: "wait", at: momentOf(society), microseconds });
  }

  finish(): void {
    this.takeDigest();
    this.write({ kind: "end" });
  }

  files(real: Files): Files {
    const isNew = (key: string): boolean => addIfNew(this.keys, key);
    return {
      ...this.folders(real),
      read: (path, from) => {
        const source = real.read(path, from);
        if (!source) return undefined;
        const isChanged = this.texts.get(source.name) !== source.text;
        if (isNew(keyOf(path, from)) || isChanged)
          this.write({
            kind: "file",
            key: keyOf(path, from),
            name: source.name,
            text: isChanged ? source.text : undefined,
          });
        this.texts.set(source.name, source.text);
        return source;
      },
      import: (path, from) => {
        const key = keyOf(path, from);
        let module: Exports | undefined;
        try {
          module = real.import?.(path, from);
        } catch (error) {
          if (error instanceof ProgramError)
            this.write({ kind: "module", key, error: error.message });
          throw error;
        }
        const exports = exportsOf(module ?? {});
        if (module && isNew(`module ${key}`)) this.write({ kind: "module", key, exports });
        return module && this.standIn(exports, module);
      },
    };
  }

  protected observe(entry: Entry): boolean {
    this.write(entry);
    return true;
  }

  protected call(
    name: string,
    args: readonly unknown[],
    real: (...args: unknown[]) => unknown,
  ): unknown {
    const call = this.calls++;
    const end = (outcome: Outcome): void => {
      this.depth--;
      this.write({ kind: "return", outcome });
    };
    const failed = (error: unknown): never => {
      end(failedOutcome(error));
      throw error;
    };
    this.write({ kind: "call", name, args: signatureOf(args) });
    this.depth++;
    let result: unknown;
    try {
      result = real(...args.map((each) => this.watched(each, call)));
    } catch (error) {
      failed(error);
    }
    // Nothing else happens while an environment starts, so all of that is one call.
    if (isThenable(result) && name === "init") return result.then(() => end({}), failed);
    end(isThenable(result) ? { isPending: true } : { value: copyOf(result) });
    if (!isThenable(result)) return result;
    const eventual = new Eventual();
    const settle = (isFulfilled: boolean) => (value: unknown) => {
      this.write({
        kind: "settle",
        at: momentOf(this.society),
        call,
        outcome: isFulfilled ? { value: copyOf(value) } : thrownOutcome(value),
      });
      eventual.settle(isFulfilled, value);
    };
    result.then(settle(true), settle(false));
    return eventual;
  }

  /** An argument in which each use of the means to change the run is noted. */
  private watched(argument: unknown, call: number): unknown {
    if (argument instanceof World) {
      if (!this.standIns.has(argument)) {
        const effects = this.noting(argument, EFFECT_NAMES, call) as Effects;
        this.standIns.set(argument, new World(argument.readings, effects));
      }
      return this.standIns.get(argument);
    }
    if (isPrimitiveCall(argument)) {
      return { ...argument, ...this.noting(argument, ["tell", "print"], call) };
    }
    const { world } = (argument ?? {}) as { world?: unknown };
    return world instanceof World
      ? Object.assign(argument as object, { world: this.watched(world, call) })
      : argument;
  }

  private noting(means: Means, names: readonly string[], call: number): object {
    const use = (name: string, args: readonly unknown[]): unknown => {
      this.write({
        kind: "effect",
        at: this.depth > 0 ? undefined : momentOf(this.society),
        call,
        world: means instanceof World ? means.readings.number : undefined,
        name,
        args: (copyOf(name === "after" ? args.slice(0, 1) : args) ?? []) as unknown[],
      });
      return this.perform(means, name, args);
    };
    return Object.fromEntries(names.map((name) => [name, (...args: unknown[]) => use(name, args)]));
  }
}
