/* Which texts are names, and how any other name is written. The scanner and the printer agree by this. */

/** A name between bars is taken exactly as it is. */
export const BARRED = String.raw`\|(?:[^|\\\n]|\\[^])*\|`;

export const NUMBER = /^[+-]?\d+(\.\d+)?(e[+-]\d+)?$/;
export const WFF = /^wff\d+$/i;

/** The joiners are part of the spelling of some scripts. */
const WITHIN = String.raw`\p{L}\p{M}\p{N}\p{Join_Control}_\-+*/.'#$%@`;
const WORD = new RegExp(String.raw`^[\p{L}\p{N}_][${WITHIN}]*`, "u");
/** Most names are of this form, which is quicker to test for. */
const USUAL = /^[A-Za-z][\w-]*$/;
/** As in Lisp, `<` and `*fluents*` are names too. */
const SYMBOL = /^(?:[-+*/]|[<>/]?=|[<>]|\*[\p{L}\p{N}_-]+\*)$/u;

/** Where a run of characters has one that cannot be part of a name or a number; -1 if it has none. */
export function indexOfStray(text: string): number {
  if (USUAL.test(text)) return -1;
  const length = WORD.exec(text)?.[0].length ?? 0;
  return length === text.length || SYMBOL.test(text) || NUMBER.test(text) ? -1 : length;
}

/** Whether a text is scanned as one name, and not as a number or the number of a wff. */
export function isPlainName(text: string): boolean {
  if (USUAL.test(text)) return !WFF.test(text);
  return (
    text !== "" &&
    indexOfStray(text) < 0 &&
    !/\.(\.|$)/.test(text) &&
    !NUMBER.test(text) &&
    !WFF.test(text)
  );
}

/** Names that are written without bars ignore case. */
export function folded(spelling: string): string {
  return spelling.toLowerCase().normalize();
}

export function barred(name: string): string {
  return enclosed(name, "|");
}

export function quoted(text: string): string {
  return enclosed(text, '"');
}

/** Control characters are written by their codes, so that a term stays on one line. */
function enclosed(text: string, mark: string): string {
  const escaped = text.replace(/["|\\\p{Cc}\p{Cs}\uFFFD]/gu, (found) => {
    if (found === mark || found === "\\") return `\\${found}`;
    return '"|'.includes(found) ? found : `\\u{${found.charCodeAt(0).toString(16)}}`;
  });
  return mark + escaped + mark;
}

/** The text of a string, or of a name between bars. A backslash that begins no escape stands for itself. */
export function unquoted(text: string): string {
  return text
    .slice(1, -1)
    .replace(
      /\\(?:(["|\\])|u\{([\da-f]{1,4})\})/gi,
      (_, mark?: string, code?: string) => mark ?? String.fromCharCode(parseInt(code!, 16)),
    );
}
