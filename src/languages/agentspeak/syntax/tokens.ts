/* A rough reading of text that may not parse. */

export interface Token {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** Its column from 0, if it is the first on its line. */
  readonly indentation: number | undefined;
}

const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|\/\*|"(?:[^"\\\n]|\\.)*"|(?:'[^'\n]*')+|(?:`[^`\n]*`)+|\d*\.\d+|\.?[\p{L}\p{N}_]+(?:\.[\p{L}\p{N}_]+)*|<-|:-|<:|::|=\.\.|\S/gu;

export function tokenize(text: string): Token[] {
  let lineEnd = -1;
  return Array.from(text.matchAll(TOKEN))
    .filter(([found]) => !/^\/\/|^\/\*[^]/.test(found))
    .map(({ 0: found, index: start }) => {
      const indentation = start > lineEnd ? start - text.lastIndexOf("\n", start) - 1 : undefined;
      if (start > lineEnd) lineEnd = (text.indexOf("\n", start) + 1 || text.length + 1) - 1;
      return { text: found, start, end: start + found.length, indentation };
    });
}

/** The brackets that are still open after these tokens, innermost last. */
export function unclosed(tokens: readonly Token[]): Token[] {
  const open: Token[] = [];
  for (const token of tokens) {
    if (/^[([{]$/.test(token.text)) open.push(token);
    else if (/^[)\]}]$/.test(token.text)) open.pop();
  }
  return open;
}
