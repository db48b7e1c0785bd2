// Matches the sentences of an explanation with templates, and turns their phrases back into terms.
import { QUALITIES, VERBS } from "./truth-programs.js";

const OBJECT = "(?:o\\d|something|anything)";
const LITERAL = `${OBJECT} is (?:an )?(?:${QUALITIES.join("|")}|item)`;
const CONDITION = `(?:it cannot be shown that )?${LITERAL}`;
const ACT = `(?:(?:${VERBS.map((each) => each.replace(/e$/, "")).join("|")})(?:e|ed|ing)? (?:${OBJECT}|an? \\w+ item)|achiev(?:e|ing) that ${LITERAL})`;
const PARTS = {
  L: LITERAL,
  C: `${CONDITION}(?:(?:,| and|, and) ${CONDITION})*`,
  A: ACT,
  T: "\\d+ ms",
  W: "\\S+",
  X: ".+?",
};
const patterns = new Map<string, RegExp>();

export function partsBy(template: string, text: string): string[] | undefined {
  if (!patterns.has(template)) {
    const source = template
      .replace(/[.+?()]/g, "\\$&")
      .replace(/\[/g, "(?:")
      .replace(/\]/g, ")?")
      .replace(/\{(\w)\}/g, (_, name) => `(${PARTS[name]})`);
    patterns.set(template, new RegExp(`^${source}$`));
  }
  return patterns.get(template)!.exec(text)?.slice(1);
}

export const literal = (text: string) =>
  text.replace(/^(\w+) is (?:an )?(\w+)$/, "$2($1)").replace(/\((some|any)thing\)/, "(_)");
export const conditions = (text = "") =>
  [...text.matchAll(new RegExp(CONDITION, "g"))].map(([each]) =>
    each.startsWith("it cannot") ? `not ${literal(each.slice(24))}` : literal(each),
  );
export function act(text: string): string {
  if (text.startsWith("achiev")) return `achieve(${literal(text.replace(/^\w+ that /, ""))})`;
  const verb = VERBS.find((each) => text.startsWith(each.replace(/e$/, "")));
  return `${verb}(${/o\d$/.exec(text)?.[0] ?? "_"})`;
}
