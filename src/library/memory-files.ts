import { ProgramError } from "../kernel/diagnostic.js";
import { checkType } from "../kernel/options.js";
import { type Files, Source } from "../kernel/source.js";

/** Texts by their paths, as files that can be read, listed and written. The given object is left as it is. */
export function memoryFiles(texts: Readonly<Record<string, string>> = {}): Files {
  if (Symbol.iterator in Object(texts))
    throw new TypeError("files must be a plain object with texts by path");
  for (const [path, text] of Object.entries(texts))
    checkType(`the file ${path}`, text ?? null, "string");
  const byPath = new Map(Object.entries(texts).map(([path, text]) => [normalised(path), text]));
  // What agents write is part of the run, so it is kept apart and hides what the host gave.
  let written = new Map<string, string>();
  const textAt = (path: string): string | undefined => written.get(path) ?? byPath.get(path);
  const rooted = new Set(
    Object.keys(texts)
      .filter((path) => path.startsWith("/"))
      .map(normalised),
  );
  return {
    read(path, from) {
      const beside = from ? [`${from.name}/../${path}`] : [];
      const name = [...beside, path].map(normalised).find((each) => textAt(each) !== undefined);
      return name === undefined
        ? undefined
        : new Source(rooted.has(name) ? `/${name}` : name, textAt(name)!);
    },
    write(path, text, writer) {
      if (!path.endsWith(".asl")) throw new ProgramError(`${path} is not an .asl file`);
      if (writer !== "agent") written.delete(normalised(path));
      (writer === "agent" ? written : byPath).set(normalised(path), text);
    },
    save: () => written,
    restore(saved) {
      written = new Map(saved);
    },
    list: (folder) =>
      [...new Set([...byPath.keys(), ...written.keys()])]
        .filter((path) => path.startsWith(normalised(`${folder}/*`).slice(0, -1)))
        .sort(),
  };
}

function normalised(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}
