import { setImmediate as nextTurn } from "node:timers/promises";
import type { Connection } from "./connection.js";
import { FORMAT, type WireRecord } from "./wire.js";

/** In bytes: what a batch has besides its records. */
const ENVELOPE = 128;

/** Stores a process's records in order. One batch is under way at a time, so a retry can overtake nothing. */
export class Outbox {
  readonly failure: Promise<never>;
  private waiting: { subject: string; text: string; size: number }[] = [];
  private first = 0;
  private serial = 0;
  private sending: Promise<void> | undefined = undefined;
  private fail!: (error: unknown) => void;

  constructor(
    private readonly connection: Connection,
    private readonly process: string,
  ) {
    this.failure = new Promise((_, reject) => (this.fail = reject));
    this.failure.catch(() => undefined);
  }

  get length(): number {
    return this.waiting.length - this.first;
  }

  /** In bytes. */
  get largestRecord(): number {
    return this.connection.largestMessage - ENVELOPE;
  }

  /** Returns false, and takes nothing, if the record is too large. */
  add(subject: string, record: WireRecord): boolean {
    const text = JSON.stringify(record);
    const size = Buffer.byteLength(text) + 1;
    if (size > this.largestRecord) return false;
    this.waiting.push({ subject, text, size });
    this.sending ??= this.send().catch(this.fail);
    return true;
  }

  /** Resolves once the server has all that was added. */
  async flush(): Promise<void> {
    await this.sending;
  }

  /** For a record that is stored only if it is the next on its subject. */
  batchOf(texts: readonly string[]): string {
    return `{"format":${FORMAT},"kind":"batch","process":"${this.process}","serial":${++this.serial},"records":[${texts.join()}]}`;
  }

  private async send(): Promise<void> {
    await nextTurn();
    while (this.length > 0) {
      const { waiting, first } = this;
      const { subject } = waiting[first]!;
      let end = first;
      for (
        let room = this.largestRecord;
        waiting[end]?.subject === subject && room >= waiting[end]!.size;
      )
        room -= waiting[end++]!.size;
      const text = this.batchOf(waiting.slice(first, end).map((each) => each.text));
      await this.connection.store(subject, text, { msgID: `${this.process} ${this.serial}` });
      [this.waiting, this.first] =
        2 * end > waiting.length ? [waiting.slice(end), 0] : [waiting, end];
    }
    this.sending = undefined;
  }
}
