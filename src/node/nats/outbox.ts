import { FORMAT } from "./wire.js";

/** In bytes: what a batch has besides its records. */
const ENVELOPE = 128;

export interface Batch {
  readonly subject: string;
  /** Batches are numbered from 1 on each subject. */
  readonly serial: number;
  /** Each as JSON, and their size in bytes. */
  readonly records: string[];
  size: number;
}

/**
 * What a part has sent and the server is not yet known to have. It is run state, so a replay of the journal
 * makes the same batches with the same serials, and a receiver can drop one that comes twice.
 */
export class Outbox {
  /** How many records it has. */
  length = 0;
  private readonly batches: Batch[] = [];
  /** By subject: the batch that still takes records, and the last serial. */
  private readonly open = new Map<string, Batch>();
  private readonly serials = new Map<string, number>();

  constructor(
    private readonly part: string,
    private readonly largestMessage: number,
  ) {}

  /** In bytes. */
  get largestRecord(): number {
    return this.largestMessage - ENVELOPE;
  }

  get hasOpenBatches(): boolean {
    return this.open.size > 0;
  }

  countOn(subject: string): number {
    return this.serials.get(subject) ?? 0;
  }

  add(subject: string, record: string): void {
    const size = Buffer.byteLength(record) + 1;
    let batch = this.open.get(subject);
    if (!batch || batch.size + size > this.largestRecord) {
      batch = { subject, serial: this.countOn(subject) + 1, records: [], size: 0 };
      this.batches.push(batch);
      this.open.set(subject, batch);
      this.serials.set(subject, batch.serial);
    }
    batch.records.push(record);
    batch.size += size;
    this.length++;
  }

  /** Forgets the first batches, which the server has, and closes the others. */
  seal(storedCount: number): void {
    for (const { records } of this.batches.splice(0, storedCount)) this.length -= records.length;
    this.open.clear();
  }

  /** The closed batches, in order. */
  sealed(): Batch[] {
    return this.batches.filter((each) => this.open.get(each.subject) !== each);
  }

  textOf({ serial, records }: Batch): string {
    return `{"format":${FORMAT},"kind":"batch","process":"${this.part}","serial":${serial},"records":[${records.join()}]}`;
  }
}
