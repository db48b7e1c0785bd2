/* What a recorder and a player both see: the calls between a run and the outside, and what the run shows. */
import type { Files } from "../../kernel/source.js";
import type { PrimitiveCall } from "../../languages/snepslog/primitives.js";
import { isStructure } from "../../logic/term.js";
import type { Output } from "../../library/runs/settings.js";
import type { RealTime } from "../../society/outside.js";
import type { Society } from "../../society/society.js";
import { World } from "../../environments/world.js";
import { digestOf } from "./digest.js";
import { type Export, type Exports, type Method, standInModule } from "./stand-ins.js";
import { encode, type Entry } from "./tape.js";

/** An argument by which a module can change the run. */
export type Means = World | PrimitiveCall;

/** The name on a tape of a reading of the real clock. No export of a module can have it. */
export const REAL_TIME = "real time";

const DIGESTED = ["belief-added", "belief-removed", "message", "action", "action-started"] as const;
/** Digests are taken this much of the run so far apart. */
const SPACING = 0.01;

export abstract class Boundary {
  protected society!: Society;
  protected calls = 0;
  protected digest = 0;
  /** A digest is taken at the first change after this cycle. */
  protected due = 0;

  /** `real` makes the call, with these arguments or stand-ins for them. */
  protected abstract call(name: string, args: readonly unknown[], real: Method): unknown;
  /** Something that the run has come to by itself. Returns whether to let it show. */
  protected abstract observe(entry: Entry & { kind: "output" | "digest" }): boolean;

  /** To be called before the program is loaded. */
  attach(society: Society, isChecked: boolean): void {
    this.society = society;
    const { realTime } = society.calendar;
    society.calendar.realTime = () => this.realTime(realTime);
    if (!isChecked) return;
    society.trace.subscribe((event) => {
      if (society.cycles > this.due) {
        this.takeDigest();
        this.due = Math.floor(society.cycles * (1 + SPACING));
      }
      const term =
        "literal" in event ? event.literal : "action" in event ? event.action : event.content;
      this.digest =
        (Math.imul(this.digest, 31) +
          event.kind.length +
          (event.time % 1e9) +
          (isStructure(term) ? digestOf(term) : 0)) |
        0;
    }, DIGESTED);
  }

  watching(output: Output): Output {
    const { ask } = output;
    return {
      write: (text) => void (this.observe({ kind: "output", text }) && output.write(text)),
      line: (text, role, speaker) =>
        void (
          this.observe({
            kind: "output",
            text: speaker === undefined ? text : `[${speaker}] ${text}`,
          }) && output.line(text, role, speaker)
        ),
      report: (diagnostic) =>
        void (
          this.observe({ kind: "output", text: diagnostic.message }) && output.report(diagnostic)
        ),
      ask: (prompt) => this.call("ask", [prompt], () => ask?.(prompt)) as string | undefined,
    };
  }

  /** Gives something that the user has said its place on the tape, among what the outside does at the same moment. */
  hear(text: string): void {
    this.observe({ kind: "output", text });
  }

  protected realTime(real: () => RealTime): RealTime {
    return this.call(REAL_TIME, [], real) as RealTime;
  }

  protected takeDigest(): void {
    this.observe({ kind: "digest", cycles: this.society.cycles, digest: this.digest });
  }

  /** The file system's answers are the outside's too. */
  protected folders(real: Files | undefined): Pick<Required<Files>, "list" | "write"> {
    return {
      list: (folder) => this.call("list", [folder], () => real?.list?.(folder) ?? []) as string[],
      write: (path, text) => void this.call("write", [path], () => real?.write?.(path, text)),
    };
  }

  protected standIn(exports: readonly Export[], real: Exports | undefined): Exports {
    return standInModule(exports, real, this.call.bind(this));
  }

  /** Does what a module asked for. The second argument of `after` is its callback, which a replay lacks. */
  protected perform(means: Means, name: string, args: readonly unknown[]): unknown {
    if (!(means instanceof World))
      return (means as unknown as Record<string, Method>)[name]!(...args);
    const { effects } = means.readings;
    if (name !== "after") return (effects as unknown as Record<string, Method>)[name]!(...args);
    return effects.after(args[0] as number, () => this.call("after", [], args[1] as Method));
  }
}

export function isPrimitiveCall(value: unknown): value is PrimitiveCall {
  return typeof value === "object" && value !== null && "tell" in value && "signal" in value;
}

/** What tells one call from another. */
export function signatureOf(args: readonly unknown[]): string {
  const plain = (each: unknown): unknown => {
    const { agent, name, args: inner } = (each ?? {}) as Record<string, unknown>;
    return typeof each === "object" && each !== null && "signal" in each
      ? [agent, name, inner].filter(Boolean)
      : each;
  };
  return encode(args.filter((each) => !(each instanceof World)).map(plain), "plain");
}
