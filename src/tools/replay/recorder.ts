import { describeThrown, ProgramError } from "../../kernel/diagnostic.js";
import { addIfNew } from "../../kernel/sets.js";
import type { Files } from "../../kernel/source.js";
import { isThenable } from "../../kernel/thenable.js";
import { fromThrown, toPlain } from "../../logic/plain.js";
import type { Society } from "../../society/society.js";
import { Boundary, type Exports, isMeans, type Means, signatureOf } from "./boundary.js";
import { Eventual } from "./eventual.js";
import { refused, decode, encode, type Entry, keyOf, momentOf, type Outcome } from "./tape.js";

/** Writes a run's tape as it goes. */
export class Recorder extends Boundary {
  /** How many calls are under way. */
  private depth = 0;
  private readonly texts = new Map<string, string>();
  private readonly keys = new Set<string>();
  private readonly standIns = new WeakMap<Means, Means>();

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
        const exports = Object.entries(module ?? {}).flatMap(([name, value]) =>
          typeof value === "function" ||
          typeof (value as { act?: unknown } | null)?.act === "function"
            ? [[name, typeof value === "function"] as const]
            : [],
        );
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
      end(
        error instanceof ProgramError
          ? { error: error.message, isMistake: true }
          : thrownOutcome(error),
      );
      throw error;
    };
    this.write({ kind: "call", name, args: signatureOf(args) });
    this.depth++;
    let result: unknown;
    try {
      result = real(...args.map((each) => (isMeans(each) ? this.watched(each, call) : each)));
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

  /** The same means, but each use is noted. */
  private watched(means: Means, call: number): Means {
    const using = (name: string, args: readonly unknown[], callback?: () => void): unknown => {
      this.write({
        kind: "effect",
        at: this.depth > 0 ? undefined : momentOf(this.society),
        call,
        name,
        args: (copyOf(args) ?? []) as unknown[],
      });
      return this.perform(means, name, args, callback);
    };
    const methods = (names: readonly string[]): object =>
      Object.fromEntries(names.map((name) => [name, (...args: unknown[]) => using(name, args)]));
    const percepts = (agent?: string): object => {
      const own: object = Object.fromEntries(
        ["add", "remove", "set", "clear"].map((name) => [
          name,
          (...args: unknown[]) => (using(name, [agent, ...args]), own),
        ]),
      );
      return own;
    };
    const standIn =
      "tell" in means
        ? { args: means.args, signal: means.signal, ...methods(["tell", "print"]) }
        : {
            ...methods(["sleep", "random", "print"]),
            percepts,
            after: (time: number, callback: () => void) => using("after", [time], callback),
            now: () => means.now(),
            agents: () => means.agents(),
          };
    if (!this.standIns.has(means)) this.standIns.set(means, standIn as Means);
    return this.standIns.get(means)!;
  }
}

function thrownOutcome(error: unknown): Outcome {
  return { error: describeThrown(error), thrown: toPlain(fromThrown(error)) };
}

/** What a tape cannot hold, such as an object that contains itself, is no term either. */
function copyOf(value: unknown): unknown {
  try {
    return value === undefined ? undefined : decode(encode(value));
  } catch {
    const endless = refused("value that contains itself");
    return Array.isArray(value) ? [endless] : endless;
  }
}
