/*
 * Characters between quotes, in both directions. As in Jason, a string has the escapes `\n` and
 * `\"`, a name has neither, and any other backslash is itself. So that all characters can be written,
 * `\u{5c}` gives one by its code, and a name's own quote is doubled.
 */

/** Control characters but the tab, line separators, halves of surrogate pairs, and the replacement character. */
const UNWRITABLE = /(?!\t)[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\uFFFD]/gu;
const CODE = String.raw`\\u\{((?:10|[0-9a-fA-F])?[0-9a-fA-F]{1,4})\}`;
const NAME_ESCAPE = new RegExp(CODE, "g");
const STRING_ESCAPE = new RegExp(String.raw`${CODE}|\\.`, "gs");

function byCode(character: string): string {
  return `\\u{${character.codePointAt(0)!.toString(16)}}`;
}

function ofCode(code: string): string {
  return String.fromCodePoint(parseInt(code, 16));
}

export function quoteString(characters: string): string {
  // A backslash that takes the next character with it, and means nothing, can stay as it is.
  const escaped = characters.replace(/\\(?!u\{|[n"])[ -~]|[\\"\n]/g, (found) =>
    found.length > 1 ? found : found === '"' ? '\\"' : found === "\n" ? "\\n" : byCode(found),
  );
  return `"${escaped.replace(UNWRITABLE, byCode)}"`;
}

export function unquoteString(written: string): string {
  return written.slice(1, -1).replace(STRING_ESCAPE, (escape, code?: string) => {
    if (code !== undefined) return ofCode(code);
    return escape === "\\n" ? "\n" : escape === '\\"' ? '"' : escape;
  });
}

/** Names are normalised as they are read, so one that is not in normal form is written in ASCII. */
export function quoteName(characters: string, quote: "'" | "`"): string {
  const escaped = characters
    .replace(/\\(?=u\{)/g, byCode)
    .replace(UNWRITABLE, byCode)
    .replaceAll(quote, quote + quote);
  const written = quote + escaped + quote;
  return written === written.normalize() ? written : written.replace(/\P{ASCII}/gu, byCode);
}

export function unquoteName(written: string): string {
  const quote = written[0]!;
  return written
    .slice(1, -1)
    .replaceAll(quote + quote, quote)
    .replace(NAME_ESCAPE, (_, code: string) => ofCode(code));
}
