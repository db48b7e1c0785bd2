import { ProgramError } from "../kernel/diagnostic.js";

export type Language = "agentspeak" | "snepslog" | "lisp" | "english" | "pddl";

export const EXTENSIONS: Readonly<Record<Language, readonly string[]>> = {
  agentspeak: [".asl", ".mas2j", ".jcm"],
  snepslog: [".snepslog", ".snlog"],
  lisp: [".lisp", ".lsp", ".cl"],
  english: [".english"],
  pddl: [".pddl"],
};

export const LANGUAGES = Object.keys(EXTENSIONS) as Language[];

/** By the extension of a file's name. */
export function languageOf(name: string): Language | undefined {
  const folded = name.toLowerCase();
  return LANGUAGES.find((each) => EXTENSIONS[each].some((extension) => folded.endsWith(extension)));
}

/** The language of a program's files, or undefined if there are none. English files may go with those of any other. */
export function languageOfAll(paths: readonly string[]): Language | undefined {
  const languages = paths.map((path) => {
    const found = languageOf(path);
    if (found) return found;
    throw new ProgramError(
      `the language of ${path} is not known: its name must end in one of ${Object.values(EXTENSIONS).flat().join(", ")}`,
    );
  });
  const [own = languages[0], other] = new Set(languages.filter((each) => each !== "english"));
  if (other)
    throw new ProgramError(
      "the files are in different languages; to join them in one agent, include them from an .asl file",
    );
  return own;
}

export function isProject(path: string): boolean {
  return /\.(mas2j|jcm)$/i.test(path);
}

/** What the agent of a lone file is called. */
export function agentNameOf(path: string): string {
  return path.replace(/^.*[\\/]|\.[^.\\/]*$/g, "");
}
