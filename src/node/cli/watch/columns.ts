/* How much of a terminal's line a text takes. */

const graphemes = new Intl.Segmenter("en");
const EMOJI = /\p{Emoji_Presentation}|\ufe0f/u;
/** The wide and full-width blocks of Unicode's East Asian Width property. */
const WIDE =
  /^[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\ua960-\ua97f\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]/u;
const INVISIBLE = /^[\p{Mark}\p{Default_Ignorable_Code_Point}\p{Cc}]+$/u;
export const ASCII = /^[ -~]*$/;

export function widthOf(text: string): number {
  return ASCII.test(text) ? text.length : fitted(text, Infinity).width;
}

/** As much of the beginning of a text as fits in so many columns. */
export function fitted(text: string, columns: number): { text: string; width: number } {
  let [end, width] = [0, 0];
  for (const { segment } of graphemes.segment(text)) {
    const own = INVISIBLE.test(segment) ? 0 : EMOJI.test(segment) || WIDE.test(segment) ? 2 : 1;
    if (width + own > columns) break;
    width += own;
    end += segment.length;
  }
  return { text: text.slice(0, end), width };
}

export function clipped(text: string, columns: number): string {
  return widthOf(text) <= columns ? text : `${fitted(text, columns - 1).text}…`;
}
