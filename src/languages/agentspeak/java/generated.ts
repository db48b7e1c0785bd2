/*
 * Recognises the classes that Jason's tools generate, where nobody has edited them. A class is known by a digest
 * of its tokens, with the names that the tools fill in left out.
 */
import { type JavaClass, simpleName } from "./outline.js";

export type Template =
  /** It gives all agents `percept(demo)`. It logs each action, which succeeds. */
  | "environment"
  /** The same, but the percept is of the first argument in the project file. */
  | "environment with argument"
  /** It logs its name, and throws. */
  | "action";

export interface Generated {
  readonly template: Template;
  /** The one string that the tool made from a name: the start of the logger's name, or the action's log line. */
  readonly filledIn: string;
}

/** By their fingerprints. */
export const TEMPLATES = new Map<string, Template>([
  // The early jEdit plug-in's add the percept in a constructor, and then in `init`.
  ["bd1ea4d90c4a9356", "environment"],
  ["9cdcc67718f0939f", "environment"],
  ["a9be559db37f6aa9", "environment"],
  // These are templates/environment, from Jason 1 to Jason 3.
  ["e122fc87bff92e65", "environment"],
  ["bfdf14f9b8f25618", "environment"],
  ["f91deef9657b41ce", "environment"],
  ["7bfc1aa8c48afc45", "environment"],
  // This is templates/environment2, which `jason app create` writes.
  ["388f115699e33007", "environment with argument"],
  // This is templates/ia.
  ["8843c53a9e64a45c", "action"],
]);

/** More than any template has. */
const MOST_TOKENS = 150;

/** The classes of Jason and of Java that the templates use, by their full names. */
const LIBRARY =
  /^(jason\.(environment\.Environment|JasonException|asSemantics\.(DefaultInternalAction|TransitionSystem|Unifier)|asSyntax\.(ASSyntax|Literal|Structure|Term|parser\.ParseException))|java\.util\.logging\.Logger)$/;

/** Undefined if the class is not one of them, or has been edited. */
export function asGenerated(java: JavaClass): Generated | undefined {
  const { tokens, imports } = java;
  const isOwn = (each: string): boolean => !LIBRARY.test(each) && tokens.includes(simpleName(each));
  if (tokens.length > MOST_TOKENS || imports.some(isOwn)) return undefined;
  const template = TEMPLATES.get(fingerprintOf(java));
  return template && { template, filledIn: tokens.find(isFilledIn)!.slice(1, -1) };
}

/** It is the same for all the classes that are made from one template. */
export function fingerprintOf({ tokens }: JavaClass): string {
  const name = tokens[tokens.indexOf("class") + 1];
  const general = tokens.map((token, at) => {
    if (isFilledIn(token, at, tokens)) return "#text";
    if (LIBRARY.test(token)) return simpleName(token);
    if (token === `${name}.class.getName`) return "#name.class.getName";
    return token === name && /^(class|public)$/.test(tokens[at - 1]!) ? "#name" : token;
  });
  return digestOf(general.join(" "));
}

function isFilledIn(token: string, at: number, tokens: readonly string[]): boolean {
  const isLoggerName = tokens[at - 2] === "Logger.getLogger" && /^".*\."$/.test(token);
  return isLoggerName || /^"executing internal action '[\p{L}\p{N}_$.<>]*'"$/u.test(token);
}

/** FNV-1a, of 64 bits. */
function digestOf(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const character of text)
    hash = BigInt.asUintN(64, (hash ^ BigInt(character.codePointAt(0)!)) * 0x100000001b3n);
  return hash.toString(16);
}
