/* A program as the page gives it to a worker. */
import type { DebuggerOptions, StoreCopy } from "conatus";

export type Options = NonNullable<DebuggerOptions["options"]>;

export interface Program {
  /** Edits are stored under this. */
  readonly id: string;
  readonly title: string;
  readonly paths: readonly string[];
  readonly texts: Readonly<Record<string, string>>;
  /** The address of its TypeScript modules. Only the site itself gives one. */
  readonly modules?: string | undefined;
  readonly recording?: string | undefined;
  /** With this, the texts are the store's, and nothing can be run or edited. */
  readonly store?: { readonly copy: StoreCopy; readonly written: string; readonly state: string };
  readonly options?: Options | undefined;
  /** A question to suggest. */
  readonly ask?: string | undefined;
}

/** A run must keep pace with a module that has timers of its own. */
export function usesRealTime(texts: Program["texts"]): boolean {
  return Object.entries(texts).some(
    ([name, text]) => /\.m?[jt]s$/.test(name) && /\bset(Timeout|Interval)\b/.test(text),
  );
}
