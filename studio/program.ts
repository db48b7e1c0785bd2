/* A program as the page gives it to a worker. */
import type { DebuggerOptions, StoreCopy } from "conatus";

export type Options = NonNullable<DebuggerOptions["options"]>;
/** By their paths. */
export type Texts = Readonly<Record<string, string>>;

export interface Program {
  /** What the browser keeps for it is stored under this. */
  readonly id: string;
  readonly title: string;
  /** The files to run, in order. */
  readonly paths: readonly string[];
  readonly texts: Texts;
  /** Whether its TypeScript may run. That of a link or an opened file may once the user has agreed. */
  readonly isTrusted?: boolean | undefined;
  readonly recording?: string | undefined;
  /** With this, the texts are the store's, and nothing can be run or edited. */
  readonly store?: { readonly copy: StoreCopy; readonly written: string; readonly state: string };
  readonly options?: Options | undefined;
  /** For a script, which believes nothing at its start: the step by which it has set its scene. */
  readonly opensAt?: number | undefined;
  /** A question to suggest. */
  readonly ask?: string | undefined;
}

export function isModule(name: string): boolean {
  return /\.m?[jt]s$/i.test(name);
}

/** A run must keep pace with a module that has timers of its own. */
export function usesRealTime(texts: Texts): boolean {
  return Object.entries(texts).some(
    ([name, text]) => isModule(name) && /\bset(Timeout|Interval)\b/.test(text),
  );
}
