import { ProgramError } from "../kernel/diagnostic.js";
import { type Files, Source } from "../kernel/source.js";

/** Texts by their paths, as files that can be read, listed and written. The given object is left as it is. */
export function memoryFiles(texts: Readonly<Record<string, string>> = {}): Files {
  const byPath = new Map(Object.entries(texts).map(([path, text]) => [normalised(path), text]));
  const rooted = new Set(
    Object.keys(texts)
      .filter((path) => path.startsWith("/"))
      .map(normalised),
  );
  return {
    read(path, from) {
      const beside = from ? [`${from.name}/../${path}`] : [];
      const name = [...beside, path].map(normalised).find((each) => byPath.has(each));
      return name === undefined
        ? undefined
        : new Source(rooted.has(name) ? `/${name}` : name, byPath.get(name)!);
    },
    write(path, text) {
      if (!path.endsWith(".asl")) throw new ProgramError(`${path} is not an .asl file`);
      byPath.set(normalised(path), text);
    },
    list: (folder) =>
      [...byPath.keys()]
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
