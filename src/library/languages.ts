export type Language = "agentspeak" | "snepslog" | "lisp" | "english";

export const EXTENSIONS: Readonly<Record<Language, readonly string[]>> = {
  agentspeak: [".asl", ".mas2j"],
  snepslog: [".snepslog", ".snlog"],
  lisp: [".lisp", ".lsp", ".cl"],
  english: [".english"],
};

export const LANGUAGES = Object.keys(EXTENSIONS) as Language[];

/** By the extension of a file's name. */
export function languageOf(name: string): Language | undefined {
  const folded = name.toLowerCase();
  return LANGUAGES.find((each) => EXTENSIONS[each].some((extension) => folded.endsWith(extension)));
}

export function isProject(path: string): boolean {
  return /\.mas2j$/i.test(path);
}

/** What the agent of a lone file is called. */
export function agentNameOf(path: string): string {
  return path.replace(/^.*[\\/]|\.[^.\\/]*$/g, "");
}
