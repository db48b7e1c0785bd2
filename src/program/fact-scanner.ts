/* What the direct readers of facts have in common. */

export const [NEWLINE, BLANK, QUOTE, OPEN, CLOSE, COMMA, STOP, TILDE] = [
  10, 32, 34, 40, 41, 44, 46, 126,
];

/** By code: whether a character can be in a word of a flat fact. */
const IN_WORD = /* @__PURE__ */ Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w.-]/.test(String.fromCharCode(code))),
);
const FEWEST_SLOTS = 64;

/** A place in a text. `Word` is what a language makes of a name or a number. */
export abstract class FactScanner<Word> {
  protected at = 0;
  /** After `flatFact`: its predicate, and then its arguments. */
  protected readonly flatWords: Word[] = [];
  /** A hash table of the words of flat facts. A slot has a hash, a number from 1, and where that word starts and ends. */
  private slots = new Int32Array(4 * FEWEST_SLOTS);
  private readonly known: Word[] = [];

  constructor(
    protected readonly text: string,
    /** A sticky pattern for any amount of space and comments, and the first character of a comment. */
    private readonly space: RegExp,
    private readonly commentMark: number,
  ) {}

  /** Undefined if it is no plain name or number. */
  protected abstract wordSpelt(spelling: string): Word | undefined;

  /**
   * Reads the usual line of a large file, such as `edge(n1, 2.5).`, and returns its arity; for anything else, 0.
   * It makes no strings and calls almost nothing, so it is soon compiled: in a short run that counts as much as its speed.
   */
  protected flatFact(): number {
    const { text, flatWords } = this;
    // No character is read past the end, which would cost V8 the code that it has compiled.
    const last = text.length - 3;
    let at = this.at;
    for (let count = 0; at < last; count++) {
      const start = at;
      let hash = 0;
      let code = text.charCodeAt(at);
      while (at < last && code < 128 && IN_WORD[code] === 1) {
        hash = Math.imul(hash ^ code, 0x01000193);
        code = text.charCodeAt(++at);
      }
      const word = at === start ? undefined : this.wordAt(start, at, hash);
      if (word === undefined) break;
      flatWords[count] = word;
      if (
        code === CLOSE &&
        count > 0 &&
        text.charCodeAt(at + 1) === STOP &&
        text.charCodeAt(at + 2) === NEWLINE
      ) {
        this.at = at + 2;
        return count;
      }
      if (code !== (count === 0 ? OPEN : COMMA)) break;
      at += text.charCodeAt(at + 1) === BLANK ? 2 : 1;
    }
    return 0;
  }

  /** Moves past what a sticky pattern matches here, and returns that. */
  protected take(pattern: RegExp): string | undefined {
    const { text, at } = this;
    pattern.lastIndex = at;
    return pattern.test(text) ? text.slice(at, (this.at = pattern.lastIndex)) : undefined;
  }

  /** Moves past space and comments, and returns the code of the next character; 0 at the end. */
  protected peek(): number {
    const { text } = this;
    for (; this.at < text.length; this.at++) {
      const code = text.charCodeAt(this.at);
      if (code === BLANK || code === NEWLINE) continue;
      if (code > BLANK && code !== this.commentMark && code <= TILDE) return code;
      this.take(this.space);
      return text.charCodeAt(this.at) || 0;
    }
    return 0;
  }

  private wordAt(start: number, end: number, hash: number): Word | undefined {
    const { slots, text } = this;
    const mask = slots.length - 4;
    for (let slot = (hash ^ (hash >>> 15)) << 2; ; slot += 4) {
      slot &= mask;
      const number = slots[slot + 1]!;
      if (number === 0) return this.learn(slot, start, end, hash);
      let other = slots[slot + 2]!;
      if (slots[slot] !== hash || slots[slot + 3]! - other !== end - start) continue;
      let at = start;
      while (at < end && text.charCodeAt(at) === text.charCodeAt(other++)) at++;
      if (at === end) return this.known[number - 1];
    }
  }

  private learn(slot: number, start: number, end: number, hash: number): Word | undefined {
    const word = this.wordSpelt(this.text.slice(start, end));
    if (word === undefined) return undefined;
    const { slots } = this;
    slots[slot] = hash;
    slots[slot + 1] = this.known.push(word);
    slots[slot + 2] = start;
    slots[slot + 3] = end;
    if (8 * this.known.length > slots.length) this.slots = enlarged(slots);
    return word;
  }
}

function enlarged(old: Int32Array): Int32Array<ArrayBuffer> {
  const slots = new Int32Array(4 * old.length);
  const mask = slots.length - 4;
  for (let from = 0; from < old.length; from += 4) {
    if (old[from + 1] === 0) continue;
    const hash = old[from]!;
    let slot = ((hash ^ (hash >>> 15)) << 2) & mask;
    while (slots[slot + 1] !== 0) slot = (slot + 4) & mask;
    for (let field = 0; field < 4; field++) slots[slot + field] = old[from + field]!;
  }
  return slots;
}
