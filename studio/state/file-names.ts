/* What a project's files may be called, and which of them are run. */
import { isTable, languageOf } from "conatus";
import { isModule, type Texts } from "../program.js";

const PROJECT_FILE = /\.(mas2j|jcm)$/i;

export function isProjectFile(name: string): boolean {
  return PROJECT_FILE.test(name);
}

export function depth(name: string): number {
  return name.split("/").length;
}

/** Whether the studio keeps a file of this name. */
export function isText(name: string): boolean {
  return !!languageOf(name) || isTable(name) || isModule(name) || /\.(json|md|txt)$/i.test(name);
}

/** Whether it is in a folder of tools, or of what they make. */
export function isForeign(name: string): boolean {
  return /(^|\/)(\.[^/]+|node_modules|__MACOSX)\//.test(name);
}

/** Why a file cannot be given this name, if it cannot. */
export function faultOf(name: string, taken: readonly string[]): string | undefined {
  if (name.split("/").some((part) => /^\.*$|[\\:*?"<>|\p{Cc}]/u.test(part)))
    return "Give a path inside the project, such as lib/common.asl.";
  if (isForeign(name))
    return "Choose another folder. This one is left out when a project is opened.";
  if (!isText(name))
    return "End it in .asl, .mas2j, .jcm, .lisp, .snepslog, .english, .pddl, .ts, .js, .csv, .json, .md or .txt.";
  // A zip is unpacked on systems that ignore case.
  const folded = `${name.toLowerCase()}/`;
  const rival = taken.find((each) => {
    const other = `${each.toLowerCase()}/`;
    return other.startsWith(folded) || folded.startsWith(other);
  });
  return rival && `The project has ${rival} already.`;
}

/** As "agent (2).asl" is beside "agent.asl". */
export function unusedName(name: string, taken: readonly string[]): string {
  for (let number = 2; ; number++) {
    const other = name.replace(/(\.\w+)?$/, ` (${number})$1`);
    if (!taken.includes(other)) return other;
  }
}

/** The topmost project file; or else the topmost files of one language that no other names. */
export function likelyPaths(texts: Texts): string[] {
  const names = Object.keys(texts)
    .filter((name) => languageOf(name))
    .sort((one, other) => depth(one) - depth(other) || one.localeCompare(other));
  const project = names.find(isProjectFile);
  if (project) return [project];
  const isNamed = (name: string): boolean =>
    names.some((other) => {
      const end = `${name.replace(/^.*\//, "")}"`;
      return other !== name && [`"${end}`, `/${end}`].some((each) => texts[other]!.includes(each));
    });
  const top = names.filter((name) => depth(name) === depth(names[0]!));
  const roots = top.some((name) => !isNamed(name)) ? top.filter((name) => !isNamed(name)) : top;
  const language = roots.map(languageOf).find((each) => each !== "english");
  const own = roots.filter((name) => languageOf(name) === language);
  // A domain comes before its problem, and English after what it speaks of.
  const isDomain = (name: string): number => Number(/\(define\s*\(domain/i.test(texts[name]!));
  return [
    ...own.sort((one, other) => isDomain(other) - isDomain(one)),
    ...roots.filter((name) => languageOf(name) === "english"),
  ];
}

/** The files to run once one more is chosen. It takes the place of any that it cannot run with. */
export function pathsWith(paths: readonly string[], name: string): string[] {
  if (languageOf(name) === "english") return [...paths, name];
  const english = paths.filter((each) => languageOf(each) === "english");
  const isAlike = (each: string): boolean =>
    languageOf(each) === languageOf(name) && !isProjectFile(each) && !isProjectFile(name);
  return [...paths.filter(isAlike), name, ...english];
}
