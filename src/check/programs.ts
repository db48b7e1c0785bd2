/* Which of some files make up programs, and which are only parts of them. */
import type { Files } from "../kernel/source.js";
import { languageOf } from "../library/languages.js";
import { check } from "./check.js";
import type { Finding } from "./finding.js";

export interface Checked {
  readonly paths: readonly string[];
  /** The names of all the files that it read. */
  readonly parts: ReadonlySet<string>;
  readonly findings: readonly Finding[];
}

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

/** Checks each file as a program, unless it is a part of another's. Agents in one folder with no project run together. */
export function checkEach(paths: readonly string[], files: Files): Checked[] {
  const isProject = (path: string): boolean => /\.mas2j$/i.test(path);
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
    const key = languageOf(path) === "agentspeak" ? path.replace(/[^\\/]*$/, "") : path;
    folders.set(key, [...(folders.get(key) ?? []), each]);
  }
  const talk = (group: readonly Checked[]): boolean =>
    group.length > 1 &&
    group.some(({ paths: [path] }) => /\.(send|broadcast)\b/.test(textOf(path!, files)));
  return [
    ...projects,
    ...[...folders.values()].flatMap((group) =>
      talk(group)
        ? checkProgram(
            group.flatMap((each) => each.paths),
            files,
          )
        : group,
    ),
  ];
}

/** Empty for a file that cannot be read, which a check of it reports. */
export function textOf(path: string, files: Files): string {
  try {
    return files.read(path)?.text ?? "";
  } catch {
    return "";
  }
}
