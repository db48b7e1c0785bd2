/* What the tables of the reference pages say of each built-in name. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Language } from "../../library/languages.js";

const PAGES: Readonly<Record<Language, readonly string[]>> = {
  agentspeak: ["internal-actions.md"],
  lisp: ["worlds.md", "lisp.md"],
  snepslog: ["snepslog.md"],
  english: [],
  pddl: [],
};

/** By name, in Markdown. */
export function readManual(folder: string, language: Language): Map<string, string> {
  const entries = new Map<string, string>();
  const add = (name: string, text: string): void =>
    void (/^[.:*]?[a-z]{2}/i.test(name) && !entries.has(name) && entries.set(name, text));
  for (const line of PAGES[language].flatMap((page) =>
    readFileSync(join(folder, page), "utf8").split("\n"),
  )) {
    const [first = "", ...rest] = line.startsWith("|")
      ? line
          .split(/(?<!\\)\|/)
          .slice(1, -1)
          .map((cell) => cell.trim())
      : [];
    const meaning = rest
      .filter(Boolean)
      .join(" — ")
      .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1");
    const codeIn = (cell: string): string[] =>
      Array.from(cell.matchAll(/`([^`]+)`/g), ([, code]) => code!);
    const [, maker, sentence] = /^`\(setq \S+ \((\S+) [^`]*` is (.*)/.exec(line) ?? [];
    if (maker) add(maker, `\`(${maker} ...)\`\n\nMakes ${sentence}`);
    else if (first.startsWith("`"))
      for (const usage of codeIn(first))
        add(/^\(?([^\s(){]*)/.exec(usage)![1]!, `\`${usage}\`\n\n${meaning}`);
    else if (language === "lisp" && meaning.startsWith("`"))
      for (const name of codeIn(meaning).join(" ").split(" "))
        add(name, `\`${name}\`\n\nAs in Common Lisp: ${first.toLowerCase()}.`);
  }
  return language === "agentspeak"
    ? entries
    : new Map([...entries].map(([name, text]) => [name.toLowerCase(), text]));
}
