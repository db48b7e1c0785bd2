/* Which of some files make up programs, and which are only parts of them. */
import type { Files } from "../../kernel/source.js";
import { isProject, languageOf } from "../../library/languages.js";
import { check } from "./check.js";
import type { Finding } from "./finding.js";

export interface Checked {
  readonly paths: readonly string[];
  /** The names of all the files that it read. */
  readonly parts: ReadonlySet<string>;
  readonly findings: readonly Finding[];
}

const ROADMAP = /^\s*\(def-roadmap/im;
/** What the files of a world have, in the order in which they must load. One with none of it comes first. */
const LOAD_ORDER = [
  ROADMAP,
  /^\s*\(place-object|\(make-op/im,
  /^\s*\(\w+ \*search-beam\*/im,
  /^\((go!|listen!|initialize-state-node|dotimes|loop)/im,
];

export function checkProgram(paths: readonly string[], files: Files): Checked {
  const parts = new Set<string>();
  const findings = check(paths, {
    read(path, from) {
      const source = files.read(path, from);
      if (source) parts.add(source.name);
      return source;
    },
  });
  return { paths, parts, findings };
}

/** Checks each file as a program, unless it is a part of another's. Files in one folder may make one together. */
export function checkEach(paths: readonly string[], files: Files): Checked[] {
  const projects = paths.filter(isProject).map((path) => checkProgram([path], files));
  const isPart = (path: string, programs: readonly Checked[]): boolean =>
    programs.some(({ parts }) => parts.has(path));
  const singles = paths
    .filter((path) => !isProject(path) && !isPart(path, projects))
    .map((path) => checkProgram([path], files));
  // Of files that include each other, the first stands for all.
  const roots = singles.filter(
    (one, at) =>
      !singles.some(
        (other, index) =>
          other !== one &&
          other.parts.has(one.paths[0]!) &&
          (index < at || !one.parts.has(other.paths[0]!)),
      ),
  );
  const folders = new Map<string, Checked[]>();
  for (const each of roots) {
    const [path] = each.paths as [string];
    const key = `${languageOf(path)} ${path.replace(/[^\\/]*$/, "")}`;
    folders.set(key, [...(folders.get(key) ?? []), each]);
  }
  return [...projects, ...[...folders.values()].flatMap((group) => joined(group, files))];
}

/** Whether some Lisp files have one roadmap between them. */
export function formOneWorld(paths: readonly string[], files: Files): boolean {
  return paths.length > 1 && paths.filter((path) => ROADMAP.test(textOf(path, files))).length === 1;
}

/** `group` are the programs of one language in one folder. */
function joined(group: readonly Checked[], files: Files): readonly Checked[] {
  const paths = group.flatMap((each) => each.paths);
  const says = (pattern: RegExp, path: string): boolean => pattern.test(textOf(path, files));
  const language = group.length > 1 ? languageOf(paths[0]!) : undefined;
  if (language === "agentspeak" && paths.some((path) => says(/\.(send|broadcast)\b/, path)))
    return [checkProgram(paths, files)];
  // A problem's domain may be in a file of any name.
  if (language === "pddl") return [checkProgram(paths, files)];
  // A file that loads a world has that world's roadmap.
  const parts = new Set([...paths, ...group.flatMap((each) => [...each.parts])]);
  if (language !== "lisp" || !formOneWorld([...parts], files)) return group;
  const rank = (path: string): number => {
    const at = LOAD_ORDER.findLastIndex((pattern) => says(pattern, path));
    return says(ROADMAP, path) ? 0 : at;
  };
  const world = checkProgram(
    paths.toSorted((one, other) => rank(one) - rank(other)),
    files,
  );
  // A file that does not load beside the others may be no part of their world.
  return world.findings.some(({ severity }) => severity === "error") ? group : [world];
}

/** Empty for a file that cannot be read, which a check of it reports. */
export function textOf(path: string, files: Files): string {
  try {
    return files.read(path)?.text ?? "";
  } catch {
    return "";
  }
}
