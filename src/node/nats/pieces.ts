/* Texts that may be too large for one message, stored in several. */
import { randomBytes } from "node:crypto";
import type { Connection } from "./connection.js";
import { BATCHES } from "./work-queue.js";

/** How a message refers to such a text. */
export interface Pieces {
  readonly name: string;
  readonly count: number;
}

export interface Stored extends Pieces {
  /** Those of the pieces, in the stream. */
  readonly places: readonly number[];
}

export async function storePieces(
  connection: Connection,
  batch: string,
  text: string,
): Promise<Stored> {
  const [name, bytes] = [randomBytes(12).toString("hex"), Buffer.from(text)];
  const size = connection.largestMessage;
  const places: number[] = [];
  for (let start = 0; start < bytes.length; start += size) {
    const subject = BATCHES.subject(batch, `${name}.${places.length}`);
    places.push(await connection.store(subject, bytes.subarray(start, start + size), {}));
  }
  return { name, count: places.length, places };
}

/** Undefined if the server no longer has them all. */
export async function fetchPieces(
  connection: Connection,
  batch: string,
  { name, count }: Pieces,
): Promise<{ bytes: Uint8Array; places: number[] } | undefined> {
  const [parts, places] = [[] as Uint8Array[], [] as number[]];
  for (let piece = 0; piece < count; piece++) {
    const stored = await connection.persisting(() =>
      connection.manager.streams.getMessage(BATCHES.stream, {
        last_by_subj: BATCHES.subject(batch, `${name}.${piece}`),
      }),
    );
    if (!stored) return undefined;
    parts.push(stored.data);
    places.push(stored.seq);
  }
  return { bytes: Buffer.concat(parts), places };
}
