/* One experiment's dealings with the queue: its jobs go out, and their reports come back. */
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Trial } from "../../tools/experiments/design.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Snapshot } from "../experiments/given-files.js";
import { version } from "../package.js";
import type { Connection, Note } from "./connection.js";
import { fetchPieces, type Pieces, type Stored, storePieces } from "./pieces.js";
import { FORMAT, parsed, Subjects } from "./wire.js";
import { BATCHES, type Job, LEASE, REPORT, type Report, TRIALS } from "./work-queue.js";

/** In milliseconds: how long it waits for a worker before saying so. */
const PATIENCE = 2000;

export class Batch {
  private readonly name = randomBytes(12).toString("hex");
  private readonly waiting = new Map<number, (report: Report | Promise<never>) => void>();
  /** The places in the queue of the jobs that have not been reported, some of them still on their way. */
  private readonly queued = new Set<Promise<number>>();
  private readonly programs: Promise<Stored>[] = [];
  private readonly failure: Promise<never>;
  private closing: Promise<void> | undefined = undefined;
  private serials = 0;

  constructor(
    private readonly connection: Connection,
    private readonly note: Note,
  ) {
    connection.nats.subscribe(Subjects.presence(this.name), {
      callback: (_, message) => void message.respond(),
    });
    this.failure = Promise.race([connection.failure, this.collect(), this.watchStore()]);
    this.failure.catch(() => this.waiting.forEach((resolve) => resolve(this.failure)));
    this.lookForWorkers().catch(() => undefined);
  }

  storeProgram(snapshot: Snapshot): Promise<Pieces> {
    if (this.closing) return new Promise(() => undefined);
    const text = JSON.stringify({ format: FORMAT, ...snapshot });
    this.programs.push(storePieces(this.connection, this.name, text));
    return this.programs.at(-1)!;
  }

  /** Never resolves once the batch is closing. */
  async submit(trial: Trial, program: Pieces, seconds: number): Promise<Report> {
    if (this.closing) return new Promise(() => undefined);
    const { connection, name: batch } = this;
    const serial = this.serials++;
    const job = { batch, serial, version, seconds, isWatched: true, trial } as Omit<
      Job,
      "program" | "pieces"
    >;
    const text = JSON.stringify({
      format: FORMAT,
      ...job,
      program: program.name,
      pieces: program.count,
    });
    if (Buffer.byteLength(text) > connection.largestMessage)
      throw new ProgramError(
        `a run's parameters and measures take ${Buffer.byteLength(text)} bytes, and a message on this server may have ${connection.largestMessage}`,
        { fix: "Move the long ones into the program's files." },
      );
    const reported = new Promise<Report>((resolve) => this.waiting.set(serial, resolve));
    const place = connection.store(TRIALS.subject(batch), text, { msgID: `${batch} ${serial}` });
    this.queued.add(place);
    const [report] = await Promise.all([reported, place]);
    this.queued.delete(place);
    return report;
  }

  /** Takes all that is this batch's off the server, if that can be reached. */
  close(): Promise<void> {
    return (this.closing ??= this.withdraw());
  }

  private async withdraw(): Promise<void> {
    const { connection } = this;
    this.waiting.clear();
    const discarded = Promise.allSettled([
      ...[...this.queued].map(async (place) => connection.discard(TRIALS.stream, [await place])),
      ...this.programs.map(async (each) => connection.discard(BATCHES.stream, (await each).places)),
    ]);
    await Promise.race([discarded, sleep(connection.isUp ? LEASE : 0)]);
    await connection.nats.close();
  }

  /** A job may be reported twice, if its first worker was only slow. */
  private async collect(): Promise<never> {
    const { connection, name } = this;
    for await (const { seq, data } of connection.follow(
      BATCHES.stream,
      BATCHES.subject(name, "reports"),
      0,
    )) {
      void connection.discard(BATCHES.stream, [seq]);
      try {
        const report = await this.whole(parsed(REPORT, data));
        this.waiting.get(report.serial)?.(report);
        this.waiting.delete(report.serial);
      } catch (error) {
        if (!(error instanceof ProgramError)) throw error;
        this.note(`warning: a report from NATS was refused: ${error.message}`);
      }
    }
    throw new Error("a stream has no end");
  }

  private async whole(report: Report): Promise<Report> {
    const stored = report.whole && (await fetchPieces(this.connection, this.name, report.whole));
    if (!stored) return report;
    await this.connection.discard(BATCHES.stream, stored.places);
    return parsed(REPORT, stored.bytes);
  }

  /** A server that has lost the program has lost the jobs too, and no report would ever come. */
  private async watchStore(): Promise<never> {
    for (;;) {
      await sleep(LEASE);
      const program = await this.programs[0];
      if (program && !(await fetchPieces(this.connection, this.name, { ...program, count: 1 })))
        throw new ProgramError("the NATS server has lost this experiment's runs", {
          fix: "The same command goes on from those that have ended.",
        });
    }
  }

  private async lookForWorkers(): Promise<void> {
    await sleep(PATIENCE);
    const { num_waiting: idle, num_ack_pending: busy } =
      await this.connection.manager.consumers.info(TRIALS.stream, TRIALS.consumer);
    if (idle + busy === 0)
      this.note("No worker is taking runs yet. Start some with conatus worker --nats URL.");
  }
}
