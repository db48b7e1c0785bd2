/*
 * A run is a function of its files, its seed and its outside inputs. A tape holds those inputs: each call
 * into a user's module with what came of it, and whatever a module did between cycles. It also holds what
 * the run printed, and digests of its trace, so that a replay can tell where it parts.
 */
import { isList, splitList } from "../../logic/list.js";
import { atomOf } from "../../logic/literal.js";
import {
  fromPlain,
  fromThrown,
  isMarkedAsJson,
  json,
  originalOf,
  toPlain,
  toPlainStructure,
} from "../../logic/plain.js";
import { isStructure, isText, type Structure, type Term } from "../../logic/term.js";
import type { RunSettings } from "../../library/runs/settings.js";
import type { Society } from "../../society/society.js";
import type { Export } from "./stand-ins.js";

export const FORMAT = 1;

/** How many cycles have run, of which an interrupted one counts half, the clock, and how many timers have rung. */
export type Moment = readonly [cycles: number, microseconds: number, timers: number];

export interface Header {
  readonly kind: "recording";
  readonly format: number;
  readonly version: string;
  readonly paths: readonly string[];
  readonly options: Pick<
    RunSettings,
    "seed" | "search" | "budget" | "events" | "parameters" | "why" | "json" | "date"
  >;
  readonly steps?: number | undefined;
  readonly until?: string | undefined;
}

export type Outcome =
  | { readonly value?: unknown }
  | {
      readonly error: string;
      readonly isMistake?: boolean;
      readonly thrown?: unknown;
      readonly line?: string | undefined;
    }
  | { readonly isPending: true };

export type Entry =
  /** The text is given the first time only. */
  | {
      readonly kind: "file";
      readonly key: string;
      readonly name: string;
      readonly text?: string | undefined;
    }
  | {
      readonly kind: "module";
      readonly key: string;
      readonly exports?: readonly Export[];
      readonly error?: string;
    }
  | { readonly kind: "call"; readonly name: string; readonly args: string }
  /** With `at`, it happened outside any call. `call` numbers the one that gave the module the means. */
  | {
      readonly kind: "effect";
      readonly at?: Moment | undefined;
      readonly call: number;
      /** The number of the environment whose world was used. With none, it is a primitive act's means, or the first world. */
      readonly world?: number | undefined;
      readonly name: string;
      readonly args: readonly unknown[];
    }
  | { readonly kind: "return"; readonly outcome: Outcome }
  | {
      readonly kind: "settle";
      readonly at: Moment;
      readonly call: number;
      readonly outcome: Outcome;
    }
  /** Real time has passed. */
  | { readonly kind: "wait"; readonly at: Moment; readonly microseconds: number }
  | { readonly kind: "output"; readonly text: string }
  | { readonly kind: "digest"; readonly cycles: number; readonly digest: number }
  | { readonly kind: "end" };

export function momentOf({ cycles, isMidCycle, clock }: Society): Moment {
  return [isMidCycle ? cycles - 0.5 : cycles, clock.microseconds, clock.rung];
}

export function keyOf(path: string, from: { readonly name: string } | undefined): string {
  return JSON.stringify([path, from?.name ?? ""]);
}

/**
 * JSON, with the values that it lacks spelt out under the key `$`. An object that has that key
 * itself, or that `json` has marked, is written as a list of its fields. A structure that the run handed
 * out goes back as the very term that it was, so it is written with its strings and atoms told apart.
 */
export function encode(value: unknown, terms: "exact" | "plain" = "exact"): string {
  if (isSimple(value)) return JSON.stringify(value);
  return JSON.stringify(value, function (this: unknown, _, each: unknown) {
    if (typeof each === "bigint") return { $: "bigint", value: String(each) };
    if (typeof each === "function" || typeof each === "symbol")
      return { $: "other", value: typeof each };
    if (typeof each === "object" && each !== null) {
      if (each instanceof Error) return { $: "json", value: toPlain(fromThrown(each)) };
      const original = terms === "exact" ? originalOf(each) : undefined;
      if (original?.ground) return { $: "term", value: spelt(original) };
      const kind = Object.prototype.toString.call(each).slice("[object ".length, -1);
      if (kind !== "Object" && kind !== "Array") return { $: "other", value: kind };
      if (isMarkedAsJson(each))
        return { $: "json", value: Array.isArray(each) ? [...(each as unknown[])] : { ...each } };
      return Object.hasOwn(each, "$") ? { $: "object", fields: Object.entries(each) } : each;
    }
    const isLacking =
      (typeof each === "number" && !Number.isFinite(each)) ||
      (each === undefined && Array.isArray(this));
    return isLacking ? { $: String(each) } : each;
  });
}

/** Whether it is only lists of what JSON has, as percepts mostly are. A replacer or a reviver is many times slower. */
function isSimple(value: unknown, depth = 3): boolean {
  if (!Array.isArray(value))
    return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  if (depth === 0 || isMarkedAsJson(value)) return false;
  for (const each of value) if (!isSimple(each, depth - 1)) return false;
  return true;
}

function spelt(term: Term): unknown {
  if (typeof term === "string") return { text: term };
  const plain = toPlain(term);
  if (!isStructure(term) || isText(term)) return plain;
  if (Array.isArray(plain)) return isList(term) ? splitList(term).items.map(spelt) : plain;
  if (typeof plain === "object" && !(plain && originalOf(plain))) return plain;
  const [args, annotations] = [atomOf(term).args, term.annotations?.items];
  return { ...toPlainStructure(term), args: args.map(spelt), annotations: annotations?.map(spelt) };
}

/** Stands for a value that is no term, such as a map, and is refused in the same words. */
export function refused(kind: string): object {
  return { [Symbol.toStringTag]: kind };
}

interface SpeltOut {
  readonly $?: string;
  readonly value?: unknown;
  readonly fields?: [string, unknown][];
}

export function decode(text: string): unknown {
  if (!text.includes("{")) return JSON.parse(text);
  return JSON.parse(text, (_, each: SpeltOut | null) => {
    // An item that is revived as undefined leaves a hole.
    if (Array.isArray(each)) return Array.from(each as unknown[]);
    if (each?.$ === undefined) return each;
    if (each.$ === "json") return json(each.value);
    if (each.$ === "term") return toPlainStructure(fromPlain(each.value as object) as Structure);
    if (each.$ === "bigint") return BigInt(each.value as string);
    if (each.$ === "other") return refused(each.value as string);
    if (each.$ === "object") return Object.fromEntries(each.fields!);
    return each.$ === "undefined" ? undefined : Number(each.$);
  });
}
