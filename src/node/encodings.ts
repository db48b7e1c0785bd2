import { isUtf8 } from "node:buffer";

const HIGH_BYTES = /[\x80-\xff]+/g;
/** No word of a Western language has more accented letters in a row. */
const LONGEST_RUN = 3;

/**
 * Jason's editors saved in the system's encoding, which was mostly Windows-1252. So bytes that are not UTF-8 are
 * read as that, if they look like accents among plain letters. Otherwise each becomes U+FFFD, as usual.
 */
export function decodeLeniently(bytes: Buffer): string {
  if (isUtf8(bytes) || bytes.includes(0)) return bytes.toString("utf8");
  const western = new TextDecoder("windows-1252");
  let isWestern = true;
  const text = bytes.toString("latin1").replace(HIGH_BYTES, (characters) => {
    const run = Buffer.from(characters, "latin1");
    if (isUtf8(run)) return run.toString("utf8");
    isWestern &&= run.length <= LONGEST_RUN;
    // Some versions of Node take a decoder that does not stream for one of ISO 8859-1.
    return western.decode(run, { stream: true });
  });
  return isWestern ? text : bytes.toString("utf8");
}
