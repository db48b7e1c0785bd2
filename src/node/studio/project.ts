/* Gathers a program for the browser: its own files and no others. */
import { basename } from "node:path";
import type { Files } from "../../kernel/source.js";
import { languageOf } from "../../library/languages.js";
import { dateText } from "../../tools/debugger/activity.js";
import type { StoreCopy } from "../../tools/debugger/store-viewer.js";
import { readRecording } from "../../tools/replay/recording.js";
import { nodeFiles, readText } from "../files.js";
import { sourcesOf } from "../program-files.js";
import { readStore, type StoreState } from "../storage/store-reading.js";

/** What the studio fetches as JSON. */
export interface Program {
  readonly title: string;
  readonly paths: readonly string[];
  readonly texts: Readonly<Record<string, string>>;
  readonly recording?: string;
  readonly store?: {
    readonly copy: StoreCopy;
    readonly written: string;
    readonly state: StoreState;
  };
}

/** `files` finds what the program names. */
export function gather(paths: readonly string[], files: Files = nodeFiles): Program {
  const title = paths.map((path) => basename(path)).join(", ");
  if (!languageOf(paths[0]!)) {
    const recording = readText(paths[0]!);
    readRecording({ name: paths[0]!, text: recording });
    return { title, paths: [], texts: {}, recording };
  }
  // A source has lost its line endings, which a download is to keep.
  const texts = sourcesOf(paths, files).map(({ name }) => [name, readText(name)] as const);
  return { title, paths, texts: Object.fromEntries(texts) };
}

/** A store as it is now, with the sources that are in it. */
export async function gatherStore(path: string): Promise<Program> {
  const { copy, viewer, state } = await readStore(path, () => undefined);
  const written = dateText(new Date(viewer.replica.date).toISOString());
  const texts = Object.fromEntries(viewer.sources);
  return { title: basename(path), paths: [], texts, store: { copy, written, state } };
}
