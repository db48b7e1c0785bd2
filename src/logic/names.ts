/*
 * How a name is spelt. As in Jason, `'tea'` is another atom than `tea`, and `'a.b'` is data where
 * `a.b` calls an action. So a quoted name that could also be written bare keeps its apostrophes in
 * its functor's name. Every other name is just its characters.
 */

const ACCENTED = "[[\\u{c0}-\\u{1fff}\\u{3040}-\\u{d7ff}]&&[\\p{L}\\p{M}\\p{N}]]";
const LETTER = `[A-Za-z_${ACCENTED}]`;
const REST = `[0-9${LETTER}]`;
const BARE_NAME = new RegExp(`^(?![\\p{Lu}_])\\.?${LETTER}(?:\\.?${REST})*$`, "v");
/** Most names are of this form, which is quicker to test for. */
const USUAL_NAME = /^[a-z]\w*$/;
const VARIABLE_NAME = new RegExp(`^(?=\\p{Lu})${LETTER}${REST}*$`, "v");
const KEYWORDS = new Set(["not", "div", "mod", "if", "elif", "else", "for", "while", "this_ns"]);
/** The names of the list constructors and of strong negation. */
const RESERVED = new Set(["[]", "[|]", "~"]);

/** Whether the name reads as an atom without any quotes. */
export function isBareName(name: string): boolean {
  if (USUAL_NAME.test(name)) return !KEYWORDS.has(name);
  return BARE_NAME.test(name) && !KEYWORDS.has(name) && name === name.normalize();
}

export function isVariableName(name: string): boolean {
  return VARIABLE_NAME.test(name) && name === name.normalize();
}

/** Whether a functor's name is one that keeps its apostrophes. */
function keepsQuotes(name: string): boolean {
  let depth = 0;
  while (name[depth] === "'" && name.at(-1 - depth) === "'" && 2 * depth + 1 < name.length) depth++;
  if (depth === 0) return false;
  const inner = name.slice(depth, -depth);
  return isBareName(inner) || RESERVED.has(inner);
}

/** The functor's name for these characters, written between apostrophes. */
export function quotedName(characters: string): string {
  const quoted = `'${characters}'`;
  return keepsQuotes(quoted) ? quoted : characters;
}

/** The functor's name for characters that came as data. It never names an action or a list. */
export function dataName(characters: string): string {
  return /^'|[.~\]]/.test(characters) ? quotedName(characters) : characters;
}

/** A functor's name without the apostrophes that it keeps. */
export function charactersOf(name: string): string {
  return keepsQuotes(name) ? name.slice(1, -1) : name;
}

/** A functor's name as recordings and NATS messages have it: with a full stop, only an action's is bare. */
export function storedName(name: string): string {
  return name.includes(".") && !isBareName(name) ? `'${charactersOf(name)}'` : name;
}

export function fromStoredName(stored: string): string {
  return /^'.*\..*'$/s.test(stored) ? quotedName(stored.slice(1, -1)) : stored;
}
