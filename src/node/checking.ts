/* Checking files where they lie, each as a part of the program that it belongs to. */
import { lstatSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, normalize } from "node:path";
import type { Files } from "../kernel/source.js";
import { isProject, languageOf } from "../library/languages.js";
import {
  type Checked,
  checkEach,
  checkProgram,
  formOneWorld,
  textOf,
} from "../tools/check/programs.js";
import { refusing } from "./system-errors.js";

/** A project file is sought this many folders up, which reaches it from src/agt/inc. */
const PROJECT_HEIGHT = 3;

/** The programs under a folder, leaving out what is hidden or installed. */
export function programFilesIn(folder: string): string[] {
  const names = refusing(folder, "read", () => readdirSync(folder).sort());
  return names.flatMap((name) => {
    const path = join(folder, name);
    const entry = statSync(path, { throwIfNoEntry: false });
    if (name.startsWith(".") || name === "node_modules") return [];
    return entry?.isFile() && languageOf(name)
      ? path
      : isRealFolder(folder, name)
        ? programFilesIn(path)
        : [];
  });
}

/** The programs that a file is a part of: projects above it, files beside it that name it, or its folder's world or domains. Failing those, itself. */
export function programsAround(path: string, files: Files): Checked[] {
  const folders = Array.from({ length: PROJECT_HEIGHT + 1 }, (_, height) =>
    join(dirname(path), "../".repeat(height)),
  );
  const filesIn = (folder: string): string[] =>
    namesIn(folder)
      .map((name) => join(folder, name))
      .filter((each) => languageOf(each) && each !== path);
  const stem = basename(path)
    .replace(/\.\w+$/, "")
    .replace(/[^\w ]/g, "\\$&");
  const naming = new RegExp(`(?:include|load|demo|create_agent)\\b.{0,200}["/ ]${stem}[."]`, "i");
  const projects = isProject(path) ? [] : folders.flatMap(filesIn).filter(isProject);
  const includers = folders
    .slice(0, 2)
    .flatMap(filesIn)
    .filter((each) => naming.test(textOf(each, files)));
  const lisp = [path, ...filesIn(folders[0]!)].filter((each) => languageOf(each) === "lisp");
  const fellows = lisp[0] === path && formOneWorld(lisp, files) ? lisp : [];
  const isDomain = (each: string): boolean =>
    languageOf(each) === "pddl" && /\(\s*define\s*\(\s*domain\b/i.test(textOf(each, files));
  const domains =
    languageOf(path) === "pddl" && !isDomain(path) ? filesIn(folders[0]!).filter(isDomain) : [];
  const programs = checkEach(
    [...new Set([...projects, ...includers, ...fellows, ...domains, path])],
    files,
  ).filter(({ parts, paths }) => parts.has(path) || paths.includes(path));
  return programs.length > 0 ? programs : [checkProgram([path], files)];
}

/** The same files under tidy names, so that each has only one. */
export function normalising(files: Files): Files {
  return { read: (path, from) => files.read(normalize(path), from) };
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

function isRealFolder(folder: string, name: string): boolean {
  return lstatSync(join(folder, name)).isDirectory();
}
