import { setTimeout as sleep } from "node:timers/promises";
import type { JsMsg } from "@nats-io/jetstream";
import { ProgramError } from "../../kernel/diagnostic.js";
import { Threads } from "../experiments/pool.js";
import { version } from "../package.js";
import { Connection, type Note } from "./connection.js";
import { FORMAT, parsed } from "./wire.js";
import {
  BATCHES,
  JOB,
  type Job,
  LEASE,
  PROGRAM,
  provideQueue,
  type Report,
  TRIALS,
} from "./work-queue.js";

export interface WorkerOptions {
  readonly nats: string;
  readonly workers: number;
  readonly allowModules?: boolean;
}

const PROGRAMS_KEPT = 16;

/** Takes trials until the process is ended. */
export async function work(
  { nats, workers, allowModules = false }: WorkerOptions,
  note: Note,
): Promise<never> {
  const connection = await Connection.open(nats, note);
  await provideQueue(connection);
  const worker = new QueueWorker(connection, await Threads.open(workers), allowModules, note);
  note(
    `Taking runs, ${workers} at a time${allowModules ? ", and running any module that comes with them" : ""}.`,
  );
  return Promise.race([
    connection.failure,
    ...Array.from({ length: workers }, () => worker.lane()),
  ]);
}

class QueueWorker {
  private readonly programs = new Map<string, Record<string, string>>();

  constructor(
    private readonly connection: Connection,
    private readonly threads: Threads,
    private readonly allowsModules: boolean,
    private readonly note: Note,
  ) {}

  async lane(): Promise<never> {
    const { connection } = this;
    const consumer = await connection.persisting(() =>
      connection.client.consumers.get(TRIALS.stream, TRIALS.consumer),
    );
    for (;;) {
      // A server that has lost its store has lost the queue too.
      const message = await consumer
        .next({ expires: 2000 })
        .catch(() => sleep(500).then(() => provideQueue(connection)));
      if (message) await this.take(message);
    }
  }

  /** A trial leaves the queue only once its report is stored. */
  private async take(message: JsMsg): Promise<void> {
    const { connection } = this;
    const lease = setInterval(() => message.working(), LEASE / 5);
    try {
      const job = parsed(JOB, message.data, connection.largestMessage);
      const texts = await this.textsOf(job);
      if (texts)
        await connection.store(
          BATCHES.subject(job.batch, "reports"),
          JSON.stringify({ format: FORMAT, serial: job.serial, ...(await this.run(job, texts)) }),
          {},
        );
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      this.note(`warning: a run from NATS was refused: ${error.message}`);
    } finally {
      clearInterval(lease);
    }
    message.ack();
  }

  private async run(
    { trial, seconds, version: wanted }: Job,
    texts: Record<string, string>,
  ): Promise<Omit<Report, "serial">> {
    if (wanted !== version)
      return {
        status: "failed",
        values: {},
        message: `its worker has Conatus ${version}, whose results may differ`,
        isCutOff: true,
      };
    const { inputs, ...result } = await this.threads.run(
      { trial, given: { texts, allowsModules: this.allowsModules } },
      seconds,
    );
    return { ...result, isCutOff: !inputs };
  }

  /** Undefined if its experiment has been given up. */
  private async textsOf({
    batch,
    program,
    pieces,
  }: Job): Promise<Record<string, string> | undefined> {
    const { connection, programs } = this;
    const key = `${batch} ${program}`;
    if (programs.has(key)) return programs.get(key);
    const parts: Uint8Array[] = [];
    for (let piece = 0; piece < pieces; piece++) {
      const stored = await connection.persisting(() =>
        connection.manager.streams.getMessage(BATCHES.stream, {
          last_by_subj: BATCHES.subject(batch, `${program}.${piece}`),
        }),
      );
      if (!stored) return undefined;
      parts.push(stored.data);
    }
    if (programs.size >= PROGRAMS_KEPT) programs.clear();
    return programs.set(key, parsed(PROGRAM, Buffer.concat(parts)).texts).get(key);
  }
}
