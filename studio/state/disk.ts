/* Files from the user's disk, and back to it. */
import { strToU8, unzipSync, zipSync } from "fflate";
import { languageOf, memoryFiles } from "conatus";
import type { Texts } from "../program.js";
import { isForeign, isText } from "./file-names.js";
import type { Opened } from "./stored-projects.js";

const MOST_FILES = 2000;
const MOST_BYTES = 50_000_000;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export interface Read extends Opened {
  readonly title: string;
  /** The files that are no program, module or data. */
  readonly omitted: readonly string[];
}

/** The files of a program, a folder, a zip, or a recording. */
export async function readFiles(files: readonly File[]): Promise<Read> {
  const [first] = files as [File];
  const isAlone = files.length === 1 && first.webkitRelativePath === "";
  const isZip = isAlone && /\.zip$/i.test(first.name);
  if (isAlone && !isZip && !languageOf(first.name))
    return { title: first.name, texts: {}, recording: await first.text(), omitted: [] };
  const omitted: string[] = [];
  let [count, bytes] = [0, 0];
  const admits = (name: string, size: number): boolean => {
    if (isForeign(name) || name.endsWith("/")) return false;
    if (!isText(name)) return omitted.push(name) < 0;
    if (++count <= MOST_FILES && (bytes += size) <= MOST_BYTES) return true;
    throw new Error(`A project can have ${MOST_FILES} files, and ${MOST_BYTES / 1e6} MB in all.`);
  };
  const pathOf = (file: File): string => file.webkitRelativePath || file.name;
  const contents = isZip
    ? unzipped(first.name, await bytesOf(first), admits)
    : await Promise.all(
        files
          .filter((file) => admits(pathOf(file), file.size))
          .map(async (file) => [pathOf(file), await bytesOf(file)] as const),
      );
  const names = inOneFolder(contents.map(([name]) => name));
  const texts = Object.fromEntries(
    contents.map(([, each], at) => [names[at]!, decoder.decode(each)]),
  );
  if (!names.some((name) => languageOf(name))) throw new Error("None of these files is a program.");
  const isFlat = !isZip && first.webkitRelativePath === "";
  const title = isFlat ? names.find((name) => languageOf(name))! : pathOf(first).split("/")[0]!;
  return { title: title.replace(/\.\w+$/, ""), texts: isFlat ? asNamed(texts) : texts, omitted };
}

async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

function unzipped(
  title: string,
  bytes: Uint8Array,
  admits: (name: string, size: number) => boolean,
): [string, Uint8Array][] {
  try {
    // Some of Windows' tools write backslashes.
    const slashed = (name: string): string => name.replaceAll("\\", "/");
    const files = unzipSync(bytes, {
      filter: (each) => admits(slashed(each.name), each.originalSize),
    });
    return Object.entries(files).map(([name, each]) => [slashed(name), each]);
  } catch (error) {
    throw new Error(`${title} could not be unpacked. ${(error as Error).message}`, {
      cause: error,
    });
  }
}

/** A browser does not tell the folders of files that are chosen one by one, but an `include` of one does. */
function asNamed(texts: Texts): Texts {
  const quoted = Object.values(texts).flatMap((text) =>
    Array.from(text.matchAll(/"(?:\.\/)?((?:[\w-]+\/)+[^"/\n]+)"/g), ([, path]) => path!),
  );
  const placed = (name: string): string => quoted.find((path) => path.endsWith(`/${name}`)) ?? name;
  return Object.fromEntries(Object.entries(texts).map(([name, text]) => [placed(name), text]));
}

/** The same paths, from the deepest folder that has them all. */
function inOneFolder(names: readonly string[]): string[] {
  const ascents = Math.max(0, ...names.map((name) => name.split("../").length - 1));
  const paths = names.map((name) => {
    const path =
      "project/".repeat(ascents) + name.replace(/^(\w:)?[\\/]/, "").replaceAll("\\", "/");
    return memoryFiles({ [path]: "" })
      .read(path)!
      .name.split("/");
  });
  let depth = 0;
  while (
    paths.length > 0 &&
    paths.every((each) => each.length > depth + 1 && each[depth] === paths[0]![depth])
  )
    depth++;
  return paths.map((each) => each.slice(depth).join("/"));
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function zipped(texts: Texts): BlobPart {
  const names = inOneFolder(Object.keys(texts));
  return zipSync(
    Object.fromEntries(Object.values(texts).map((text, at) => [names[at]!, strToU8(text)])),
  );
}
