/* All that decides a run besides the outside: its files and options, and what the user has done to it. It is plain data. */
import { languageOf } from "../../library/languages.js";
import type { RunSettings, StopOptions } from "../../library/runs/settings.js";
import type { Header } from "../replay/tape.js";

export interface Saying {
  readonly text: string;
  /** The agent that hears it, which by default is the first. */
  readonly agent?: string | undefined;
  /** Whether the text is in English rather than in the program's language. */
  readonly isEnglish?: boolean | undefined;
}

/** What a fork does to its run. It takes no step. */
export interface Alteration {
  /** The agent whose beliefs change, which by default is the first. */
  readonly agent?: string | undefined;
  /** The texts of rows in its view. */
  readonly forget?: readonly string[] | undefined;
  /** Each is written in the program's language. */
  readonly believe?: readonly string[] | undefined;
  /** Edited `.asl` files, by their names. Agents take on their plans and rules, and finish the plans under way as they were. */
  readonly texts?: Readonly<Record<string, string>> | undefined;
}

export interface Said extends Saying {
  /** If the run had ended by then, its clock may have run on. */
  readonly hadEnded: boolean;
  /** How many timers had rung. Those of an environment may ring between two steps. */
  readonly rung: number;
  /** The halt in the middle of a cycle at which it was said, if any. */
  readonly halt: number | undefined;
}

export interface Script {
  readonly paths: readonly string[];
  readonly options: RunSettings;
  readonly stop: StopOptions;
  /** Whether it comes from a recording, so that the run is checked against the outputs and digests on the tape. */
  readonly isChecked: boolean;
  /** What the user has said, by the step that it followed. */
  readonly sayings: Map<number, Said>;
  /**
   * The steps of intentions before which a cycle has been halted, counted from the start of the run. The outside
   * goes on during a halt, so a replay must let it in at the same point.
   */
  readonly halts: Set<number>;
  /** In the order of the steps that they follow. */
  readonly alterations: readonly (Alteration & { readonly step: number })[];
  /** The step after which the run goes its own way, and has no outside. */
  readonly leavesTapeAt?: number | undefined;
}

export function recordedScript({ paths, options, steps, until }: Header): Script {
  const stop = { steps, until };
  return {
    ...untouched(),
    paths,
    options: { ...options, steps, fast: true },
    stop,
    isChecked: true,
  };
}

export function newScript(paths: readonly string[], options: RunSettings): Script {
  // A world need have no end of its own, but English that follows it must have its turn.
  const hasEnglish = paths.some((path) => languageOf(path) === "english");
  const stop = hasEnglish ? {} : { steps: Infinity };
  return { ...untouched(), paths, options, stop, isChecked: false };
}

/** Whether it follows a recording to its end. */
export function isOfRecording({ isChecked, leavesTapeAt }: Script): boolean {
  return isChecked && leavesTapeAt === undefined;
}

/** A script for the same run up to a step, with nothing said after that. */
export function scriptUpTo(script: Script, last: number): Script {
  return {
    ...script,
    sayings: new Map([...script.sayings].filter(([step]) => step < last)),
    halts: new Set(script.halts),
    alterations: script.alterations.filter(({ step }) => step <= last),
  };
}

function untouched(): Pick<Script, "sayings" | "halts" | "alterations"> {
  return { sayings: new Map(), halts: new Set(), alterations: [] };
}
