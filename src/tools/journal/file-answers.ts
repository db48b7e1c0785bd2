/*
 * A replay reads no file, since the files may have been edited. How often a run looks at one depends on its caches, so
 * the journal has each answer of the file system only when it differs from the last to the same question.
 */
import { ProgramError } from "../../kernel/diagnostic.js";
import { type Files, Source } from "../../kernel/source.js";
import { memoryFiles } from "../../library/memory-files.js";
import { type Call, type Export, exportsOf, standInModule } from "../replay/stand-ins.js";
import type { FileAnswer } from "./format.js";

type Read = readonly [name: string, text: string];

function keyOf(question: string, path: string, from?: Source): string {
  return JSON.stringify([question, path, from?.name]);
}

/** `answers` is kept up to date, and `note` hears of each change to it. */
export function recordedFiles(
  real: Files,
  answers: Map<string, unknown>,
  note: (change: FileAnswer) => void,
  call: Call,
): Files {
  const record = (key: string, answer: unknown, isSame: (known: never) => boolean): void => {
    const known = answers.get(key);
    if (known === undefined ? answer === undefined : isSame(known as never)) return;
    if (answer === undefined) answers.delete(key);
    else answers.set(key, answer);
    note(answer === undefined ? [key] : [key, answer]);
  };
  const recordList = (key: string, list: readonly unknown[] | undefined): void =>
    record(key, list, (known) => JSON.stringify(known) === JSON.stringify(list));
  return {
    read(path, from) {
      const source = real.read(path, from);
      const isSame = ([name, text]: Read): boolean => name === source?.name && text === source.text;
      record(keyOf("read", path, from), source && [source.name, source.text], isSame);
      return source;
    },
    list(folder) {
      const paths = real.list?.(folder) ?? [];
      recordList(keyOf("list", folder), paths);
      return paths;
    },
    import(path, from) {
      const module = real.import?.(path, from);
      const exports = module && exportsOf(module);
      recordList(keyOf("import", path, from), exports);
      if (exports) recordList(keyOf("import", path), exports);
      return exports && standInModule(exports, module, call);
    },
    write: (path, text, writer) =>
      void call("write", [path], () => {
        if (!real.write) throw new ProgramError(`${path} cannot be written here`);
        real.write(path, text, writer);
      }),
    ...(real.save &&
      real.restore && { save: real.save.bind(real), restore: real.restore.bind(real) }),
  };
}

export function replayedFiles(
  answers: ReadonlyMap<string, unknown>,
  keepsFiles: boolean,
  call: Call,
): Files {
  const written = memoryFiles() as Required<Files>;
  return {
    read(path, from) {
      const answer = answers.get(keyOf("read", path, from)) as Read | undefined;
      return answer && new Source(...answer);
    },
    list: (folder) => (answers.get(keyOf("list", folder)) ?? []) as string[],
    import(path, from) {
      // A module is looked for once, from whichever program first names it, and in a replay that may be another.
      const exports = (answers.get(keyOf("import", path, from)) ??
        answers.get(keyOf("import", path))) as Export[] | undefined;
      return exports && standInModule(exports, undefined, call);
    },
    write(path, text, writer) {
      call("write", [path], () => undefined);
      if (keepsFiles) written.write(path, text, writer);
    },
    save: written.save,
    restore: written.restore,
  };
}
