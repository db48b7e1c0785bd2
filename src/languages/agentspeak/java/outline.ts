/* What can be told of a Java class from its tokens alone. Java is never run, so it is not parsed either. */
import type { Source } from "../../../kernel/source.js";

export interface JavaClass {
  readonly source: Source;
  /** Empty for the default package. */
  readonly packageName: string;
  readonly imports: readonly string[];
  /** All that follows the imports, without comments. A qualified name is one token. */
  readonly tokens: readonly string[];
}

const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"""[^]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[\p{L}\p{N}_$]+|\S/gu;
const NAME = /^[\p{L}_$]/u;

export function outlineOf(source: Source): JavaClass {
  const tokens = tokensOf(source.text);
  const imports: string[] = [];
  let packageName = "";
  let at = 0;
  while (tokens[at] === "package" || tokens[at] === "import") {
    const end = tokens.indexOf(";", at);
    if (end < 0) break;
    const name = tokens.slice(at + 1, end).join("");
    if (tokens[at] === "package") packageName = name;
    else imports.push(name);
    at = end + 1;
  }
  return { source, packageName, imports, tokens: tokens.slice(at) };
}

/** The last part of a qualified name. */
export function simpleName(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

function tokensOf(text: string): string[] {
  // Java reads these escapes before anything else, so one of them can even end a comment.
  const unescaped = text.replace(/\\\\|\\u+([\da-fA-F]{4})/g, (whole, code?: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : whole,
  );
  const tokens: string[] = [];
  for (const [token] of unescaped.matchAll(TOKEN)) {
    if (/^\/[/*]/.test(token)) continue;
    const isQualified = NAME.test(token) && tokens.at(-1) === "." && NAME.test(tokens.at(-2) ?? "");
    tokens.push(isQualified ? tokens.splice(-2).join("") + token : token);
  }
  return tokens;
}
