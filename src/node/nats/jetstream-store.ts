/*
 * A part's checkpoint and journal, in a stream of their own. Each message is stored only if it is the next in the
 * stream. A process that takes the part over adds a message, and so its predecessor can commit nothing more.
 */
import { headers } from "@nats-io/transport-node";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Contents, Store } from "../../tools/journal/store.js";
import type { Connection } from "./connection.js";
import { Subjects } from "./wire.js";

/** Its value is the process, the kind of text, and the number of this piece of it and of its last. */
const HEADER = "Conatus-Piece";

type Kind = "claim" | "checkpoint" | "commit";

export class Replaced extends ProgramError {
  constructor() {
    super(
      "another process has taken over these agents, while this one was cut off from the server",
    );
  }
}

export class JetStreamStore implements Store {
  readonly name: string;
  /** Whether it had no checkpoint when it was opened. */
  isNew = true;
  private readonly stream: string;
  private readonly subject: string;
  private contents = { checkpoint: undefined as string | undefined, commits: [] as string[] };
  /** The place of the last message in the stream. */
  private last = 0;

  private constructor(
    private readonly connection: Connection,
    subjects: Subjects,
    part: string,
    private readonly process: string,
  ) {
    this.name = `the run ${subjects.run} on the NATS server`;
    this.stream = Subjects.storeStream(part);
    this.subject = subjects.store(part);
  }

  static async open(
    connection: Connection,
    subjects: Subjects,
    part: string,
    process: string,
  ): Promise<JetStreamStore> {
    const store = new JetStreamStore(connection, subjects, part, process);
    await store.claim();
    await store.load();
    store.isNew = store.contents.checkpoint === undefined;
    return store;
  }

  /** What the store held when it was opened. It is given once, and not kept. */
  read(): Contents {
    const { contents } = this;
    this.contents = { checkpoint: undefined, commits: [] };
    return contents;
  }

  async append(commit: string): Promise<void> {
    await this.write("commit", commit);
  }

  async replace(checkpoint: string): Promise<void> {
    await this.connection.discardBefore(this.stream, await this.write("checkpoint", checkpoint));
  }

  close(): void {}

  private async claim(): Promise<void> {
    do {
      const config = { name: this.stream, subjects: [this.subject] };
      this.last = (await this.connection.provide(config)).state.last_seq;
    } while (!(await this.add("claim 0 0", "")));
  }

  /** A text whose last piece is missing was never committed, and is passed over. */
  private async load(): Promise<void> {
    let pieces: Uint8Array[] = [];
    for await (const message of this.connection.follow(this.stream, this.subject, 0)) {
      if (message.seq > this.last) throw new Replaced();
      if (message.seq === this.last) return;
      const [, kind, piece, lastPiece] = (message.headers?.get(HEADER) ?? "").split(" ");
      if (piece === "0") pieces = [];
      if (pieces.push(message.data) !== Number(lastPiece) + 1) continue;
      const text = Buffer.concat(pieces).toString();
      if (kind === "checkpoint") this.contents = { checkpoint: text, commits: [] };
      if (kind === "commit") this.contents.commits.push(text);
    }
  }

  /** Returns the place of its first piece. */
  private async write(kind: Kind, text: string): Promise<number> {
    const [bytes, size] = [Buffer.from(text), this.connection.largestMessage];
    const first = this.last + 1;
    const lastPiece = Math.max(0, Math.ceil(bytes.length / size) - 1);
    for (let piece = 0; piece <= lastPiece; piece++) {
      const data = bytes.subarray(piece * size, (piece + 1) * size);
      if (!(await this.add(`${kind} ${piece} ${lastPiece}`, data))) throw new Replaced();
    }
    return first;
  }

  /** Returns false if another process has added to the stream. */
  private async add(label: string, data: string | Uint8Array): Promise<boolean> {
    const { connection, stream, last } = this;
    const header = headers();
    header.set(HEADER, `${this.process} ${label}`);
    const options = { headers: header, expect: { lastSequence: last } };
    if ((await connection.storeNext(this.subject, data, options)) === undefined) {
      // The message may be there already, if the answer to an earlier try was lost.
      const next = await connection.persisting(() =>
        connection.manager.streams.getMessage(stream, { seq: last + 1 }),
      );
      if (next?.header.get(HEADER) !== header.get(HEADER)) return false;
    }
    this.last++;
    return true;
  }
}
