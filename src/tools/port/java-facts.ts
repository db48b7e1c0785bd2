/* What a skeleton takes from the Java: the classes that one builds on, its methods, and a few telling calls. */
import type { Files } from "../../kernel/source.js";
import { type JavaClass, outlineOf, simpleName } from "../../languages/agentspeak/java/outline.js";
import { findClass, type ModuleSearch } from "../../languages/agentspeak/user-modules.js";

export interface JavaMethod {
  readonly name: string;
  readonly annotations: readonly string[];
  readonly parameters: readonly { readonly type: string; readonly name: string }[];
}

/** A large program's classes mostly lead to each other, and the nearest tell all that is wanted. */
const MOST_RELATIVES = 60;
const LIBRARIES = /^(java|javax|javafx|jason|cartago|org|com)\./;
const NAME = /^[\p{L}_$][\p{L}\p{N}_$.]*$/u;

export class JavaSources {
  private readonly search: ModuleSearch;

  constructor(
    private readonly files: Files,
    loader: ModuleSearch["loader"],
  ) {
    this.search = { files: { read: (path, from) => files.read(path, from) }, loader };
  }

  /** The class, and then those of the project that it extends. */
  lineageOf(java: JavaClass): JavaClass[] {
    const lineage = new Map([[java.source.name, java]]);
    for (const each of lineage.values()) {
      const parent = this.resolve(superclassOf(each) ?? "", each);
      if (parent && !lineage.has(parent.source.name)) lineage.set(parent.source.name, parent);
    }
    return [...lineage.values()];
  }

  /** The class, and those of the project that it names, or that they do. */
  relativesOf(java: JavaClass): JavaClass[] {
    const relatives = new Map([[java.source.name, java]]);
    for (const each of relatives.values())
      for (const token of new Set(each.tokens.filter((word) => /^\p{Lu}/u.test(word)))) {
        if (relatives.size >= MOST_RELATIVES) break;
        const other = this.resolve(token.split(".")[0]!, each);
        if (other && !relatives.has(other.source.name)) relatives.set(other.source.name, other);
      }
    return [...relatives.values()];
  }

  private resolve(name: string, within: JavaClass): JavaClass | undefined {
    if (!NAME.test(name)) return undefined;
    const neighbour = this.files.read(`${name}.java`, within.source);
    if (neighbour) return outlineOf(neighbour);
    const imported = within.imports
      .map((each) => each.replace(/\*$/, name))
      .filter((each) => simpleName(each) === name);
    const span = { source: within.source, start: 0, end: 0 };
    for (const each of name.includes(".") ? [name] : imported) {
      const isOwn =
        !LIBRARIES.test(each) || each.split(".")[0] === within.packageName.split(".")[0];
      const found = isOwn ? findClass(this.search, each, span) : undefined;
      if (found?.as === "java") return found.java;
    }
    return undefined;
  }
}

/** That of the file's first class. */
export function superclassOf({ tokens }: JavaClass): string | undefined {
  const start = tokens.indexOf("class");
  const heading = tokens.slice(start, tokens.indexOf("{", start));
  return heading.includes("extends") ? heading[heading.lastIndexOf("extends") + 1] : undefined;
}

/** Whether a class has this name, or one that ends with it, anywhere but in a comment or a string. */
export function mentions({ tokens }: JavaClass, name: string): boolean {
  return tokens.some((token) => token === name || (NAME.test(token) && token.endsWith(`.${name}`)));
}

/** The contents of its strings, with their escapes as written. */
export function stringsOf({ tokens }: JavaClass): string[] {
  return tokens.flatMap((token) => (token.startsWith('"') ? token.slice(1, -1) : []));
}

/** The arguments of each call of a method, as tokens. */
export function callsIn({ tokens }: JavaClass, method: RegExp): string[][][] {
  return tokens.flatMap((token, at) =>
    tokens[at + 1] === "(" && method.test(simpleName(token)) ? [listAt(tokens, at + 1).items] : [],
  );
}

/** The positions of the arguments that some code casts to numbers, as in `(NumberTerm) args[0]`. */
export function numbersIn(tokens: readonly string[]): number[] {
  const casts = tokens
    .join(" ")
    .matchAll(/\( NumberTerm(?:Impl)? \) (?:\( )?(?:\w+ \[|\w+\.getTerm \() (\d+)/g);
  return Array.from(casts, ([, position]) => Number(position));
}

/** The names that some code compares a functor with, as in `action.getFunctor().equals("move")`. */
export function functorsTestedIn(tokens: readonly string[]): string[] {
  const tests = tokens.join(" ").matchAll(/getFunctor \( \) \. equals\w* \( "([^"]*)"/g);
  return Array.from(tests, ([, name]) => name!);
}

/** The whole numbers that are given to names, as in `int SIZE = 7;`. */
export function integersOf({ tokens }: JavaClass): [name: string, value: number][] {
  return tokens.flatMap((token, at): [string, number][] =>
    /^(int|,)$/.test(tokens[at - 1] ?? "") &&
    /^= \d+ [;,]$/.test(tokens.slice(at + 1, at + 4).join(" "))
      ? [[token, Number(tokens[at + 2])]]
      : [],
  );
}

/** Those of the file's outermost classes. */
export function methodsOf({ tokens }: JavaClass): JavaMethod[] {
  const methods: JavaMethod[] = [];
  let annotations: string[] = [];
  for (let at = 0, depth = 0; at < tokens.length; at++) {
    const token = tokens[at]!;
    depth += token === "{" ? 1 : token === "}" ? -1 : 0;
    if (/^[{};]$/.test(token)) annotations = [];
    if (depth !== 1 || !NAME.test(token)) continue;
    const isAnnotation = tokens[at - 1] === "@";
    if (isAnnotation) annotations.push(simpleName(token));
    if (tokens[at + 1] !== "(") continue;
    const { items, end } = listAt(tokens, at + 1, "<>");
    if (!isAnnotation && tokens[at - 1] !== "new" && /^(\{|throws)$/.test(tokens[end + 1] ?? "")) {
      const parameters = items.map((words) => {
        const name = words.findLast((word) => NAME.test(word)) ?? "";
        const type = words.filter(
          (word, index) => word !== "final" && index !== words.lastIndexOf(name),
        );
        return { type: type.join(""), name };
      });
      methods.push({ name: token, annotations, parameters });
    }
    at = end;
  }
  return methods;
}

/** What the commas divide between an opening parenthesis and its match, and where that is. */
function listAt(
  tokens: readonly string[],
  start: number,
  [opener, closer]: string = "",
): { items: string[][]; end: number } {
  const items: string[][] = [[]];
  let at = start + 1;
  for (let depth = 0, inner = 0; at < tokens.length; at++) {
    const token = tokens[at]!;
    depth += /^[({]$/.test(token) ? 1 : /^[)}]$/.test(token) ? -1 : 0;
    inner += token === opener ? 1 : token === closer ? -1 : 0;
    if (depth < 0) break;
    if (token === "," && depth === 0 && inner === 0) items.push([]);
    else items.at(-1)!.push(token);
  }
  return { items: items.filter(({ length }) => length > 0), end: at };
}
